"""What a player meets when the disk, a save or a deck is not as it was."""

import json
import resource
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from tests.decks.samples import BRANDS, CHRISTMAS, lines
from tests.storage.disks import full_disk, read_only
from tests.storage.games import PLAYED_OUT
from tests.support.running_game import PLAY, typed
from voicecaller import paths
from voicecaller.cli import main
from voicecaller.storage.database import FILE_NAME, Database
from voicecaller.storage.store import Store

GAME = ("--game", "logo", "--players", "red,green", "--seed", "3")


def values(events, kind, field):
    return [event[field] for event in events if event["event"] == kind]


def said(events):
    return " ".join(values(events, "said", "text"))


def refusal(python=(sys.executable,)):
    ran = subprocess.run(
        [*python, *PLAY[1:], "--text", *GAME], input="ready", capture_output=True, text=True
    )
    assert (ran.returncode, ran.stderr.count("\n")) == (2, 1), ran.stderr
    assert '"call"' not in ran.stdout
    return ran.stderr


@contextmanager
def running(*flags):
    """Gives a typed game's process, and a function from a line to the events that answer it."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*PLAY, "--text", *GAME, *flags], text=True, **pipes) as process:

        def answer(line=None):
            if line:
                print(line, file=process.stdin, flush=True)
            events = [json.loads(process.stdout.readline())]
            while events[-1]["event"] != "waiting":
                events.append(json.loads(process.stdout.readline()))
            return events

        answer()
        yield process, answer


@pytest.fixture
def imported(tmp_path):
    def run(names):
        (tmp_path / "ours.txt").write_text(lines(names), encoding="utf-8")
        assert main(["deck", "import", str(tmp_path / "ours.txt")]) == 0

    return run


def test_a_full_disk_at_the_start_gets_one_line():
    with full_disk():
        message = refusal()
    assert "the disk is full" in message


def test_a_disk_that_fills_at_a_verdict_costs_no_claim():
    with running() as (process, answer):
        calls = [event for line in ("ready", "next", "next", "next") for event in answer(line)]
        limits = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
        failed = answer(", ".join(["bingo, red, four corners", *values(calls, "call", "token")]))
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, limits)
        mended = answer("carry on")
    assert values(failed, "verdict", "points") == []
    assert values(mended, "verdict", "points") == [110]


def test_a_disk_that_fills_in_mid_game_pauses_it_and_costs_no_call():
    with running() as (process, answer):
        first = answer("ready")
        limits = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
        failed = answer("next")
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, limits)
        later = answer("carry on") + answer("next")
    assert "My disk is full" in said(failed)
    assert (values(failed, "call", "n"), failed[-1]["for"]) == ([], "paused")
    game = Store(paths.home()).unfinished_game()
    assert values(first + later, "call", "token") == list(game.called) == game.draws(1)[:2]


@pytest.mark.parametrize("is_used", [False, True])
def test_a_read_only_folder_gets_one_line(is_used):
    if is_used:
        typed(["ready"], *GAME)
    with read_only(paths.home()) as python:
        assert "it is read-only" in refusal(python)


def test_a_save_from_a_newer_release_gets_one_line_and_is_left_untouched():
    typed(["ready"], *GAME)
    file = paths.home() / FILE_NAME
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = file.read_bytes()
    assert "newer release" in refusal()
    assert file.read_bytes() == before


def test_a_second_copy_gets_one_line_and_the_first_plays_on():
    with running() as (_, answer):
        assert "already running" in refusal()
        assert values(answer("ready"), "call", "n") == [1]


def test_a_damaged_save_is_spoken_of_and_kept_and_play_goes_on():
    (paths.home() / FILE_NAME).write_text("ruined" * 99)
    events = typed(["ready"], *GAME)
    assert said(events).count("saved games were damaged") == 1
    assert values(events, "call", "n") == [1]
    assert (paths.home() / f"{FILE_NAME}.damaged-1").read_text() == "ruined" * 99


def test_with_1000_stored_games_the_latest_is_resumed_and_the_last_result_known():
    Store(paths.home())
    with closing(Database(paths.home() / FILE_NAME)) as file, file.writing():
        for n in range(1000):
            file.put_game(str(n), PLAYED_OUT)
    Store(paths.home())  # Its spare copy has the games too, as if they had been played.
    with closing(Database(paths.home() / FILE_NAME)) as file, file.writing():
        # Reading any of these would set off a repair.
        file.execute("UPDATE games SET crc = 0 WHERE id < 1000")
    typed(["ready", "next"], *GAME)
    events = typed(["yes", "next", "who won last time"])
    assert values(events, "call", "n") == [3]
    assert "Zoë" in said(events)
    assert not list(paths.home().glob("*.damaged-*"))


@pytest.mark.parametrize("change", ["replaced", "removed"])
def test_changing_a_deck_never_alters_a_saved_game(imported, change):
    imported(CHRISTMAS)
    before = typed(["ready", "next"], *GAME)
    if change == "replaced":
        imported(BRANDS)
    else:
        assert main(["deck", "remove", "ours"]) == 0
    after = typed(["yes", *["next"] * 28])
    assert sorted(values(before + after, "call", "token")) == sorted(CHRISTMAS)


def test_a_deck_imported_during_a_game_and_that_games_settings_both_last(imported):
    with running() as (_, answer):
        answer("ready")
        imported(CHRISTMAS)
        answer("taglines off")
    settings = Store(paths.home()).settings()
    assert (settings.deck, settings.taglines) == ("ours", False)


def test_a_tagline_comes_from_the_catalogue_when_calling_and_is_not_stored(imported, capsys):
    imported(BRANDS)
    assert "Bovril. A beefy mugful. Bovril." in said(typed(["ready", *["next"] * 29], *GAME))
    main(["deck", "export", "ours"])
    assert '"Bovril","","",""' in capsys.readouterr().out


def test_h6_a_game_stopped_for_the_night_goes_on_after_a_restart():
    night = typed(["ready", "next", "save the game"], *GAME)
    assert values(night, "game_over", "winners") == []
    assert night[-1]["for"] == "idle"
    morning = typed(["yes", "next"])
    assert values(morning, "call", "n") == [3]


@pytest.mark.parametrize("last_words", [None, "save the game"])
def test_h6_a_win_approved_before_a_kill_is_paid_once_after_it(last_words):
    with running() as (process, answer):
        for line in ("ready", *["next"] * 38):
            answer(line)
        assert answer("full house, red")[-1]["for"] == "others"
        if last_words:
            answer(last_words)
        process.kill()
    events = typed(["yes", "no"])
    assert values(events, "verdict", "points") == [120]
    assert values(events, "scores", "totals")[-1] == {"red": 120, "green": 0}


OTHER = ("--game", "numbers", "--players", "Ann,Bob")


@pytest.mark.parametrize(
    ("lines", "flags"),
    [
        (["ready"], (*OTHER, "--new")),
        (["no", "ready"], OTHER),
        (["yes", "let's play ninety ball", "yes", "Ann and Bob", "ready"], ()),
        (["yes", "start a new game", "yes", "ready"], ()),
        (["yes", "end the game", "yes"], ()),
    ],
    ids=["new", "declined", "another", "restarted", "ended"],
)
def test_h7_a_game_left_in_any_way_is_gone_back_to_after_a_restart_and_kept_after_a_kill(
    lines, flags
):
    first = typed(["ready", "next", "next"], *GAME)
    typed(lines, *flags)
    with running("--new") as (process, answer):
        asked = answer("go back to the last game")
        while not all(words in said(asked) for words in ("red and green", "call 3")):
            asked = answer("no")
            assert said(asked).endswith("?")
        answer("yes")
        process.kill()
    later = typed(["yes", "next"])
    store = Store(paths.home())
    assert list(store.unfinished_game().called) == values(first + later, "call", "token")
    assert sum(len(game.called) > 2 for game in store.games_cut_short()) == 1


def test_h7_a_set_up_that_nobody_played_does_not_hide_the_game_before_it():
    typed(["ready", "next"], *GAME)
    typed([], *OTHER, "--new")
    assert values(typed(["yes", "next"]), "call", "n") == [3]


def test_history_reads_a_game_that_is_running(capsys):
    with running() as (_, answer):
        answer("ready")
        assert main(["history", "--json"]) == 0
        assert values(answer("next"), "call", "n") == [2]
    (game,) = json.loads(capsys.readouterr().out)["games"]
    assert (game["finished"], game["totals"]) == (False, {"red": 0, "green": 0})
