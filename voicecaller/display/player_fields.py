"""Boxes for players' names. Each name is one player, as it was typed, or else is refused."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from voicecaller.dialogue.roster import Roster
from voicecaller.display.forms import Field, OneOf, RefusedError, Text, tidied
from voicecaller.display.naming import Json, alphabetically, shown
from voicecaller.language.player_names import fault_in_name
from voicecaller.rules.game import Game
from voicecaller.rules.groups import Group, fault_in_new_group, group_named
from voicecaller.rules.players import LONGEST_NAME
from voicecaller.rules.variant import Variant
from voicecaller.words import name_key

_MOST_REASONS = 5


@dataclass(frozen=True)
class Names(Field):
    kind = "names"

    variant: Variant

    def read(self, sent: object) -> Roster:
        names = tuple(filter(None, map(tidied, sent if isinstance(sent, list) else ())))
        if len(names) > (most := self.variant.most_players):
            raise RefusedError(f"That is {len(names)} names, and the most is {most}.")
        check_names(names, self.variant)
        return Roster(names)


@dataclass(frozen=True)
class Colours(Field):
    """The page sends each colour that is playing, with its player's name if they gave one."""

    kind = "colours"

    variant: Variant

    def read(self, sent: object) -> Roster:
        given, colours = sent if isinstance(sent, dict) else {}, self.variant.colours
        names = {colour: tidied(given[colour]) or colour for colour in colours if colour in given}
        for colour, name in names.items():
            if name_key(name) in set(colours) - {colour}:
                remedy = "Add to the name, or move it to that colour."
                raise RefusedError(f"{_quoted(name)} is another colour. {remedy}")
        check_names(tuple(names.values()), self.variant)
        return Roster(tuple(names.values()), tuple((n, colour) for colour, n in names.items()))

    def as_json(self) -> Json:
        return {**super().as_json(), "choices": self.variant.colours}


@dataclass(frozen=True)
class GroupName(Field):
    kind = "group"

    groups: tuple[Group, ...]

    def read(self, sent: object) -> str | None:
        name = tidied(sent)
        if name and (fault := fault_in_new_group(name, self.groups)):
            raise RefusedError(fault)
        known = group_named(name, self.groups)
        return known.name if known else name or None

    def as_json(self) -> Json:
        groups = [{"name": group.name, "players": group.players} for group in self.groups]
        return {**super().as_json(), "groups": groups}


def check_names(
    names: Sequence[str], variant: Variant, taken: Iterable[str] = (), field: str | None = None
) -> None:
    """Every fault is told at once, up to a few, so that a long list is mended in one go."""
    known = {name_key(name): name for name in taken}
    faults: dict[str, int] = {}
    for at, name in enumerate(names):
        if fault := _fault(name, variant, known.get(name_key(name))):
            faults.setdefault(fault, at)
        known.setdefault(name_key(name), name)
    if faults:
        raise RefusedError(*list(faults)[:_MOST_REASONS], field=field, at=min(faults.values()))


def _fault(name: str, variant: Variant, twin: str | None) -> str | None:
    if fault := fault_in_name(name, variant.name):
        return f"{_quoted(name)} {fault}."
    if "," in name:
        return f"{_quoted(name)} has a comma. Give one name at a time, with no comma."
    if twin:
        remedy = f"Add a surname or an initial to tell them apart, as in {_quoted(f'{name} B')}."
        return f"There is already one {_quoted(twin)}. {remedy}"
    return None


def new_name(label: str, variant: Variant, taken: Iterable[str]) -> Text:
    """For a command's `names`."""

    def check(name: str) -> tuple[str, ...]:
        check_names([name], variant, taken)
        return (name,)

    return Text("names", label, check)


def one_player(label: str, game: Game, players: Iterable[str], name: str = "players") -> OneOf:
    """For a command's `players` or `names`, or for its `source`."""
    choices = {shown(game, p): p if name == "source" else (p,) for p in alphabetically(players)}
    return OneOf(name, label, choices)


def _quoted(name: str) -> str:
    cut = name if len(name) <= LONGEST_NAME else f"{name[:LONGEST_NAME]}…"
    return f"“{''.join(filter(str.isprintable, cut))}”"
