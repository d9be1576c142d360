import pytest

from tests.support.table import Table, digits, number_line
from voicecaller.rules.deck import Token
from voicecaller.rules.numbers import DECK
from voicecaller.rules.variants import NUMBERS


@pytest.fixture
def table():
    return Table("numbers", "Ann,Bob,Zoe")


def total(line):
    return sum(map(int, digits(line)))


def win_hand(table, player):
    line = number_line(table)
    table.say("bingo", player, digits(line), "no")
    return total(line)


def test_n1_players_join_and_leave_between_calls(table):
    table.call(3)
    assert table.say("Sam joins") == "Welcome, Sam."
    assert table.say("Bob is leaving") == "Goodbye, Bob."
    points = win_hand(table, "Sam")
    assert table.game.totals == {"Ann": 0, "Zoe": 0, "Sam": points}


def test_n1_a_player_who_comes_back_has_their_points(table):
    points = win_hand(table, "Bob")
    table.say("remove Bob", "add Bob")
    assert table.game.totals["Bob"] == points


def test_n1_the_limit_is_a_hundred_players():
    table = Table("numbers", None)
    table.say("a hundred players", "ready")
    assert len(table.game.players) == 100
    assert "1 to 100 players" in table.say("add Sam")


def test_a_numbered_players_score_is_kept_apart_from_their_number():
    table = Table("numbers", None)
    table.say("two players", "ready")
    points = win_hand(table, "player 2")
    assert table.say("scores") == f"Player 2 has {points}. Nothing yet for Player 1."


def test_n1_a_lone_player_is_not_asked_who_or_anyone_else():
    table = Table("numbers", "Ann")
    line = number_line(table)
    table.say("bingo", digits(line))
    assert table.verdicts == [("Ann", "line", "valid", total(line))]


def test_n2_there_are_75_counters_in_five_letters(table):
    assert sorted(table.call(75)) == sorted(DECK.names)
    assert {"B 1", "B 15", "I 16", "N 31", "N 45", "G 46", "O 61", "O 75"} <= set(table.called)


@pytest.mark.parametrize(
    ("token", "call"),
    [("N 36", "N, thirty-six. Three, six."), ("O 70", "O, seventy. Seven, zero.")],
)
def test_n3_a_call_gives_letter_number_and_digits(token, call):
    assert NUMBERS.tokens.call(Token(token), flourish=True) == call


@pytest.mark.parametrize("shout", ["bingo", "house", "line", "full house", "I've got a line"])
def test_n4_any_shout_claims_and_a_line_stops_the_hand(table, shout):
    line = number_line(table)
    table.say(shout, "Ann", digits(line), "no")
    assert table.verdicts == [("Ann", "line", "valid", total(line))]
    assert table.waiting == "next_round"


@pytest.mark.parametrize("letters", ["BINGO", "BBBBB", "OOOOO", "BIGO", "NNNN"])
@pytest.mark.parametrize("with_letters", [True, False])
def test_n5_n6_a_possible_line_scores_its_sum(table, letters, with_letters):
    line = number_line(table, letters)
    read = line if with_letters else digits(line)
    table.say("bingo", "Ann", [*read[:2], *["free"] * (len(line) == 4), *read[2:]], "no")
    assert table.game.totals["Ann"] == total(line)


def test_n5_four_numbers_without_free_are_confirmed(table):
    line = number_line(table)
    without_n = [token for token in line if token[0] != "N"]
    assert table.say("bingo", "Ann", digits(without_n)) == "And the free space?"
    table.say("no", digits(line[2:3]), "no")
    assert table.game.totals["Ann"] == total(line)


@pytest.mark.parametrize("letters", ["NNNNN", "BBIIG", "BBNGO"])
def test_n5_an_impossible_line_is_never_paid_or_called_false(table, letters):
    line = number_line(table, letters)
    table.say("bingo", "Ann", digits(line))
    for _ in line:
        if table.waiting == "confirm":
            table.say("yes")
    assert "can't be a line" in table.reply
    assert table.verdicts == []


def test_n5_only_the_odd_number_out_is_asked_for_again(table):
    line = number_line(table)
    misheard = number_line(table, "B", called=False)
    table.say("bingo", "Ann", digits([*line[:3], *misheard, line[4]]))
    assert table.asked_about == misheard
    table.say("no", digits(line[3:4]), "no")
    assert table.game.totals["Ann"] == total(line)


def test_n7_claims_do_not_expire(table):
    line = number_line(table)
    table.call(60)
    table.say("bingo", "Ann", digits(line), "no")
    assert table.game.totals["Ann"] == total(line)


def test_n7_a_false_call_names_the_number_and_has_no_penalty(table):
    line = number_line(table)
    (wrong,) = number_line(table, "B", called=False)
    assert wrong in table.say("bingo", "Ann", digits([wrong, *line[1:]]), "yes")
    assert (table.verdicts, table.waiting) == ([("Ann", "line", "false", 0)], "play")
    assert win_hand(table, "Ann") == table.game.totals["Ann"]


def test_n8_each_winner_scores_their_own_row(table):
    row, column = number_line(table), number_line(table, "GGGGG")
    assert table.say("bingo", "Ann", digits(row)).endswith("Anyone else?")
    table.say("Bob", digits(column), "nobody")
    assert table.game.totals == {"Ann": total(row), "Bob": total(column), "Zoe": 0}


def test_n9_the_game_is_to_a_thousand_points(table):
    while not table.game.is_over:
        before = table.game.totals["Ann"]
        win_hand(table, "Ann")
    assert before < 1000 <= table.game.totals["Ann"]


def test_n9_the_target_is_checked_after_all_of_a_hands_claims():
    table = Table("numbers", "Ann,Bob", target=10)
    low, high = number_line(table, "BBBBB"), number_line(table, "OOOOO")
    table.say("bingo", "Ann", digits(low), "Bob", digits(high))
    assert table.all("game_over")[0]["winners"] == ("Bob",)


def test_n9_set_up_offers_a_number_of_hands():
    table = Table("numbers", None)
    assert "how many hands" in table.say("Ann and player two")
    table.say("two hands")
    win_hand(table, "Ann")
    win_hand(table, "player 2")
    assert table.game.is_over
