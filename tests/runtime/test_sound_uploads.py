"""Sound files through the real server, with no browser."""

import json
from contextlib import closing

import pytest

from tests.runtime.test_lists import Desk
from tests.support.recordings import ANIMALS, farm, write
from voicecaller import paths
from voicecaller.storage.decks import DeckShelf


@pytest.fixture
def desk():
    with closing(Desk()) as opened:
        yield opened


def upload(desk, file, **query):
    return desk.fetch("sounds/cut", file.read_bytes(), file=file.name, **query)


def read(desk, uploads, listed="", file=""):
    body = f"{json.dumps({'uploads': uploads})}\n{listed}".encode()
    return desk.fetch("sounds/read", body, file=file)


def test_a_saved_deck_keeps_its_recordings_through_editing_and_they_go_with_it(desk, tmp_path):
    write(farm(tmp_path)[0], title="Moo", artist="Daisy")
    tokens = read(desk, [upload(desk, file) for file in tmp_path.iterdir()])["tokens"]
    assert (tokens[0]["name"], tokens[0]["tagline"]) == ("Moo", "Daisy")
    desk.fetch("decks/save", {"name": "Farm", "tokens": tokens})
    opened = desk.fetch("decks/open", name="Farm")
    opened["tokens"][0]["name"] = "Cow"
    desk.fetch("decks/save", opened | {"replaces": opened["version"]})
    recordings = DeckShelf(paths.home()).load("Farm").recordings
    assert (len(recordings), recordings["Cow"].file) == (len(ANIMALS), "cow.wav")
    assert desk.fetch("sounds/play", copy=recordings["Cow"].copy).startswith(b"RIFF")
    desk.fetch("decks/remove", b"", name="Farm")
    assert list(paths.home().glob("recordings/*")) == []


def test_a_list_finds_only_the_files_that_came_with_it(desk, tmp_path):
    cow, *others = farm(tmp_path)
    listed = "\n".join(map(str, (cow, *others)))
    reading = read(desk, [upload(desk, cow)], listed, "farm.m3u")
    assert [bool(token["sound"]["copy"]) for token in reading["tokens"]] == [True] + [False] * 8
    assert reading["remarks"][0]["text"].startswith('"duck.flac" was not uploaded')
    alone = desk.read(listed, file="farm.m3u")
    assert not any(token["sound"]["copy"] for token in alone["tokens"])


def test_a_path_is_no_copy(desk, tmp_path):
    path = str(write(tmp_path / "private.flac").with_suffix(""))
    assert "missing" in desk.fetch("sounds/play", status=400, copy=path)
    tokens = [{"name": name, "sound": {"file": "a.wav", "copy": path}} for name in ANIMALS]
    desk.fetch("decks/save", {"name": "Farm", "tokens": tokens}, status=400)
    assert DeckShelf(paths.home()).all() == ()


def test_a_bad_start_or_a_file_too_large_gets_its_reason(desk, tmp_path):
    assert "65 or 1:05" in upload(desk, write(tmp_path / "a.wav"), start="-1", status=400)
    assert desk.fetch("sounds/cut", b"", file="b.wav", is_too_large="")["fault"] == "is over 100 MB"


def test_a_numbers_recording_reaches_the_running_game(desk, tmp_path):
    sent = {"uploads": [upload(desk, write(tmp_path / "22.wav"))]}
    desk.fetch("sounds/numbers/add", sent, game="ninety")
    desk.say("help")
    assert list(desk.caller.state.settings.number_recordings("ninety")) == ["22"]
    desk.fetch("sounds/numbers/add", sent, status=400, game="logo")
