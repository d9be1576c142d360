import json
from dataclasses import replace

import pytest

from tests.storage.games import DECK
from voicecaller.decks.catalogue import builtin_deck
from voicecaller.errors import UserError
from voicecaller.storage.decks import DeckShelf
from voicecaller.storage.errors import DamagedError, NewerReleaseError


@pytest.fixture
def shelf(tmp_path):
    shelf = DeckShelf(tmp_path)
    shelf.save(DECK)
    return shelf


@pytest.fixture
def file(shelf, tmp_path):
    return next((tmp_path / "decks").iterdir())


def test_a_deck_is_found_however_its_name_is_written(shelf):
    assert shelf.load("GRANS-BOX") == DECK
    assert shelf.load("Built in") == builtin_deck()


def test_saving_under_the_same_name_replaces_the_deck(shelf):
    shorter = replace(DECK, name="grans box", tokens=DECK.tokens[1:])
    shelf.save(shorter)
    assert shelf.all() == (shorter,)


def test_an_unknown_name_is_answered_with_the_choices(shelf):
    with pytest.raises(UserError, match='no deck called "Mine"; choose from built-in, Gran\'s box'):
        shelf.load("Mine")


@pytest.mark.parametrize("name", ["../up", "/root", "a\\b", "CON", ".x", "a\0b", "雪" * 200])
def test_a_name_cannot_choose_a_path(tmp_path, name):
    home = tmp_path / "a" / "home"
    DeckShelf(home).save(replace(DECK, name=name))
    assert [path.parent for path in tmp_path.rglob("*") if path.is_file()] == [home / "decks"]
    assert DeckShelf(home).load(name).name == name


@pytest.mark.parametrize("name", ["built-in", "Built In", "..", ""])
def test_a_deck_cannot_hide_the_built_in_one_or_go_nameless(shelf, name):
    with pytest.raises(UserError, match="cannot be called"):
        shelf.save(replace(DECK, name=name))


@pytest.mark.parametrize(
    "ruin",
    [b"", b"\xff", b"[]", b"[" * 9999, b'{"format": 1}', b'{"format":1,"name":"a","tokens":[]}'],
    ids=len,
)
def test_a_damaged_deck_hides_no_other_and_is_not_overwritten(shelf, file, ruin):
    shelf.save(replace(DECK, name="Other"))
    file.write_bytes(ruin)
    assert shelf.names() == ("Other",)
    assert [type(trouble) for trouble in shelf.troubles()] == [DamagedError]
    shelf.save(DECK)
    assert shelf.names() == ("Gran's box", "Other")
    assert [path.read_bytes() for path in file.parent.glob("*.damaged-*")] == [ruin]


def test_a_deck_from_a_newer_release_is_left_untouched(shelf, file):
    file.write_text(newer := json.dumps({"format": 2}))
    with pytest.raises(NewerReleaseError):
        shelf.save(DECK)
    assert file.read_text() == newer
