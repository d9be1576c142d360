"""Measure how well the caller hears, and print the results as a Markdown table."""

import argparse
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path

from bench import accuracy, claims, evenings, footprint, learning, peers, replies
from bench.recordings import Half
from bench.report import Row
from bench.stage import Stage
from bench.store import CACHE
from voicecaller.hearing.loading import load_recogniser
from voicecaller.storage.models import VOSK_REMEDY, vosk_model


def main() -> None:
    parts: dict[str, Callable[[], Iterable[Row]]] = {
        "brands": lambda: accuracy.brands(recogniser, stage),
        "numbers": lambda: accuracy.number_calls(recogniser, stage),
        "answers": lambda: accuracy.answers(recogniser, stage),
        "shouts": lambda: accuracy.shouts(recogniser, stage),
        "echo": lambda: accuracy.echoes(recogniser, stage),
        "alarms": lambda: accuracy.false_alarms(recogniser, stage),
        "spelling": lambda: accuracy.spelling(recogniser, stage),
        "names": lambda: accuracy.names(recogniser, stage),
        "learning": lambda: learning.rows(recogniser, stage),
        "claims": lambda: claims.rows(list(claims.run(recogniser, stage, range(options.claims)))),
        "own-voice": lambda: evenings.own_voice(recogniser, stage),
        "replies": lambda: replies.rows(recogniser, stage),
        "footprint": lambda: footprint.rows(stage),
        "peers": lambda: peers.rows(recogniser, model, stage, options.whisper),
        "soak": lambda: evenings.soak(recogniser, stage, options.hours),
    }
    parser = argparse.ArgumentParser("scripts/benchmark", description=__doc__)
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help=f"{', '.join(parts)} (default: all but the soak)")
    add("--recordings", type=Path, metavar="FOLDER", help="human speech and household noise")
    add("--half", choices=list(Half), type=Half, default=Half.HELD_OUT)
    add("--whisper", type=Path, metavar="PYTHON", help="a Python with torch and transformers")
    add("--unadapted", action="store_true", help="as with a model that the corrections do not fit")
    add("--claims", type=int, default=600, help="how many, half of them false")
    add("--hours", type=float, default=8, help="of the soak")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part called {unknown.pop()}")
    if options.recordings and not any(options.recordings.glob("noise/*.flac")):
        parser.error(f"{options.recordings} has no noise/*.flac; see docs/benchmark.md")
    model = vosk_model() or parser.error(VOSK_REMEDY)
    if options.unadapted:
        model = _unrecognisable_copy(model)
    recogniser, stage = load_recogniser(model), Stage(options.half, options.recordings)
    print(Row("Measure", "Result", "Target"), "|---|---|---|", sep="\n")
    for part in options.parts or [part for part in parts if part != "soak"]:
        for row in parts[part]():
            print(row, flush=True)


def _unrecognisable_copy(model: Path) -> Path:
    """The same model, with another checksum."""
    copy = Path(shutil.copytree(model, CACHE / "unadapted", dirs_exist_ok=True))
    with (copy / "am" / "final.mdl").open("ab") as file:
        file.write(b"\n")
    return copy


if __name__ == "__main__":
    main()
