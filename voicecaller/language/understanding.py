"""What a typed line means, whether or not it is a listed one."""

from pathlib import Path
from typing import TYPE_CHECKING

from voicecaller.dialogue.events import LONGEST_LINE
from voicecaller.dialogue.intents import Intent
from voicecaller.language.phrasebook import Phrasebook
from voicecaller.words import normalise

if TYPE_CHECKING:
    from voicecaller.language.inference.model import IntentModel


class Understanding:
    """The model loads when the first unlisted sentence comes."""

    def __init__(self, files: tuple[Path, Path] | None) -> None:
        """Takes `storage.models.intent_model()`. With None, only listed sentences are known."""
        self._files = files
        self._model: IntentModel | None = None

    def intent_of(self, text: str, phrasebook: Phrasebook) -> Intent | None:
        """None for table talk."""
        if len(text) > LONGEST_LINE:
            return None
        listed = phrasebook.parse_typed(text)
        if listed or self._files is None or not normalise(text):
            return listed
        return self._loaded(self._files).infer(text, phrasebook.expectation)

    def _loaded(self, files: tuple[Path, Path]) -> "IntentModel":
        if self._model is None:
            # Importing onnxruntime and numpy would slow the start of typed play.
            from voicecaller.language.inference.model import IntentModel

            self._model = IntentModel(*files)
        return self._model
