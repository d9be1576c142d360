import pytest

from tests.support.table import Table
from voicecaller.decks.catalogue import catalogue
from voicecaller.dialogue.answers import Tokens
from voicecaller.dialogue.editing import AddToken, Remove, RenameToken
from voicecaller.dialogue.effects import SaveDeck
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.parts import Mention
from voicecaller.dialogue.queries import HaveWeHad
from voicecaller.rules.deck import Deck, Token
from voicecaller.rules.settings import Settings

BOX = [token.name for token in catalogue()[100:139]]


@pytest.fixture
def table():
    table = Table(None, None)
    table.say("learn my box")
    return table


def learned(table):
    return list(table.state.settings.learning or ())


def test_each_token_is_repeated_with_the_count(table):
    assert table.say("Haribo") == "Haribo. 1."
    assert table.say("kit kat") == "KitKat. 2."
    assert table.say("Haribo") == "I have Haribo already."
    assert table.say("read them back").startswith("I have Haribo, KitKat.")


@pytest.mark.parametrize(
    ("correction", "result"),
    [
        (["no"], ["Haribo"]),
        (["no", "no"], ["Haribo"]),
        (["remove that"], ["Haribo"]),
        (["no, Oxo"], ["Haribo", "Oxo"]),
        (["remove Haribo"], ["Twix"]),
        (["Haribo", "no"], ["Haribo", "Twix"]),
        (["start again", "yes"], []),
    ],
)
def test_mistakes_are_corrected(table, correction, result):
    table.say("Haribo", "Twix", *correction)
    assert learned(table) == result


def test_a_doubt_is_asked_about_and_the_runner_up_offered(table):
    heard = Tokens(tokens=(Mention("Twix", False, ("Oxo",)),))
    assert table.mean(Intent.of(heard)) == "Was that Twix?"
    assert table.say("no", "yes") == "Oxo. 1."


@pytest.mark.parametrize(
    ("letters", "name"),
    [
        (["zulu alpha", "p p y"], "Zappy"),
        (["z a double p", "x", "no", "space o"], "Zapp O"),
        (["k i t k a t"], "KitKat"),
    ],
)
def test_a_brand_can_be_spelled_in_letters_or_the_nato_alphabet(table, letters, name):
    table.say("spell it", *letters, "done")
    assert learned(table) == [name]


def test_a_brand_outside_the_catalogue_can_simply_be_typed(table):
    assert table.say("Gran's Gravy") == "Gran's Gravy. 1."


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("Boot", ["Boot"]),
        ("Elf, Sleigh", ["Elf", "Sleigh"]),
        ("Stop Gap, Ready Brek", ["Stop Gap", "Ready Brek"]),
        ("Haribo, Twix", ["Haribo", "Twix"]),
        ("Elf, Sleigh and Boot.", ["Elf", "Sleigh", "Boot"]),
        ("Haribo and Zappy", ["Haribo", "Zappy"]),
        ("Snakes and Ladders", ["Snakes and Ladders"]),
        ("Zap 4 Kids, 8up", ["Zap 4 Kids", "8up"]),
        ("Right", []),
        ("OK", []),
        ("Oops", []),
        ("Mum", []),
        ("No, Zappy", []),
        ("Remove Zappy", []),
        ("WHERE DID THAT GO", []),
        ("Mum what's this one", []),
        ("hang on I've dropped some", []),
        ("is that it?", []),
        ("a\x1b[2Jb", []),
    ],
)
def test_typed_names_are_taken_literally_unless_they_cannot_be_names(table, text, result):
    table.say(text)
    assert learned(table) == result


@pytest.mark.parametrize(("answer", "result"), [("no", ["Roses"]), ("yes", ["Cadbury", "Roses"])])
def test_two_names_in_one_breath_may_be_a_maker_and_its_brand(answer, result):
    table = Table(None, None, aloud=True, learn=True)
    assert table.say("Cadbury Roses") == "Is Cadbury a token on its own?"
    table.say(answer)
    assert learned(table) == result


@pytest.mark.parametrize(
    ("answer", "result"), [("yes", ["Zappy Snax"]), ("no", []), ("Oxo", ["Oxo"])]
)
def test_a_few_unknown_words_are_offered_and_not_taken(table, answer, result):
    assert table.say("zappy snax") == "Is Zappy Snax a token?"
    table.say(answer)
    assert learned(table) == result


def test_have_we_had_asks_about_the_list(table):
    table.say("Haribo")
    reply = table.mean(Intent.of(HaveWeHad((Mention("Haribo"), Mention("Twix")))))
    assert reply.startswith("I have Haribo already. I don't have Twix.")


def test_typed_chatter_passes(table):
    assert table.say("Mum what's this one") == "Next token?"


@pytest.mark.parametrize(
    ("command", "result"),
    [
        (Remove(number=1), ["Twix", "Oxo"]),
        (Remove(number=4), ["Haribo", "Twix", "Oxo"]),
        (Remove(tokens=(Mention("twix"),)), ["Haribo", "Oxo"]),
        (Remove(), ["Haribo", "Twix"]),
        (AddToken(tokens=(Mention("Zappy"),)), ["Haribo", "Twix", "Oxo", "Zappy"]),
        (RenameToken(tokens=(Mention("Zappy"),), wrong=("Twix",)), ["Haribo", "Zappy", "Oxo"]),
    ],
)
def test_edits_apply_to_the_list_and_not_to_the_deck_in_use(table, command, result):
    table.say("Haribo, Twix, Oxo")
    table.mean(Intent.of(command))
    assert (learned(table), table.state.shelf.stored) == (result, ())


def test_a_pause_keeps_the_list_and_a_token_ends_it(table):
    table.say("Haribo", "hang on", "Twix")
    assert learned(table) == ["Haribo", "Twix"]


@pytest.mark.parametrize(
    ("then", "count"),
    [(["yes"], 37), (["that's all"], 37), (["no", BOX[37], "that's all"], 38)],
)
def test_a_box_of_other_than_39_is_queried_once(table, then, count):
    assert "39" in table.say(*BOX[:37], "that's all")
    assert table.state.shelf.stored == ()
    table.say(*then)
    assert [len(deck.tokens) for deck in table.state.shelf.stored] == [count]


@pytest.mark.parametrize(
    ("lines", "stored"),
    [
        (["yes", BOX[38], "that's all"], {"my box": 39}),
        ([BOX[38], "that's all", "yes"], {"my box": 39}),
        (["yes", "that's all"], {"my box": 38}),
        (["no", *BOX, "that's all"], {"my box": 38, "my box 2": 39}),
    ],
)
def test_a_box_in_use_can_be_added_to(lines, stored):
    box = Deck("my box", catalogue()[100:138])
    table = Table(None, None, stored=(box,), settings=Settings(deck="my box"))
    assert table.say("learn my box").endswith("Add to it?")
    table.say(*lines)
    assert {deck.name: len(deck.tokens) for deck in table.state.shelf.stored} == stored
    assert learned(table) == []


def test_speech_that_is_not_understood_adds_nothing():
    table = Table(None, None, aloud=True, learn=True)
    table.say("what a lot of tokens")
    assert "spell it" in table.wait()
    assert learned(table) == []


def test_progress_survives_an_interruption(table):
    table.say(*BOX[:12])
    again = Table(None, None, settings=table.saves[-1].settings)
    assert "We have 12 so far" in again.say("learn my box")
    assert again.say(BOX[12]) == f"{BOX[12]}. 13."


def test_too_few_tokens_are_not_saved(table):
    assert "only 24" in table.say(*BOX[:24], "that's all")
    assert not any(isinstance(save, SaveDeck) for save in table.saves)


def test_too_few_for_logo_bingo_may_be_saved_for_a_theme(table):
    assert table.say(*BOX[:16], "that's all").endswith("for theme bingo, which has smaller boards?")
    assert "Saved as my box" in table.say("yes")
    assert (table.state.settings.deck, table.state.settings.theme_deck) == (None, "my box")


def test_a_theme_that_is_set_up_needs_only_nine_tokens_and_uses_them_at_once():
    table = Table("theme", "Ann,Bob")
    assert "only 8, and a board needs 9" in table.say("learn my box", *BOX[:8], "that's all")
    table.say(BOX[8], "that's all")
    assert (list(table.game.deck.names), table.game.layout.width) == (BOX[:9], 3)


def test_logo_bingo_that_is_set_up_is_offered_no_deck_too_small_for_it():
    assert "theme" not in Table().say("learn my box", *BOX[:16], "that's all")


def test_the_box_becomes_the_default_deck_and_is_stored_without_taglines(table):
    table.say(*BOX, "that's all", "let's play logo bingo", "green and red")
    (deck,) = (save.deck for save in table.saves if isinstance(save, SaveDeck))
    assert deck == Deck("my box", tuple(map(Token, BOX)))
    assert (table.state.settings.deck, learned(table)) == ("my box", [])
    assert table.game.deck.tokens == catalogue()[100:139]


def test_a_second_box_does_not_replace_the_first():
    table = Table(None, None, stored=(Deck("My Box", tuple(map(Token, BOX))),))
    assert "Saved as my box 2" in table.say("learn my box", *BOX, "that's all")


def test_a_box_learned_before_the_first_call_is_used_at_once():
    table = Table()
    table.say("learn my box", *BOX, "that's all")
    assert (list(table.game.deck.names), table.waiting) == (BOX, "next_round")


def test_decks_are_chosen_by_voice_and_never_change_a_game_under_way():
    table = Table(stored=(Deck("Christmas", tuple(map(Token, BOX))),), rounds=2)
    assert "built-in, Christmas, animals" in table.say("which decks do you have")
    table.say("use the Christmas deck")
    table.win_full_house("red")
    assert "from the next game" in table.say("use the built-in deck")
    table.win_full_house("red")
    assert table.game.deck.name == "Christmas"
    table.say("play again")
    assert table.game.deck.name == "built-in"
