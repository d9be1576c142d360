import csv
import io
import json
import shutil
import sqlite3
from contextlib import closing
from datetime import date

import pytest

from tests.storage.games import BENT, ENDED, IN_PLAY, PLAYED_OUT, SETUP
from tests.storage.test_format import FIXTURES
from tests.support.records import evening, history, keep
from voicecaller import paths
from voicecaller.cli import main
from voicecaller.rules.facts import Drew
from voicecaller.rules.game import Game
from voicecaller.storage.database import FILE_NAME
from voicecaller.storage.lock import only_copy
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
    ids = [entry.key[:8] for entry in history(paths.home())]
    assert capsys.readouterr().out.replace(date.today().isoformat(), "Today") == (
        "Today  90-ball bingo, unfinished at hand 1\n"
        "  Zoë: 5, Auntie Bev: 0\n"
        "  Hand 1: line to Auntie Bev, 1\n"
        f"  Id: {ids[0]}\n"
        "\n"
        "Today  Logo Bingo, ended early and won by Sam\n"
        "  Sam: 100, Zoë: 0, green: 0\n"
        "  Round 1: line to Sam, 100\n"
        f"  Id: {ids[1]}\n"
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
        file.execute("UPDATE results SET crc = 0")  # The second game's comes from its facts.
    assert main(["history", "--json"]) == 0
    out, errors = capsys.readouterr()
    assert [game["game"] for game in json.loads(out)["games"]] == ["ninety"]
    assert "is damaged" in errors


def test_a_ruined_save_gets_one_line_and_is_left_alone(capsys):
    (paths.home() / FILE_NAME).write_text("ruined" * 99)
    before = files()
    assert main(["history"]) == 2
    assert ("is damaged" in capsys.readouterr().err, files()) == (True, before)


@pytest.fixture
def club(capsys):
    keep(
        paths.home(),
        ("2026-11-24", evening("Ann", "Joan")),
        ("2026-12-01", evening("Ann", "Bob")),
        ("2026-12-02", evening("Kit", "Kit", None, ("Kit",))),
    )

    def run(*flags, status=0):
        assert main(["history", *flags]) == status
        out, errors = capsys.readouterr()
        return errors if status else out

    return run


def rows(text):
    return list(csv.reader(io.StringIO(text)))


def test_a_groups_games_are_listed_and_exported_a_prize_to_a_row(club):
    games = json.loads(club("--group", "the tuesday club", "--json"))["games"]
    assert [(game["id"], game["group"]) for game in games] == [
        ("game1", "Tuesday club"),
        ("game0", "Tuesday club"),
    ]
    assert rows(club("--month", "2026-11", "--csv")) == [
        ["date", "group", "game", "round", "prize", "player", "points", "id"],
        ["2026-11-24", "Tuesday club", "90-ball bingo", "1", "line", "Ann", "1", "game0"],
        ["2026-11-24", "Tuesday club", "90-ball bingo", "1", "full house", "Joan", "3", "game0"],
    ]


def test_the_league_comes_as_words_json_or_csv(club):
    flags = "--league", "--group", "Tuesday club", "--month", "2026-12"
    assert club(*flags).splitlines()[0] == "1. Bob: won 1 of 1, prizes 1, points 3"
    first = {"place": 1, "player": "Bob", "played": 1, "games_won": 1, "prizes": 1, "points": 3}
    assert json.loads(club(*flags, "--json"))["league"][0] == first
    assert rows(club(*flags, "--csv"))[:2] == [list(first), list(map(str, first.values()))]


@pytest.mark.parametrize(
    ("name", "is_guarded"),
    [
        *((name, True) for name in ("=A1", "+Al", "-Al", "@Al", "'=Al", "\uff1dAl", "007", "1/2")),
        *((name, True) for name in ("May 5", "1e3", "TRUE")),
        *((name, False) for name in ("Zoë", "May", "Player 1", 'Al "Ace", Jr', "4B", "Mae")),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(capsys, name, is_guarded):
    keep(paths.home(), (None, evening(name, name, name, (name,))))
    assert main(["history", "--csv"]) == main(["history", "--league", "--csv"]) == 0
    _, win, _, _, standing = rows(capsys.readouterr().out)
    assert [win[1], win[5], standing[1]] == ["'" * is_guarded + name] * 3


@pytest.mark.parametrize(
    ("flags", "remedy"),
    [
        (["--group", "Friday"], "choose from Tuesday club"),
        (["--month", "December"], "as in 2026-12"),
        (["--json", "--csv"], "not both"),
        (["delete", "--yes"], "Give a game's id"),
        (["delete", "game", "--yes"], "Several games"),
        (["delete", "zzz", "--yes"], "No game"),
        (["--group", "Tuesday club", "delete", "game0", "--yes"], "no flags before"),
    ],
)
def test_bad_flags_get_the_remedy_and_change_nothing(club, flags, remedy):
    before = files()
    assert (remedy in club(*flags, status=2), files()) == (True, before)


def test_deleting_asks_first_and_waits_for_play_to_stop(club, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("n\ny\n"))
    club("delete", "game2")
    with only_copy(paths.home()):
        assert "delete from its display" in club("delete", "game2", "--yes", status=2)
    assert len(history(paths.home())) == 3
    club("delete", "game2")
    assert [entry.key for entry in history(paths.home())] == ["game1", "game0"]


def test_deleting_a_group_takes_its_games_and_no_others(club):
    assert club("groups") == "Tuesday club: Ann, Joan, Bob\n"
    assert "and its 2 games" in club("delete", "--group", "Tuesday club", "--yes")
    assert [entry.key for entry in history(paths.home())] == ["game2"]
    assert "no groups" in club("groups")
