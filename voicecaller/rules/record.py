"""What is kept of each game for looking back on, and the league table that those add up to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple, Self

from voicecaller.rules.facts import Setup
from voicecaller.rules.game import Game

MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August", "September"),
    *("October", "November", "December"),
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_DAY = timedelta(days=1)


class Prizewinner(NamedTuple):
    round: int
    prize: str
    title: str
    """Of the prize."""
    player: str
    points: int


class Standing(NamedTuple):
    """One line of a league table."""

    player: str
    games_won: int
    prizes: int
    points: int
    played: int

    @property
    def merit(self) -> tuple[int, int, int]:
        """Points come last, as each kind of game has its own scale."""
        return self.games_won, self.prizes, self.points


@dataclass(frozen=True)
class Summary:
    """A game without its calls, so that thousands can be read at once."""

    game: str
    title: str
    round_word: str
    outcome: str
    """As in "won by Ann" or "unfinished at hand 2"."""
    group: str | None
    winners: tuple[str, ...] | None
    totals: Mapping[str, int]
    wins: tuple[Prizewinner, ...]

    @classmethod
    def of(cls, game: Game) -> Self:
        wins = tuple(
            Prizewinner(win.round, win.prize, game.prize_title(win.prize), win.player, win.points)
            for win in game.wins_so_far
        )
        variant, outcome = game.variant, _outcome(game)
        names = variant.name, game.title, variant.round_word
        return cls(*names, outcome, game.group, game.winners, game.totals, wins)


class Entry(NamedTuple):
    key: str
    date: date | None
    """The day on which it was last played. Games from before format 4 have none."""
    summary: Summary


class Period(NamedTuple):
    name: str
    first: date
    last: date


class Scope(NamedTuple):
    """Which games are wanted. With no part given, all of them."""

    group: str | None = None
    period: Period | None = None
    key: str | None = None


class Findings(NamedTuple):
    scope: Scope
    games: int
    """How many there are in the scope."""
    league: tuple[Standing, ...]
    """Best first."""
    latest: tuple[Entry, ...]
    """Some of the games, latest first."""
    open_games: tuple[Setup, ...] = ()
    """Those of them that the conversation may be holding, by their very set-ups."""


def standings_in(game: Game) -> list[Standing]:
    """What it adds to the league. A game that was given up adds nothing, nor do opponents."""
    if game.abandoned or not game.has_begun:
        return []
    absent = game.as_begun.departed if game.departed else {}
    left_early = (each for each in game.departed if each not in absent or game.points[each])
    winners = [win.player for win in game.wins_so_far]
    return [
        Standing(each, each in (game.winners or ()), winners.count(each), game.points[each], 1)
        for each in (*game.players, *left_early)
        if each not in game.own_players
    ]


def ranked(standings: Iterable[Standing]) -> tuple[Standing, ...]:
    by_name = sorted(standings, key=lambda each: each.player.casefold())
    return tuple(sorted(by_name, key=lambda each: each.merit, reverse=True))


def places(league: Iterable[Standing]) -> list[tuple[int, Standing]]:
    """Those who are level share a place."""
    first_with: dict[tuple[int, int, int], int] = {}
    return [(first_with.setdefault(each.merit, at), each) for at, each in enumerate(league, 1)]


def month_of(day: date) -> Period:
    first = day.replace(day=1)
    last = day.replace(day=31) if day.month == 12 else first.replace(month=day.month + 1) - _DAY
    return Period(f"{MONTHS[day.month - 1]} {day.year}", first, last)


def month_numbered(text: str) -> Period:
    """From "2026-12". Raises ValueError."""
    return month_of(date.fromisoformat(f"{text}-01"))


def period_called(words: str, today: date) -> Period | None:
    """For "last week", "November" and the like. A month or a weekday is the latest so named."""
    monday, name = today - today.weekday() * _DAY, words.capitalize()
    if name in MONTHS:
        month = MONTHS.index(name) + 1
        return month_of(date(today.year - (month > today.month), month, 1))
    if name in WEEKDAYS:
        day = today - ((today.weekday() - WEEKDAYS.index(name) - 1) % 7 + 1) * _DAY
        return Period(f"last {name}", day, day)
    year = today.year
    return {
        "today": Period(words, today, today),
        "yesterday": Period(words, today - _DAY, today - _DAY),
        "this week": Period(words, monday, today),
        "last week": Period(words, monday - 7 * _DAY, monday - _DAY),
        "this month": month_of(today),
        "last month": month_of(today.replace(day=1) - _DAY),
        "this year": Period(str(year), date(year, 1, 1), date(year, 12, 31)),
        "last year": Period(str(year - 1), date(year - 1, 1, 1), date(year - 1, 12, 31)),
    }.get(words)


def in_full(day: date) -> str:
    return f"{WEEKDAYS[day.weekday()]} {day.day} {MONTHS[day.month - 1]} {day.year}"


def _outcome(game: Game) -> str:
    if game.winners:
        return f"{'ended early and ' * game.ended_early}won by {' and '.join(game.winners)}"
    if not game.has_begun:
        return "not begun"
    where = f"{game.variant.round_word} {game.round_in_view}"
    return f"stopped at {where}" if game.is_over else f"unfinished at {where}"
