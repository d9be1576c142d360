"""Changing the players, and what they are called."""

import pytest

from tests.support.powers import win_bingo
from tests.support.table import Table
from voicecaller.dialogue.answers import No, Players, Yes
from voicecaller.dialogue.boards import AssignCard
from voicecaller.dialogue.effects import Say
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.points import GivePoints
from voicecaller.dialogue.renaming import Pronounce, Rename, TakeOver
from voicecaller.dialogue.seating import Join, Leave
from voicecaller.dialogue.undoing import Undo
from voicecaller.runtime import rehearsal

BEV = "Auntie Bev"
every_game = pytest.mark.parametrize("game", ["logo", "numbers", "ninety", "theme"])


def do(table, *commands):
    """Each is a sentence of its own."""
    for command in commands:
        table.mean(Intent.of(command))
    return table.reply


def under_way(game="logo", players=f"Ann,Bob,{BEV}"):
    """Auntie Bev has two points."""
    table = Table(game, players)
    table.call(5)
    do(table, GivePoints(players=(BEV,), number=2), Yes())
    return table


def totals(table):
    assert table.all("scores")[-1]["totals"] == table.game.totals
    return table.game.totals


def put_out(table, player):
    uncalled = table.game.box[0]
    table.say(f"bingo, {player}, top row", [*table.called[-4:], uncalled], "yes")
    assert player in table.game.out


@every_game
@pytest.mark.parametrize("names", [(BEV,), ("Bev",), ("auntie bev",), ("Great Auntie Bev",), ()])
def test_h8_someone_who_comes_back_under_any_of_their_names_has_their_points(game, names):
    table = under_way(game)
    do(table, Leave((BEV,)))
    assert totals(table) == {"Ann": 0, "Bob": 0}
    assert table.state.settings.household == ("Ann", "Bob")
    do(table, Join(names))
    assert totals(table) == {"Ann": 0, "Bob": 0, BEV: 2}
    assert (table.state.settings.household, table.waiting) == (("Ann", "Bob", BEV), "play")


def test_h8_a_leaver_answers_to_their_colour_and_gets_their_board_back():
    table = Table(players="Ann,Bob")
    table.say("deal Bob a board", "ready")
    before = table.game
    do(table, Leave(("Bob",)), Join((before.colours["Bob"],)))
    assert (table.game.colours, table.game.boards) == (before.colours, before.boards)


def test_h8_a_namesake_does_not_get_a_leavers_points():
    table = under_way("numbers", f"Mary,{BEV}")
    do(table, Leave((BEV,)), Join(("Auntie Sue",)), Leave(("Mary",)), Join(("Mary T",)))
    assert totals(table) == {"Auntie Sue": 0, "Mary T": 0}


@pytest.mark.parametrize("names", [(), ("Mary",)])
def test_h8_the_caller_asks_which_of_two_leavers_is_back(names):
    table = under_way("numbers", f"Mary B,Mary T,{BEV}")
    assert "Mary B or Mary T" in do(table, Leave(("Mary B", "Mary T")), Join(names))
    assert table.game.players == (BEV,)


def test_h8_back_in_for_a_player_who_is_out_lets_them_off():
    table = under_way()
    put_out(table, "Bob")
    do(table, Join(("Bob",)), Yes())
    assert table.game.out == ()


def test_h8_a_logo_bingo_newcomer_needs_a_free_colour():
    table = under_way(players=f"Ann,Bob,Cy,{BEV}")
    before = table.game.colours
    assert "take over" in do(table, Join(("Sam",)))
    do(table, Leave(("Bob",)), Join(("Sam",)))
    before["Sam"] = before.pop("Bob")
    assert (table.game.colours, table.game.rounds) == (before, 4)


def test_h8_only_an_inferred_leave_is_confirmed():
    table = under_way()
    table.mean(Intent((Leave(("Bob",)),), inferred=True))
    do(table, No())
    assert "Bob" in table.game.players
    table.mean(Intent((Leave(("Bob",)),), inferred=True))
    do(table, Yes())
    assert "Bob" not in table.game.players


def test_h8_the_last_player_cannot_leave():
    table = under_way(players=f"Ann,{BEV}")
    do(table, Leave(("Ann",)), Leave((BEV,)))
    assert table.game.players == (BEV,)


def test_h8_a_round_ends_when_the_last_player_still_in_leaves():
    table = under_way(players=f"Ann,{BEV}")
    put_out(table, "Ann")
    do(table, Leave((BEV,)))
    assert table.waiting == "next_round"


def test_h8_a_pause_lasts_through_comings_and_goings():
    table = under_way()
    table.say("pause")
    do(table, Leave(("Bob",)), Join(("Sam",)), Rename("Ann", ("Annie",)))
    assert (table.game.players, table.waiting) == (("Annie", BEV, "Sam"), "paused")


def test_h8_a_claim_goes_on_through_changes_and_follows_a_new_name():
    table = under_way()
    table.say("bingo, Ann, top row", table.called[:3])
    do(table, Leave(("Bob",)), Join(("Sam",)), Rename("Ann", ("Annie",)))
    table.say(table.called[3:])
    assert table.verdicts == [("Annie", "line", "valid", 100)]


def test_h8_a_claim_leaves_with_its_player():
    table = under_way()
    table.say("bingo, Ann, top row")
    do(table, Leave(("Ann",)))
    assert (table.waiting, table.game.wins_so_far) == ("play", ())


def test_h8_an_approved_win_is_kept_for_a_player_who_leaves_or_is_renamed():
    table = under_way()
    table.call(39)
    table.say("full house, Ann")
    do(table, Rename("Ann", ("Annie",)), Leave(("Annie",)))
    do(table, No(), Join(("Annie",)))
    assert totals(table)["Annie"] == 120


@every_game
def test_h8_taking_over_is_confirmed_once_and_can_be_undone(game):
    table = under_way(game)
    before = table.game
    assert "2 points" in do(table, TakeOver(BEV, ("Grandma",)))
    do(table, Yes())
    assert totals(table) == {"Ann": 0, "Bob": 0, "Grandma": 2}
    assert table.game.colours.get("Grandma") == before.colours.get(BEV)
    do(table, Undo(), Yes())
    assert totals(table) == before.totals
    assert table.state.settings.household == before.players


@pytest.mark.parametrize("source", [BEV, "Bev", None])
def test_h8_a_leavers_place_can_be_taken_over(source):
    table = under_way()
    do(table, Leave((BEV,)), TakeOver(source, ("Grandma",)), Yes())
    assert totals(table) == {"Ann": 0, "Bob": 0, "Grandma": 2}


def test_h8_a_seated_player_who_takes_over_adds_the_points_to_their_own():
    table = under_way()
    do(table, GivePoints(players=("Ann",), number=1), Yes(), TakeOver(BEV, ("Ann",)), Yes())
    assert totals(table) == {"Ann": 3, "Bob": 0}


@every_game
def test_h8_a_rename_with_nobody_named_asks_who(game):
    table = under_way(game)
    do(table, Rename(names=("Beverley",)), Players(players=(BEV,)))
    assert totals(table) == {"Ann": 0, "Bob": 0, "Beverley": 2}


@pytest.mark.parametrize("name", ["bob", "Cy", "green", "yellow", "x" * 41, "???", "A\x07n"])
def test_h8_a_name_that_clashes_or_cannot_be_used_is_refused(name):
    table = under_way(players=f"Ann,Bob,Cy,{BEV}")
    do(table, Leave(("Cy",)))
    before = table.game
    assert do(table, Rename("Ann", (name,)))
    assert table.game == before


def test_h8_before_the_first_call_the_length_follows_the_players():
    table = Table(players="Ann,Bob")
    do(table, Join(("Cy",), (("Cy", "red"),)))
    assert (table.game.rounds, table.game.colours["Cy"]) == (3, "red")
    do(table, Leave(("Ann",)))
    assert (table.game.rounds, table.game.players) == (4, ("Bob", "Cy"))


def test_h8_a_card_given_out_before_a_latecomer_joins_stays_given():
    table = Table(players="Ann,Bob")
    do(table, AssignCard(players=("Bob",), cards=(4,)), Join(("Cy",)))
    assert (table.game.holder_of(4), table.game.rounds) == ("Bob", 3)


def test_h8_the_opponent_who_is_asked_to_leave_is_the_one_who_goes():
    table = Table(players="Ann", opponents=2)
    first, second = table.game.opponents
    do(table, Leave((first,)))
    assert table.game.players == ("Ann", second)


def test_h8_in_set_up_a_rename_with_nobody_named_changes_nothing():
    table = Table("numbers", None)
    do(table, Join(("Ann", "Bob")), Rename(names=("Cy",)))
    assert len(table.state.scenes) == 1
    table.say("ready")
    assert table.game.players == ("Ann", "Bob")


def test_h8_the_players_can_be_changed_during_set_up():
    table = Table("numbers", None)
    do(table, Join(("Ann", "Bob", "Cy")), Leave(("Bob",)), Rename("Ann", ("Annie",)))
    do(table, TakeOver("Cy", ("Di",)))
    table.say("ready")
    assert table.game.players == ("Annie", "Di")


def test_h8_changes_after_a_game_are_for_the_next_and_leave_its_result():
    table = Table(players="Ann,Bob", rounds=1)
    table.win_full_house("Ann")
    won = table.game
    do(table, Leave(("Ann",)), Join(("Sam",)), Yes())
    assert (table.game.players, table.state.last_finished) == (("Bob", "Sam"), won)


def test_a_name_is_spoken_and_heard_as_the_table_says_it_and_written_as_before():
    table = Table(players="Siobhan,Bob")
    table.call(5)
    reply = do(table, Pronounce("Siobhan", ("shiv awn",)))
    (say,) = (effect for effect in table.effects if isinstance(effect, Say))
    assert ("Siobhan" in reply, "shiv" in reply) == (True, False)
    assert rehearsal.spoken(say, table.state) == [reply.replace("Siobhan", "shiv awn")]
    table.say("bingo, shiv awn, top row", table.called)
    assert table.verdicts == [("Siobhan", "line", "valid", 100)]


def test_saying_a_name_as_it_is_written_forgets_the_other_way():
    table = Table(players="Siobhan,Bob")
    do(table, Pronounce("Siobhan", ("shiv awn",)), Pronounce(names=("Siobhan",)))
    assert (table.state.settings.said_as, table.state.settings.heard_as) == ((), ())


@pytest.mark.parametrize("name", ["Kit", "Bob"])
def test_h8_a_joiner_with_no_name_is_asked_for_one(name):
    table = Table("numbers", "Ann,Bob,Cy,Di")
    table.call(3)
    table.mean(Intent.of(Leave(("Bob", "Cy"))))
    assert table.mean(Intent.of(Join())) == "Is that Bob or Cy?"
    table.mean(Intent.of(Players((name,))))
    assert (table.game.players, table.waiting) == (("Ann", "Di", name), "play")


@every_game
def test_a_change_of_players_before_the_first_call_is_followed_by_the_scores(game):
    table = Table(game, "Ann,Bob,Zoe")
    do(table, Leave(players=("Zoe",)))
    assert table.all("scores")[-1]["totals"] == {"Ann": 0, "Bob": 0}


def test_undoing_a_merge_made_at_anyone_else_asks_it_again():
    table = Table("logo", "Ann,Bob,Zoe")
    table.call(39)
    table.say("full house, Ann")
    do(table, TakeOver("Zoe", ("Bob",)), Yes(), No())
    do(table, Undo(), Yes(), Undo(), Yes())
    assert table.waiting == "others"
    do(table, Undo(), Yes())
    assert not table.game.approved


def test_h8_a_leaver_comes_back_to_their_points_by_an_earlier_name():
    table = Table("logo", "Ann,Bob,Cy")
    win_bingo(table, "Ann")
    for command in (Rename("Ann", ("Kit",)), Leave(("Kit",)), Join(("Ann",))):
        table.mean(Intent.of(command))
    assert table.game.totals == {"Bob": 0, "Cy": 0, "Kit": 100}
