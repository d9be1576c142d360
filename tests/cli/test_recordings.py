"""Recordings from the command line to the home, and from there into a typed game."""

import json
import os
import shutil

import pytest

from tests.support.recordings import ANIMALS, farm, note, write
from tests.support.running_game import typed
from voicecaller import paths
from voicecaller.cli import main
from voicecaller.storage.decks import DeckShelf
from voicecaller.storage.store import peek_settings

CLUES = ("--game", "theme", "--players", "Ann", "--rule", "calls=clue", "--seed", "1")


@pytest.fixture
def run(capsys):
    def run(*arguments, status=0):
        assert main(list(map(str, arguments))) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


@pytest.fixture
def folder(tmp_path):
    farm(tmp_path / "farm")
    return tmp_path / "farm"


def copies():
    return sorted(paths.home().glob("recordings/*"))


def stored(name):
    return DeckShelf(paths.home()).load(name)


def last_words(events):
    return [event["text"] for event in events if event["event"] == "said"][-1]


def test_check_gives_each_tokens_file_and_copies_nothing(run, folder):
    (folder / "cow.wav").write_bytes(b"moo")
    checked = json.loads(run("deck", "check", folder, "--json"))
    assert [token["sound"] for token in checked["tokens"][:2]] == [None, "duck.flac"]
    assert checked["warnings"][0].startswith('"cow.wav" is damaged')
    assert list(paths.home().iterdir()) == []


def test_a_refused_folder_leaves_nothing_in_the_home(run, folder):
    (folder / "cow.wav").unlink()
    assert "at least 9" in run("deck", "import", folder, status=2)
    assert list(paths.home().iterdir()) == []


def test_play_needs_only_the_copies_and_speaks_the_name_for_a_damaged_one(run, folder):
    run("deck", "import", folder)
    shutil.rmtree(folder)
    events = typed(["ready"], *CLUES)
    token = next(event["token"] for event in events if event["event"] == "call")
    assert last_words(events) == "(Recording.)"
    copy = paths.home() / "recordings" / f"{stored('farm').recordings[token].copy}.flac"
    copy.write_bytes(copy.read_bytes()[:-1])
    assert last_words(typed(["ready"], *CLUES, "--new")) == f"{token}."
    assert run("recordings", "list", "--game", "theme").count("missing or damaged") == 1


def test_a_saved_game_keeps_its_recordings_when_its_deck_is_removed(run, folder):
    run("deck", "import", folder)
    typed(["ready"], *CLUES)
    run("deck", "remove", "farm")
    assert len(copies()) == len(ANIMALS)


def test_copies_go_with_the_last_deck_that_has_them(run, folder):
    run("deck", "import", folder)
    write(folder / "cow.wav", note(2000))
    assert '"farm 2"' in run("deck", "import", folder)
    assert len(copies()) == len(ANIMALS) + 1
    run("deck", "remove", "farm")
    assert len(copies()) == len(ANIMALS)
    run("deck", "remove", "farm 2")
    assert copies() == []


def test_a_copy_that_no_deck_has_yet_is_kept_for_a_day(run, folder):
    (paths.home() / "recordings").mkdir()
    old, new = (paths.home() / "recordings" / f"{digit * 32}.flac" for digit in "01")
    for draft in (old, new):
        draft.touch()
    os.utime(old, (0, 0))
    run("deck", "import", folder)
    assert (old.exists(), new.exists()) == (False, True)


def test_an_exported_deck_reads_back_with_its_recordings(run, folder, tmp_path):
    run("deck", "import", folder)
    shutil.rmtree(folder)
    (tmp_path / "again.csv").write_text(run("deck", "export", "farm"))
    run("deck", "import", tmp_path / "again.csv")
    assert stored("again").tokens == stored("farm").tokens


def test_a_jingle_for_the_built_in_deck_makes_a_copy_of_it_the_default(run, tmp_path):
    assert '"my box"' in run("recordings", "add", write(tmp_path / "babybel.mp3"))
    run("recordings", "add", write(tmp_path / "Red_Bull.wav"))
    assert set(stored("my box").recordings) == {"Babybel", "Red Bull"}
    assert peek_settings(paths.home()).deck == "my box"
    run("recordings", "remove", "babybel")
    assert set(stored("my box").recordings) == {"Red Bull"}


@pytest.mark.parametrize(
    ("game", "tokens"), [("ninety", {"7", "22", "36"}), ("numbers", {"B 7", "I 22", "N 36"})]
)
def test_a_number_game_takes_files_named_after_its_numbers(run, tmp_path, game, tokens):
    for name in ("07.wav", "twenty-two.mp3", "Grandad 36 (take two).ogg", "91.wav"):
        write(tmp_path / name)
    assert '"91.wav" is named after no token' in run("recordings", "add", tmp_path, "--game", game)
    assert set(peek_settings(paths.home()).number_recordings(game)) == tokens
    run("recordings", "remove", "--all", "--game", game)
    assert (peek_settings(paths.home()).recorded_numbers, copies()) == ((), [])


def test_a_list_says_which_number_a_file_is(run, tmp_path):
    write(tmp_path / "memo 1.wav")
    (tmp_path / "calls.csv").write_text("number,sound\n88,memo 1.wav\n")
    run("recordings", "add", tmp_path / "calls.csv", "--game", "ninety")
    assert list(peek_settings(paths.home()).number_recordings("ninety")) == ["88"]


def test_files_named_after_no_token_are_refused_with_an_example(run, folder):
    assert '"1.mp3"' in run("recordings", "add", folder, "--game", "ninety", status=2)
