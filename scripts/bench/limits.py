"""Time and memory of big decks, of refusing input past a limit, and of a long record. Linux only.

It needs no recordings, so it also runs alone: `python -m bench.limits`.
"""

import os
import random
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

import soundfile

from bench import record
from bench.report import Row
from tests.decks.samples import CHRISTMAS, lines, open_workbook, table, workbook
from voicecaller.decks.limits import MAX_CELLS, MAX_CHARACTERS, MAX_MARKUP, MAX_ROWS
from voicecaller.hearing.pronouncing import dictionary

_RUNS = 2
_TIMED = "2 s, 500 MB"


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (small, light), (big, heavy) = (_check(folder, _deck(n), 0) for n in (50, 500))
        yield Row(
            "`deck check` of 500 tokens, against 50",
            f"{big:.2f} s, {big / small:.1f} times; {heavy:.0f} MB, {heavy / light:.1f} times",
            "10 times",
        )
        for kind, (content, suffix) in _oversized(folder).items():
            yield Row(f"Refusing {kind}", _shown(_check(folder, content, 2, suffix)), _TIMED)
        for kind, rate, seconds in ("1 Hz", 1, 100_000), ("three hours", 8000, 10_800):
            with soundfile.SoundFile(folder / "a.wav", "w", rate, 1, "PCM_U8") as sound:
                for _ in range(100):
                    sound.buffer_write(bytes(rate * seconds // 50), "int16")
            cost = _cost(folder, 2, "hear", "--for", "play", "a.wav")
            yield Row(f"Refusing a WAV of {kind}", _shown(cost), _TIMED)
        (folder / "typed").write_bytes(b"next " * 2_000_000 + b"\n")
        cost = _cost(folder, 0, "play", "--text", typed=folder / "typed")
        yield Row("Refusing a typed line of 10 MB", _shown(cost), _TIMED)
    yield from record.rows()


def _deck(count: int) -> bytes:
    words = sorted({word for word, _ in dictionary() if word.isalpha() and len(word) > 5})
    picked = random.Random(1).sample(words, count)
    return table([("name", "tagline"), *((word, f"Look, {word}") for word in picked)]).encode()


def _oversized(folder: Path) -> dict[str, tuple[bytes, str]]:
    names = list(zip(CHRISTMAS))
    repeated = (
        '<table:table-row table:number-rows-repeated="90000"><table:table-cell office:value="1" '
        'table:number-columns-repeated="1000" office:value-type="float"/></table:table-row>'
    )
    with zipfile.ZipFile(folder / "packed", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", b"<w:p/>" * 10_000_000)
    width = MAX_CHARACTERS // MAX_ROWS - 1
    return {
        "the longest text, in lines that are too long": (
            lines([("(a " * width)[:width]] * MAX_ROWS).encode(),
            ".txt",
        ),
        "the largest table, with no header": (
            table(
                [f"Wish {y} {x}" for x in range(MAX_CELLS // MAX_ROWS)] for y in range(MAX_ROWS)
            ).encode(),
            ".csv",
        ),
        "tangled Markdown": (lines(["![" * 249] * (MAX_MARKUP // 500)).encode(), ".md"),
        "an xlsx with a cell in its last corner": (
            workbook(names, lambda book: book.active.cell(1_048_576, 16_384, "x")),
            ".xlsx",
        ),
        "an ods that repeats a cell 90 million times": (open_workbook(names, repeated), ".ods"),
        "a docx that unpacks to 60 MB": ((folder / "packed").read_bytes(), ".docx"),
    }


def _check(folder: Path, content: bytes, status: int, suffix: str = ".csv") -> tuple[float, float]:
    (folder / f"deck{suffix}").write_bytes(content)
    return _cost(folder, status, "deck", "check", f"deck{suffix}")


def _cost(
    folder: Path, status: int, *arguments: str, typed: Path = Path(os.devnull)
) -> tuple[float, float]:
    """The least CPU seconds of a few runs, launch included, and the most megabytes."""
    # Through a small go-between: a direct child would inherit this process's peak memory.
    measure = (
        "import resource, subprocess, sys;"
        "ran = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL);"
        "used = resource.getrusage(resource.RUSAGE_CHILDREN);"
        "print(ran.returncode, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)"
    )
    command = [sys.executable, "-c", measure, sys.executable, "-m", "voicecaller", *arguments]
    env = os.environ | {"VOICECALLER_HOME": str(folder / "home")}
    runs = []
    for _ in range(_RUNS):
        with typed.open("rb") as stdin:
            code, *cost = subprocess.check_output(command, stdin=stdin, cwd=folder, env=env).split()
        if int(code) != status:
            raise RuntimeError(f"{' '.join(arguments)} exited {int(code)}, not {status}")
        runs.append(tuple(map(float, cost)))
    return min(seconds for seconds, _ in runs), max(megabytes for _, megabytes in runs)


def _shown(cost: tuple[float, float]) -> str:
    return "{:.2f} s, {:.0f} MB".format(*cost)


if __name__ == "__main__":
    for row in rows():
        print(row, flush=True)
