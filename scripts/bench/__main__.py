"""Measure how well the caller hears, and print the results as a Markdown table."""

import argparse
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from bench import (
    accuracy,
    barge_in,
    claims,
    evenings,
    footprint,
    games,
    hands,
    limits,
    music,
    peers,
    printing,
    replies,
    requests_typed,
    slowed,
    soak,
    speakers,
    typed,
    untimed,
)
from bench.listening import load
from bench.report import Row
from bench.splits import Split
from bench.stage import Setting, Stage
from bench.voices import PLAIN_VOICES, VOICES


def main() -> None:
    parts: dict[str, Callable[[], Iterable[Row]]] = {
        "people": lambda: accuracy.real_people(ears, stage),
        "talk": lambda: accuracy.real_talk(ears, stage, options.hours),
        "voices": lambda: accuracy.synthetic(ears, stage),
        "hands": lambda: hands.rows(ears, stage, options.hands),
        "claims": lambda: claims.rows(ears, stage, options.claims),
        "other-claims": lambda: games.claims(ears, plain, 10, Setting.ACROSS),
        "evenings": lambda: evenings.rows(ears, stage),
        "peers": lambda: peers.rows(ears, stage, options.whisper),
        "echo": lambda: barge_in.rows(ears, stage),
        "untimed": lambda: untimed.rows(ears, stage),
        "speakers": lambda: speakers.rows(stage, options.assistant),
        "music": music.rows,
        "requests": lambda: requests_typed.rows(stage.split),
        "typed": lambda: typed.rows(stage.split),
        "footprint": lambda: footprint.rows(stage),
        "replies": lambda: replies.rows(ears, stage),
        "slowed": lambda: slowed.rows(ears, stage),
        "hall": games.hall,
        "printing": printing.rows,
        "limits": limits.rows,
        "soak": lambda: soak.rows(ears, plain, options.hours),
    }
    parser = argparse.ArgumentParser("scripts/benchmark", description=__doc__)
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help=f"{', '.join(parts)} (default: all)")
    add("--recordings", type=Path, required=True, metavar="FOLDER", help="words, rooms and noise")
    add("--corpora", type=Path, required=True, metavar="FOLDER", help="public corpora")
    add("--split", choices=[Split.TUNING, Split.HELD_OUT], type=Split, default=Split.HELD_OUT)
    add("--whisper", type=Path, metavar="PYTHON", help="a Python with torch and transformers")
    add("--assistant", type=Path, metavar="PYTHON", help="a Python with linux-voice-assistant")
    add("--hands", type=int, default=2, help="of each game, in each setting")
    add("--claims", type=int, default=120, help="how many, half of them false")
    add("--hours", type=float, default=3, help="of the talk, and of the soak")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part called {unknown.pop()}")
    for folder, part in ((options.recordings, "rooms"), (options.corpora, "speechocean762")):
        if not (folder / part).is_dir():
            parser.error(f"{folder} has no {part}/; see docs/benchmark.md")
    ears = load()
    stage = Stage(options.split, options.recordings, options.corpora, VOICES[options.split], True)
    plain = replace(stage, voices=PLAIN_VOICES)
    print(Row("Measure", "Result", "Target"), "|---|---|---|", sep="\n")
    for part in options.parts or parts:
        for row in parts[part]():
            print(row, flush=True)


if __name__ == "__main__":
    main()
