import errno
import json
import os
import re

import pdfplumber
import pytest

from tests.support.running_game import typed
from voicecaller.cli import main


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def cards(flags):
    return main(["cards", *flags.split()])


def labels(file):
    with pdfplumber.open(file) as pdf:
        return [re.search(r"Card \d+|Board|Tokens", page.extract_text())[0] for page in pdf.pages]


def test_by_default_there_is_a_logo_card_for_each_of_four_players(capsys):
    assert cards("--out set.pdf") == 0
    assert labels("set.pdf") == ["Card 1", "Card 2", "Card 3", "Card 4"]
    assert "4 pages" in capsys.readouterr().out


def test_more_cards_can_follow_on_from_those_already_printed():
    assert cards("--game numbers --first 998 --count 2 --paper Letter --out set.pdf") == 0
    assert labels("set.pdf") == ["Card 998", "Card 999"]


def test_boards_and_tokens_can_be_printed_without_cards():
    assert cards("--count 0 --blank-boards 2 --token-sets 1 --out set.pdf") == 0
    assert labels("set.pdf") == ["Board", "Board", "Tokens", "Tokens"]


@pytest.mark.parametrize("game", ["logo", "numbers"])
def test_the_caller_knows_how_a_printed_card_starts(game):
    assert cards(f"--game {game} --first 7 --count 1 --out set.pdf") == 0
    with pdfplumber.open("set.pdf") as pdf:
        first, second, *_ = (" ".join(text.split()) for text in pdf.pages[0].extract_table()[0])
    lines = ["ready", *["next"] * 9, "bingo, green, card seven"]
    events = typed(lines, "--game", game, "--players", "green,red")
    said = [event["text"] for event in events if event["event"] == "said"]
    assert f"does it start {first}, {second}?" in said[-1]


def test_more_to_a_page_says_how_small_the_type_is(capsys):
    assert cards("--game ninety --per-page 6 --out set.pdf") == 0
    assert re.search(r"1 page\..*smaller: \d+ pt", capsys.readouterr().out, re.DOTALL)
    for flags in ("--game ninety", "--count 0 --checklist --per-page 6"):
        assert cards(f"{flags} --out set.pdf") == 0
        assert "smaller" not in capsys.readouterr().out


@pytest.mark.parametrize(
    ("flags", "height", "width", "empty"),
    [
        ("--game logo", 5, 5, 0),
        ("--game numbers", 5, 5, 1),
        ("--game ninety", 3, 9, 12),
        ("--game theme --grid 3 --free-centre", 3, 3, 1),
    ],
)
def test_json_gives_the_squares_and_needs_no_file(flags, height, width, empty, tmp_path, capsys):
    assert cards(f"{flags} --json --first 7 --count 2") == 0
    seventh, eighth = json.loads(capsys.readouterr().out)["cards"]
    assert (seventh["number"], eighth["number"]) == (7, 8)
    assert [len(row) for row in seventh["rows"]] == [width] * height
    assert sum(row.count(None) for row in seventh["rows"]) == empty
    assert not list(tmp_path.iterdir())


def test_json_beside_a_pdf_is_alone_on_standard_output_and_agrees_with_it(capsys):
    assert cards("--game ninety --json --count 1 --out set.pdf") == 0
    (ticket,) = json.loads(capsys.readouterr().out)["cards"]
    with pdfplumber.open("set.pdf") as pdf:
        assert pdf.pages[0].extract_table() == [[n or "" for n in row] for row in ticket["rows"]]


def test_a_deck_file_is_printed_and_names_cut_short_are_reported(tmp_path, capsys):
    names = [f"Gift {letter}" for letter in "abcdefghijklmnopqrstuvwx"]
    (tmp_path / "gifts.txt").write_text("\n".join([*names, "A partridge in a pear tree " * 5]))
    assert cards("--deck gifts.txt --count 1 --out set.pdf") == 0
    assert "too long for a square (1)" in capsys.readouterr().out
    with pdfplumber.open("set.pdf") as pdf:
        assert "Gift x" in pdf.pages[0].extract_text()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("", "--out"),
        ("--out deck.csv", ".pdf"),
        ("--out nowhere/set.pdf", "No such file"),
        ("--out nowhere/set.brf", "No such file"),
        ("--out set.brf --paper letter", "--paper means nothing"),
        ("--out set.brf --blank-boards 1", "--blank-boards means nothing"),
        ("--out set.txt --per-page 2", "--per-page means nothing"),
        ("--out set.pdf --label-width 12", "FILE.brf"),
        ("--out set.brf --label-width 41", "--label-width"),
        ("--out set.pdf --count 0", "nothing to print"),
        ("--out set.pdf --count -1", "--count"),
        ("--out set.pdf --count 1000", "--count"),
        ("--out set.pdf --first 999 --count 2", "stop at 999"),
        ("--out set.pdf --paper a3", "--paper"),
        ("--out set.pdf --per-page 3", "--per-page"),
        ("--out set.pdf --game ninety --grid 3", "--grid"),
        ("--json --checklist", "--out"),
        ("--out set.pdf --deck missing", "no deck"),
        ("--out set.pdf --game numbers --token-sets 1", "for Logo Bingo"),
        ("--out set.pdf --game numbers --deck built-in", "for Logo Bingo"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(flags, cause, tmp_path, capsys):
    assert cards(flags) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["set.pdf", "set.txt", "set.brf"])
def test_a_full_disk_leaves_the_earlier_file_whole(name, tmp_path, monkeypatch, capsys):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (tmp_path / name).write_bytes(b"earlier")
    monkeypatch.setattr(os, "fsync", full)
    assert cards(f"--out {name}") == 2
    assert "No space" in capsys.readouterr().err
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"earlier"]
