"""From a recogniser's guesses to one intent, and how far to trust each part of it."""

import functools
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.intents import SHOUTS, Act, Intent, Mention
from voicecaller.hearing.pronouncing import sound_alike
from voicecaller.hearing.recogniser import UNKNOWN, Guess, Terms
from voicecaller.hearing.vocabulary import PLAIN_SHOUTS, is_prompted, words_of
from voicecaller.language import slots
from voicecaller.language.phrasebook import Phrasebook
from voicecaller.rules.variants import VARIANTS

# Scores are divided by this to make probabilities.
TEMPERATURE = 1.2
# In nats: what counts for or against a guess, beyond its sound and the odds of its terms.
NONSENSE_IN_ANSWER = -4.0
PLAIN_SHOUT = 1.5  # In a kitchen, each nat wins about 2% of shouts and lets in 1% of near misses.
OTHER_SHOUT = -2.0
PAUSE = 3.0  # Noise drowns both ends of the word, and a false alarm costs a "carry on".
EACH_TERM_IN_PLACE = 2.0  # Talk is seldom misheard as several terms that make a command.
RIGHT_COUNT = 2.0
IMPOSSIBLE_LINE = -4.0
# The probabilities that are enough to act on.
SURE_TOKEN = 0.65  # Of 234 brands in a kitchen, 212 right and 7 wrong; at 0.8, 204 and 3.
SURE_ANSWER = 0.6
SURE_SHOUT = 0.5
SURE_COMMAND = 0.6
_MOST_RIVALS = 3


@dataclass(frozen=True)
class _Reading:
    terms: Terms
    intent: Intent | None
    probability: float

    @property
    def tokens(self) -> list[str]:
        return [mention.token for mention in self.intent.tokens] if self.intent else []


def judge(guesses: Sequence[Guess], phrasebook: Phrasebook) -> tuple[str, Intent | None]:
    """The words heard, and what they mean."""
    readings = _readings(guesses, phrasebook)
    if not readings:
        return "", None
    support: defaultdict[Intent | None, float] = defaultdict(float)
    for reading in readings:
        support[_gist(reading.intent)] += reading.probability
    gist = max(support, key=support.__getitem__)
    alike = [reading for reading in readings if _gist(reading.intent) == gist]
    best = max(alike, key=lambda r: sum(o.probability for o in alike if o.intent == r.intent))
    text = " ".join(term.text for term in best.terms)
    if best.intent is None:
        return text, None
    mentions = tuple(_weigh(at, best, readings, phrasebook) for at in range(len(best.tokens)))
    sure = best.intent.sure and support[gist] >= _enough(best.intent)
    return text, replace(best.intent, tokens=mentions, sure=sure)


@functools.lru_cache(maxsize=256)
def parse(terms: Terms, phrasebook: Phrasebook) -> Intent | None:
    """What some terms mean.

    A token goes by its own name, so that "twenty" then "two" is never taken for twenty-two. A decoy
    goes as unknown, or the parser would take it for a misspelt token.
    """
    known = words_of(phrasebook)
    said = (t.token or (t if known.issuperset(t.text.split()) else UNKNOWN).text for t in terms)
    return phrasebook.parse(" ".join(said))


def _readings(guesses: Sequence[Guess], phrasebook: Phrasebook) -> list[_Reading]:
    scored = []
    for terms, score in guesses:
        intent = parse(terms, phrasebook)
        scored.append((terms, intent, score + _merit(terms, intent, phrasebook.expectation)))
    top = max((score for _, _, score in scored), default=0.0)
    odds = [math.exp((score - top) / TEMPERATURE) for _, _, score in scored]
    return [_Reading(t, i, each / sum(odds)) for (t, i, _), each in zip(scored, odds, strict=True)]


def _merit(terms: Terms, intent: Intent | None, expectation: Expectation) -> float:
    """What the recogniser cannot know: whether the guess makes sense as a whole."""
    if not is_prompted(expectation.topic):
        if intent is None:
            return 0.0
        if intent.act not in SHOUTS:
            return PAUSE * (intent.act is Act.PAUSE) + EACH_TERM_IN_PLACE * (len(terms) - 1)
        return PLAIN_SHOUT if terms[0].text in PLAIN_SHOUTS else OTHER_SHOUT
    if intent is None:
        return NONSENSE_IN_ANSWER if terms else 0.0
    tokens = [mention.token for mention in intent.tokens]
    merit = RIGHT_COUNT * (expectation.wanted == len(tokens) + intent.free_space > 0)
    if expectation.topic is Topic.READBACK and expectation.game:
        repeats = len(set(tokens)) < len(tokens)
        merit += IMPOSSIBLE_LINE * (repeats or not VARIANTS[expectation.game].could_be_part(tokens))
    return merit


def _gist(intent: Intent | None) -> Intent | None:
    """What must be right for the caller to act on it. Tokens are weighed one by one."""
    if intent is None:
        return None
    if intent.act in (*SHOUTS, Act.TOKENS, Act.LETTERS, Act.YES, Act.NO):
        return Intent(intent.act)
    return replace(intent, tokens=(), sure=True)


def _enough(intent: Intent) -> float:
    if intent.act in (*SHOUTS, Act.TOKENS):
        return SURE_SHOUT
    is_answer = intent.act in (Act.YES, Act.NO, Act.PLAYERS, Act.CLAIM_TYPE, Act.LETTERS)
    return SURE_ANSWER if is_answer else SURE_COMMAND


def _weigh(at: int, best: _Reading, readings: list[_Reading], phrasebook: Phrasebook) -> Mention:
    token = best.tokens[at]
    support = sum(reading.probability for reading in readings if token in reading.tokens)
    others: defaultdict[str, float] = defaultdict(float)
    for reading in readings:
        for rival in _in_its_place(at, best.tokens, reading.tokens):
            others[rival] += reading.probability
    twins = _twins(token, phrasebook)
    rivals = dict.fromkeys((*twins, *sorted(others, key=others.__getitem__, reverse=True)))
    return Mention(token, support >= SURE_TOKEN and not twins, tuple(rivals)[:_MOST_RIVALS])


def _in_its_place(at: int, best: list[str], other: list[str]) -> Iterator[str]:
    for kind, start, end, first, last in SequenceMatcher(None, best, other, False).get_opcodes():
        if kind == "replace" and start <= at < end:
            same_length = end - start == last - first
            swapped = [other[first + at - start]] if same_length else other[first:last]
            yield from (token for token in swapped if token not in best)


@functools.lru_cache(maxsize=256)
def _twins(token: str, phrasebook: Phrasebook) -> tuple[str, ...]:
    """Tokens that sound so like this one that only a question can tell them apart."""
    sounds = [(f.value, text) for f in phrasebook.fillings[slots.TOKEN] for text in f.sounds]
    mine = [text for name, text in sounds if name == token]
    return tuple(
        name for name, text in sounds if name != token and any(sound_alike(m, text) for m in mine)
    )
