"""Homes that earlier releases really made, against what those releases said of them."""

import csv
import io
import json
import shutil
import sys
from pathlib import Path

import pytest

from voicecaller import paths
from voicecaller.cli import main
from voicecaller.storage.store import Store

RELEASES = Path(__file__).parent / "releases"


@pytest.fixture(params=["caa1356", "7506c54", "6d7ab0c"])
def told(request):
    shutil.copytree(RELEASES / request.param / "home", paths.home(), dirs_exist_ok=True)
    return json.loads((RELEASES / request.param / "told.json").read_text())


@pytest.fixture
def run(capsys, monkeypatch):
    def run(*arguments, typed=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        assert main(list(arguments)) == 0
        return capsys.readouterr().out

    return run


def test_every_game_is_in_the_record_before_and_after_the_upgrade(told, run):
    as_it_lies = run("history", "--json")
    assert Store(paths.home()).notices == ()
    assert run("history", "--json") == as_it_lies
    for listed, game in zip(json.loads(as_it_lies)["games"][::-1], told["games"], strict=True):
        assert [[win["prize"], win["player"], win["points"]] for win in listed["wins"]] == game[
            "wins"
        ]
        assert (listed["totals"], listed["winners"]) == (game["totals"], game["winners"])


def test_every_unfinished_game_keeps_its_calls_boards_and_draws_to_come(told):
    store = Store(paths.home())
    for opened, game in zip(store.games_cut_short()[::-1], told["games"][1:], strict=True):
        called = list(opened.called)
        assert called == game["calls"][-len(called) :]
        assert opened.draws(opened.round)[len(called) :][:5] == game["next_calls"]
        boards = {p: list(map(list, board.rows)) for p, (board,) in opened.boards.items()}
        assert boards == game["boards"]
    settings = store.settings()
    assert (settings.deck, settings.taglines, settings.rules.late) == ("Larder", False, "allow")


def test_the_last_game_is_offered_and_goes_on_as_it_would_have(told, run):
    lines = run("play", "--text", "--events", "-", typed="yes\n" + "next\n" * 5).splitlines()
    events, game = list(map(json.loads, lines)), told["games"][-1]
    assert [each["token"] for each in events if each["event"] == "call"] == game["next_calls"]
    assert [each["totals"] for each in events if each["event"] == "scores"] == [game["totals"]]


def test_a_deck_keeps_every_field(told, run):
    def rows(export):
        return list(csv.reader(io.StringIO(export)))

    assert rows(run("deck", "export", "Larder")) == rows(told["deck"])


def test_a_printed_card_has_the_same_squares(told, run):
    for flags, cards in told["cards"].items():
        deck = ("--deck", "Larder") if "theme" in flags else ()
        for number, rows in cards.items():
            listing = run(
                "cards", *flags.split(), *deck, "--first", number, "--count", "1", "--json"
            )
            assert json.loads(listing)["cards"] == [{"number": int(number), "rows": rows}]
