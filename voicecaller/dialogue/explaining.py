"""The reason for the last ruling, and how the table can change it."""

from dataclasses import dataclass

from voicecaller.dialogue.command import Cost
from voicecaller.dialogue.effects import Say, saying
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import short_names
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.request import Request
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.claims import uncalled
from voicecaller.rules.facts import Result, Verdict
from voicecaller.rules.game import Game

_NO_RULING = Phrasing("I haven't ruled on a claim yet. To hear the rules, ask: how do you play?")
_ONE_BINGO = Phrasing(
    "There's one bingo a round, and it has gone. To change that, say: one bingo each."
)
_ONE_BINGO_EACH = Phrasing("It's one bingo each a round. You can still give someone points.")
_TOO_EARLY = Phrasing("That takes {needed} calls, and we'd had {calls}. There's no penalty.")
_CALLER_SITS_OUT = Phrasing(
    "The Caller sits the round out. To change that, say: everyone plays every round."
)
_WOULD_BE_FALSE = Phrasing(
    "Every one must have been called, and {token} hasn't. You can say: let {player} off."
)
_LATE = Phrasing(
    "{player:^}'s claim was late: it must include the latest call. You can say: allow it this once."
)
_OUT = Phrasing("{fault}, and a false call puts you out. You can say: let {player} off.")
_NO_WIN = Phrasing("{fault}, so it wasn't a win. You can say: give {player} the win.")
_UNCALLED = Phrasing("{player:^} claimed with {tokens:and}, which we hadn't had")
_NOT_COMPLETE = Phrasing("{player:^}'s claim wasn't complete")
_FIRST = Phrasing(
    "{player:^} had the first good claim, and there's one bingo a round. "
    "The {what} scores {points}. You can say whose it was, or: share it; or: one bingo each."
)
_WON = Phrasing(
    "{players:^and} won the {what}, for {points:#point}. You can say whose it was, or: undo."
)
_SHARED = Phrasing(
    "{players:^and} won the {what} on the same call, so {result}. You can take back a share."
)

_REFUSALS: dict[Phrasing, Phrasing] = {
    Line.BINGO_GONE: _ONE_BINGO,
    Line.HAD_BINGO: _ONE_BINGO_EACH,
    Line.TOO_EARLY: _TOO_EARLY,
    Line.IS_CALLER: _CALLER_SITS_OUT,
    Line.CONFIRM_OUT: _WOULD_BE_FALSE,
}
"""These leave no verdict behind, so only the caller's last words tell of them."""


@dataclass(frozen=True)
class Why(Request):
    act = "why"
    question = "Did you want to know why?"
    cost = Cost.NONE
    is_aside = True

    players: tuple[str, ...] = ()

    def carry_out(self, turn: Turn) -> None:
        game, said = turn.state.game, turn.state.last_said
        if refusal := next((say for say in said if say.line in _REFUSALS), None):
            turn.tell(Say(_REFUSALS[refusal.line], refusal.values))
        elif game and game.settlements:
            barred = [say.values["player"] for say in said if say.line is Line.IS_OUT]
            turn.tell(_explanation(game, _ruling_on(game, (*self.players, *map(str, barred)))))
        else:
            turn.say(_NO_RULING)


def _ruling_on(game: Game, players: tuple[str, ...]) -> tuple[Verdict, ...]:
    """This round's latest on any of these players, or else the latest of all."""
    theirs = [each for each in game.round_settlements if set(each.players) & set(players)]
    return (theirs or game.settlements)[-1].verdicts


def _explanation(game: Game, ruling: tuple[Verdict, ...]) -> Say:
    verdict, players = ruling[0], [verdict.player for verdict in ruling]
    if verdict.result is Result.LATE:
        return saying(_LATE, player=verdict.player)
    if verdict.result is not Result.VALID:
        return saying(
            _OUT if verdict.out else _NO_WIN, fault=_fault(game, verdict), player=verdict.player
        )
    what = game.prize_title(verdict.claim)
    if len(players) > 1:
        is_divided = bool(game.race) or any(
            prize.is_divided for stage in game.stages if (prize := stage.named(verdict.claim))
        )
        result = "they divide it" if is_divided else "they each score"
        return saying(_SHARED, players=players, what=what, result=result)
    if game.race and game.race.named(verdict.claim) and game.follows("bingos=one"):
        return saying(_FIRST, player=verdict.player, what=what, points=verdict.points)
    return saying(_WON, players=players, what=what, points=verdict.points)


def _fault(game: Game, verdict: Verdict) -> Say:
    """The token at fault may have been called since, or the round be another."""
    missing = uncalled(game, verdict.tokens) if verdict in game.verdicts else ()
    line = _UNCALLED if missing else _NOT_COMPLETE
    return saying(line, player=verdict.player, tokens=short_names(game, missing[:1]))
