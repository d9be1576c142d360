"""The models that a listener hears with. Either will do without the other."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from voicecaller.errors import UserError
from voicecaller.hearing.recognise.kaldi.models import units_of
from voicecaller.hearing.recognise.vosk_recogniser import Vosk
from voicecaller.hearing.verify.verifier import Verifier


@dataclass(frozen=True)
class Ears:
    recogniser: Vosk | None
    verifier: Verifier | None

    @property
    def name(self) -> str:
        """What the `started` event calls them."""
        return "vosk" if self.recogniser else "moonshine"


def load_ears(
    vosk: Path | None,
    moonshine: Mapping[str, Path],
    notify: Callable[[str], None],
    is_live: bool = False,
) -> Ears:
    """A model that will not load is left out, with a notice, unless there is no other."""
    verifier = Verifier(moonshine, notify, is_live) if moonshine else None
    try:
        recogniser = Vosk(vosk, units_of(vosk)) if vosk else None
    except UserError as error:
        if not (verifier and verifier.size()):
            raise
        notify(f"{error} Until then Moonshine listens alone, and hears less well.")
        recogniser = None
    if not (recogniser or (verifier and verifier.size())):
        raise UserError("No model to hear with will load. Run 'voicecaller models download'.")
    return Ears(recogniser, verifier)
