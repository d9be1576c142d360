"""Load a Vosk model with our own search settings and, if given, our own words."""

import struct
from collections.abc import Sequence
from pathlib import Path

import vosk

from voicecaller import memory
from voicecaller.c_paths import c_path
from voicecaller.errors import UserError
from voicecaller.hearing.propose.kaldi.adaptation import adapt
from voicecaller.hearing.propose.kaldi.fst import Graph
from voicecaller.hearing.propose.kaldi.units import Units, read_table
from voicecaller.hearing.shelf import shelved
from voicecaller.scratch import scratch_folder

# The model's own lattice beam, 2, leaves too few runners-up to measure doubt by.
SEARCH = "--beam=12\n--lattice-beam=6\n--max-active=1200\n"
_NO_DITHER = "--dither=0\n"  # Kaldi's dither is unseeded, so we add our own.


def units_of(model: Path) -> Units:
    """UserError for a model that is not built like the small English one."""
    files = (model / "am" / "final.mdl", model / "graph" / "HCLr.fst")
    try:
        stamp = [(str(f.resolve()), f.stat().st_size, f.stat().st_mtime_ns) for f in files]
        return Units.from_bytes(shelved(repr(stamp), lambda: read_table(model).tobytes()))
    except (OSError, ValueError, struct.error, IndexError) as error:
        raise _broken(model) from error


def load(model: Path, lexicon: bytes | None = None, words: Sequence[str] = ()) -> vosk.Model:
    """Vosk reads only folders, so this makes one of links, for as long as loading takes."""
    vosk.SetLogLevel(-2)
    try:
        with scratch_folder() as folder:
            _link(model, folder)
            if lexicon is None:
                (folder / "graph").symlink_to(model.resolve() / "graph")
            else:
                _write_graph(folder / "graph", lexicon, words)
            return _open(folder, model)
    except FileNotFoundError as error:
        raise _broken(model) from error
    except OSError as error:
        raise UserError(
            f"Cannot set up the recogniser: {error.strerror}. "
            "Free some space, or set VOICECALLER_MODELS to a folder that can be written."
        ) from error


def _link(model: Path, folder: Path) -> None:
    if adapted := adapt(model):
        (folder / "am").mkdir()
        (folder / "am" / "final.mdl").write_bytes(adapted)
    else:
        for part in ("am", "ivector"):
            (folder / part).symlink_to(model.resolve() / part)
    (folder / "conf").mkdir()
    for name, ours in (("model.conf", SEARCH), ("mfcc.conf", _NO_DITHER)):
        theirs = (model / "conf" / name).read_bytes()
        (folder / "conf" / name).write_bytes(theirs + b"\n" + ours.encode())


def _write_graph(folder: Path, lexicon: bytes, words: Sequence[str]) -> None:
    no_language = Graph()  # Vosk insists on one, though each decoder brings its own.
    no_language.state(final=True)
    folder.mkdir()
    (folder / "HCLr.fst").write_bytes(lexicon)
    (folder / "Gr.fst").write_bytes(no_language.to_bytes())
    (folder / "disambig_tid.int").touch()
    (folder / "words.txt").write_text(
        "".join(f"{w} {n}\n" for n, w in enumerate(("<eps>", *words)))
    )


def _open(folder: Path, model: Path) -> vosk.Model:
    name = c_path(folder, "Set VOICECALLER_MODELS to a folder such as C:\\voicecaller.")
    try:
        return vosk.Model(name)
    except Exception as error:  # Vosk raises nothing more exact.
        raise _broken(model) from error
    finally:
        memory.give_back()


def _broken(model: Path) -> UserError:
    return UserError(
        f"Vosk cannot load the model in {model}. Unpack vosk-model-small-en-us-0.15 there again, "
        "or unset VOICECALLER_VOSK_MODEL and run 'voicecaller models download'."
    )
