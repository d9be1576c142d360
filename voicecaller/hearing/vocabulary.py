"""From what can be said to what the recogniser listens for, weighted by how likely it is."""

import functools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from voicecaller import paths
from voicecaller.dialogue.answers import Players, Yes
from voicecaller.dialogue.commands import declared
from voicecaller.dialogue.expectation import AT_REST, Expectation, Topic
from voicecaller.hearing.terms import UNKNOWN, Term, Terms, Vocabulary
from voicecaller.language import slots
from voicecaller.language.grammar import grammar_for
from voicecaller.language.phrasebook import Filling, Phrase, Phrasebook, phrasebook_for
from voicecaller.rules.variants import VARIANTS

_ASKED_FOR, _USUAL_ANSWER = 10, 30
# Weights, on the scale of `Command.expected`, of all decoy words and of speech in no known words.
_TALK_UNPROMPTED = (100.0, 30.0)
_TALK_IN_ANSWER = (0.0, 4.0)
_FILLERS = 2.0
_UNEXPECTED = 0.5
ASSENTS = ("uh huh", "mm hmm")
# Fillers that are common where an act is expected, and their share of that act's weight.
_COMPANIONS = {
    **dict.fromkeys((*ASSENTS, "uh uh"), (Yes.act, 0.5)),
    "and": (Players.act, 0.3),
}
_USUAL = (
    "bingo",
    "full house",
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
    return topic not in AT_REST


def is_asked_for(act: str, topic: Topic) -> bool:
    return _expected(act, topic) >= _ASKED_FOR


def is_the_usual_answer(act: str, topic: Topic) -> bool:
    return _expected(act, topic) >= _USUAL_ANSWER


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
            weights[term_for(slot, filling)] += max(weight, least) * filling.share / shares
    decoy_weight, weights[UNKNOWN] = _TALK_IN_ANSWER if prompted else _TALK_UNPROMPTED
    for decoy in _decoys() if decoy_weight else ():
        weights[decoy] += decoy_weight / len(_decoys())
    scale = _COUNTS / sum(weights.values())
    return Vocabulary({term: max(1, round(weight * scale)) for term, weight in weights.items()})


@functools.cache
def everyday_terms() -> Terms:
    """Every term that belongs to no deck or player, to be learned once and for all."""
    grammars = [grammar_for(topic, game, True, True) for game in VARIANTS for topic in Topic]
    phrases = {phrase for grammar in grammars for phrase in grammar.phrases}
    runs = {run for phrase in phrases for run in _runs(phrase)}
    terms = {Term(run) for run in runs if not run.startswith("{")}
    for slot in filter(lambda run: run.startswith("{"), runs):
        terms.update(term_for(slot, f) for f in slots.fillings_for(slot, Expectation(Topic.IDLE)))
    return tuple(sorted(terms.union(_decoys())))


def _runs(phrase: Phrase) -> Iterator[str]:
    """Its slots, and the runs of words between them. Heard whole, a run leaves no fragments."""
    for is_slot, group in groupby(phrase.words, lambda word: word.startswith("{")):
        words = list(group)
        yield from words if is_slot else [" ".join(words)]


def _weighted_phrases(phrasebook: Phrasebook) -> Iterator[tuple[Phrase, float]]:
    """Each act gets its weight however many ways there are to say it."""
    topic = phrasebook.expectation.topic
    totals: defaultdict[str | None, float] = defaultdict(float)
    for phrase in phrasebook.phrases:
        totals[phrase.act] += _popularity(phrase)
    for phrase in phrasebook.phrases:
        weight = (_expected(phrase.act, topic) or _UNEXPECTED) if phrase.act else _FILLERS
        act, share = _COMPANIONS.get(" ".join(phrase.words), (None, 0))
        as_companion = _expected(act, topic) * share if act else 0
        yield phrase, max(as_companion, weight * _popularity(phrase) / totals[phrase.act])


def _expected(act: str, topic: Topic) -> float:
    return declared(act, topic).expected.get(topic, 0)


def _popularity(phrase: Phrase) -> float:
    """Against other ways to say the same thing."""
    if " ".join(phrase.words) in _USUAL:
        return _USUAL_POPULARITY
    return _PER_WORD ** len(phrase.words)


def term_for(slot: str, filling: Filling) -> Term:
    text = " ".join(filling.words)
    return Term(text, filling.value, filling.sounds) if slot == slots.TOKEN else Term(text)


@functools.cache
def _decoys() -> Terms:
    lines = paths.bundled("grammars/decoys.txt").read_text(encoding="utf-8").splitlines()
    words = (word for line in lines if not line.startswith("#") for word in line.split())
    return tuple(map(Term, dict.fromkeys(words)))
