"""Adding to a player's points, taking some away, and setting them."""

from collections.abc import Mapping
from dataclasses import dataclass

from voicecaller.dialogue.changing import propose, refuse
from voicecaller.dialogue.command import Cost, Requires
from voicecaller.dialogue.effects import Say, saying
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import roll_call
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.request import Request
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.facts import Adjustment, PointsChanged
from voicecaller.rules.variant import MOST_POINTS

_GIVE = Phrasing("Give {players:and} {number:#point}{each}?")
_TRANSFER = Phrasing("Give {players:and} {number:#point}{each} from {source}?")
_DOCK = Phrasing("Take {number:#point}{each} from {players:and}?")
_DOCK_ALL = Phrasing(
    "That's more than they have. Put {players:and} on zero?", "{players:^and} on zero?"
)
_SET = Phrasing("Put {players:and} on {number:#point}{each}?")
_TOO_MANY = Phrasing("Scores go from 0 to {most}.")
_TOO_FEW = Phrasing("{player:^} has only {points:#point}.")
_NONE_TO_TAKE = Phrasing("I can't: there are no points to take from {players:or} yet.")
_NO_CHANGE = Phrasing("That leaves the scores as they are.", "No change.")


@dataclass(frozen=True)
class _Rescore(Request):
    cost = Cost.CONFIRMED
    requires = Requires.PLAYERS
    waits_for_game = True
    needs = ("number", "players")
    who = Phrasing("Whose points?")

    players: tuple[str, ...] = ()
    number: int | None = None

    def candidates(self, turn: Turn) -> tuple[str, ...]:
        named = tuple(player for player in turn.state.last_named if player in turn.game.players)
        return named or turn.game.people

    def _ask(self, turn: Turn, line: Phrasing, totals: Mapping[str, int], **more: object) -> None:
        """`totals` are the new ones, of those that it changes."""
        now = turn.game.totals
        changes = tuple(
            Adjustment(p, total - now[p]) for p, total in totals.items() if total != now[p]
        )
        if not 0 <= (self.number or 0) <= MOST_POINTS or max(totals.values()) > MOST_POINTS:
            refuse(turn, _TOO_MANY, most=MOST_POINTS)
        elif not changes:
            refuse(turn, _NO_CHANGE)
        else:
            each = " each" if self.players[1:] else ""
            values = {"players": roll_call(self.players), "number": self.number, "each": each}
            propose(turn, Say(line, values | more), PointsChanged(changes), saying(Line.OKAY))


@dataclass(frozen=True)
class GivePoints(_Rescore):
    act = "give_points"
    question = "Did you want to give some points?"
    opposite = ("dock_points",)

    source: str | None = None

    def carry_out(self, turn: Turn) -> None:
        now, amount, source = turn.game.totals, self.number or 0, self.source
        totals = {player: now[player] + amount for player in self.players}
        if source is None or source in self.players:
            self._ask(turn, _GIVE, totals)
        elif (left := now[source] - amount * len(totals)) < 0:
            refuse(turn, _TOO_FEW, player=source, points=now[source])
        else:
            self._ask(turn, _TRANSFER, {**totals, source: left}, source=source)


@dataclass(frozen=True)
class DockPoints(_Rescore):
    act = "dock_points"
    question = "Did you want to take some points away?"
    opposite = ("give_points",)

    source: str | None = None

    def candidates(self, turn: Turn) -> tuple[str, ...]:
        return (self.source,) if self.source else super().candidates(turn)

    def carry_out(self, turn: Turn) -> None:
        if self.source and self.source not in self.players:
            GivePoints(self.players, self.number, self.source).carry_out(turn)
            return
        now, amount = turn.game.totals, self.number or 0
        totals = {player: min(now[player], max(now[player] - amount, 0)) for player in self.players}
        if not any(now[player] for player in self.players):
            refuse(turn, _NONE_TO_TAKE, players=self.players)
            return
        is_all = all(now[player] < amount for player in self.players)
        self._ask(turn, _DOCK_ALL if is_all else _DOCK, totals)


class SetPoints(_Rescore):
    act = "set_points"
    question = "Did you want to change a score?"

    def carry_out(self, turn: Turn) -> None:
        self._ask(turn, _SET, dict.fromkeys(self.players, self.number or 0))
