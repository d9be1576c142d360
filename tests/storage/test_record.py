"""The results that are kept beside the games."""

import shutil
from dataclasses import replace
from datetime import date

import pytest

from tests.storage import games
from tests.storage.test_format import FIXTURES
from tests.support.records import CLUB, evening, history, keep, league
from voicecaller.rules import facts
from voicecaller.rules.game import Game
from voicecaller.rules.record import Scope, Standing, month_numbered, period_called, places
from voicecaller.storage.database import Database
from voicecaller.storage.store import Store

NOVEMBER, DECEMBER = map(month_numbered, ("2026-11", "2026-12"))


@pytest.fixture
def home(tmp_path):
    keep(
        tmp_path,
        (None, evening("Bob", "Bob")),
        ("2026-11-30", evening("Ann", "Joan")),
        ("2026-12-01", evening("Ann", "Ann", before=[facts.Left("Joan")])),
        ("2026-12-31", evening("Kit", "ANN", None, ("ANN", "Kit"))),
    )
    return tmp_path


def test_a_league_adds_up_a_group_a_month_or_everything(home):
    assert league(home, CLUB.name, NOVEMBER) == [
        ("Joan", 1, 1, 3, 1),
        ("Ann", 0, 1, 1, 1),
        ("Bob", 0, 0, 0, 1),
    ]
    assert league(home, "the TUESDAY club", DECEMBER) == [("Ann", 1, 2, 4, 1), ("Bob", 0, 0, 0, 1)]
    assert league(home) == [
        ("ANN", 2, 4, 8, 4),
        ("Bob", 1, 2, 4, 3),
        ("Joan", 1, 1, 3, 2),
        ("Kit", 0, 1, 1, 1),
    ]


def test_those_who_are_level_share_a_place():
    table = [Standing(name, won, 1, 1, 1) for name, won in (("A", 2), ("B", 2), ("C", 1))]
    assert [place for place, _ in places(table)] == [1, 1, 3]


def test_the_record_follows_a_win_that_is_undone_and_a_game_that_is_taken_up(tmp_path):
    store, first = Store(tmp_path), evening("Ann", "Joan")
    store.save_game(first)
    store.save_game(Game.begin(replace(first.setup, seed=2)))
    store.save_game(first.after(facts.ChangeUndone()))
    assert league(tmp_path) == [("Ann", 0, 1, 1, 1), ("Bob", 0, 0, 0, 1), ("Joan", 0, 0, 0, 1)]
    assert [entry.summary.outcome for entry in history(tmp_path)] == ["unfinished at hand 1"]


def test_a_leaver_keeps_their_prizes_but_opponents_and_games_given_up_count_for_nothing(tmp_path):
    played = evening("Ann", "Bob")
    against = Game.begin(replace(played.setup, opponents=("Bob",)))
    left = against.after(*played.facts[:3], facts.Left("Ann"))
    given_up = Game.begin(played.setup).after(*played.facts[:3], facts.Abandoned())
    keep(tmp_path, ("2026-12-01", left), ("2026-12-01", given_up))
    assert league(tmp_path) == [("Ann", 0, 1, 1, 1), ("Joan", 0, 0, 0, 1)]


def test_games_from_the_first_release_count_for_all_time_and_for_no_month(tmp_path):
    home = shutil.copytree(FIXTURES / "format-1", tmp_path / "home")
    as_it_lies = league(home)
    Store(home)
    assert league(home) == as_it_lies
    both = (games.FINISHED, games.IN_PLAY)
    assert as_it_lies[0][::3] == ("Zoë", sum(game.points["Zoë"] for game in both))
    assert league(home, None, DECEMBER) == []


def test_reading_the_record_replays_no_game(home, monkeypatch):
    store = Store(home)
    monkeypatch.delattr(Database, "game")
    assert len(history(home)) == store.look_up(Scope(), most=2).games == 4


def test_a_deleted_game_leaves_the_others_and_no_trace_of_its_players(home):
    Store(home).save_game(Game.begin(replace(games.SETUP, players=("Kit", "Ann"))))
    Store(home).save_game(games.IN_PLAY)
    Store(home).erase(Scope(key="game3"))
    assert [entry.key for entry in history(home)][1:] == ["game2", "game1", "game0"]
    assert not [file for file in home.iterdir() if b"Kit" in file.read_bytes()]
    assert Store(home).unfinished_game() == games.IN_PLAY


@pytest.mark.parametrize(
    ("words", "first", "last"),
    [
        ("last week", "2026-12-28", "2027-01-03"),
        ("last month", "2026-12-01", "2026-12-31"),
        ("january", "2027-01-01", "2027-01-31"),
        ("february", "2026-02-01", "2026-02-28"),
        ("tuesday", "2026-12-29", "2026-12-29"),
        ("monday", "2027-01-04", "2027-01-04"),
    ],
)
def test_a_period_is_the_latest_so_named(words, first, last):
    assert tuple(map(str, period_called(words, date(2027, 1, 5))[1:])) == (first, last)
