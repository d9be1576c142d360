"""Evenings played by models in character, replayed through `play --text`.

Each file has the lines that `scripts/evening.py` took down, less any that only answered a
misunderstanding, and ends with what that table held to be the right result.
"""

import io
import json
import sys
from pathlib import Path

import pytest

from voicecaller import paths
from voicecaller.cli import main
from voicecaller.storage.decks import DeckShelf

EVENINGS = sorted(Path(__file__).with_name("played").glob("*.txt"))


def sittings(lines):
    """The flags and the typed lines of each run of the program."""
    found = []
    for word, _, rest in (line.partition(" ") for line in lines):
        if word == "start":
            found.append((rest.split(), []))
        elif word in (">", "next"):
            found[-1][1].extend([rest] if word == ">" else ["next"] * int(rest))
    return found


@pytest.mark.parametrize("file", EVENINGS, ids=lambda file: file.stem)
def test_an_evening_comes_to_the_right_result(file, monkeypatch, capsys):
    *lines, last = file.read_text(encoding="utf-8").splitlines()
    result = json.loads(last.removeprefix("result "))
    for flags, typed in sittings(lines):
        text = "".join(f"{line}\n" for line in typed)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        assert main(["play", "--text", *flags]) == 0
    transcript = capsys.readouterr().out
    main(["history", "--json"])
    games = json.loads(capsys.readouterr().out)["games"]
    assert [game["totals"] for game in games if game["finished"]] == [result["totals"]], transcript
    decks = {deck.name: list(deck.names) for deck in DeckShelf(paths.home()).all()}
    assert decks == result.get("decks", {})
