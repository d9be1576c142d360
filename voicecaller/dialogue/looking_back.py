"""Questions about the record: the league table, and who won each prize and when.

The conversation reads no file and no clock. Whoever runs it looks up each `Enquiry`'s scope just
before the step, and sends what it finds as a `LookedUp` event.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from typing import ClassVar

from voicecaller.dialogue.command import Cost
from voicecaller.dialogue.effects import Say, saying
from voicecaller.dialogue.in_hand import plan_in_hand
from voicecaller.dialogue.naming import roll_call
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.request import Request
from voicecaller.dialogue.state import State
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.groups import group_meant, is_a_name
from voicecaller.rules.record import (
    Entry,
    Findings,
    Prizewinner,
    Scope,
    Standing,
    in_full,
    period_called,
    places,
)
from voicecaller.words import name_key

_MOST_PLACES = 3
_MOST_GAMES = 3

_UNREADABLE = Phrasing("I can't read the record just now.")
_NO_GAMES = Phrasing("I have no games{of}{when}.")
_NO_WINS = Phrasing("I have no winners{of}{when}.")
_NONE_OF_THAT = Phrasing("Nobody has won that lately.")
_HEADING = Phrasing("{count:#game}{of}{when}.")
_PLACE = Phrasing("{place}: {players:and}, {tally}.")
_NOT_PLACED = Phrasing("{player:^} hasn't played in those.")
_GAMES_AND_PRIZES = Phrasing("{games:#game} and {prizes:#prize} won", "{games:#game}")
_PRIZES = Phrasing("{prizes:#prize} won", "{prizes:#prize}")
_GAME = Phrasing("{day}, {title}.", "{day}.")
_PRIZE = Phrasing("{what:^} to {players:and}.")
_TIMES = Phrasing("{player} {count} times")
_WON_BY = Phrasing("{players:^and} won the game.")
_UNDATED = "An undated game"
_FIRST_PLACES = {1: "First", 2: "Second", 3: "Third"}


@dataclass(frozen=True)
class Enquiry(Request):
    cost = Cost.NONE
    is_aside = True

    period: str | None = None
    group: str | None = None

    def scope(self, state: State, today: date) -> Scope:
        """With no group named, it is about the one that is playing or played last."""
        said = self.group or ""
        known = group_meant(said, state.settings.groups) if said else None
        group = known.name if known else said if is_a_name(said) else _group_in_hand(state)
        return Scope(group, period_called(self.period, today) if self.period else None)

    def carry_out(self, turn: Turn) -> None:
        if found := turn.state.looked_up.get(self):
            self.answer(turn, found)
        else:
            turn.remark(_UNREADABLE)

    def answer(self, turn: Turn, found: Findings) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class League(Enquiry):
    act = "league"
    question = "Did you want the league table?"
    alike = ("past_winners",)

    names: tuple[str, ...] = ()
    """Those whose places are wanted. With none, the leaders'."""

    def answer(self, turn: Turn, found: Findings) -> None:
        table = places(found.league)
        if not any(standing.prizes or standing.games_won for standing in found.league):
            turn.tell(_about(_NO_WINS if found.games else _NO_GAMES, found))
            return
        turn.tell(_about(_HEADING, found))
        by_name = {name_key(standing.player): (at, standing) for at, standing in table}
        for name in self.names:
            if placed := by_name.get(name_key(name)):
                turn.tell(_place(placed[0], [placed[1]]))
            else:
                turn.say(_NOT_PLACED, player=name)
        leaders = (each for each in table if each[0] <= _MOST_PLACES and any(each[1].merit[:2]))
        for at, level in () if self.names else groupby(leaders, lambda each: each[0]):
            turn.tell(_place(at, [standing for _, standing in level]))


@dataclass(frozen=True)
class PastWinners(Enquiry):
    act = "past_winners"
    question = "Did you want the past winners?"
    alike: ClassVar[tuple[str, ...]] = ("league", "last_result")

    prizes: tuple[str, ...] = ()

    def answer(self, turn: Turn, found: Findings) -> None:
        wanted = set(map(name_key, self.prizes))
        won = [
            (entry, wins)
            for entry in found.latest
            if (
                wins := [w for w in entry.summary.wins if not wanted or name_key(w.prize) in wanted]
            )
        ]
        if not won:
            turn.tell(_about(_NONE_OF_THAT if wanted and found.games else _NO_WINS, found))
        for entry, wins in won[:_MOST_GAMES]:
            _tell_of(turn, entry, wins)
            if entry.summary.winners and not wanted:
                turn.say(_WON_BY, players=roll_call(entry.summary.winners))


def _tell_of(turn: Turn, entry: Entry, wins: Iterable[Prizewinner]) -> None:
    """Prize by prize, which is shorter than round by round."""
    day = in_full(entry.date) if entry.date else _UNDATED
    turn.say(_GAME, day=day, title=entry.summary.title)
    winners: dict[str, list[str]] = {}
    for win in wins:
        winners.setdefault(win.title, []).append(win.player)
    for what, players in winners.items():
        named = [_so_often(player, players.count(player)) for player in dict.fromkeys(players)]
        turn.say(_PRIZE, what=what, players=named)


def no_games(found: Findings) -> Say:
    return _about(_NO_GAMES, found)


def _so_often(player: str, count: int) -> Say | str:
    if count < 3:
        return f"{player} twice" if count == 2 else player
    return saying(_TIMES, player=player, count=count)


def _group_in_hand(state: State) -> str | None:
    if state.game:
        return state.game.group
    plan = plan_in_hand(state)
    return (plan and plan.group) or state.options.group or state.settings.household_group


def _about(line: Phrasing, found: Findings) -> Say:
    group, period = found.scope.group, found.scope.period
    when = f" from {period.name}" if period else ""
    return saying(line, count=found.games, of=f" for {group}" if group else "", when=when)


def _place(at: int, level: list[Standing]) -> Say:
    games, prizes, _ = level[0].merit
    tally = saying(_GAMES_AND_PRIZES if games else _PRIZES, games=games, prizes=prizes)
    players = roll_call([standing.player for standing in level])
    return saying(_PLACE, place=_FIRST_PLACES.get(at, f"Place {at}"), players=players, tally=tally)
