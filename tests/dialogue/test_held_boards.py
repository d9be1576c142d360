import re

import pytest

from tests.support.table import Table, digits
from voicecaller.dialogue.answers import Tokens
from voicecaller.dialogue.assisting import LookAfter
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.marking import ReadBoard, WhatIsMarked, WhereIs
from voicecaller.dialogue.parts import Mention, Place
from voicecaller.rules.board import Shape
from voicecaller.rules.cards import card
from voicecaller.rules.deck import Deck
from voicecaller.rules.variants import LOGO, NUMBERS


def dictate(table, tokens, player="green"):
    table.say(f"dictate {player}'s board", *(tokens[at : at + 5] for at in range(0, 25, 5)), "yes")


@pytest.fixture
def table():
    """Green's board holds the first 25 draws in reading order."""
    table = Table()
    dictate(table, table.game.draws(1)[:25])
    return table


def play_until_complete(table, board, patterns):
    table.call(1)
    while all(board.needs(pattern, table.called) for pattern in patterns):
        table.say("next")


@pytest.mark.parametrize(("game", "finale"), [("logo", "full house"), ("numbers", "bingo")])
def test_a_whole_game_is_played_on_a_held_board_from_what_is_said_aloud(game, finale):
    table = Table(game, "green,red", rounds=3)
    reply = table.say("deal green a board")
    wins = 0
    while "wins the game" not in reply:
        if reply.endswith(("Say ready.", "has a board.")):
            reply = table.say("ready")
        elif reply.endswith("Anyone else?"):
            reply = table.say("no")
        elif "Green has it" in reply and (
            done := re.search(r"you have the (.+)\. Shout", table.say("what do I need?"))
        ):
            reply = table.say(finale if done[1] == "full house" else "bingo", "green")
            assert re.match(r"[\w ]+, green!|That's good", reply)
            wins += 1
        else:
            reply = table.say("next")
    assert wins == (6 if game == "logo" else 3)
    assert "Green wins the game!" in reply


def test_a_dealt_board_is_reported_and_differs_from_the_next():
    table = Table()
    table.say("deal green a board", "deal red a board")
    green, red = (event["rows"] for event in table.all("board"))
    assert len({token for row in green for token in row}) == 25
    assert green != red


def test_boards_are_dealt_only_before_the_first_call(table):
    table.call(1)
    assert "before a round's first call" in table.say("deal red a board")
    assert "red" not in table.game.boards


def test_a_call_is_followed_by_where_it_is(table):
    table.call(9)
    assert table.reply.endswith("Green has it: row two, column four.")
    table.call(26)
    assert "Green" not in table.reply.replace(table.called[-1], "")


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("read my top row", "Top row: {0} marked, {1} marked, {2} marked, {3}, {4}."),
        ("read column three", "Middle column: {2} marked, {7}, {12}, {17}, {22}."),
        ("where is {8}?", "Green has {8} at row two, column four."),
        ("where is {30}?", "{30} isn't on the board."),
        ("what do I need?", "Green needs {3} and {4} for the top row."),
        ("how many left?", "Green has 22 left to mark. 36 left in the box."),
        ("what did I miss?", "The last three: {0}, {1}, {2}. Green has {0}, {1} and {2}."),
    ],
)
def test_questions_about_a_board_are_answered(table, question, answer):
    table.call(3)
    draws = table.game.draws(1)
    assert table.say(question.format(*draws)) == answer.format(*draws)


def test_whose_board_is_asked_only_when_it_must_be(table):
    draws = table.game.draws(1)
    dictate(table, draws[14:], "red")
    table.call(1)
    assert table.say(f"where is {draws[38]}").startswith("Red has")
    assert table.say("what does red need").startswith("Red needs")
    assert table.say("what do I need") == "Whose board?"
    assert table.say("green").startswith("Green needs")


def test_nobody_is_asked_whose_board_when_the_answer_would_change_nothing():
    table = Table()
    assert "not holding a board" in table.say("read my board")
    table.say("deal everyone a board")
    assert table.game.held_for == ("green", "red")


def test_have_i_got_that_one_is_answered_yes_or_no_first(table):
    table.call(9)
    assert table.mean(Intent.of(WhereIs())) == "Yes. Green: row two, column four."
    table.call(26)
    assert table.mean(Intent.of(WhereIs())).startswith("No")


def test_everything_marked_is_read(table):
    marked = table.call(30)[:25]
    assert table.mean(Intent.of(WhatIsMarked())) == f"Green has 25 marked: {', '.join(marked)}."


def test_a_column_is_read_by_its_letter():
    table = Table("numbers", "Ann")
    table.say("deal me a board")
    column = digits(row[1] for row in table.game.boards["Ann"][0].rows)
    reply = table.mean(Intent.of(ReadBoard(place=Place(Shape.COLUMN, 1))))
    assert reply == f"I column: {', '.join(column)}."


def test_a_player_with_no_known_board_is_told_their_points(table):
    table.win_full_house("red")
    table.call(1)
    assert "Red has 120 points" in table.say("what does red need")


@pytest.mark.parametrize("game", ["logo", "numbers", "ninety", "theme"])
@pytest.mark.parametrize("calls", [0, 12])
def test_a_player_who_is_looked_after_gets_a_board_that_has_not_won_and_nudges(game, calls):
    table = Table(game, "Ann,Bob")
    if calls:
        table.call(calls)
    table.mean(Intent.of(LookAfter()))
    table.say("Bob")
    (board,) = table.game.boards["Bob"]
    assert all(board.needs(way, table.called) for way in table.game.stages[0].ways)
    assert [table.state.settings.nudges(player) for player in ("Ann", "Bob")] == [False, True]
    table.mean(Intent.of(LookAfter(("Bob",))))
    assert table.game.boards == {"Bob": (board,)}


def test_no_board_is_dealt_when_any_would_have_won():
    table = Table("theme", "Ann")
    table.call(len(table.game.deck.tokens))
    assert "I'll deal one for the next" in table.mean(Intent.of(LookAfter()))
    assert table.game.boards == {}


def test_looking_after_waits_for_the_game_to_be_set_up():
    table = Table("numbers", None)
    table.mean(Intent.of(LookAfter()))
    table.say("Margaret", "two hands")
    assert table.game.held_for == ("Margaret",)


def test_the_nudge_is_optional_and_the_player_still_shouts(table):
    table.call(5)
    assert "Shout!" not in table.reply
    table.say("nudges on")
    table.call(9)
    assert "Shout!" not in table.reply
    assert table.say("next").endswith(" Shout!")
    assert table.verdicts == []


def test_a_claim_is_checked_at_once_for_the_best_combination(table):
    table.call(25)
    table.say("bingo, green")
    assert table.verdicts == [("green", "centre_line", "valid", 110)]


def test_a_declared_combination_is_respected(table):
    table.call(25)
    table.say("bingo, green, bottom row")
    assert table.verdicts == [("green", "line", "valid", 100)]


def test_an_expired_line_is_late(table):
    table.call(6)
    table.say("bingo, green")
    assert table.verdicts == [("green", "line", "late", 0)]


def test_a_mistaken_shout_or_a_misheard_name_puts_no_holder_out(table):
    table.call(4)
    assert f"We haven't had {table.game.next_token}." in table.say("bingo, green")
    assert (table.game.totals["green"], table.game.out) == (0, ())


def test_cardboard_players_read_back_beside_a_held_board(table):
    table.call(38)
    table.say("full house, green", "red")
    assert table.waiting == "spares"
    table.say("no")
    assert table.game.totals == {"green": 60, "red": 60}


def test_a_board_is_kept_for_the_next_round_until_it_is_dropped(table):
    board = table.game.boards["green"][0]
    assert "Same board for green." in table.win_full_house("red")
    assert table.game.boards == {"green": (board,)}
    table.say("green is on cardboard")
    assert table.game.boards == {}


def test_dictation_takes_corrections():
    table = Table()
    t = list(table.game.deck.names)
    assert table.say("dictate my board", "red") == "Row one?"
    table.say(t[0:3], t[30], "remove that", t[3:5])
    table.say([*t[5:9], t[31]], f"no, {t[9]}, not {t[31]}")
    table.say(t[30:35], "no", t[10:15])
    assert "on the board already" in table.say(t[0])
    table.say(t[30:35], t[20:25], ["row four", *t[15:20]], "yes")
    assert list(table.game.boards["red"][0].tokens()) == t[:25]


def test_a_doubtful_token_in_dictation_is_asked_about_and_keeps_its_place():
    table = Table()
    t = table.game.deck.names
    table.say("dictate green's board")
    heard = (Mention(t[0]), Mention(t[30], False, (t[1],)), *map(Mention, t[2:5]))
    assert table.mean(Intent.of(Tokens(tokens=heard))) == f"Was that {t[30]}?"
    assert table.say("no", "yes") == f"Row one: {', '.join(t[:5])}. Row two?"


def test_a_number_card_is_dictated_with_its_free_space_and_columns_checked():
    table = Table("numbers", "Ann")
    board = card(NUMBERS, table.game.deck, 1)
    assert "can't go in column one" in table.say("dictate my board", "40")
    table.say(*([token[2:] if token else "free" for token in row] for row in board.rows), "yes")
    assert table.game.boards["Ann"][0] == board


def test_a_printed_card_is_checked_without_a_read_back_and_vouched_for_once():
    table = Table()
    board = card(LOGO, table.game.deck, 7)
    play_until_complete(table, board, (*LOGO.layout.lines, LOGO.layout.corners))
    first, second, *_ = board.tokens()
    assert (
        table.say("bingo, card seven", "green")
        == f"Green. Card 7: does it start {first}, {second}?"
    )
    assert table.say("yes").startswith("Well done, green!")
    play_until_complete(table, board, [LOGO.layout.whole])
    assert table.say("full house, green, card 7").startswith("That's good, green.")


def test_a_misheard_card_number_is_caught_and_can_be_given_again():
    table = Table("numbers", "Ann,Bob")
    board = card(NUMBERS, table.game.deck, 117)
    play_until_complete(table, board, LOGO.layout.rows[:1])
    table.say("bingo, Ann, top row, card seventy", "no")
    assert (table.waiting, table.verdicts) == ("readback", [])
    table.say("card one hundred and seventeen", "yes", "no")
    assert table.game.totals["Ann"] == sum(map(int, digits(board.tokens(LOGO.layout.rows[0]))))


def test_a_card_from_a_deck_that_differs_by_one_token_starts_differently():
    deck = Table().game.deck
    other = Deck("other", deck.tokens[:-1])
    starts = [[card(LOGO, d, n).tokens()[:2] for d in (deck, other)] for n in range(1, 101)]
    assert all(ours != theirs for ours, theirs in starts)


def test_a_false_call_on_a_printed_card_is_confirmed_before_it_puts_anyone_out():
    table = Table()
    table.call(4)
    table.say("bingo, green, card 7", "yes")
    assert ("put you out" in table.reply, table.game.out) == (True, ())
    table.say("yes")
    assert table.game.out == ("green",)
