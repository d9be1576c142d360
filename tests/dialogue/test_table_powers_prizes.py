"""H9 and B3: the table chooses the prizes, skips one, or plays on."""

import pytest

from tests.support.powers import agree, ask, standing, win_bingo, win_on_the_hosts_word
from tests.support.table import Table
from voicecaller.dialogue.boards import AssignCard
from voicecaller.dialogue.choosing_prizes import JumpToPrize, PlayOn, Prizes, SkipPrize
from voicecaller.dialogue.undoing import Undo


def hall(**options):
    return Table("ninety", "Ann,Bob,Zoe", **options)


def hosted(game="ninety", **options):
    return Table(game, "Ann,Bob,Zoe", rules=["check=host"], **options)


def names(table):
    return [stage.name for stage in table.game.stages]


def test_b3_a_line_and_the_house_alone_chosen_in_set_up():
    table = Table("ninety", None, rules=["check=host"])
    ask(table, Prizes(("blackout", "line")))
    table.say("Ann and Bob")
    win_on_the_hosts_word(table, "Ann")
    win_on_the_hosts_word(table, "Bob")
    assert table.verdicts == [("Ann", "line", "valid", 1), ("Bob", "full_house", "valid", 3)]
    assert [event["name"] for event in table.all("prize")] == ["line", "full_house"]
    assert table.waiting == "next_round"


@pytest.mark.parametrize("command", [Prizes(("line", "full-house")), SkipPrize(("two-lines",))])
def test_b3_prizes_chosen_between_hands_hold_for_every_hand_and_the_next_game(command):
    table = hosted(rounds=2)
    ask(table, command)
    for _ in range(4):
        win_on_the_hosts_word(table, "Ann")
    assert table.game.totals["Ann"] == 8
    table.say("yes")
    assert names(table) == ["line", "full_house"]


@pytest.mark.parametrize(
    "command", [Prizes(("line", "full-house")), SkipPrize(), JumpToPrize(("full-house",))]
)
def test_h9_two_lines_are_left_out_mid_hand_and_undo_brings_them_back(command):
    table = hosted()
    win_on_the_hosts_word(table, "Ann")
    before = standing(table.game)
    ask(table, command)
    assert (table.all("prize")[-1]["name"], table.waiting) == ("full_house", "play")
    agree(table, Undo())
    assert standing(table.game) == before
    assert table.all("prize")[-1]["name"] == "two_lines"


def test_h9_a_prize_skipped_mid_hand_is_back_for_the_next():
    table = hosted()
    table.call(1)
    ask(table, JumpToPrize(("blackout",)))
    win_on_the_hosts_word(table, "Ann")
    assert table.verdicts == [("Ann", "full_house", "valid", 3)]
    assert names(table) == ["line", "two_lines", "full_house"]


def test_h9_a_checked_win_is_paid_before_its_prize_is_passed():
    table = hosted()
    table.call(30)
    table.say("bingo, Ann", "yes")
    ask(table, JumpToPrize(("full-house",)))
    assert table.verdicts == [("Ann", "line", "valid", 1)]
    assert (table.game.stage.name, table.waiting) == ("full_house", "play")


def test_h9_skipping_the_last_prize_ends_the_round_after_one_question():
    table = Table("logo", "Ann,Bob")
    win_bingo(table, "Ann")
    assert "end the round" in agree(table, SkipPrize())
    assert (table.waiting, table.game.totals) == ("next_round", {"Ann": 100, "Bob": 0})


def test_h9_with_the_full_house_skipped_the_bingo_ends_the_round():
    table = Table("logo", "Ann,Bob")
    ask(table, SkipPrize(("full-house",)))
    win_bingo(table, "Ann")
    assert table.waiting == "next_round"


def test_h9_with_the_bingo_skipped_only_the_full_house_is_paid():
    table = Table("logo", "Ann,Bob")
    table.call(5)
    ask(table, JumpToPrize(("full-house",)))
    table.say("bingo, Ann, top row")
    assert table.waiting == "play"
    table.win_full_house("Bob")
    assert table.game.totals == {"Ann": 0, "Bob": 120}


def test_h9_a_prize_that_is_not_on_the_programme_can_be_put_on_it():
    table = hosted()
    table.call(3)
    ask(table, JumpToPrize(("corners",)))
    assert names(table) == ["corners", "line", "two_lines", "full_house"]


@pytest.mark.parametrize("command", [Prizes(("corners",)), JumpToPrize(("corners",))])
def test_h9_where_patterns_are_played_a_prize_is_a_pattern(command):
    table = Table("numbers", "Ann,Bob", rounds=2)
    ask(table, command)
    assert names(table) == ["corners"]


@pytest.mark.parametrize(
    ("game", "command"),
    [
        ("ninety", Prizes(("kite",))),
        ("ninety", SkipPrize(("corners",))),
        ("ninety", SkipPrize(("line", "two-lines", "full-house"))),
        ("logo", Prizes(("two-lines",))),
        ("theme", SkipPrize()),
        ("theme", PlayOn()),
    ],
)
def test_h9_an_impossible_choice_gets_a_reason(game, command):
    table = Table(game, "Ann,Bob")
    assert ask(table, command)
    assert table.waiting == "next_round"
    assert not table.game.changes


@pytest.mark.parametrize("game", ["numbers", "ninety", "theme"])
def test_h9_playing_on_pays_another_winner_but_not_the_same_one_twice(game):
    table = hosted(game, rounds=1)
    win_on_the_hosts_word(table, "Ann")
    ask(table, PlayOn())
    table.say("next", "bingo, Ann")
    assert table.waiting == "play"
    win_on_the_hosts_word(table, "Bob")
    assert table.verdicts == [("Ann", "line", "valid", 1), ("Bob", "line", "valid", 1)]
    assert table.game.stage.name == "two_lines" or table.game.winners == ("Ann", "Bob")


def test_h9_playing_on_answers_anyone_else_and_skipping_ends_it():
    table = hosted("theme")
    table.call(9)
    table.say("bingo, Ann", "yes")
    ask(table, PlayOn())
    assert (table.waiting, table.game.totals["Ann"]) == ("play", 1)
    assert not table.all("round_over")
    agree(table, SkipPrize())
    assert (table.waiting, table.game.totals["Ann"]) == ("next_round", 1)


def test_h9_logo_bingo_plays_on_for_a_second_bingo():
    table = Table("logo", "Ann,Bob,Zoe")
    win_bingo(table, "Ann")
    ask(table, PlayOn())
    win_bingo(table, "Bob")
    assert table.game.race_is_over


def call_until(table, is_enough):
    table.call(1)
    while not is_enough(set(table.called)):
        table.say("next")


def corners_of(ticket):
    top, _, bottom = ([token for token in row if token] for row in ticket.rows)
    return [top[0], top[-1], bottom[0], bottom[-1]]


def test_b3_first_five_and_corners_are_checked_on_a_known_ticket():
    table = hall(prizes=("first-five", "corners", "full-house"))
    ask(table, AssignCard(players=("Ann",), cards=(1,)))
    ticket = table.game.card(1)
    numbers = set(ticket.tokens())
    call_until(table, lambda called: len(called & numbers) == 4 and len(called) > 4)
    table.say("bingo, Ann")
    call_until(table, lambda called: len(called & numbers) == 5)
    table.say("bingo, Ann", "no", "bingo, Ann")
    call_until(table, lambda called: called.issuperset(corners_of(ticket)))
    table.say("bingo, Ann", "no")
    assert [(claim, result, points) for _, claim, result, points in table.verdicts] == [
        ("first_five", "false", 0),
        ("first_five", "valid", 1),
        ("corners", "false", 0),
        ("corners", "valid", 1),
    ]
    assert list(table.all("verdict")[-1]["tokens"]) == corners_of(ticket)


def test_b3_first_five_and_corners_are_checked_by_read_back():
    table = hall(prizes=("first-five", "corners"))
    table.call(90)
    table.say("bingo, Ann", ["11", "12", "13", "25", "26"], "no")
    table.say("bingo, Bob", ["3", "88", "14", "71"], "no")
    assert table.verdicts == [("Ann", "first_five", "valid", 1), ("Bob", "corners", "valid", 1)]


@pytest.mark.parametrize("is_skipped", [False, True])
def test_b5_after_a_line_the_house_on_the_same_ticket_takes_two_more_rows(is_skipped):
    table = hall(prizes=() if is_skipped else ("line", "full-house"))
    table.call(90)
    top, middle, bottom = ([n for n in row if n] for row in table.game.card(1).rows)
    table.say("bingo, Ann", top, "no")
    if is_skipped:
        ask(table, SkipPrize())
    table.say("full house, Ann", "yes", middle)
    assert table.waiting == "readback"
    table.say(bottom, "no")
    assert table.verdicts[-1] == ("Ann", "full_house", "valid", 3)
