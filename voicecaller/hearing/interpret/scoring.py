"""One probability for each guess, from both models' scores and from whether it makes sense.

The weights are fitted by scripts/bench/calibration.py.
"""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass

from voicecaller.dialogue.answers import ClaimPart, Shout
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.scene import Pause
from voicecaller.hearing.interpret.fitted import Traits, probabilities
from voicecaller.hearing.terms import UNKNOWN, Guess, Terms
from voicecaller.hearing.verify.verifier import Opinion
from voicecaller.hearing.vocabulary import PLAIN_SHOUTS, is_prompted, vocabulary_for, words_of
from voicecaller.language.phrasebook import Phrasebook

_FIRST_FLOOR = -8.0  # Nats. Vosk lists nothing so far behind its best.
_SECOND_FLOOR = -60.0
_DETECTOR_FLOOR = -8.0
_SCORES = ("first", "second", "second, softly", "second, a letter", "length")
_WORD_SECONDS, _LETTER_SECONDS = 0.1, 0.055
_PADDING_SECONDS = 0.5  # So that a frame or two does not halve the length of a short word.


@dataclass(frozen=True)
class Evidence:
    """What the models made of one utterance. Each is None if that model had no say."""

    first: Sequence[Guess] | None
    second: Opinion | None
    seconds: float
    """From its first speech to its last."""
    is_amid_talk: bool = False
    """Whether table talk came just before it."""
    is_over_the_caller: bool = False
    false_alarms: int = 0
    """Shouts in this game that nobody owned."""


@dataclass(frozen=True)
class Reading:
    terms: Terms
    intent: Intent | None
    probability: float

    @property
    def text(self) -> str:
        return " ".join(term.text for term in self.terms)

    @property
    def tokens(self) -> list[str]:
        return [mention.token for mention in self.intent.tokens] if self.intent else []


def readings(evidence: Evidence, phrasebook: Phrasebook) -> list[Reading]:
    described = describe(evidence, phrasebook)
    if not described:
        return []
    chances = probabilities(described.values(), occasion(evidence, phrasebook))
    return [
        Reading(terms, parse(terms, phrasebook), chance)
        for terms, chance in zip(described, chances, strict=True)
    ]


def occasion(evidence: Evidence, phrasebook: Phrasebook) -> str:
    """Which set of weights applies."""
    models = "second" if evidence.first is None else "both" if evidence.second else "first"
    return f"{models}, {'asked' if is_prompted(phrasebook.expectation.topic) else 'unasked'}"


def describe(evidence: Evidence, phrasebook: Phrasebook) -> dict[Terms, Traits]:
    """Every guess of either model. That it was none of the terms is always among them."""
    first = dict(reversed(evidence.first or ()))
    second = dict(evidence.second.guesses if evidence.second else ())
    vocabulary, described = vocabulary_for(phrasebook), {}
    has_names = not phrasebook.expectation.has_numbers
    for terms in {**first, **second, (UNKNOWN,): 0.0} if first or second else ():
        intent = parse(terms, phrasebook)
        traits = _sense(terms, intent, phrasebook.expectation)
        traits |= _length(terms, intent, evidence.seconds)
        traits["prior"] = sum(map(vocabulary.prior, terms))
        if first:
            behind = first.get(terms, -math.inf) - max(first.values())
            traits |= {"first": max(behind, _FIRST_FLOOR), "unlisted": terms not in first}
        if evidence.second:
            behind = max(second[terms], _SECOND_FLOOR)
            traits |= {"second": behind, "second, softly": -math.log1p(-behind)}
            # Each sound that the room has drowned counts against a guess, so long ones lose most.
            letters = _letters(terms)
            traits["second, a letter"] = behind / max(letters, 1)
            traits["length"] = letters
            traits["detector"] = max(_detected(terms, intent, evidence.second), _DETECTOR_FLOOR)
        if intent:  # The models are trusted more on what is in the grammar than on talk.
            traits |= {f"{name}, fitting": traits.get(name, 0) for name in _SCORES}
        if has_names:  # The second model has heard every number, and no name.
            traits |= {f"{name}, names": traits.get(name, 0) for name in _SCORES}
        described[terms] = traits
    return described


@functools.lru_cache(maxsize=1024)
def parse(terms: Terms, phrasebook: Phrasebook) -> Intent | None:
    """What some terms mean.

    A token goes by its own name, so that "twenty" then "two" is never taken for twenty-two. A decoy
    goes as unknown, or the parser would take it for a misspelt token.
    """
    known = words_of(phrasebook)
    said = (t.token or (t if known.issuperset(t.text.split()) else UNKNOWN).text for t in terms)
    return phrasebook.parse(" ".join(said))


def _sense(terms: Terms, intent: Intent | None, expectation: Expectation) -> Traits:
    """What neither model can know: whether the guess makes sense as a whole."""
    traits: Traits = {"terms": len(terms), "unknown": terms.count(UNKNOWN), "silence": not terms}
    if intent is None:
        return traits | {"nonsense": 1}
    tokens = [mention.token for mention in intent.tokens]
    command, is_plain = intent.first, _is_plain_shout(terms)
    has_free_space = isinstance(command, ClaimPart) and command.free_space
    traits |= {
        "letters": math.log(_letters(terms) or 1),
        "tokens": len(tokens),
        "list": len(tokens) > 2,
        "fitting terms": len(terms),
        "plain shout": is_plain,
        "other shout": isinstance(command, Shout) and not is_plain,
        "pause": isinstance(command, Pause),
        "right count": expectation.wanted == len(tokens) + has_free_space > 0,
    }
    if expectation.topic is Topic.READBACK and expectation.game:
        is_line = expectation.could_be_read_back(tokens)
        traits["impossible line"] = len(set(tokens)) < len(tokens) or not is_line
    return traits


def _length(terms: Terms, intent: Intent | None, seconds: float) -> Traits:
    """Whether the guess would take about as long to say as the utterance lasted."""
    taken = _PADDING_SECONDS + seconds
    traits = {"long, fitting": math.log(taken) * bool(intent)}
    if UNKNOWN in terms or not terms:
        return traits | {"long, unknown": math.log(taken)}
    due = _PADDING_SECONDS + _WORD_SECONDS + _LETTER_SECONDS * _letters(terms)
    return traits | {"slow": max(0, math.log(taken / due)), "quick": max(0, math.log(due / taken))}


def _letters(terms: Terms) -> int:
    return sum(len(term.text) for term in terms if term != UNKNOWN)


def _is_plain_shout(terms: Terms) -> bool:
    return all(term.text in PLAIN_SHOUTS for term in terms)


def _detected(terms: Terms, intent: Intent | None, opinion: Opinion) -> float:
    """The detector knows a shout only when nothing else is said."""
    act = intent.act if intent and _is_plain_shout(terms) else None
    return opinion.shouts.get(act, opinion.shouts[None])
