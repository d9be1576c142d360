"""Keeping a group's list of players in step with the table."""

from collections.abc import Iterable
from dataclasses import replace

from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.state import State
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.facts import Change, Renamed
from voicecaller.rules.groups import Group, group_named
from voicecaller.rules.variant import Variant

_STRUCK_OFF = Phrasing("I've taken {players:and} off the list for {group}.", "Off the list.")


def seats_for(state: State, name: str | None, variant: Variant | None) -> tuple[str, ...]:
    """A group's players, unless they are too many for the game."""
    group = group_named(name, state.settings.groups)
    fits = group and (variant is None or len(group.players) <= variant.most_players)
    return group.players if group and fits else ()


def follow_table(turn: Turn) -> None:
    """A game has been set up or taken up. Names may still be put right, so nobody joins yet."""
    game, settings = turn.game, turn.state.settings
    if game.players and game.group != settings.household_group:
        turn.remember(household_group=game.group)
    if (group := _of_the_game(turn)) and not group.is_settled:
        keep(turn, replace(group, players=game.people))


def enrol(turn: Turn) -> None:
    """Whoever is at the table as a round begins or ends belongs to its group."""
    if group := _of_the_game(turn):
        members = group if group.is_settled else replace(group, players=())
        keep(turn, members.joined_by(turn.game.people))


def renaming(turn: Turn, old: str, new: str) -> Renamed:
    """The same person under another name, which the group's list takes too."""
    group = _of_the_game(turn)
    if not (group and group.has(old)):
        return Renamed(old, new)
    return Renamed(old, new, listed=(old, new) if group.without(old).has(new) else (old,))


def follow_change(turn: Turn, change: Change) -> None:
    if isinstance(change, Renamed) and change.listed and (group := _of_the_game(turn)):
        keep(turn, group.replacing(change.old, change.new))


def follow_undo(turn: Turn, change: Change) -> None:
    if isinstance(change, Renamed) and change.listed and (group := _of_the_game(turn)):
        keep(turn, group.replacing(change.new, *change.listed))


def strike_off(turn: Turn, name: str | None, players: Iterable[str]) -> None:
    group = group_named(name, turn.state.settings.groups)
    if group and (members := [player for player in players if group.has(player)]):
        keep(turn, group.without(*members))
        turn.say(_STRUCK_OFF, players=members, group=group.name)


def keep(turn: Turn, group: Group) -> None:
    """In place of any of that name."""
    groups = turn.state.settings.groups
    before = group_named(group.name, groups)
    if before is None:
        turn.remember(groups=(*groups, group))
    elif before != group:
        turn.remember(groups=tuple(group if each is before else each for each in groups))


def _of_the_game(turn: Turn) -> Group | None:
    name = turn.game.group
    return (group_named(name, turn.state.settings.groups) or Group(name)) if name else None
