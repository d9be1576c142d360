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
from voicecaller.rules.facts import Fact, Setup
from voicecaller.rules.settings import Settings
from voicecaller.storage import codec, database, store
from voicecaller.storage.database import FILE_NAME, FORMAT, Database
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
