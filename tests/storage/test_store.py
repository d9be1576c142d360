import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from tests.storage.games import (
    ABANDONED,
    ENDED,
    FINISHED,
    IN_PLAY,
    PLAYED_OUT,
    SETTINGS,
    SETUP,
    begun,
)
from voicecaller.rules.facts import Abandoned, Drew, Reopened, Undid
from voicecaller.rules.game import Game
from voicecaller.rules.settings import Settings
from voicecaller.storage.database import FILE_NAME, Database
from voicecaller.storage.store import MOST_PUT_ASIDE, Store, peek_settings


@pytest.fixture
def home(tmp_path):
    return tmp_path / "a ?#%41 é" / "home"


def stored_games(home):
    with closing(Database(home / FILE_NAME)) as file:
        return [file.game(row) for (row,) in file.execute("SELECT id FROM games ORDER BY id")]


def test_a_new_home_has_no_games_and_the_default_settings(home):
    store = Store(home)
    assert (store.unfinished_game(), store.last_finished_game()) == (None, None)
    assert (store.settings(), store.notices) == (Settings(), ())


def test_a_game_saved_fact_by_fact_comes_back_at_every_step(home):
    store, game = Store(home), Game.begin(FINISHED.setup)
    for fact in FINISHED.facts:
        store.save_game(game)
        assert Store(home).unfinished_game() == game
        game = game.after(fact)
    store.save_game(game)
    assert Store(home).unfinished_game() is None
    assert stored_games(home) == [FINISHED]


def test_a_resumed_game_is_extended_whatever_is_looked_up_meanwhile(home):
    for game in (FINISHED, begun(2)):
        Store(home).save_game(game)
    store = Store(home)
    game = store.unfinished_game()
    assert store.last_finished_game() == FINISHED
    assert store.unfinished_game() is game
    store.save_game(game.after(Drew("Parcel 9")))
    assert stored_games(home) == [FINISHED, game.after(Drew("Parcel 9"))]


def test_the_same_seed_may_be_played_twice(home):
    store = Store(home)
    store.save_game(begun(1))
    store.save_game(begun(2))
    assert stored_games(home) == [begun(1), begun(2)]


def test_a_game_that_does_not_extend_the_last_is_another_game(home):
    store, start = Store(home), begun()
    played = [start.after(Drew("Parcel 1")), start.after(Drew("Parcel 2"))]
    for game in played:
        store.save_game(game)
    assert stored_games(home) == played


@pytest.mark.parametrize("later", [PLAYED_OUT, ENDED])
def test_h7_a_game_left_for_another_is_kept_but_is_not_offered_again(home, later):
    store = Store(home)
    store.save_game(IN_PLAY)
    store.save_game(later)
    assert store.unfinished_game() is Store(home).unfinished_game() is None
    assert Store(home).games_cut_short()[-1] == IN_PLAY


def test_h7_set_ups_never_hide_a_game_that_has_had_calls(home):
    store = Store(home)
    store.save_game(IN_PLAY)
    for seed in range(MOST_PUT_ASIDE + 1):
        store.save_game(Game.begin(replace(SETUP, seed=seed)))
    store.save_game(ABANDONED)
    assert Store(home).unfinished_game() == IN_PLAY
    assert Store(home).games_cut_short() == (IN_PLAY,)


def test_a_set_up_is_offered_when_it_hides_nothing(home):
    for game in (IN_PLAY, FINISHED, set_up := Game.begin(SETUP)):
        Store(home).save_game(game)
    assert Store(home).unfinished_game() == set_up


def test_h7_any_earlier_game_is_extended_in_its_own_row_and_becomes_the_latest(home):
    for game in (begun(1), ENDED, begun(3), PLAYED_OUT):
        Store(home).save_game(game)
    store = Store(home)
    third, ended, first = store.games_cut_short()
    store.save_game(begun(4))
    store.save_game(reopened := ended.after(Reopened()))
    store.save_game(first := first.after(Drew("Parcel 9")))
    store.save_game(reopened := reopened.after(Drew("Parcel 9")))
    assert stored_games(home) == [third, PLAYED_OUT, begun(4), first, reopened]
    assert Store(home).unfinished_game() == reopened


def test_the_last_finished_game_can_be_extended_after_another_is_set_up(home):
    store = Store(home)
    store.save_game(PLAYED_OUT)
    store.save_game(set_up := Game.begin(replace(SETUP)))
    store.save_game(reopened := PLAYED_OUT.after(Reopened()))
    assert stored_games(home) == [set_up, reopened]


def test_an_abandoned_game_is_not_the_last_result(home):
    store = Store(home)
    store.save_game(FINISHED)
    store.save_game(IN_PLAY.after(Abandoned()))
    assert Store(home).last_finished_game() == FINISHED


def test_an_undo_reopens_a_finished_game_even_after_a_restart(home):
    Store(home).save_game(FINISHED)
    store = Store(home)
    reopened = store.last_finished_game().after(Undid())
    store.save_game(reopened)
    assert Store(home).last_finished_game() is None
    assert [Store(home).unfinished_game()] == stored_games(home) == [reopened]


def test_a_folder_deleted_in_mid_game_is_made_again_with_the_whole_game(home):
    store, game = Store(home), begun(3)
    store.save_game(game)
    home.rename(home.with_name("gone"))
    store.save_game(game := game.after(Drew("Parcel 9")))
    assert stored_games(home) == [game]


def test_settings_are_remembered(home):
    Store(home).save_settings(SETTINGS)
    assert Store(home).settings() == peek_settings(home) == SETTINGS


def test_looking_at_the_settings_creates_nothing(home):
    assert peek_settings(home) == Settings()
    assert not home.exists()


def test_two_programs_do_not_undo_each_others_settings(home):
    playing, importing = Store(home), Store(home)
    settings = playing.settings()
    playing.save_settings(settings := replace(settings, volume=2))
    importing.save_settings(replace(Settings(), deck="Ours"))
    playing.save_settings(replace(settings, gap=9))
    assert playing.settings() == Settings(volume=2, deck="Ours", gap=9)


def test_a_setting_from_a_later_release_survives(home):
    store = Store(home)
    with closing(Database(home / FILE_NAME)) as file, file.writing():
        file.put_settings({"jingles": True})
    store.save_settings(replace(store.settings(), volume=2))
    with closing(Database(home / FILE_NAME)) as file:
        assert dict(file.settings()) == {"jingles": True, "volume": 2}


def test_starting_and_saving_do_no_more_work_with_1000_games_than_with_30(tmp_path, monkeypatch):
    steps = []

    def connect(*arguments, real=sqlite3.connect, **options):
        connection = real(*arguments, **options)
        connection.set_progress_handler(lambda: steps.append(None), 1)
        return connection

    def steps_with(count):
        home = tmp_path / str(count)
        Store(home)
        with closing(Database(home / FILE_NAME)) as file, file.writing():
            file.put_game("oldest", FINISHED)
            for n in range(count - 2):
                file.put_game(str(n), (ABANDONED, begun(1))[n % 2])
            file.put_game("newest", IN_PLAY)
        Store(home)  # Its spare copy has the games too, as if they had been played.
        with monkeypatch.context() as patch:
            patch.setattr(sqlite3, "connect", connect)
            steps.clear()
            store = Store(home)
            assert store.last_finished_game() == FINISHED
            store.save_game(store.unfinished_game().after(Drew("Parcel 9")))
            store.save_game(begun())
        return len(steps)

    assert 0 < steps_with(1000) <= steps_with(30) * 1.1
