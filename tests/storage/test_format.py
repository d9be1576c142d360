import dataclasses
import json
import shutil
import sqlite3
import typing
from contextlib import closing
from enum import Enum
from pathlib import Path

import pytest

from tests.storage import games
from tests.support.records import history
from voicecaller.rules.facts import Fact, GameEnded, Setup
from voicecaller.rules.game import Game
from voicecaller.rules.record import Summary
from voicecaller.rules.settings import Settings
from voicecaller.storage import codec, database, store
from voicecaller.storage.database import FILE_NAME, FORMAT, Database, _sealed
from voicecaller.storage.decks import DeckShelf
from voicecaller.storage.errors import StorageError
from voicecaller.storage.store import Store

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture
def format_1(tmp_path):
    return shutil.copytree(FIXTURES / "format-1", tmp_path / "home")


def test_a_home_in_format_1_opens_whole(format_1):
    opened = Store(format_1)
    assert opened.notices == ()
    assert opened.settings() == games.SETTINGS
    assert opened.unfinished_game() == games.IN_PLAY
    assert opened.last_finished_game() == games.FINISHED
    assert opened.last_finished_game().totals == {"Zoë": 170, "green": 60}
    assert DeckShelf(format_1).load("Gran's box") == games.DECK
    with closing(Database(format_1 / FILE_NAME)) as file:
        assert file.game(2) == games.ABANDONED


def test_a_game_from_format_1_keeps_the_colours_that_it_had(format_1):
    assert Store(format_1).last_finished_game().colours == {"Zoë": "purple", "green": "green"}


def test_a_home_in_format_2_opens_whole(tmp_path):
    opened = Store(shutil.copytree(FIXTURES / "format-2", tmp_path / "home"))
    assert opened.notices == ()
    assert opened.settings() == games.SETTINGS_WITH_HOUSEHOLD
    assert opened.unfinished_game() == games.COLOURED
    assert opened.unfinished_game().colours == {"Zoë": "red", "green": "green"}


def test_a_home_in_format_3_opens_whole(tmp_path):
    opened = Store(shutil.copytree(FIXTURES / "format-3", tmp_path / "home"))
    assert opened.notices == ()
    assert opened.settings() == games.SETTINGS_WITH_THEME
    assert opened.unfinished_game() == games.THEMED
    assert opened.unfinished_game().stage.prizes[0].name == "cross"


def test_a_home_in_format_4_opens_whole(tmp_path):
    home = shutil.copytree(FIXTURES / "format-4", tmp_path / "home")
    opened = Store(home)
    assert opened.notices == ()
    assert opened.settings() == games.SETTINGS_WITH_SOUNDS
    assert opened.games_cut_short() == (games.BENT, games.ENDED)
    assert opened.unfinished_game().totals == {"Zoë": 5, "Auntie Bev": 0}
    assert opened.last_finished_game().colours["Sam"] == "red"
    assert [str(record.date) for record in history(home)] == ["2026-12-31", "2026-12-24"]


def test_a_home_in_format_5_opens_whole(tmp_path):
    home = shutil.copytree(FIXTURES / "format-5", tmp_path / "home")
    opened = Store(home)
    assert opened.notices == ()
    assert opened.settings() == games.SETTINGS_WITH_GROUP
    assert opened.unfinished_game() == games.FROM_THE_BOX
    assert [record.summary for record in history(home)] == [Summary.of(games.FROM_THE_BOX)]


def test_the_fixtures_hold_every_kind_of_fact():
    stored = set()
    for home in FIXTURES.iterdir():
        with closing(Database(home / FILE_NAME)) as file:
            rows = file.execute("SELECT json FROM facts")
            stored |= {type(codec.FACT.read(json.loads(text))) for (text,) in rows}
    assert stored == set(typing.get_args(Fact))


@pytest.mark.parametrize("number", [1, 2, 3])
def test_migrating_keeps_every_game_and_invents_no_date(tmp_path, number):
    home = shutil.copytree(FIXTURES / f"format-{number}", tmp_path / "home")
    before = list(history(home))
    Store(home)
    assert list(history(home)) == before
    assert {record.date for record in before} == {None}


def stored_in_format_3(home, *rows):
    """Each game with its state, as that release wrote them."""
    shutil.copytree(FIXTURES / "format-3", home)
    with closing(sqlite3.connect(home / FILE_NAME)) as file, file:
        for row, (game, state) in enumerate(rows, 2):
            setup = _sealed(codec.SETUP.write(game.setup))
            file.execute("UPDATE games SET state = 'abandoned' WHERE state = 'playing'")
            values = (row, str(row), state, len(game.facts), *setup)
            file.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?)", values)
            for n, fact in enumerate(game.facts):
                values = (row, n, *_sealed(codec.FACT.write(fact)))
                file.execute("INSERT INTO facts VALUES (?, ?, ?, ?)", values)
    return home


def test_h7_a_game_that_an_older_release_left_for_a_set_up_is_offered_again(tmp_path):
    home = stored_in_format_3(tmp_path / "home", (Game.begin(games.SETUP), "playing"))
    assert Store(home).unfinished_game() == games.THEMED


def test_h7_games_that_an_older_release_left_or_ended_early_can_be_gone_back_to(tmp_path):
    ended = games.IN_PLAY.after(GameEnded(("Zoë",)))
    home = stored_in_format_3(
        tmp_path / "home", (ended, "finished"), (games.PLAYED_OUT, "finished")
    )
    assert Store(home).unfinished_game() is None
    assert Store(home).games_cut_short() == (ended, games.THEMED)


def test_every_format_has_a_fixture():
    assert {path.name for path in FIXTURES.iterdir()} == {f"format-{n + 1}" for n in range(FORMAT)}


@pytest.mark.parametrize("works", [True, False])
def test_a_migration_happens_whole_or_not_at_all(format_1, monkeypatch, works):
    last = "SELECT 1" if works else "INSERT INTO extra VALUES (zeroblob(2000000000))"
    monkeypatch.setattr(
        database, "MIGRATIONS", (*database.MIGRATIONS, ("CREATE TABLE extra (a)", last))
    )
    for module in (database, store):
        monkeypatch.setattr(module, "FORMAT", FORMAT + 1)
    if works:
        assert Store(format_1).unfinished_game() == games.IN_PLAY
    else:
        with pytest.raises(StorageError):
            Store(format_1)
    with closing(sqlite3.connect(format_1 / FILE_NAME)) as file:
        extra = file.execute("SELECT 1 FROM sqlite_master WHERE name = 'extra'").fetchall()
        assert bool(extra) == works
        assert file.execute("PRAGMA user_version").fetchone()[0] == (FORMAT + 1 if works else 1)


def different_values(kind):
    """Values of a type that between them set every field, and take every member of an enum."""
    arguments = typing.get_args(kind)
    if dataclasses.is_dataclass(kind):
        fields = {name: different_values(of) for name, of in typing.get_type_hints(kind).items()}
        count = max(map(len, fields.values()), default=1)
        return [kind(**{name: v[n % len(v)] for name, v in fields.items()}) for n in range(count)]
    if typing.get_origin(kind) is tuple:
        return [(), tuple(different_values(arguments[0]))]
    if arguments:
        return [value for option in arguments for value in different_values(option)]
    if issubclass(kind, Enum):
        return list(kind)
    plain = {str: ["a", "é\ud800"], int: [-1, 2**128], float: [2.5, 3], bool: [True, False]}
    return [None] if kind is type(None) else plain[kind]


@pytest.mark.parametrize(
    ("kind", "coded"), [(Fact, codec.FACT), (Setup, codec.SETUP), (Settings, codec.SETTINGS)]
)
def test_the_codec_misses_no_fact_field_or_setting(kind, coded):
    for value in different_values(kind):
        assert coded.read(json.loads(json.dumps(coded.write(value)))) == value
