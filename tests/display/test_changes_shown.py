"""What the page shows once the table has put something right."""

import pytest

from tests.display.games import Watched
from tests.display.test_presses import pressing, take
from tests.display.test_view import labels, shown, squares, verdicts, win_a_line
from voicecaller.dialogue.boards import AssignCard
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.length import MoreRounds
from voicecaller.dialogue.points import GivePoints
from voicecaller.dialogue.renaming import Rename
from voicecaller.dialogue.replaying import ReplayRound
from voicecaller.dialogue.revising import MoveWin
from voicecaller.dialogue.seating import Leave


@pytest.fixture
def table():
    table = Watched("logo", "Ann,Bob,Cat")
    table.call(20)
    return table


def agree(table, command):
    table.mean(Intent.of(command))
    if table.waiting == "confirm":
        take(table, pressing(table, "yes"))


def scores(table):
    return {row["player"]: row["points"] for row in shown(table)["scores"]}


def test_a_moved_win_is_shown_as_its_new_owners_until_that_is_undone(table):
    win_a_line(table, "Ann")
    agree(table, MoveWin(players=("Bob",)))
    assert verdicts(table) == ["Bob wins 100 points for the top row"]
    assert scores(table) == {"Bob": 100, "Ann": 0, "Cat": 0}
    table.say("undo", "yes")
    assert verdicts(table) == ["Ann wins 100 points for the top row"]


def test_the_length_shown_is_the_one_agreed(table):
    agree(table, MoreRounds(number=2))
    assert shown(table)["progress"][0] == "Round 1 of 5"


def test_a_round_that_is_to_be_played_again_is_shown_afresh(table):
    table.win_full_house("Ann")
    table.call(9)
    win_a_line(table, "Bob")
    agree(table, ReplayRound())
    page = shown(table)
    assert (page["stage"]["headline"], page["progress"]) == ("Round 2", ["Round 2 of 3"])
    assert (page["verdicts"], page["recent"]) == ([], [])
    assert scores(table) == {"Ann": 120, "Bob": 0, "Cat": 0}


def test_the_players_shown_are_those_at_the_table(table):
    table.say("deal Bob a board")
    win_a_line(table, "Ann")
    agree(table, Rename(source="Ann", names=("Annie",)))
    agree(table, Leave(players=("Bob",)))
    assert scores(table) == {"Annie": 100, "Cat": 0}
    assert verdicts(table) == ["Annie wins 100 points for the top row"]
    assert shown(table)["held"] == []


def test_a_given_card_is_drawn_and_marked():
    table = Watched("ninety", "Ann,Doris")
    agree(table, AssignCard(players=("Doris",), cards=(4,)))
    called = table.call(30)
    assert [board["title"] for board in shown(table)["held"][0]["boards"]] == ["Doris's ticket 4"]
    assert squares(table, "marked") == set(called) & set(table.game.card(4).tokens())


def test_a_change_can_be_seen_through_by_button(table):
    table.mean(Intent.of(GivePoints(number=50)))
    assert labels(table) == ["Ann", "Bob", "Cat", "Cancel"]
    take(table, pressing(table, "Cat"))
    assert labels(table) == ["Yes", "No"]
    take(table, pressing(table, "yes"))
    assert scores(table)["Cat"] == 50
