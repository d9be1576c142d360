"""From what can be said to what the recogniser listens for, weighted by how likely it is."""

import functools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from voicecaller import paths
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.intents import Act
from voicecaller.hearing.terms import UNKNOWN, Term, Terms, Vocabulary
from voicecaller.language import slots
from voicecaller.language.grammar import grammar_for
from voicecaller.language.phrasebook import Filling, Phrase, Phrasebook, phrasebook_for
from voicecaller.rules.variants import VARIANTS

_ANSWERS = {Act.YES: 30.0, Act.NO: 30.0}
_SHOUTS = {Act.BINGO: 48.0, Act.FULL_HOUSE: 46.0}
_ANY_TIME = {Act.PAUSE: 3.0, Act.REPEAT: 3.0, Act.HELP: 1.5, Act.SCORES: 1.5}
_AT_THE_TABLE = {
    **_SHOUTS,
    Act.PAUSE: 20,
    Act.REPEAT: 12,
    Act.HELP: 5,
    Act.SCORES: 5,
    Act.READ_BOARD: 4,
    Act.LAST_CALLS: 3,
    Act.HAVE_WE_HAD: 2,
    Act.PLAYERS: 4,
    Act.TOKENS: 40,  # Players echo the calls.
}
# How much likelier than any other command each act is, in each state.
_EXPECTED: dict[Topic, dict[Act, float]] = {
    Topic.IDLE: {Act.START: 3},
    Topic.LOBBY: {Act.START: 20},
    Topic.GAME: {Act.START: 60},
    Topic.PLAYERS: {Act.PLAYERS: 100, Act.DONE: 10, Act.YES: 5, Act.NO: 5},
    Topic.LENGTH: {Act.ROUNDS: 30, Act.TARGET: 20, Act.READY: 20},
    Topic.NEXT_ROUND: {Act.READY: 40},
    Topic.PLAY: {**_AT_THE_TABLE, Act.NEXT: 10},
    Topic.PAUSED: {**_AT_THE_TABLE, Act.CARRY_ON: 30},
    Topic.PLAYER: {Act.PLAYERS: 60, Act.CLAIM_TYPE: 10, Act.TOKENS: 20, Act.NO: 5},
    Topic.FIRST: {Act.PLAYERS: 60, Act.DONT_KNOW: 10},
    Topic.WHOSE: {Act.PLAYERS: 60},
    Topic.CLAIM_TYPE: {Act.CLAIM_TYPE: 80, Act.TOKENS: 20, Act.YES: 10, Act.NO: 10},
    Topic.READBACK: {Act.TOKENS: 400, Act.NO: 3},
    Topic.DICTATION: {Act.TOKENS: 400, Act.NO: 5},
    Topic.LEARN: {Act.TOKENS: 600, Act.NO: 15, Act.YES: 10, Act.DONE: 4, Act.SPELL: 4},
    Topic.SPELL: {Act.LETTERS: 300, Act.DONE: 5, Act.NO: 5, Act.YES: 5},
    Topic.CONFIRM: {**_ANSWERS, Act.TOKENS: 20},
    Topic.SPARES: {**_ANSWERS, Act.TOKENS: 20},
    Topic.OTHERS: {**_ANSWERS, Act.PLAYERS: 20, Act.ME_TOO: 5},
    Topic.RESUME: _ANSWERS,
    Topic.GO_AHEAD: _ANSWERS,
    Topic.AGAIN: _ANSWERS,
}
_ASKED_FOR = 10
_UNPROMPTED = (Topic.IDLE, Topic.LOBBY, Topic.NEXT_ROUND, Topic.PLAY, Topic.PAUSED)
# Weights, on the same scale, of all decoy words together and of speech in no known words.
_TALK_UNPROMPTED = (100.0, 30.0)
_TALK_IN_ANSWER = (0.0, 4.0)
_FILLERS = 2.0
_UNEXPECTED = 0.5
ASSENTS = ("uh huh", "mm hmm")
# Fillers that are common where an act is expected, and their share of that act's weight.
_COMPANIONS = {
    **dict.fromkeys((*ASSENTS, "uh uh"), (Act.YES, 0.5)),
    "and": (Act.PLAYERS, 0.3),
}
PLAIN_SHOUTS = ("bingo", "full house")
_USUAL = (
    *PLAIN_SHOUTS,
    "yes",
    "no",
    "next",
    "pause",
    "hang on",
    "pardon",
    "repeat",
    "help",
    "ready",
    "carry on",
    slots.TOKEN,
    slots.LETTER,
    slots.PLAYER,
)
_USUAL_POPULARITY = 6.0
_PER_WORD = 0.35  # People say the short form: each further word makes a phrase this much rarer.
# A slot is likely once the words before it are heard, however rare those are.
_LEAST_SLOT_UNPROMPTED, _LEAST_SLOT_IN_ANSWER = 8.0, 1.5
_COUNTS = 20_000


def is_prompted(topic: Topic) -> bool:
    """Whether the caller has asked a question, so that speech is probably meant for it."""
    return topic not in _UNPROMPTED


def is_asked_for(act: Act, topic: Topic) -> bool:
    return _EXPECTED.get(topic, {}).get(act, 0) >= _ASKED_FOR


def vocabulary_for(phrasebook: Phrasebook) -> Vocabulary:
    # However many tokens are still wanted, the same decoder will do.
    return _vocabulary(replace(phrasebook.expectation, wanted=0, stage=None, beneath=None))


@functools.lru_cache(maxsize=32)
def words_of(phrasebook: Phrasebook) -> frozenset[str]:
    """The words that are not decoys."""
    fillings = (filling for filled in phrasebook.fillings.values() for filling in filled)
    runs = [*(phrase.words for phrase in phrasebook.phrases), *(f.words for f in fillings)]
    return frozenset(word for run in runs for word in run)


@functools.lru_cache(maxsize=32)
def _vocabulary(expectation: Expectation) -> Vocabulary:
    phrasebook = phrasebook_for(expectation)
    weights: defaultdict[Term, float] = defaultdict(float)
    slot_weights: defaultdict[str, float] = defaultdict(float)
    for phrase, weight in _weighted_phrases(phrasebook):
        for run in _runs(phrase):
            if run in phrasebook.fillings:
                slot_weights[run] += weight
            else:
                weights[Term(run)] += weight
    prompted = is_prompted(expectation.topic)
    least = _LEAST_SLOT_IN_ANSWER if prompted else _LEAST_SLOT_UNPROMPTED
    for slot, weight in slot_weights.items():
        fillings = phrasebook.fillings[slot]
        shares = sum(filling.share for filling in fillings)
        for filling in fillings:
            weights[_term(slot, filling)] += max(weight, least) * filling.share / shares
    decoy_weight, weights[UNKNOWN] = _TALK_IN_ANSWER if prompted else _TALK_UNPROMPTED
    for decoy in _decoys() if decoy_weight else ():
        weights[decoy] += decoy_weight / len(_decoys())
    scale = _COUNTS / sum(weights.values())
    return Vocabulary({term: max(1, round(weight * scale)) for term, weight in weights.items()})


@functools.cache
def everyday_terms() -> Terms:
    """Every term that belongs to no deck or player, to be learned once and for all."""
    grammars = [grammar_for(topic, game, after_claim=True) for game in VARIANTS for topic in Topic]
    phrases = {phrase for grammar in grammars for phrase in grammar.phrases}
    runs = {run for phrase in phrases for run in _runs(phrase)}
    terms = {Term(run) for run in runs if not run.startswith("{")}
    for slot in filter(lambda run: run.startswith("{"), runs):
        terms.update(_term(slot, f) for f in slots.fillings_for(slot, Expectation(Topic.IDLE)))
    return tuple(sorted(terms.union(_decoys())))


def _runs(phrase: Phrase) -> Iterator[str]:
    """Its slots, and the runs of words between them. Heard whole, a run leaves no fragments."""
    for is_slot, group in groupby(phrase.words, lambda word: word.startswith("{")):
        words = list(group)
        yield from words if is_slot else [" ".join(words)]


def _weighted_phrases(phrasebook: Phrasebook) -> Iterator[tuple[Phrase, float]]:
    """Each act gets its weight however many ways there are to say it."""
    expected = _ANY_TIME | _EXPECTED.get(phrasebook.expectation.topic, {})
    totals: defaultdict[Act | None, float] = defaultdict(float)
    for phrase in phrasebook.phrases:
        totals[phrase.act] += _popularity(phrase)
    for phrase in phrasebook.phrases:
        weight = expected.get(phrase.act, _UNEXPECTED) if phrase.act else _FILLERS
        act, share = _COMPANIONS.get(" ".join(phrase.words), (None, 0))
        as_companion = expected.get(act, 0) * share if act else 0
        yield phrase, max(as_companion, weight * _popularity(phrase) / totals[phrase.act])


def _popularity(phrase: Phrase) -> float:
    """Against other ways to say the same thing."""
    if " ".join(phrase.words) in _USUAL:
        return _USUAL_POPULARITY
    return _PER_WORD ** len(phrase.words)


def _term(slot: str, filling: Filling) -> Term:
    text = " ".join(filling.words)
    return Term(text, filling.value, filling.sounds) if slot == slots.TOKEN else Term(text)


@functools.cache
def _decoys() -> Terms:
    lines = paths.bundled("grammars/decoys.txt").read_text(encoding="utf-8").splitlines()
    words = (word for line in lines if not line.startswith("#") for word in line.split())
    return tuple(map(Term, dict.fromkeys(words)))
