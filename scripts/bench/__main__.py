"""Measure how well the caller hears, and print the results as a Markdown table."""

import argparse
import os
import shutil
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from bench import (
    accuracy,
    barge_in,
    claims,
    devices,
    evenings,
    footprint,
    games,
    hand,
    learning,
    limits,
    newcomers,
    own_words,
    peers,
    printing,
    replies,
    requests_typed,
    slowed,
    speakers,
    typed,
    untimed,
)
from bench.listening import load
from bench.report import Row
from bench.splits import Split
from bench.stage import Setting, Stage
from bench.store import CACHE
from bench.voices import PLAIN_VOICES, VOICES
from voicecaller import paths

_MODELS = {
    "both": (True, ["base"]),
    "tiny": (True, ["tiny"]),
    "vosk": (True, []),
    "moonshine": (False, ["base"]),
}


def main() -> None:
    parts: dict[str, Callable[[], Iterable[Row]]] = {
        "people": lambda: accuracy.real_people(ears, stage),
        "talk": lambda: accuracy.real_talk(ears, stage),
        "voices": lambda: accuracy.new_voices(ears, stage),
        "stand-in": lambda: accuracy.stand_in(load(has_vosk=False), plain),
        "simulated": lambda: accuracy.simulated(ears, stage),
        "echo": lambda: barge_in.rows(ears, stage),
        "devices": lambda: devices.rows(ears, stage),
        "claims": lambda: claims.rows(ears, plain, options.claims, Setting.KITCHEN),
        "measured-claims": lambda: claims.rows(ears, stage, options.claims, Setting.MEASURED),
        "ninety": lambda: games.numbers(ears, stage, 2),
        "other-claims": lambda: games.claims(ears, plain, options.claims // 2, Setting.KITCHEN),
        "hall": games.hall,
        "learning": lambda: learning.rows(ears, plain),
        "own-voice": lambda: evenings.own_voice(ears, plain),
        "hand": lambda: hand.rows(stage),
        "replies": lambda: replies.rows(ears, stage),
        "requests": lambda: requests_typed.rows(stage.split),
        "typed": lambda: typed.rows(stage.split),
        "own-words": lambda: own_words.rows(ears, stage),
        "newcomers": lambda: newcomers.rows(ears, plain),
        "printing": printing.rows,
        "footprint": lambda: footprint.rows(stage),
        "limits": limits.rows,
        "slowed": lambda: slowed.rows(stage),
        "speakers": lambda: speakers.rows(stage, options.assistant),
        "untimed": lambda: untimed.rows(ears, stage),
        "peers": lambda: peers.rows(ears, stage, options.whisper),
        "soak": lambda: evenings.soak(ears, plain, options.hours),
    }
    parser = argparse.ArgumentParser("scripts/benchmark", description=__doc__)
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help=f"{', '.join(parts)} (default: all but the soak)")
    add("--recordings", type=Path, required=True, metavar="FOLDER", help="words, rooms and noise")
    add("--corpora", type=Path, required=True, metavar="FOLDER", help="public corpora")
    add("--split", choices=[Split.TUNING, Split.HELD_OUT], type=Split, default=Split.HELD_OUT)
    add("--models", choices=list(_MODELS), default="both", help="to hear with")
    add("--whisper", type=Path, metavar="PYTHON", help="a Python with torch and transformers")
    add("--assistant", type=Path, metavar="PYTHON", help="a Python with linux-voice-assistant")
    add("--unadapted", action="store_true", help="as with a model that the corrections do not fit")
    add("--claims", type=int, default=600, help="how many, half of them false")
    add("--hours", type=float, default=8, help="of the soak")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part called {unknown.pop()}")
    for folder, part in ((options.recordings, "rooms"), (options.corpora, "speechocean762")):
        if not (folder / part).is_dir():
            parser.error(f"{folder} has no {part}/; see docs/benchmark.md")
    if options.unadapted:
        os.environ["VOICECALLER_VOSK_MODEL"] = str(_unrecognisable_copy(paths.own_vosk_model()))
    ears = load(*_MODELS[options.models])
    stage = Stage(options.split, options.recordings, options.corpora, VOICES[options.split], True)
    plain = replace(stage, voices=PLAIN_VOICES)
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
