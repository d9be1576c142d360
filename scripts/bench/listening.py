"""Passes clips through the product's listening path, exactly as `voicecaller hear` does."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass

from bench.trials import Trial
from voicecaller.dialogue.intents import Intent
from voicecaller.hearing.ears import Ears, load_ears
from voicecaller.hearing.events import Event, Heard, Stir
from voicecaller.hearing.listener import Listener
from voicecaller.language.phrasebook import phrasebook_for
from voicecaller.language.understanding import Understanding
from voicecaller.simulation.clips import first_acted_on, overhear
from voicecaller.storage.models import hearing_models, intent_model


@dataclass(frozen=True)
class Outcome:
    trial: Trial
    events: list[Event]

    @property
    def heard(self) -> list[Heard]:
        return [event for event in self.events if isinstance(event, Heard)]

    @property
    def intent(self) -> Intent | None:
        heard = first_acted_on(self.events)
        return heard.intent if heard else None

    @property
    def act(self) -> str | None:
        return self.intent.act if self.intent else None

    @property
    def tokens(self) -> tuple[str, ...]:
        """Those accepted without a question."""
        return tuple(m.token for m in self.intent.tokens if m.sure) if self.intent else ()

    @property
    def right(self) -> bool:
        return (
            self.act in (self.trial.act, *self.trial.or_else)
            and (self.act != "tokens" or not self.trial.tokens or self.tokens == self.trial.tokens)
            and self.trial.is_named_in(self.intent)
        )

    @property
    def wrong_token(self) -> bool:
        return any(token not in self.trial.tokens for token in self.tokens)

    @property
    def acts(self) -> list[str]:
        """Of every utterance that would be acted on."""
        return [each.intent.act for each in self.heard if each.intent and each.intent.sure]

    @property
    def stirred(self) -> bool:
        return any(isinstance(event, Stir) for event in self.events)


def load(has_vosk: bool = True, has_moonshine: bool = True) -> Ears:
    """Every model must be there, or the figures would mislead."""
    found = hearing_models()
    if found.notices:
        sys.exit(found.notices[0])
    vosk, moonshine = found.vosk if has_vosk else None, found.moonshine * has_moonshine
    ears = load_ears(vosk, moonshine, Understanding(intent_model()), print)
    if ears.worker and not ears.worker.is_working:
        sys.exit(1)
    return ears


def listen(ears: Ears, trials: Iterable[Trial]) -> list[Outcome]:
    """Each clip gets a listener of its own, which has heard nothing of the room."""
    outcomes = []
    for trial in trials:
        listener = Listener(ears)
        listener.expect(phrasebook_for(trial.expectation))
        outcomes.append(Outcome(trial, list(overhear(listener, trial.samples))))
    return outcomes
