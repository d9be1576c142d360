"""People who play together under a name, such as the Tuesday club."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain
from typing import Self

from voicecaller.rules.variant import MOST_PLAYERS
from voicecaller.words import key, name_key, normalise

MOST_GROUPS = 100
LONGEST_GROUP_NAME = 40

_ARTICLES = frozenset({"the", "our", "my"})
_KINDS = frozenset({"club", "group", "class", "lot", "crowd", "gang", "crew", "bingo", "league"})


@dataclass(frozen=True)
class Group:
    name: str
    players: tuple[str, ...] = ()
    is_settled: bool = False
    """It has played, or its list was written out. Until then the list follows the table's."""

    def has(self, player: str) -> bool:
        return name_key(player) in map(name_key, self.players)

    def joined_by(self, players: Iterable[str]) -> Self:
        """Someone who is away stays a member, until the list is too long for a game."""
        members = {name_key(player): player for player in self.players}
        here = {name_key(player): player for player in players}
        away = [known for known in members if known not in here]
        dropped = away[: max(0, len(members | here) - MOST_PLAYERS)]
        kept = (player for known, player in (members | here).items() if known not in dropped)
        return replace(self, players=tuple(kept), is_settled=True)

    def replacing(self, player: str, *others: str) -> Self:
        """They take that place in the list, unless they have one already."""
        added = [each for each in others if not self.without(player).has(each)]
        places = (added if name_key(p) == name_key(player) else [p] for p in self.players)
        return replace(self, players=tuple(chain.from_iterable(places))[:MOST_PLAYERS])

    def without(self, *leaving: str) -> Self:
        gone = set(map(name_key, leaving))
        return replace(self, players=tuple(p for p in self.players if name_key(p) not in gone))


def group_key(name: str) -> str:
    """Equal for "the Tuesday club" and "Tuesday Club"."""
    words = normalise(name)
    return key(words[1:] if words[1:] and words[0] in _ARTICLES else words)


def group_named(name: str | None, groups: Iterable[Group]) -> Group | None:
    return next((each for each in groups if name and group_key(each.name) == group_key(name)), None)


def group_meant(said: str, groups: tuple[Group, ...]) -> Group | None:
    """As people talk, so that "the Tuesday lot" is the Tuesday club if no other could be."""

    def gist(name: str) -> str:
        return key(tuple(word for word in normalise(name) if word not in _ARTICLES | _KINDS))

    alike = [each for each in groups if gist(said) in ("", gist(each.name))]
    return group_named(said, groups) or (alike[0] if len(alike) == 1 else None)


def is_a_name(said: str) -> bool:
    """As "our club" is not."""
    return not (_ARTICLES | _KINDS).issuperset(normalise(said))


def fault_in_group_name(name: str) -> str | None:
    if not group_key(name):
        return "A group's name needs a letter or a digit."
    if len(name) > LONGEST_GROUP_NAME:
        return f"Keep a group's name to {LONGEST_GROUP_NAME} characters."
    return None if name.isprintable() else "A group's name cannot have a control character."


def fault_in_new_group(name: str, groups: tuple[Group, ...]) -> str | None:
    if len(groups) >= MOST_GROUPS and not group_named(name, groups):
        return f"There are {MOST_GROUPS} groups already. Delete one first."
    return fault_in_group_name(name)
