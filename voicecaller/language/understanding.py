"""What a line means, whether or not it is a listed one."""

import functools
import re
import threading
from pathlib import Path
from typing import TYPE_CHECKING

from voicecaller.dialogue.answers import ClaimPart, No, Yes
from voicecaller.dialogue.command import Answer
from voicecaller.dialogue.events import LONGEST_LINE
from voicecaller.dialogue.expectation import Expectation
from voicecaller.dialogue.intents import Intent
from voicecaller.language.inference.deciding import (
    Inference,
    decide,
    infer,
    is_second_thought,
    is_surely_talk,
)
from voicecaller.language.phrasebook import Phrasebook, phrasebook_for
from voicecaller.words import normalise

if TYPE_CHECKING:
    from voicecaller.language.inference.model import IntentModel

_LOADING = threading.Lock()
_MARK = re.compile("[,.!;]")


class Understanding:
    def __init__(self, files: tuple[Path, Path] | None) -> None:
        """Takes `storage.models.intent_model()`. With None, only listed sentences are known."""
        self._files = files

    def intent_of(self, text: str, phrasebook: Phrasebook) -> Intent | None:
        """Of a typed line. None for table talk."""
        if len(text) > LONGEST_LINE:
            return None
        intent = self._typed(text, phrasebook)
        beneath = phrasebook.expectation.passed_on_to(intent.act if intent else None)
        return self.intent_of(text, phrasebook_for(beneath)) if beneath else intent

    def _typed(self, text: str, phrasebook: Phrasebook) -> Intent | None:
        """A listed sentence stands. One that is only much like one needs the model to agree."""
        listed, expectation = phrasebook.read_typed(text), phrasebook.expectation
        if listed and listed.intent.sure and not (listed.has_strays or listed.has_free_names):
            return listed.intent
        inference = self._inferred(text, expectation)
        if listed and not (inference and is_second_thought(inference, listed)):
            return listed.intent
        intent = decide(inference, expectation.topic) if inference else None
        if inference is None or (intent and intent.sure):
            return intent
        return _opening_answer(text, phrasebook, inference) or intent

    def load(self) -> None:
        """Now, and not when the first unlisted sentence comes."""
        self._model()

    def inference(self, text: str, phrasebook: Phrasebook) -> Inference | None:
        """Of a transcript, which is weighed against others before anything is decided."""
        listed = phrasebook.parse(text)
        found = (
            Inference(listed, 1, 1)
            if listed and listed.sure
            else self._inferred(text, phrasebook.expectation)
        )
        beneath = phrasebook.expectation.passed_on_to(found.intent.act if found else None)
        return self.inference(text, phrasebook_for(beneath)) if beneath else found

    def _model(self) -> "IntentModel | None":
        with _LOADING:
            return _loaded(*self._files) if self._files else None

    def _inferred(self, text: str, expectation: Expectation) -> Inference | None:
        model = self._model() if normalise(text) else None
        return infer(model.read(text, expectation), expectation) if model else None


def _opening_answer(text: str, phrasebook: Phrasebook, inference: Inference) -> Intent | None:
    """A yes or no that opens a line stands, unless the rest may be another part of a claim."""
    doubted = inference.intent.commands
    if is_surely_talk(inference) or any(isinstance(each, ClaimPart) for each in doubted):
        return None
    openings = filter(None, map(phrasebook.parse, _MARK.split(text)[:2]))
    answer = next((each.first for each in openings if isinstance(each.first, Yes | No)), None)
    rest = tuple(each for each in doubted if not isinstance(each, Answer))
    is_worth_asking = decide(inference, phrasebook.expectation.topic) is not None
    return Intent((answer,), inferred=True, afterthought=rest * is_worth_asking) if answer else None


@functools.cache
def _loaded(network: Path, tokeniser: Path) -> "IntentModel":
    """One copy serves both speech and typing."""
    # Importing onnxruntime and numpy would slow the start of typed play.
    from voicecaller.language.inference.model import IntentModel

    return IntentModel(network, tokeniser)
