"""Letting a player off a false call, and allowing a late claim."""

from dataclasses import dataclass

from voicecaller.dialogue.changing import make, one_of, propose, refuse
from voicecaller.dialogue.claiming import steering
from voicecaller.dialogue.command import Cost, Requires
from voicecaller.dialogue.effects import saying
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.request import Request
from voicecaller.dialogue.turn import Turn
from voicecaller.rules import revisions
from voicecaller.rules.facts import Result, Revised, Revision

_BACK_IN = Phrasing("You're back in, {players:and}.", "{players:^and}, back in.")
_NOBODY_IS_OUT = Phrasing("Nobody's out.")
_NOT_OUT = Phrasing("{player:^} isn't out.")
_IS_CALLER = Phrasing("{player:^} isn't out, but sitting this one out as Caller.")
_ALL_IN_NEXT_TIME = Phrasing("Everyone's back in for the next {word}.")

_ALLOW = Phrasing("Allow the late {what} for {player}, for {points:#point}?")
_GONE_SINCE = Phrasing("{players:^and} won it since, so it would be shared.")
_ALLOWED = Phrasing("It counts, {player}.")
_NONE_LATE = Phrasing(
    "There's no late claim to allow. Shout it, and I'll check it.", "None was late."
)
_WON_ANYWAY = Phrasing("{player:^} has the {what} already.")


@dataclass(frozen=True)
class LetOff(Request):
    act = "let_off"
    cost = Cost.DEAR
    question = "Did you want to let them off?"
    who = Phrasing("Let whom off?", "Who?")
    opposite = ("leave",)
    requires = Requires.PLAYERS
    answers_itself = True

    players: tuple[str, ...] = ()

    def carry_out(self, turn: Turn) -> None:
        game = turn.game
        out = () if game.is_replaying else game.out
        is_out_already = bool(self.players) and set(self.players) <= set(out)
        if not is_out_already and steering.forgive(turn, self.players):
            return
        named = [player for player in self.players if player in out]
        if self.players and not named:
            is_caller = game.in_round and self.players[0] not in game.still_in
            refuse(turn, _IS_CALLER if is_caller else _NOT_OUT, player=self.players[0])
        elif not out:
            refuse(turn, _NOBODY_IS_OUT)
        elif game.as_played.is_decided:
            refuse(turn, _ALL_IN_NEXT_TIME, word=game.variant.round_word)
        elif players := named or one_of(turn, self, out):
            change = Revised(Revision.LET_OFF, revisions.let_off(game, players))
            make(turn, change, saying(_BACK_IN, players=players))


@dataclass(frozen=True)
class AllowLate(Request):
    act = "allow_late"
    cost = Cost.CONFIRMED
    question = "Did you want to allow that late claim?"
    requires = Requires.PLAYERS
    answers_itself = True

    players: tuple[str, ...] = ()

    def carry_out(self, turn: Turn) -> None:
        game = turn.game
        refused = [
            each
            for each in revisions.open_to_revision(game)
            if each.verdicts[0].result is Result.LATE
            and each.players[0] in (self.players or game.players)
        ]
        if not (refused and self.players) and steering.overlook_lateness(turn, self.players):
            return
        if not refused:
            refuse(turn, _NONE_LATE)
            return
        late = refused[-1]
        player, stage = late.players[0], revisions.stage_of(game, late.claim)
        if any(win.player == player for win in game.wins(stage)):
            refuse(turn, _WON_ANYWAY, player=player, what=stage.title)
            return
        change = Revised(Revision.ALLOWED_LATE, revisions.allowed(game, late))
        points = game.after(change).points[player] - game.points[player]
        rival = revisions.win_to_join(game, late)
        propose(
            turn,
            saying(_ALLOW, what=stage.title, player=player, points=points),
            change,
            saying(_ALLOWED, player=player),
            [saying(_GONE_SINCE, players=rival.players)] if rival else (),
        )
