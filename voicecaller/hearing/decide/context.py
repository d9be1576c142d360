"""What came before an utterance, and how that changes the odds that it was meant."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from voicecaller.dialogue.answers import Shout
from voicecaller.dialogue.expectation import CLAIMING, Expectation
from voicecaller.dialogue.intents import Intent
from voicecaller.hearing.score.candidates import Candidate
from voicecaller.hearing.segment.utterance import Utterance
from voicecaller.hearing.vocabulary import is_prompted, is_the_usual_answer

# Seconds.
_BREAK = 1.5  # A longer silence ends a run of talk.
_PHRASE = 0.7  # Anything shorter may be a command that was missed, and is now said again.
_RUNNING = 4.0
HOLD = 2.5  # For which a doubtful shout holds the next draw.
_REPEATED_WITHIN = 6.0

_CRIES = ("bingo", "full house")
"""Nearly every claim has one. "Line" and "I won" are rarer, and much like table talk."""
_CRIES_WITH_TICKETS = ("bingo", "line", "house", "housie")  # In 90-ball they are the usual ones.

# Odds.
_FOR_A_CRY = 9.0  # A false alarm costs seconds, and a miss costs the round.
_OVER_THE_CALLER = 3.0  # For a shout, as cancelling the echo garbles its words.
_FOR_AN_ANSWER_IN_A_CLAIM = 3.0  # The table goes quiet, as the calibration's clips do not.
_UNASKED = 0.8  # For a request that stands alone: a false stop is worse than saying it again.
_AMID_TALK = 1 / 20  # For a request, once the talk is running.
_AFTER_FALSE_ALARM, _MOST_FALSE_ALARMS = 1 / 2, 3


class Talk(NamedTuple):
    """The table talk that runs up to an utterance."""

    seconds: float = 0.0
    lead_in: str = ""
    """Its words, if it was one phrase, which the utterance may finish: "Dad has to go, ..."."""

    @property
    def is_running(self) -> bool:
        return self.seconds >= _RUNNING


class _DoubtfulShout(NamedTuple):
    act: str | None
    began: float
    ended: float


@dataclass
class Context:
    false_alarms: int = 0
    """Shouts in this game that nobody owned."""
    _talk: Talk = Talk()  # noqa: RUF009 - It is immutable.
    _talk_ended: float = -math.inf
    _doubtful: _DoubtfulShout | None = None

    def talk_before(self, utterance: Utterance) -> Talk:
        return self._talk if utterance.began - self._talk_ended < _BREAK else Talk()

    def odds(self, utterance: Utterance, candidate: Candidate, expectation: Expectation) -> float:
        if (intent := candidate.intent) is None:
            return 1
        if is_prompted(topic := expectation.topic_for(intent.act)):
            is_due = topic in CLAIMING and intent.act and is_the_usual_answer(intent.act, topic)
            return _FOR_AN_ANSWER_IN_A_CLAIM if is_due else 1
        if isinstance(intent.first, Shout):
            benefit = (
                _FOR_A_CRY if _has_a_cry(candidate, expectation) and not intent.inferred else 1
            )
            benefit *= _OVER_THE_CALLER if utterance.is_over_the_caller else 1
            return benefit * _AFTER_FALSE_ALARM ** min(self.false_alarms, _MOST_FALSE_ALARMS)
        running = min(1, self.talk_before(utterance).seconds / _RUNNING)
        return min(_UNASKED, float(_AMID_TALK**running**2))

    def note(self, utterance: Utterance, text: str, is_talk: bool) -> None:
        before = self.talk_before(utterance)
        if not is_talk:
            self._talk_ended = -math.inf
        elif before.seconds or utterance.seconds > _PHRASE:
            self._talk = Talk(before.seconds + utterance.seconds, "" if before.seconds else text)
            self._talk_ended = utterance.ended

    def shouted(self, utterance: Utterance, shout: Intent, is_sure: bool) -> float | None:
        """When the claim was made, or None as yet. People who get no answer shout again."""
        first, self._doubtful = self._doubtful, None
        is_soon = first and utterance.began - first.ended < _REPEATED_WITHIN
        if first and is_soon and (is_sure or first.act == shout.act):
            return first.began
        if is_sure:
            return utterance.began
        self._doubtful = _DoubtfulShout(shout.act, utterance.began, utterance.ended)
        return None

    def is_holding(self, now: float) -> bool:
        return self._doubtful is not None and now < self._doubtful.ended + HOLD


def _has_a_cry(candidate: Candidate, expectation: Expectation) -> bool:
    has_tickets = expectation.variant and expectation.variant.layout.has_blanks
    cries = _CRIES_WITH_TICKETS if has_tickets else _CRIES
    return any(cry in term.text for cry in cries for term in candidate.terms)
