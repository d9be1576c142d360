import sqlite3
import subprocess
from contextlib import closing
from dataclasses import replace

import pytest

from tests.storage.disks import full_disk, read_only
from tests.storage.games import DECK, SETTINGS, begun
from voicecaller.rules.facts import Drew
from voicecaller.storage.database import FILE_NAME
from voicecaller.storage.decks import DeckShelf
from voicecaller.storage.errors import AlreadyRunningError, DiskFullError, StorageError
from voicecaller.storage.lock import only_copy
from voicecaller.storage.store import Store


@pytest.mark.parametrize("then", [["Parcel 8", "Parcel 9"], ["Parcel 7"]], ids=["same", "other"])
def test_after_a_full_disk_the_next_save_carries_on_the_same_game(tmp_path, then):
    store, game = Store(tmp_path), begun(2)
    store.save_game(game)
    with pytest.raises(DiskFullError, match="disk is full"), full_disk():
        store.save_game(game.after(Drew("Parcel 8")))
    assert Store(tmp_path).unfinished_game() == game
    store.save_game(game := game.after(*map(Drew, then)))
    assert Store(tmp_path).unfinished_game() == game
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as file:
        assert file.execute("SELECT count(*) FROM games").fetchone() == (1,)


def test_settings_that_could_not_be_saved_go_with_the_next(tmp_path):
    store = Store(tmp_path)
    with pytest.raises(DiskFullError), full_disk():
        store.save_settings(SETTINGS)
    store.save_settings(replace(SETTINGS, gap=9))
    assert Store(tmp_path).settings() == replace(SETTINGS, gap=9)


def test_a_full_disk_on_first_use_leaves_nothing_that_looks_damaged(tmp_path):
    with pytest.raises(DiskFullError), full_disk():
        Store(tmp_path)
    assert Store(tmp_path).notices == ()


def test_a_damaged_save_stays_put_while_there_is_no_room_to_set_it_aside(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b"ruined" * 99)
    with pytest.raises(DiskFullError), full_disk():
        Store(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == b"ruined" * 99


def test_a_full_disk_leaves_a_stored_deck_as_it_was(tmp_path):
    shelf = DeckShelf(tmp_path)
    shelf.save(DECK)
    with pytest.raises(DiskFullError), full_disk():
        shelf.save(replace(DECK, tokens=DECK.tokens[1:]))
    assert shelf.all() == (DECK,)
    assert len(list((tmp_path / "decks").iterdir())) == 1


@pytest.mark.parametrize("is_used", [False, True])
def test_a_read_only_folder_is_reported_on_opening(tmp_path, is_used):
    if is_used:
        Store(tmp_path).save_game(begun(2))
    opening = (
        "import pathlib, sys; from voicecaller.storage.store import Store;"
        "Store(pathlib.Path(sys.argv[1]))"
    )
    with read_only(tmp_path) as python:
        ran = subprocess.run([*python, "-c", opening, tmp_path], capture_output=True, text=True)
    assert f"ReadOnlyError: Cannot save in {tmp_path}: it is read-only" in ran.stderr


def test_a_home_that_is_a_file_is_reported(tmp_path):
    (tmp_path / "home").write_text("notes")
    with pytest.raises(StorageError, match="it is not a folder"):
        Store(tmp_path / "home")


def test_a_save_locked_by_another_program_is_not_taken_for_damaged(tmp_path):
    store = Store(tmp_path)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(StorageError, match="another program has locked"):
            store.save_game(begun())
    assert store.notices == ()


def test_a_second_copy_is_refused_until_the_first_has_gone(tmp_path):
    with only_copy(tmp_path), pytest.raises(AlreadyRunningError), only_copy(tmp_path):
        pass
    with only_copy(tmp_path):
        assert Store(tmp_path).notices == ()
