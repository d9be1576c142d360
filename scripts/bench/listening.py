"""Passes clips through the product's listening path, exactly as `voicecaller hear` does."""

from collections.abc import Iterable
from dataclasses import dataclass

from bench.trials import Trial
from voicecaller.dialogue.intents import Act, Intent
from voicecaller.hearing.clips import first_acted_on, overhear
from voicecaller.hearing.events import Event, Heard, Stir
from voicecaller.hearing.listener import Listener
from voicecaller.hearing.recogniser import Recogniser
from voicecaller.language.phrasebook import phrasebook_for


@dataclass(frozen=True)
class Outcome:
    trial: Trial
    events: list[Event]

    @property
    def intent(self) -> Intent | None:
        heard = first_acted_on(self.events)
        return heard.intent if heard else None

    @property
    def act(self) -> Act | None:
        return self.intent.act if self.intent else None

    @property
    def tokens(self) -> tuple[str, ...]:
        """Those accepted without a question."""
        return tuple(m.token for m in self.intent.tokens if m.sure) if self.intent else ()

    @property
    def right(self) -> bool:
        return self.act is self.trial.act and (
            self.act is not Act.TOKENS or self.tokens == self.trial.tokens
        )

    @property
    def wrong_token(self) -> bool:
        return any(token not in self.trial.tokens for token in self.tokens)

    @property
    def acted_on(self) -> int:
        return sum(isinstance(e, Heard) and bool(e.intent and e.intent.sure) for e in self.events)

    @property
    def stirred(self) -> bool:
        return any(isinstance(event, Stir) for event in self.events)


def listen(recogniser: Recogniser, trials: Iterable[Trial]) -> list[Outcome]:
    """Each clip gets a listener of its own, which has heard nothing of the room."""
    outcomes = []
    for trial in trials:
        listener = Listener(recogniser)
        listener.expect(phrasebook_for(trial.expectation))
        outcomes.append(Outcome(trial, list(overhear(listener, trial.samples))))
    return outcomes
