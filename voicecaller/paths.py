"""Where voicecaller's files live."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
_IN_WHEEL = _PACKAGE / "bundled"


def home() -> Path:
    """The folder for saved games, settings and decks."""
    return _from_environment("VOICECALLER_HOME") or platformdirs.user_data_path("voicecaller")


def models() -> Path:
    """The folder for downloaded models and everything derived from them."""
    default = platformdirs.user_cache_path("voicecaller") if _installed() else bundled("models")
    return _from_environment("VOICECALLER_MODELS") or default


def own_vosk_model() -> Path | None:
    """The unpacked Vosk model that the user supplied, if any."""
    return _from_environment("VOICECALLER_VOSK_MODEL")


def bundled(relative: str) -> Path:
    """A top-level file of the project, which the wheel carries inside the package."""
    return (_IN_WHEEL if _installed() else _PACKAGE.parent) / relative


def _installed() -> bool:
    return _IN_WHEEL.is_dir()


def _from_environment(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return Path(value).expanduser() if value else None
