"""A damaged save with no spare copy, as an older release leaves it."""

import random
import sqlite3
from contextlib import closing

import pytest

from tests.storage.games import FINISHED, IN_PLAY, SETTINGS, begun
from tests.support.records import history
from voicecaller.rules.facts import Drew
from voicecaller.rules.settings import Settings
from voicecaller.storage.database import FILE_NAME, FORMAT, Database, _sealed
from voicecaller.storage.errors import NewerReleaseError
from voicecaller.storage.header import spare_of
from voicecaller.storage.store import Store


@pytest.fixture
def file(tmp_path):
    store = Store(tmp_path)
    store.save_settings(SETTINGS)
    store.save_game(FINISHED)
    store.save_game(IN_PLAY)
    spare_of(tmp_path / FILE_NAME).unlink()
    return tmp_path / FILE_NAME


def alter(file, *statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute(*statement)


def set_aside(file):
    return [path.read_bytes() for path in sorted(file.parent.glob("*.damaged-*"))]


@pytest.mark.parametrize("ruin", [b"", b"x", bytes(5000), b"not a database" * 500], ids=len)
def test_a_ruined_save_is_set_aside_and_play_starts_afresh(file, ruin):
    file.write_bytes(ruin)
    store = Store(file.parent)
    assert store.notices == (
        "My saved games were damaged, so I've set them aside and started afresh.",
    )
    assert (store.unfinished_game(), store.settings()) == (None, Settings())
    assert set_aside(file) == [ruin]
    store.save_game(begun(2))
    assert Store(file.parent).unfinished_game() == begun(2)
    assert Store(file.parent).notices == ()


def test_a_second_damaged_save_does_not_overwrite_the_first(file):
    for ruin in (b"first" * 99, b"second" * 99):
        file.write_bytes(ruin)
        Store(file.parent)
    assert set_aside(file) == [b"first" * 99, b"second" * 99]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE facts SET json = replace(json, '110', '510') WHERE game = 2",
        "DELETE FROM facts WHERE game = 2 AND n = 14",
    ],
)
def test_a_changed_or_missing_fact_is_noticed_and_the_game_before_it_is_rescued(file, damage):
    alter(file, damage)
    store = Store(file.parent)
    assert "rescued the game in play. The last few calls and points may be" in store.notices[0]
    assert store.unfinished_game().facts == IN_PLAY.facts[:14]
    assert (store.last_finished_game(), store.settings()) == (FINISHED, SETTINGS)


def test_damage_to_an_old_game_leaves_the_one_in_play_whole(file):
    alter(file, "UPDATE games SET json = 'x' WHERE id = 1")
    store = Store(file.parent)
    assert store.notices[0].endswith("rescued the game in play.")
    assert (store.unfinished_game(), store.last_finished_game()) == (IN_PLAY, None)


def test_a_repair_keeps_the_dates_and_the_games_put_aside(file):
    Store(file.parent).save_game(begun(2))
    spare_of(file).unlink()
    alter(file, "UPDATE games SET date = '2020-02-02'")
    alter(file, "UPDATE settings SET json = '99' WHERE name = 'volume'")
    assert Store(file.parent).games_cut_short() == (begun(2), IN_PLAY, FINISHED)
    assert [str(record.date) for record in history(file.parent)] == ["2020-02-02"] * 3


def test_one_damaged_setting_leaves_the_others(file):
    alter(file, "UPDATE settings SET json = '99' WHERE name = 'volume'")
    settings = Store(file.parent).settings()
    assert (settings.volume, settings.speed) == (Settings().volume, SETTINGS.speed)


def test_damage_in_mid_game_loses_nothing_of_that_game_or_the_settings(file):
    store = Store(file.parent)
    game = store.unfinished_game().after(Drew("Parcel 9"))
    file.write_bytes(b"ruined" * 99)
    spare_of(file).unlink()
    store.save_game(game)
    assert len(store.notices) == 1
    assert Store(file.parent).unfinished_game() == game
    assert Store(file.parent).settings() == SETTINGS


def damaged(content, chance):
    at = chance.randrange(len(content))
    length = chance.choice([1, 8, 512, 4096])
    junk = chance.choice([bytes(length), chance.randbytes(length)])
    return chance.choice([content[:at], *[content[:at] + junk + content[at + length :]] * 4])


def test_no_damage_stops_play_or_invents_a_fact(file):
    whole, chance, repairs = file.read_bytes(), random.Random(1), 0
    for _ in range(200):
        file.write_bytes(content := damaged(whole, chance))
        store = Store(file.parent)
        if game := store.unfinished_game():
            assert (game.setup, game.facts) == (IN_PLAY.setup, IN_PLAY.facts[: len(game.facts)])
        assert store.last_finished_game() in (FINISHED, None)
        assert game == IN_PLAY or store.notices
        if store.notices:
            assert set_aside(file) == [content]
            repairs += 1
        store.save_game(begun(2))
        assert Store(file.parent).unfinished_game() == begun(2)
        for copy in (spare_of(file), *file.parent.glob("*.damaged-*")):
            copy.unlink()
    assert repairs > 50


@pytest.mark.parametrize(
    "newer",
    [
        (f"PRAGMA user_version = {FORMAT + 1}",),
        ("UPDATE facts SET json = ?, crc = ? WHERE n = 3", _sealed({"fact": "jackpot"})),
    ],
    ids=["format", "fact"],
)
def test_a_save_from_a_newer_release_is_refused_and_left_untouched(file, newer):
    alter(file, *newer)
    before = {path: path.read_bytes() for path in file.parent.iterdir()}
    with pytest.raises(NewerReleaseError, match="newer release") as raised:
        Store(file.parent)
    assert "/" not in raised.value.spoken
    assert {path: path.read_bytes() for path in file.parent.iterdir()} == before


def test_a_write_cut_off_half_way_is_rolled_back(file, tmp_path_factory):
    """The files as a pulled plug leaves them: new pages written, and the journal still there."""
    after_the_cut = tmp_path_factory.mktemp("cut")
    with closing(Database(file)) as open_file, open_file.writing():
        before = file.read_bytes()
        open_file.execute("PRAGMA cache_size = 1")
        for n in range(30):
            open_file.put_game(str(n), FINISHED)
        assert file.read_bytes() != before
        for path in file.parent.iterdir():
            (after_the_cut / path.name).write_bytes(path.read_bytes())
    store = Store(after_the_cut)
    assert (store.unfinished_game(), store.notices) == (IN_PLAY, ())
