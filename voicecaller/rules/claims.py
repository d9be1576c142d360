"""Judging claims."""

from collections.abc import Iterable, Sequence
from statistics import mean
from typing import NamedTuple

from voicecaller.rules.board import Board, Way
from voicecaller.rules.game import Game
from voicecaller.rules.layout import Layout
from voicecaller.rules.prizes import Prize, Stage
from voicecaller.rules.tokens import total


class Prospect(NamedTuple):
    """How one way of a known board stands."""

    board: Board
    prize: Prize
    way: Way
    needs: tuple[str, ...]

    @property
    def tokens(self) -> tuple[str, ...]:
        return self.board.tokens(self.way)


def uncalled(game: Game, tokens: Iterable[str]) -> tuple[str, ...]:
    return tuple(token for token in tokens if token not in game.called)


def earliest_call(game: Game, prizes: Iterable[Prize]) -> int:
    """The first call on which a claim for any of these could be true."""
    return min(game.layout.tokens_in(way) for prize in prizes for way in prize.ways)


def live_tokens(game: Game, grace: bool) -> tuple[str, ...]:
    """The calls that a bingo may be claimed on, oldest first.

    They are the latest draw, and any call that has been mended since: nobody could have shouted
    for that one sooner. `grace`: the shout began before the latest call had been fully announced.
    """
    heard = game.called[:-1] if grace else game.called
    draws = (at for at, token in enumerate(heard) if token not in game.mendings)
    return game.called[max(draws, default=0) :]


def is_late(game: Game, prize: Prize, tokens: Sequence[str], grace: bool) -> bool:
    if not (prize.expires and game.follows("late=refuse")):
        return False
    if not (game.box or game.race):
        return False  # No call is left on which the round could end.
    return not any(token in tokens for token in live_tokens(game, grace))


def points(game: Game, prize: Prize, tokens: Sequence[str], winners: int = 1) -> int:
    """What one of `winners` simultaneous winners scores."""
    if prize.points is not None:
        return prize.points // winners if prize.is_divided else prize.points
    if is_average(game, prize, tokens):
        return _average_total(game.layout, prize)
    return 1 if game.follows("check=host") else total(tokens)


def is_average(game: Game, prize: Prize, tokens: Sequence[str]) -> bool:
    """Whether a win that scores its total is paid the average, for want of all its numbers."""
    is_summed = prize.points is None and not game.follows("check=host")
    return is_summed and len(tokens) not in map(game.layout.tokens_in, prize.ways)


def _average_total(layout: Layout, prize: Prize) -> int:
    """Over every card, and every way of making the prize."""
    usual = [total(column) / len(column) for column in layout.column_tokens]
    numbered = ([at for at in way.squares if not layout.is_free(at)] for way in prize.ways)
    return round(mean(sum(usual[column] for _, column in squares) for squares in numbered))


def prospects(game: Game, boards: Iterable[Board], stage: Stage) -> list[Prospect]:
    called = frozenset(game.called)
    return [
        Prospect(board, prize, way, board.needs(way, called))
        for board in boards
        for prize in stage.prizes
        for way in _ways_on(game, board, prize)
    ]


def _ways_on(game: Game, board: Board, prize: Prize) -> Iterable[Way]:
    return (board.placed(way, game.called) for way in prize.ways)


def best(game: Game, among: Sequence[Prospect], grace: bool = False) -> Prospect:
    """What serves the player best: complete, then in time, then highest scoring."""

    def merit(each: Prospect) -> tuple[bool, int]:
        in_time = not is_late(game, each.prize, each.tokens, grace)
        return in_time, points(game, each.prize, each.tokens)

    fewest = min(len(each.needs) for each in among)
    return max((each for each in among if len(each.needs) == fewest), key=merit)


def open_prospects(game: Game, player: str) -> list[Prospect]:
    """What this player's known boards are playing for just now."""
    boards = game.known_boards(player)

    def in_time(stage: Stage) -> list[Prospect]:
        return [
            each
            for each in prospects(game, boards, stage)
            if each.needs or not is_late(game, each.prize, each.tokens, grace=False)
        ]

    shared = in_time(game.stage)
    if game.race and game.may_race(player) and all(each.needs for each in shared):
        return in_time(game.race) or shared
    return shared


def can_claim(game: Game, player: str) -> bool:
    """This runs for every held board on every call, so it weighs up no way that is unfinished."""
    called = frozenset(game.called)
    stages = [stage for stage in game.on_offer if game.may_claim(player, stage)]
    return any(
        not is_late(game, prize, board.tokens(way), grace=False)
        for board in game.known_boards(player)
        for covered in [board.covered(called)]
        for stage in stages
        for prize in stage.prizes
        for way in _ways_on(game, board, prize)
        if covered.issuperset(way.squares)
    )
