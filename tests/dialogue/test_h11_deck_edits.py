"""H11: add a token to a deck, remove or rename one, and hear it read."""

import pytest

from tests.support.table import Table
from voicecaller.decks.catalogue import builtin_deck, catalogue, completed
from voicecaller.dialogue.editing import AddToken, ReadDeck, Remove, RenameToken
from voicecaller.dialogue.effects import SaveDeck
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.parts import Mention
from voicecaller.rules.deck import MAX_FIELD, MAX_TOKENS, Deck, Token
from voicecaller.rules.settings import Settings

BOX = Deck("my box", catalogue()[100:138])
USING_BOX = {"stored": (BOX,), "settings": Settings(deck="my box")}


def made_up(name, count):
    return Deck(name, tuple(Token(f"Thing {n}", f"Clue {n}") for n in range(count)))


def add(table, *names, **parts):
    return table.mean(Intent.of(AddToken(tokens=tuple(map(Mention, names)), **parts)))


def remove(table, *names, number=None):
    return table.mean(Intent.of(Remove(tokens=tuple(map(Mention, names)), number=number)))


def rename(table, old, new):
    return table.mean(Intent.of(RenameToken(tokens=(Mention(new),), wrong=(old,))))


def saved(table):
    return {save.deck.name: save.deck for save in table.saves if isinstance(save, SaveDeck)}


@pytest.mark.parametrize("start", [(None, None), ("logo", None), ("logo", "green,red")])
def test_a_token_is_added_with_no_game_in_set_up_or_before_the_first_call(start):
    table = Table(*start, **USING_BOX)
    assert "39" in add(table, "Zappy")
    assert saved(table)["my box"].names == (*BOX.names, "Zappy")
    if not table.game:
        table.say("let's play logo bingo", "green and red")
    assert "Zappy" in table.call(39)


def test_an_edit_in_a_round_waits_for_the_next_and_lasts_into_later_games():
    table = Table(rounds=2, **USING_BOX)
    table.call(3)
    assert "next round" in add(table, "Zappy")
    assert "Zappy" not in table.game.box
    table.win_full_house("red")
    table.win_full_house("red")
    assert "Zappy" in table.called
    table.say("play again")
    assert "Zappy" in table.game.deck.names


def test_tokens_are_removed_by_name_or_place_but_never_by_guess():
    table = Table(**USING_BOX)
    remove(table)
    remove(table, "Zappy")
    remove(table, number=0)
    remove(table, number=39)
    assert saved(table) == {}
    remove(table, BOX.names[0].lower())
    remove(table, number=2)
    assert table.game.deck.names == (BOX.names[1], *BOX.names[3:])


def test_an_edit_keeps_what_the_household_wrote_and_stores_nothing_of_the_catalogue():
    own = (Token("Zapy", "Zap it", aliases=("Zap",)), Token("Qi", say="chee"))
    deck = completed(Deck("my box", (*own, *BOX.tokens)))
    table = Table(stored=(deck,), settings=Settings(deck="my box"))
    rename(table, "Zapy", "Zappy")
    expected = (Token("Zappy", "Zap it", aliases=("Zap",)), own[1], *map(Token, BOX.names))
    assert saved(table)["my box"].tokens == expected
    assert table.game.deck.tokens[2:] == deck.tokens[2:]


def test_a_brand_renamed_to_another_loses_its_tagline():
    table = Table(**USING_BOX)
    rename(table, BOX.names[4], "Zappy")
    assert table.game.deck.tokens[4] == Token("Zappy")


def test_the_built_in_deck_is_copied_once_and_the_copy_becomes_the_default():
    table = Table(stored=(BOX,))
    assert "your own copy" in add(table, "Zappy")
    assert "copy" not in add(table, "Zippy")
    assert list(saved(table)) == ["my box 2"] == [table.state.settings.deck]
    assert table.game.deck.names == (*builtin_deck().names, "Zappy", "Zippy")


def test_a_theme_is_copied_under_its_own_name_even_in_set_up():
    table = Table(None, None)
    table.say("let's play animal bingo")
    assert "your own copy" in add(table, "Quokka")
    table.say("Ann and Bob")
    assert (table.game.deck.name, table.game.deck.names[-1]) == ("animals", "Quokka")
    assert (list(saved(table)), table.state.settings.deck) == (["animals"], None)


def test_a_deck_from_a_file_never_overwrites_a_stored_one_of_its_name():
    table = Table(deck=made_up("My Box", 30), **USING_BOX)
    add(table, "Zappy")
    add(table, "Zippy")
    assert {name: len(deck.tokens) for name, deck in saved(table).items()} == {"My Box 2": 32}
    assert (table.state.shelf.deck("my box"), table.state.settings.deck) == (BOX, "my box")


@pytest.mark.parametrize(
    ("game", "count", "edit"),
    [
        ("logo", 25, lambda table: remove(table, number=1)),
        ("theme", 16, lambda table: remove(table, number=1)),
        ("theme", MAX_TOKENS, lambda table: add(table, "Zappy")),
        ("theme", 16, lambda table: add(table, "thing 3")),
        ("theme", 16, lambda table: add(table, "Z" * (MAX_FIELD + 1))),
        ("theme", 16, lambda table: add(table, "a\x1b[2Jb")),
        ("theme", 16, lambda table: rename(table, "Thing 1", "Thing 2")),
        ("theme", 16, lambda table: rename(table, "Thing 1", "Thing 1")),
    ],
)
def test_an_edit_that_would_spoil_the_deck_is_refused_aloud(game, count, edit):
    table = Table(game, deck=(deck := made_up("things", count)))
    assert edit(table)
    assert (saved(table), table.game.deck) == ({}, deck)


@pytest.mark.parametrize("game", ["numbers", "ninety"])
def test_a_number_game_has_no_deck_but_another_may_be_named(game):
    table = Table(game, "Ann", **USING_BOX)
    assert "no deck" in add(table, "Zappy")
    assert saved(table) == {}
    add(table, "Zappy", deck="my box")
    assert saved(table)["my box"].names[-1] == "Zappy"


@pytest.mark.parametrize("start", [(None, None), ("logo", None), ("logo", "green,red")])
def test_edits_are_undone_in_turn_on_the_shelf_too(start):
    table = Table(*start, **USING_BOX)
    add(table, "Zappy")
    remove(table, number=1)
    table.say("undo", "yes")
    assert saved(table)["my box"].names == (*BOX.names, "Zappy")
    table.say("undo", "yes")
    assert saved(table)["my box"].names == table.state.shelf.deck("my box").names == BOX.names


def test_an_edit_made_in_set_up_can_be_undone_until_the_first_call():
    table = Table("logo", None, **USING_BOX)
    add(table, "Zappy")
    table.say("green and red", "undo", "yes")
    assert table.game.deck == BOX


def test_undoing_the_first_edit_goes_back_to_the_built_in_deck_and_leaves_no_second_copy():
    table = Table()
    add(table, "Zappy")
    table.say("undo", "yes")
    assert (table.game.deck, table.state.settings.deck) == (builtin_deck(), None)
    add(table, "Zippy")
    assert list(saved(table)) == ["my box"]


def test_a_held_board_follows_the_deck_and_is_reported_again():
    table = Table(**USING_BOX)
    table.say("deal green a board")
    rename(table, table.game.boards["green"][0].tokens()[0], "Zappy")
    assert table.all("board")[-1]["rows"][0][0] == "Zappy"


def test_the_deck_is_read_in_its_own_order_and_gives_no_draw_away():
    table = Table(**USING_BOX)
    table.call(2)
    assert ", ".join(BOX.names) in table.mean(Intent.of(ReadDeck()))


def test_a_held_board_changes_as_the_round_ends_and_is_as_it_was_if_that_reopens():
    table = Table("logo", "Ann,Bob")
    table.say("deal Ann a board")
    (board,) = table.game.boards["Ann"]
    table.call(3)
    remove(table, board.tokens()[0])
    table.win_full_house("Bob")
    (refitted,) = table.game.boards["Ann"]
    assert refitted != board
    table.say("undo", "yes")
    assert table.game.boards["Ann"] == (board,)
    assert [e["rows"] for e in table.all("board")] == [board.rows, refitted.rows, board.rows]
