"""Named groups keep their players."""

from dataclasses import replace

import pytest

from tests.support.powers import agree, ask
from tests.support.table import Table
from voicecaller.dialogue.grouping import ChooseGroup
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.renaming import Rename, TakeOver
from voicecaller.dialogue.undoing import Redo
from voicecaller.rules.groups import MOST_GROUPS, Group, group_meant
from voicecaller.rules.settings import Settings
from voicecaller.rules.variant import MOST_PLAYERS

CLUB = Group("Tuesday club", ("Ann", "Joan", "Bob"), is_settled=True)
OTHER = Group("Thursday club", ("Kit", "Sam"), is_settled=True)


def at_home(*groups, game=None, players=None, **options):
    settings = Settings(warned_of_stand_ins=True, groups=groups or (CLUB, OTHER))
    return Table(game, players, settings=settings, **options)


def members(table):
    return table.state.settings.groups[0].players


def test_a_new_group_follows_the_table_until_it_has_played():
    table = Table("ninety", "Ann,Pria", group="Tuesday club")
    table.say("Priya, not Pria")
    assert members(table) == ("Ann", "Priya")
    table.say("ready", "Ann is leaving")
    assert table.state.settings.groups == (Group("Tuesday club", ("Ann", "Priya"), True),)


@pytest.mark.parametrize(
    "lines", [["the Tuesday club", "ninety ball"], ["ninety ball for the Tuesday club"]]
)
def test_naming_a_group_seats_its_players(lines):
    table = at_home()
    assert "This game counts for Tuesday club." in table.say(*lines)
    assert (table.game.players, table.game.group) == (CLUB.players, CLUB.name)


def test_someone_who_is_away_stays_a_member_and_a_newcomer_becomes_one():
    table = at_home(game="ninety", group="Tuesday club")
    table.say("Joan is leaving", "Pearl joins")
    assert members(table) == CLUB.players
    table.say("ready")
    assert (table.game.players, members(table)) == (
        ("Ann", "Bob", "Pearl"),
        (*CLUB.players, "Pearl"),
    )


def test_someone_can_leave_the_group_for_good():
    table = at_home(game="ninety", group="Tuesday club")
    table.say("Joan has left the club")
    assert table.game.players == members(table) == ("Ann", "Bob")


def test_a_renamed_member_is_renamed_but_a_stand_in_replaces_nobody():
    table = at_home(game="ninety", group="Tuesday club")
    table.say("ready")
    ask(table, Rename("Bob", ("Robert",)))
    ask(table, TakeOver("Ann", ("Gran",)))
    table.say("yes")
    assert (table.game.players[0], members(table)) == ("Gran", ("Ann", "Joan", "Robert"))


@pytest.mark.parametrize(
    ("name", "renamed"),
    [("Annie", ("Annie", "Joan", "Bob")), ("Joan", ("Joan", "Bob"))],
    ids=["a new name", "an absent member's"],
)
def test_undoing_a_rename_gives_the_group_its_list_back(name, renamed):
    table = at_home(game="ninety", players="Ann,Bob", group="Tuesday club")
    table.say("ready")
    ask(table, Rename("Ann", (name,)))
    assert members(table) == renamed
    table.say("undo", "yes")
    assert members(table) == CLUB.players
    agree(table, Redo())
    assert members(table) == renamed


def test_undoing_a_take_over_strikes_nobody_off():
    table = at_home(game="ninety", players="Ann,Bob", group="Tuesday club")
    table.say("ready")
    agree(table, TakeOver("Ann", ("Joan",)))
    table.say("undo", "yes")
    assert (table.game.players, members(table)) == (("Ann", "Bob"), CLUB.players)


def test_the_same_players_are_the_same_group_and_new_ones_are_none():
    table = at_home()
    table.say("ninety ball for the Tuesday club", "ready", "end the game", "yes")
    table.say("same as last week", "ninety ball")
    assert table.game.group == CLUB.name
    table.say("ready", "end the game", "yes", "ninety ball for Kit and Zoe")
    assert (table.game.group, table.state.settings.household_group) == (None, None)


def test_players_who_were_named_are_not_replaced_by_the_whole_group():
    table = at_home(game="ninety", players="Ann,Bob")
    table.say("the Tuesday club")
    assert (table.game.players, table.game.group) == (("Ann", "Bob"), CLUB.name)
    table.say("the Thursday club")
    assert (table.game.players, table.game.group) == (OTHER.players, OTHER.name)
    table.say("no group")
    assert (table.game.players, table.game.group) == (OTHER.players, None)


def test_a_group_too_large_for_the_game_is_asked_who_plays():
    large = replace(CLUB, players=("Ann", "Bob", "Cy", "Di", "Ed"))
    table = at_home(large, game="logo", group=CLUB.name)
    table.say("Ann and Bob")
    assert (table.game.players, table.game.group) == (("Ann", "Bob"), CLUB.name)


@pytest.mark.parametrize(("answer", "group"), [("yes", "Sunshine club"), ("no", None)])
def test_a_new_name_that_may_be_misheard_is_said_back_first(answer, group):
    table = Table("ninety", "Ann,Bob")
    table.call(1)
    heard = Intent((ChooseGroup("Sunshine club"),), inferred=True)
    assert table.mean(heard) == "Start a group called Sunshine club?"
    table.say(answer)
    assert table.game.group == group
    assert [g.players for g in table.state.settings.groups] == [("Ann", "Bob")] * bool(group)


@pytest.mark.parametrize(
    ("said", "meant"),
    [("the tuesday lot", CLUB), ("Thursday Club", OTHER), ("our club", None), ("Friday", None)],
)
def test_a_group_is_known_by_what_sets_it_apart(said, meant):
    assert group_meant(said, (CLUB, OTHER)) == meant


def test_a_name_past_a_limit_is_refused():
    table = at_home(*(Group(f"Class {n}") for n in range(MOST_GROUPS)))
    assert "Delete one first" in ask(table, ChooseGroup("One more"))
    assert "40 characters" in ask(at_home(), ChooseGroup("x" * 41))


def test_a_full_list_makes_room_by_dropping_those_who_are_away():
    full = Group("Hall", tuple(f"Player {n}" for n in range(MOST_PLAYERS)))
    assert full.joined_by(["Player 0", "Pearl"]).players == ("Player 0", *full.players[2:], "Pearl")
