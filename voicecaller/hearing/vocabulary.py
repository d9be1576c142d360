"""From what can be said to what the recogniser listens for, weighted by how likely it is."""

import functools
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from voicecaller import paths
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.intents import Act
from voicecaller.hearing.recogniser import UNKNOWN, Term, Terms, Vocabulary
from voicecaller.language import slots
from voicecaller.language.grammar import grammar_for
from voicecaller.language.phrasebook import Filling, Phrase, Phrasebook
from voicecaller.rules.variants import VARIANTS

_ANSWERS = {Act.YES: 30.0, Act.NO: 30.0}
_SHOUTS = {Act.BINGO: 30.0, Act.FULL_HOUSE: 20.0}
# How much likelier than any other command each act is, in each state.
_EXPECTED: dict[Topic, dict[Act, float]] = {
    Topic.LOBBY: {Act.START: 40},
    Topic.GAME: {Act.START: 60},
    Topic.PLAYERS: {Act.PLAYERS: 100, Act.DONE: 10, Act.YES: 5, Act.NO: 5},
    Topic.LENGTH: {Act.ROUNDS: 30, Act.TARGET: 20, Act.READY: 20},
    Topic.NEXT_ROUND: {Act.READY: 40},
    Topic.PLAY: {**_SHOUTS, Act.NEXT: 8, Act.PLAYERS: 4, Act.TOKENS: 8},
    Topic.PAUSED: {**_SHOUTS, Act.CARRY_ON: 30, Act.PLAYERS: 4, Act.TOKENS: 8},
    Topic.PLAYER: {Act.PLAYERS: 60, Act.CLAIM_TYPE: 10, Act.TOKENS: 20, Act.NO: 5},
    Topic.FIRST: {Act.PLAYERS: 60, Act.DONT_KNOW: 10},
    Topic.WHOSE: {Act.PLAYERS: 60},
    Topic.CLAIM_TYPE: {Act.CLAIM_TYPE: 80, Act.TOKENS: 20, Act.YES: 10, Act.NO: 10},
    Topic.READBACK: {Act.TOKENS: 400},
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
_UNPROMPTED = (Topic.IDLE, Topic.LOBBY, Topic.NEXT_ROUND, Topic.PLAY, Topic.PAUSED)
# Weights, on the same scale, of all decoy words together and of speech in no known words.
_TALK_UNPROMPTED = (100.0, 30.0)
_TALK_IN_ANSWER = (0.0, 4.0)
_FILLERS = 4.0
_PER_WORD = 0.35  # People say the short form: each further word makes a phrase this much rarer.
_COUNTS_PER_WEIGHT = 12


def is_prompted(topic: Topic) -> bool:
    """Whether the caller has asked a question, so that speech is probably meant for it."""
    return topic not in _UNPROMPTED


@functools.lru_cache(maxsize=32)
def vocabulary_for(phrasebook: Phrasebook) -> Vocabulary:
    topic = phrasebook.expectation.topic
    weights: defaultdict[Terms, float] = defaultdict(float)
    slot_weights: defaultdict[str, float] = defaultdict(float)
    for phrase, weight in _weighted_phrases(phrasebook):
        for is_slot, group in groupby(phrase.words, lambda word: word in phrasebook.fillings):
            if is_slot:
                for slot in group:
                    slot_weights[slot] += weight
            else:
                weights[tuple(map(Term, group))] += weight
    for slot, weight in slot_weights.items():
        for filling in phrasebook.fillings[slot]:
            weights[_terms(slot, filling)] += weight / len(phrasebook.fillings[slot])
    decoy_weight, weights[UNKNOWN,] = _TALK_IN_ANSWER if is_prompted(topic) else _TALK_UNPROMPTED
    if decoy_weight:
        for decoy in _decoys():
            weights[decoy] += decoy_weight / len(_decoys())
    return Vocabulary({run: max(1, round(w * _COUNTS_PER_WEIGHT)) for run, w in weights.items()})


@functools.cache
def everyday_terms() -> Terms:
    """Every term that belongs to no deck or player, to be learned once and for all."""
    terms = [term for decoy in _decoys() for term in decoy]
    for game in VARIANTS:
        for topic in Topic:
            phrasebook = Phrasebook(Expectation(topic, game))
            runs = [phrase.words for phrase in grammar_for(topic, game).phrases]
            runs += [filling.words for filled in phrasebook.fillings.values() for filling in filled]
            terms += map(Term, {word for run in runs for word in run if not word.startswith("{")})
    return tuple(sorted(set(terms), key=lambda term: term.text))


def _weighted_phrases(phrasebook: Phrasebook) -> Iterator[tuple[Phrase, float]]:
    """Each act gets its weight however many ways there are to say it."""
    expected = _EXPECTED.get(phrasebook.expectation.topic, {})
    totals: defaultdict[Act | None, float] = defaultdict(float)
    for phrase in phrasebook.phrases:
        totals[phrase.act] += _PER_WORD ** len(phrase.words)
    for phrase in phrasebook.phrases:
        weight = expected.get(phrase.act, 1.0) if phrase.act else _FILLERS
        share = _PER_WORD ** len(phrase.words) / totals[phrase.act]
        # "Not Twix" and "free space" are token phrases too, but no rival to reading a token out.
        yield phrase, weight * share * (0.1 if phrase.role and phrase.act is Act.TOKENS else 1)


def _terms(slot: str, filling: Filling) -> Terms:
    if slot == slots.TOKEN:
        return (Term(" ".join(filling.words), filling.value, filling.sounds),)
    return tuple(map(Term, filling.words))


@functools.cache
def _decoys() -> tuple[Terms, ...]:
    lines = paths.bundled("grammars/decoys.txt").read_text(encoding="utf-8").splitlines()
    words = (word for line in lines if not line.startswith("#") for word in line.split())
    return tuple((Term(word),) for word in dict.fromkeys(words))
