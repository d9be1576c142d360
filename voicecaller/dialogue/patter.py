"""What makes the caller good company: varied words, and a sense of how the game stands.

Each set of lines is taken in turn, so that none is heard twice running.
"""

from collections.abc import Sequence

from voicecaller.dialogue.effects import Say, saying
from voicecaller.dialogue.lines import Line
from voicecaller.rules.facts import Result
from voicecaller.rules.game import Game

OPENINGS = (Line.EYES_DOWN, Line.HERE_WE_GO, Line.GOOD_LUCK, Line.OFF_WE_GO)
PRAISE = (Line.WELL_DONE, Line.NICE_ONE, Line.WELL_PLAYED, Line.GOOD_FOR_YOU, Line.LOVELY)
CONSOLATION = (Line.BAD_LUCK, Line.NEVER_MIND, Line.HARD_LUCK)

_COUNTDOWN = {5: Line.FIVE_TO_GO, 2: Line.TWO_TO_GO, 1: Line.ONE_TO_GO}
# A lead of 120 to 100 is close, and so is one of 340 to 300. One of 220 to 120 is not.
_CLOSE_SHARE_OF_LEAD = 0.8


def opening(game: Game) -> Say:
    return Say(_in_turn(OPENINGS, game.round - 1))


def praise(game: Game, players: Sequence[str]) -> Say:
    """For a win that is about to be recorded."""
    return saying(_in_turn(PRAISE, _count(game, Result.VALID)), players=players)


def consolation(game: Game, player: str) -> Say:
    """For a false call that is about to be recorded."""
    return saying(_in_turn(CONSOLATION, _count(game, Result.FALSE)), player=player)


def countdown(game: Game) -> list[Say]:
    """Said before one of the last few draws, so that the token's name is still heard last."""
    line = _COUNTDOWN.get(len(game.box))
    return [Say(line)] if line else []


def close_margin(game: Game) -> int | None:
    """The leader's lead, if it is a small one."""
    best, second, *_ = *sorted(game.totals.values(), reverse=True), 0
    return best - second if second > 0 and second >= best * _CLOSE_SHARE_OF_LEAD else None


def _in_turn(lines: Sequence[Line], count: int) -> Line:
    return lines[count % len(lines)]


def _count(game: Game, result: Result) -> int:
    return sum(settlement.verdicts[0].result is result for settlement in game.settlements)
