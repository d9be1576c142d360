"""Load a Vosk model with our own search settings and, if given, our own words."""

import hashlib
import struct
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
import vosk

from voicecaller import paths
from voicecaller.errors import UserError
from voicecaller.hearing.kaldi.fst import Graph
from voicecaller.hearing.kaldi.units import Units, read_table

# The model's own lattice beam, 2, leaves too few runners-up to measure doubt by.
SEARCH = "--beam=13\n--lattice-beam=7\n--max-active=2000\n"
_NO_DITHER = "--dither=0\n"  # Kaldi's dither is unseeded, so we add our own.


def units_of(model: Path) -> Units | None:
    """None for a model whose graph we cannot read. The answer is kept, as it takes 0.3 s."""
    files = (model / "am" / "final.mdl", model / "graph" / "HCLr.fst")
    with suppress(OSError, ValueError, struct.error, IndexError):
        stamp = [(str(f.resolve()), f.stat().st_size, f.stat().st_mtime_ns) for f in files]
        digest = hashlib.sha256(repr(stamp).encode()).hexdigest()[:16]
        kept = paths.models() / "hearing" / f"units-1-{digest}.npz"
        with suppress(Exception), np.load(kept) as file:  # Whatever is wrong with it, redo it.
            return Units.from_table(file["table"])
        table = read_table(model)
        with suppress(OSError):
            kept.parent.mkdir(parents=True, exist_ok=True)
            np.savez(kept, table=table)
        return Units.from_table(table)
    return None


def load(model: Path, lexicon: bytes | None = None, words: Sequence[str] = ()) -> vosk.Model:
    """Vosk reads only folders, so this makes one of links, for as long as loading takes."""
    vosk.SetLogLevel(-2)
    try:
        with tempfile.TemporaryDirectory(prefix="voicecaller-") as name:
            folder = Path(name)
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
            "Free some space, or set TMPDIR to a folder that can be written."
        ) from error


def _link(model: Path, folder: Path) -> None:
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
    try:
        return vosk.Model(str(folder))
    except Exception as error:  # Vosk raises nothing more exact.
        raise _broken(model) from error


def _broken(model: Path) -> UserError:
    return UserError(
        f"Vosk cannot load the model in {model}. Unpack vosk-model-small-en-us-0.15 there again, "
        "or unset VOICECALLER_VOSK_MODEL and run 'voicecaller models download'."
    )
