"""Which models there are to hear with, and when a missing one is worth waiting for."""

import contextlib
import os
import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from voicecaller import paths
from voicecaller.errors import UserError
from voicecaller.storage.models import manifest, minilm, moonshine, vosk
from voicecaller.storage.models.download import DownloadError
from voicecaller.storage.models.receipts import DamagedModelError


@dataclass(frozen=True)
class HearingModels:
    vosk: Path | None
    moonshine: tuple[Path, ...]
    """Its files, or none unless all are present and sound."""
    notices: tuple[str, ...]
    """A line for each model that is missing or damaged, with the remedy."""


@dataclass(frozen=True)
class Wanted:
    """A model to hear or understand with, whether or not it is here."""

    name: str
    listed: manifest.Model
    installed: Callable[[], Path | None]
    """Raises DamagedModelError."""
    download: Callable[[bool], Path]
    by_hand: str
    """How to supply it with no network."""

    @property
    def remedy(self) -> str:
        return f"Run 'voicecaller models download' when online, or {self.by_hand}."

    @property
    def has_failed(self) -> bool:
        return os.path.lexists(self._marker)

    def fetch(self, quiet: bool = False) -> Path:
        """Raises DownloadError or UserError, and notes that for later starts."""
        try:
            path = self.download(quiet)
        except (DownloadError, UserError):
            with contextlib.suppress(OSError):
                self._marker.touch()
            raise
        with contextlib.suppress(OSError):
            self._marker.unlink()
        return path

    @property
    def _marker(self) -> Path:
        return paths.models() / f"{self.name.lower().replace(' ', '-')}-unreachable"


def wanted() -> dict[str, Wanted]:
    """Vosk and Moonshine, either of which will do to hear with, and MiniLM, to understand."""
    known = manifest.load()
    archive = known.vosk.files[0].sources[0]
    unpacked = "or set VOICECALLER_VOSK_MODEL to an unpacked copy"
    by_hand = f"save {archive} in {paths.models()}, {unpacked}"
    return {
        "vosk": Wanted("Vosk", known.vosk, vosk.installed, vosk.fetch, by_hand),
        "moonshine": Wanted(
            "Moonshine",
            known.moonshine,
            moonshine.installed,
            moonshine.fetch,
            _saving(known.moonshine),
        ),
        "minilm": Wanted(
            "MiniLM", known.minilm, minilm.installed, minilm.fetch, _saving(known.minilm)
        ),
    }


def _saving(listed: manifest.Model) -> str:
    saves = (f"{file.sources[0]} as {paths.models() / file.name}" for file in listed.files)
    return f"save {' and '.join(saves)}"


def hearing_models() -> HearingModels:
    """What there is to hear with. It waits only for a model that has never been tried."""
    vosk.unpack_supplied()
    models = wanted()
    understanding = models.pop("minilm")
    found: dict[str, Path] = {}
    faults: dict[str, str] = {}
    put_off = []

    def fetch(key: str) -> None:
        try:
            found[key] = models[key].fetch()
        except (DownloadError, UserError) as error:
            faults[key] = f"could not be downloaded ({error})"

    for key, model in models.items():
        try:
            if path := model.installed():
                found[key] = path
            elif model.has_failed:
                faults[key] = "has not been downloaded"
                put_off.append(key)
            else:
                fetch(key)
        except DamagedModelError as error:
            faults[key] = f"is damaged ({error})"
            put_off.append(key)
    if not found:
        for key in put_off:
            fetch(key)
    if not found:
        causes = " ".join(f"{models[key].name} {fault}." for key, fault in faults.items())
        raise UserError(
            f"There is no model to hear with. {causes} {models['vosk'].remedy} "
            "To type instead, play with --text."
        )
    _fetch_if_untried(understanding)
    notices = tuple(
        f"{models[key].name} {fault}, so the caller may hear less well. {models[key].remedy}"
        for key, fault in faults.items()
        if key not in found
    )
    return HearingModels(found.get("vosk"), moonshine.files() * ("moonshine" in found), notices)


def _fetch_if_untried(model: Wanted) -> None:
    with contextlib.suppress(DamagedModelError, DownloadError, UserError):
        if not (model.has_failed or model.installed()):
            model.fetch()


def retry_in_background() -> None:
    """Quietly fetch what is missing or damaged, for the next start. Exit does not wait for it."""
    threading.Thread(target=_retry, name="downloads", daemon=True).start()


def _retry() -> None:
    for model in wanted().values():
        with contextlib.suppress(DownloadError, UserError):  # The notice has been given.
            model.fetch(quiet=True)
