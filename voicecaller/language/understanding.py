"""What a line means, whether or not it is a listed one."""

import functools
from pathlib import Path
from typing import TYPE_CHECKING

from voicecaller.dialogue.events import LONGEST_LINE
from voicecaller.dialogue.expectation import Expectation
from voicecaller.dialogue.intents import Intent
from voicecaller.language.inference.deciding import Inference, decide
from voicecaller.language.phrasebook import Phrasebook, phrasebook_for
from voicecaller.words import Words, normalise

if TYPE_CHECKING:
    from voicecaller.language.inference.model import IntentModel


class Understanding:
    """The model loads when the first unlisted sentence comes."""

    def __init__(self, files: tuple[Path, Path] | None) -> None:
        """Takes `storage.models.intent_model()`. With None, only listed sentences are known."""
        self._files = files

    def intent_of(self, text: str, phrasebook: Phrasebook) -> Intent | None:
        """Of a typed line. None for table talk."""
        if len(text) > LONGEST_LINE:
            return None
        intent = phrasebook.parse_typed(text)
        if intent is None and (inference := self._inferred(text, phrasebook.expectation)):
            intent = decide(inference, phrasebook.expectation.topic)
        beneath = phrasebook.expectation.passed_on_to(intent)
        return self.intent_of(text, phrasebook_for(beneath)) if beneath else intent

    def inference(self, text: str, phrasebook: Phrasebook) -> Inference | None:
        """Of a transcript, which is weighed against others before anything is decided."""
        listed = phrasebook.parse(text)
        found = (
            Inference(listed, 1, 1)
            if listed and listed.sure
            else self._inferred(text, phrasebook.expectation)
        )
        beneath = phrasebook.expectation.passed_on_to(found.intent if found else None)
        return self.inference(text, phrasebook_for(beneath)) if beneath else found

    def masked(self, text: str, expectation: Expectation) -> Words:
        """The words as the model sees them."""
        return self._model.masked(text, expectation) if self._model else normalise(text)

    @property
    def _model(self) -> "IntentModel | None":
        return _loaded(*self._files) if self._files else None

    def _inferred(self, text: str, expectation: Expectation) -> Inference | None:
        return self._model.infer(text, expectation) if normalise(text) and self._model else None


@functools.cache
def _loaded(network: Path, tokeniser: Path) -> "IntentModel":
    """One copy serves both speech and typing."""
    # Importing onnxruntime and numpy would slow the start of typed play.
    from voicecaller.language.inference.model import IntentModel

    return IntentModel(network, tokeniser)
