import re

import pytest

from tests.support.table import Table
from voicecaller.rules.cards import card
from voicecaller.rules.variants import NINETY

TICKET = card(NINETY, NINETY.fixed_deck, 1)
TOP, MIDDLE, BOTTOM = map(TICKET.tokens, NINETY.layout.rows)


@pytest.fixture
def table():
    """With every number called."""
    table = Table("ninety", "Ann,Bob,Cy")
    table.call(90)
    return table


def play_until(table, row):
    table.call(1)
    while not set(row) <= set(table.called):
        table.say("next")


def test_b3_a_hand_is_a_line_two_lines_and_the_full_house_and_each_winner_gets_the_points(table):
    assert table.say("line, Ann", TOP, "Bob", MIDDLE, "no").endswith("Now for two lines.")
    table.say("bingo, Cy", TOP + MIDDLE, "no", "bingo, Bob", TOP + MIDDLE + BOTTOM, "no")
    assert table.verdicts == [
        ("Ann", "line", "valid", 1),
        ("Bob", "line", "valid", 1),
        ("Cy", "two_lines", "valid", 2),
        ("Bob", "full_house", "valid", 3),
    ]
    assert [prize["name"] for prize in table.all("prize")] == ["line", "two_lines", "full_house"]
    assert (table.waiting, table.game.setup.rounds) == ("next_round", 3)


@pytest.mark.parametrize("shout", ["line", "two lines", "house", "full house", "bingo"])
def test_b4_any_shout_claims_the_prize_on_offer(table, shout):
    table.say(shout, "Ann", TOP, "no")
    assert table.verdicts == [("Ann", "line", "valid", 1)]


def test_b5_a_row_with_two_numbers_from_one_column_is_not_accepted(table):
    table.say("line, Ann", "11, 13, 45, 62, 80")
    assert (table.asked_about, table.verdicts) == (["11"], [])


def test_b5_the_last_winner_reads_only_the_new_row_once_it_is_the_same_ticket(table):
    table.say("line, Ann", TOP, "no")
    assert table.say("two lines, Ann") == "Same ticket, Ann?"
    assert table.say("yes", TOP) == "Read the new row, Ann."
    table.say(MIDDLE, "no", "house, Ann, " + ", ".join(BOTTOM), "yes", "no")
    assert [v["tokens"] for v in table.all("verdict")] == [TOP, TOP + MIDDLE, TOP + MIDDLE + BOTTOM]


@pytest.mark.parametrize("answer", [[], ["yes"], ["no"]])
def test_b5_a_full_repeat_is_always_accepted(table, answer):
    table.say("line, Ann", TOP, "no", "two lines, Ann", *answer, MIDDLE + BOTTOM, "no")
    assert table.all("verdict")[-1]["tokens"] == MIDDLE + BOTTOM


def test_b5_another_ticket_needs_both_its_rows(table):
    table.say("line, Ann", TOP, "no", "two lines, Ann", "no")
    assert table.say(MIDDLE) == "That's 5. Five more?"


def test_b5_printed_tickets_need_no_read_back_and_a_player_may_have_several(table):
    table.say("line, Ann, ticket one", "yes", "no", "bingo, Ann, ticket two", "yes", "no")
    table.say("house, Ann", "yes", "no")
    assert [verdict[2:] for verdict in table.verdicts] == [("valid", 1), ("valid", 2), ("valid", 3)]
    assert set(table.all("verdict")[-1]["tokens"]).isdisjoint(TICKET.tokens())


def test_b6_by_default_a_false_call_costs_nothing_and_a_claim_does_not_expire():
    table = Table("ninety", "Ann,Bob")
    table.call(10)
    table.say("line, Ann", TOP, "yes")
    play_until(table, TOP)
    table.say("next", "line, Ann", TOP, "no")
    assert [verdict[2] for verdict in table.verdicts] == ["false", "valid"]


def test_b6_a_halls_rules_can_be_had_and_leave_logo_bingo_alone():
    table = Table("ninety", "Ann,Bob")
    table.say("no late claims", "false calls put you out")
    play_until(table, TOP)
    table.say("next", "line, Ann", TOP, "no", "line, Bob, ticket four", "yes", "yes")
    assert [verdict[2] for verdict in table.verdicts] == ["late", "false"]
    assert table.game.out == ("Bob",)
    table.say("allow late claims")
    assert table.state.settings.rules.late == "refuse"


@pytest.mark.parametrize(
    ("number", "call"),
    [
        (22, "Two little ducks. Two and two, twenty-two."),
        (7, "Lucky seven. On its own, seven."),
        (90, "Top of the shop. Nine-oh, ninety."),
    ],
)
def test_b7_a_call_is_the_nickname_the_digits_and_the_number(number, call):
    assert NINETY.tokens.call(NINETY.tokens.token(number), flourish=True) == call


def test_b7_taglines_off_leaves_the_number_and_a_chant_is_table_talk():
    table = Table("ninety", "Ann,Bob")
    assert table.say("taglines off", "ready").endswith("line. Three and one, thirty-one.")
    assert table.say("quack quack") == table.say("two little ducks") == ""


@pytest.mark.parametrize(
    ("said", "numbers"),
    [
        ("on its own, seven, legs eleven, two and two, three-oh, top of the shop", "7 11 22 30 90"),
        ("two little ducks, twenty-two, 1, 13, 40, 50", "22 1 13 40 50"),
        ("thirty, fifty, sixty, forty two and seven", "30 50 60 42 7"),
    ],
)
def test_b7_a_number_may_be_read_back_as_it_was_called(table, said, numbers):
    table.say("line, Ann", said, "no")
    assert table.all("verdict")[0]["tokens"] == tuple(numbers.split())


def test_undo_puts_the_prize_back_on_offer(table):
    table.say("line, Ann", TOP, "no", "two lines, Bob")
    assert table.say("undo", "yes").endswith("Now for one line.")
    assert table.waiting == "play"


def test_held_tickets_come_from_one_strip_and_each_is_marked():
    table = Table("ninety", "Ann,Bob")
    assert table.say("deal Ann a strip") == (
        "Ann has six tickets. I'll say when one is nearly done. "
        "To hear every hit, say: tell me the place."
    )
    table.say("tell me the place")
    assert table.say("deal Ann another ticket") == "I hold up to 6 for each player."
    assert [len(row) for row in table.all("board")[0]["rows"]] == [9, 9, 9]
    assert "ticket has it" in table.say("ready")
    assert all("ticket has it" in table.say("next") for _ in range(89))


def test_a_ticket_can_be_dictated():
    table = Table("ninety", "Ann")
    assert "same column as 13" in table.say("dictate my ticket", "12, 13")
    table.say(TOP, MIDDLE, BOTTOM, "yes")
    assert table.game.boards == {"Ann": (TICKET,)}


def test_one_of_several_held_tickets_can_be_read():
    table = Table("ninety", "Ann")
    table.say("deal me three tickets")
    second = table.game.boards["Ann"][1]
    assert re.findall(r"\d+", table.say("read my second ticket")) == list(second.tokens())
    assert table.say("read my fourth ticket") == "Ann has three tickets."


def test_a_house_shouted_too_soon_is_told_what_is_on_offer(table):
    assert table.say("full house") == "We're playing for one line. Who's that?"


@pytest.mark.parametrize("shout", ["line", "house"])
def test_a_strangers_name_does_not_cost_the_shout(table, shout):
    assert table.say(f"{shout}, it's Dave") == "Is that Ann, Bob or Cy?"


def test_taglines_go_by_the_name_of_nicknames():
    table = Table("ninety", "Ann")
    table.say("no nicknames")
    assert not table.state.settings.taglines


def test_a_line_is_described_as_this_games_own():
    assert Table("ninety", "Ann").say("what's a line").startswith("One line: all five numbers")
