"""The spare copy, and rescues from it."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.storage.games import SETTINGS_WITH_GROUP, begun
from tests.storage.test_damage import alter, set_aside
from tests.storage.wear import LAST_WEEK, TONIGHT, Outcome, play_an_evening, reopen, trials, worn
from tests.support.records import CLUB, history
from voicecaller.rules.facts import Drew
from voicecaller.rules.record import Scope
from voicecaller.rules.settings import Settings
from voicecaller.storage.database import FILE_NAME, FORMAT, Database
from voicecaller.storage.errors import NewerReleaseError
from voicecaller.storage.header import spare_of
from voicecaller.storage.store import Store

RESCUED = "My saved games were damaged, so I've set them aside and rescued the game in play."
RUIN = b"ruined" * 99


@pytest.fixture(scope="module")
def sound_home(tmp_path_factory):
    return play_an_evening(tmp_path_factory.mktemp("sound"))


@pytest.fixture
def file(sound_home, tmp_path):
    return shutil.copytree(sound_home, tmp_path / "saves") / FILE_NAME


def flipped(content, at, bits=1):
    return content[:at] + bytes([content[at] ^ bits]) + content[at + 1 :]


def test_60_randomly_damaged_saves_lose_nothing(sound_home, tmp_path):
    whole = (sound_home / FILE_NAME).read_bytes()
    results = list(trials(sound_home, tmp_path, (worn(whole, seed) for seed in range(60))))
    assert {outcome for outcome, _ in results} == {Outcome.WHOLE}
    assert sum(bool(notices) for _, notices in results) > 20


@pytest.mark.parametrize("text", [b"Two little ducks", b'"token":"40"', b"groups["])
def test_one_flipped_bit_in_a_nickname_a_call_or_a_settings_name_loses_nothing(file, text):
    damaged = file.read_bytes().replace(text, flipped(text, 2))
    file.write_bytes(damaged)
    assert reopen(file.parent) == (Outcome.WHOLE, (RESCUED,))
    assert set_aside(file) == [damaged]


def test_a_game_whose_key_is_damaged_is_rescued_once(file):
    alter(file, "UPDATE games SET key = 'x' || key")
    alter(file, "UPDATE settings SET crc = 0")
    assert reopen(file.parent) == (Outcome.WHOLE, (RESCUED,))
    assert len(history(file.parent)) == 2


@pytest.mark.parametrize(
    ("at", "bits"),
    [(0, 1), (16, 8), (18, 2), (19, 2), (20, 64), (47, 8), (59, 2), (60, 1), (60, 128), (63, 255)],
)
@pytest.mark.parametrize("has_spare", [True, False])
def test_a_damaged_header_is_called_damage_at_the_start_and_loses_nothing(
    file, at, bits, has_spare
):
    file.write_bytes(flipped(file.read_bytes(), at, bits))
    if not has_spare:
        spare_of(file).unlink()
    assert Store(file.parent).notices == (RESCUED,)
    assert reopen(file.parent) == (Outcome.WHOLE, ())


@pytest.mark.parametrize("bit", range(8))
def test_a_flipped_bit_in_the_format_is_not_a_newer_release(file, bit):
    file.write_bytes(flipped(file.read_bytes(), 63, 1 << bit))
    assert reopen(file.parent) == (Outcome.WHOLE, (RESCUED,))


@pytest.mark.parametrize("is_ruined", [False, True])
def test_a_newer_release_that_is_one_bit_away_is_known_by_its_spare(file, is_ruined):
    newer = next(FORMAT | 1 << bit for bit in range(8) if not FORMAT & 1 << bit)
    for each in file, spare_of(file):
        alter(each, f"PRAGMA user_version = {newer}")
    if is_ruined:
        file.write_bytes(RUIN)
    before = file.read_bytes(), spare_of(file).read_bytes()
    with pytest.raises(NewerReleaseError):
        Store(file.parent)
    assert (file.read_bytes(), spare_of(file).read_bytes()) == before


def test_a_save_that_has_gone_comes_back_with_its_record(file):
    before = history(file.parent)
    file.unlink()
    assert "were missing, so I've used my spare copy" in Store(file.parent).notices[0]
    assert history(file.parent) == before
    assert reopen(file.parent) == (Outcome.WHOLE, ())


def test_a_damaged_spare_is_made_again_without_a_word(file):
    spare = spare_of(file)
    for damaged in RUIN, spare.read_bytes().replace(b"little ducks", b"little docks"):
        spare.write_bytes(damaged)
        assert Store(file.parent).notices == ()
        file.write_bytes(RUIN)
        assert Store(file.parent).unfinished_game() == TONIGHT


def test_a_damaged_old_game_never_reaches_the_spare(file):
    for _ in range(2):
        Store(file.parent).save_game(LAST_WEEK)
    before = history(file.parent)
    alter(file, "UPDATE facts SET crc = 0 WHERE game = 1")
    alter(spare_of(file), "DELETE FROM games WHERE id = 3")
    assert Store(file.parent).notices
    assert history(file.parent) == before
    with closing(Database(spare_of(file))) as spare:
        assert spare.game(1) == LAST_WEEK


def test_what_the_spare_missed_is_taken_from_the_damaged_save(file):
    store = Store(file.parent)
    game = store.unfinished_game().after(Drew("90"))
    behind = spare_of(file).read_bytes()
    store.save_game(game)
    spare_of(file).write_bytes(behind)
    alter(file, "UPDATE games SET crc = 0")
    alter(file, "UPDATE facts SET crc = 0 WHERE n = 3")
    store = Store(file.parent)
    assert (store.unfinished_game(), store.notices) == (game, (RESCUED,))


def test_a_game_that_was_taken_up_again_is_rescued_as_the_latest(file):
    store = Store(file.parent)
    game = store.unfinished_game().after(Drew("90"))
    store.save_game(begun(2))
    store.save_game(game)
    file.write_bytes(RUIN)
    assert Store(file.parent).games_cut_short() == (game, begun(2))


def test_a_deleted_game_is_not_rescued(file):
    Store(file.parent).erase(Scope(CLUB.name))
    file.write_bytes(RUIN)
    store = Store(file.parent)
    assert (store.last_finished_game(), store.unfinished_game()) == (None, TONIGHT)


def delete_the_club(home):
    store = Store(home)
    store.erase(Scope(CLUB.name))
    store.save_settings(store.settings().without_group(CLUB.name))


def files_that_name_the_club(file):
    return [each for each in (file, spare_of(file)) if CLUB.name.encode() in each.read_bytes()]


def test_a_deleted_group_leaves_no_trace_where_sqlite_keeps_freed_bytes(tmp_path, monkeypatch):
    def connect(*arguments, real=sqlite3.connect, **options):
        connection = real(*arguments, **options)
        connection.execute("PRAGMA secure_delete = OFF")  # SQLite's default, though not Debian's.
        return connection

    monkeypatch.setattr(sqlite3, "connect", connect)
    store = Store(tmp_path)
    store.save_settings(Settings(groups=(CLUB,), heard_as=(("Anne", "Ann"),)))
    store.save_game(LAST_WEEK)
    assert len(files_that_name_the_club(tmp_path / FILE_NAME)) == 2
    delete_the_club(tmp_path)
    assert files_that_name_the_club(tmp_path / FILE_NAME) == []


def test_a_setting_whose_name_is_damaged_is_not_kept_beyond_the_reach_of_deleting(file):
    file.write_bytes(file.read_bytes().replace(b"groups[", flipped(b"groups[", 2)))
    delete_the_club(file.parent)
    assert files_that_name_the_club(file) == []


def test_a_sound_save_that_is_put_back_from_a_backup_is_believed(file):
    backup = file.read_bytes()
    Store(file.parent).save_game(begun(2))
    file.write_bytes(backup)
    assert Store(file.parent).notices == ()
    file.write_bytes(RUIN)
    store = Store(file.parent)
    assert (store.games_cut_short(), store.settings()) == ((TONIGHT,), SETTINGS_WITH_GROUP)
