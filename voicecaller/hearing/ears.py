"""The two models that a listener hears with. Either will do without the other."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from voicecaller.errors import UserError
from voicecaller.hearing.propose.kaldi.models import units_of
from voicecaller.hearing.propose.vosk import Vosk
from voicecaller.hearing.score.model import SlowModel
from voicecaller.hearing.score.worker import Worker
from voicecaller.hearing.terms import Vocabulary
from voicecaller.hearing.vocabulary import everyday_terms
from voicecaller.language.phrasebook import Phrasebook
from voicecaller.language.understanding import Understanding


@dataclass
class Ears:
    vosk: Vosk | None
    worker: Worker | None
    notify: Callable[[str], None]

    @property
    def name(self) -> str:
        """What the `started` event calls them."""
        return "vosk" if self.vosk else "moonshine"

    def prepare_vosk(self, vocabulary: Vocabulary) -> None:
        """New terms make it load again, so it can fail in the middle of a game."""
        try:
            if self.vosk:
                self.vosk.learn((*everyday_terms(), *vocabulary.terms))
        except UserError as error:
            self.do_without_vosk(error)

    def prepare_worker(self, phrasebook: Phrasebook) -> None:
        if self.worker:
            self.worker.prepare(phrasebook)

    def do_without_vosk(self, error: UserError) -> None:
        if not (self.worker and self.worker.is_working):
            raise error
        self.vosk = None
        self.notify(f"{error} Until then Moonshine listens alone, and hears less well.")


def load_ears(
    vosk: Path | None,
    moonshine: Sequence[Path],
    understanding: Understanding,
    notify: Callable[[str], None],
) -> Ears:
    """A model that will not load is left out, with a notice, unless there is no other."""
    worker = Worker(partial(_moonshine, moonshine), understanding, notify) if moonshine else None
    ears = Ears(None, worker, notify)
    try:
        ears.vosk = Vosk(vosk, units_of(vosk)) if vosk else None
    except UserError as error:
        ears.do_without_vosk(error)
    if not (ears.vosk or (worker and worker.is_working)):
        raise UserError("No model to hear with will load. Run 'voicecaller models download'.")
    return ears


def _moonshine(files: Sequence[Path]) -> SlowModel:
    from voicecaller.hearing.score.moonshine import Moonshine  # It would slow the launch.

    return Moonshine(files)
