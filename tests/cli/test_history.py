import json
import shutil
import sqlite3
from contextlib import closing
from datetime import date

import pytest

from tests.storage.games import BENT, ENDED, IN_PLAY, PLAYED_OUT, SETUP
from tests.storage.test_format import FIXTURES
from voicecaller import paths
from voicecaller.cli import main
from voicecaller.rules.facts import Drew
from voicecaller.rules.game import Game
from voicecaller.storage.database import FILE_NAME
from voicecaller.storage.store import Store


@pytest.fixture
def listed(capsys):
    def run():
        assert main(["history", "--json"]) == 0
        return json.loads(capsys.readouterr().out)["games"]

    return run


def stored(*games):
    store = Store(paths.home())
    for game in games:
        store.save_game(game)
    return store


def files():
    return {path: path.read_bytes() for path in paths.home().rglob("*") if path.is_file()}


def test_every_game_is_listed_latest_first_with_its_standing_wins(listed):
    began = date.today().isoformat()
    stored(PLAYED_OUT, BENT)
    unfinished, finished = listed()
    assert began <= finished.pop("date") <= date.today().isoformat()
    assert finished.pop("id") != unfinished["id"]
    assert finished == {
        "group": None,
        "game": "logo",
        "finished": True,
        "totals": {"Zoë": 170, "green": 60},
        "winners": ["Zoë"],
        "wins": [
            {"round": 1, "prize": "centre_line", "player": "Zoë", "points": 110},
            {"round": 1, "prize": "full_house", "player": "Zoë", "points": 60},
            {"round": 1, "prize": "full_house", "player": "green", "points": 60},
        ],
    }
    assert (unfinished["game"], unfinished["finished"]) == ("ninety", False)
    assert [win["player"] for win in unfinished["wins"]] == ["Auntie Bev"]


def test_a_game_that_is_taken_up_again_comes_first_and_keeps_its_id(listed):
    store = stored(IN_PLAY, BENT)
    before = [game["id"] for game in listed()]
    store.save_game(IN_PLAY.after(Drew("Parcel 9")))
    assert [game["id"] for game in listed()] == before[::-1]


def test_a_set_up_is_listed_only_until_it_is_replaced(listed):
    store = stored(Game.begin(SETUP))
    assert [game["game"] for game in listed()] == ["logo"]
    store.save_game(BENT)
    assert [game["game"] for game in listed()] == ["ninety"]


def test_the_plain_listing_gives_each_games_outcome_scores_and_wins(capsys):
    stored(ENDED, BENT)
    assert main(["history"]) == 0
    assert capsys.readouterr().out.replace(date.today().isoformat(), "Today") == (
        "Today  90-ball bingo, unfinished at hand 1\n"
        "  Zoë: 5, Auntie Bev: 0\n"
        "  Hand 1: line to Auntie Bev, 1\n"
        "\n"
        "Today  Logo Bingo, ended early and won by Sam\n"
        "  Sam: 100, Zoë: 0, green: 0\n"
        "  Round 1: line to Sam, 100\n"
    )


def test_an_empty_home_has_no_games_and_stays_empty(listed):
    assert (listed(), files()) == ([], {})


def test_an_older_save_is_listed_without_dates_and_is_not_migrated(listed):
    shutil.copytree(FIXTURES / "format-1", paths.home(), dirs_exist_ok=True)
    before = files()
    assert [(game["date"], game["finished"]) for game in listed()] == [(None, False), (None, True)]
    assert files() == before


def test_a_damaged_game_is_reported_and_the_rest_are_listed(capsys):
    stored(PLAYED_OUT, BENT)
    with closing(sqlite3.connect(paths.home() / FILE_NAME)) as file, file:
        file.execute("UPDATE facts SET crc = 0 WHERE game = 1")
    assert main(["history", "--json"]) == 0
    out, errors = capsys.readouterr()
    assert [game["game"] for game in json.loads(out)["games"]] == ["ninety"]
    assert "is damaged" in errors


def test_a_ruined_save_gets_one_line_and_is_left_alone(capsys):
    (paths.home() / FILE_NAME).write_text("ruined" * 99)
    before = files()
    assert main(["history"]) == 2
    assert ("is damaged" in capsys.readouterr().err, files()) == (True, before)
