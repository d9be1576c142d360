"""Which models there are to hear with, and when a missing one is worth waiting for."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from voicecaller import paths
from voicecaller.errors import UserError
from voicecaller.storage.models import manifest
from voicecaller.storage.models.fetching import FetchError, ModelError, fetch, installed, missing
from voicecaller.storage.models.manifest import Model

# Vosk's large models lack the last two, and without them it ignores a grammar.
_VOSK_ESSENTIALS = ("am/final.mdl", "conf/mfcc.conf", "graph/HCLr.fst", "graph/Gr.fst")


@dataclass(frozen=True)
class HearingModels:
    vosk: Path | None
    moonshine: tuple[Path, ...]
    """Its encoder, the two parts of its decoder and its tokeniser, or else none of them."""
    notices: tuple[str, ...]
    """A line for each model that is missing or damaged, with the remedy."""


def wanted() -> list[Model]:
    """Vosk unless the user has supplied it, Moonshine, and lastly MiniLM."""
    known = manifest.load()
    return [*([] if paths.own_vosk_model() else [known.vosk]), known.moonshine, known.minilm]


def supplied_vosk() -> Path | None:
    """Raises UserError for a folder that will not do."""
    if folder := paths.own_vosk_model():
        for name in _VOSK_ESSENTIALS:
            if not (os.access(folder / name, os.R_OK) and (folder / name).stat().st_size):
                raise UserError(
                    f"{folder} is not a small Vosk model: {name} is missing or empty. Set "
                    "VOICECALLER_VOSK_MODEL to an unpacked vosk-model-small-en-us-0.15, or unset "
                    "it."
                )
    return folder


def hearing_models() -> HearingModels:
    """Either of Vosk and Moonshine will do, so a troublesome one is waited for only at need."""
    found: dict[str, tuple[Path, ...]] = {"Vosk": (own,)} if (own := supplied_vosk()) else {}
    faults: dict[str, ModelError] = {}

    def attempt(get: Callable[[Model], tuple[Path, ...]], model: Model) -> None:
        try:
            found[model.name] = get(model)
        except ModelError as error:
            faults[model.name] = error

    *to_hear, to_understand = wanted()
    for model in to_hear:
        attempt(_fetch_if_untried, model)
    if not found:
        for model in to_hear:
            if not isinstance(faults[model.name], FetchError):  # Which has only just failed.
                attempt(_fetch, model)
    if not found:
        causes = " ".join(f"{error.cause}." for error in faults.values())
        raise UserError(
            f"There is no model to hear with. {causes} {faults['Vosk'].remedy} "
            "To type instead, play with --text."
        )
    with suppress(ModelError):  # Understanding gives its own notice.
        _fetch_if_untried(to_understand)
    notices = tuple(
        f"{error.cause}, so the caller may hear less well. {error.remedy}"
        for name, error in faults.items()
        if name not in found
    )
    return HearingModels(found.get("Vosk", [None])[0], found.get("Moonshine", ()), notices)


def intent_model() -> tuple[Path, Path] | None:
    """MiniLM's network and its tokeniser, if both are here and sound. It never downloads."""
    with suppress(ModelError):
        if files := installed(manifest.load().minilm):
            return files[0], files[1]
    return None


def retry_in_background() -> None:
    """Quietly fetch what is missing or damaged, for the next start. Exit does not wait for it."""
    threading.Thread(target=_retry, name="downloads", daemon=True).start()


def _retry() -> None:
    for model in wanted():
        with suppress(ModelError):  # The notice has been given.
            _fetch(model, quiet=True)


def _fetch_if_untried(model: Model) -> tuple[Path, ...]:
    if files := installed(model):
        return files
    if os.path.lexists(_failure_note(model)):
        raise missing(model)
    return _fetch(model)


def _fetch(model: Model, quiet: bool = False) -> tuple[Path, ...]:
    """A failure is noted, so that later starts do not wait for the model."""
    try:
        files = fetch(model, quiet)
    except ModelError:
        with suppress(OSError):
            _failure_note(model).touch()
        raise
    with suppress(OSError):
        _failure_note(model).unlink()
    return files


def _failure_note(model: Model) -> Path:
    return paths.models() / f"{model.name.lower()}-unreachable"
