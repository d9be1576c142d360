"""Choosing the prizes, leaving one out, and playing on for more winners of one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from voicecaller.dialogue import fitting, games, scoring, setup
from voicecaller.dialogue.changing import make, propose, refuse, side_effect
from voicecaller.dialogue.claiming import steering
from voicecaller.dialogue.command import Cost, Requires
from voicecaller.dialogue.effects import Say, saying
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import prize_list, stage_called
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.plan import Detail, Plan
from voicecaller.dialogue.request import Request
from voicecaller.dialogue.tailoring import Pattern
from voicecaller.dialogue.turn import Turn
from voicecaller.rules import revisions
from voicecaller.rules.facts import PrizesChosen, PrizesSkipped, Revised, Revision
from voicecaller.rules.game import Game
from voicecaller.rules.prizes import Stage
from voicecaller.rules.variant import Variant
from voicecaller.rules.variants import NINETY

_CHOICES = Phrasing("{title} can be played for {prizes:or}.")
_CHOOSE = Phrasing("Play for just {prizes}?")
_SKIP = Phrasing("Skip {prizes:and}?")
_SKIPPED = Phrasing("We'll skip {prizes:and} this {word}.", "Skipped.")
_SKIPPED_ALREADY = Phrasing("We've left that out. To bring it back, say undo.")
_NOT_PLAYED_FOR = Phrasing("We're not playing for that.")
_WON_ALREADY = Phrasing("That's been won.")
_NONE_LEFT = Phrasing("That would leave nothing to play for.")
_ONCE_SET_UP = Phrasing("Tell me that again once we've set up.")
_IS_OVER = Phrasing("The game's over.")

_PLAYING_ON = Phrasing("We'll play on for another {what}.", "Playing on.")
_STOP_PLAYING_ON = Phrasing("Stop playing on for more winners?")
_NO_WINNER_YET = Phrasing("Nobody's won that yet, so we're playing on.")
_STILL_OPEN = Phrasing("It's still there to be won.")
_NOBODY_LEFT = Phrasing("There's nobody left to win it.")
_PASSED = Phrasing("We've gone past that prize.")

_AS_A_PATTERN = {"full-house": "blackout", "bingo": "line"}


@dataclass(frozen=True)
class _AboutPrizes(Detail):
    cost = Cost.DEAR
    requires = Requires.PLAYERS

    prizes: tuple[str, ...] = ()

    @property
    def _as_patterns(self) -> Pattern:
        return Pattern(prizes=tuple(_AS_A_PATTERN.get(name, name) for name in self.prizes))


class Prizes(_AboutPrizes):
    act = "prizes"
    question = "Did you want to choose the prizes?"
    alike = ("pattern",)
    requires = Requires.NOTHING
    needs = ("prizes",)

    def planned(self, turn: Turn, plan: Plan) -> Plan:
        """It chooses the game too, if none has been."""
        variant = plan.variant or NINETY
        if chosen := fitting.prize_names(variant, self.prizes):
            return replace(plan, variant=variant, prizes=chosen)
        if variant.takes_patterns or not plan.variant:
            return self._as_patterns.planned(turn, plan)
        _say_the_choices(turn, variant)
        return plan

    def carry_out(self, turn: Turn) -> None:
        game = turn.state.game
        if game is None:
            setup.begin(turn, self)
        elif game.variant.takes_patterns:
            turn.to_do.insert(0, self._as_patterns)
        elif not game.players:
            refuse(turn, Line.JUST_CALLING)
        elif chosen := fitting.prize_names(game.variant, self.prizes):
            _choose(turn, chosen)
        else:
            self._leave_out_the_rest(turn, game)

    def _leave_out_the_rest(self, turn: Turn, game: Game) -> None:
        """In a game whose prizes are fixed, for one round."""
        wanted = [stage_called(game.stages, name) for name in self.prizes]
        if None in wanted:
            _say_the_choices(turn, game.variant)
        elif unwanted := [stage for stage in _to_come(game) if stage not in wanted]:
            _skip(turn, unwanted)
        else:
            turn.say(Line.PLAYING_FOR, summary=prize_list(game))


class SkipPrize(_AboutPrizes):
    act = "skip_prize"
    question = "Did you want to skip a prize?"
    opposite = ("play_on",)

    def planned(self, turn: Turn, plan: Plan) -> Plan:
        variant = (plan.variant or NINETY).playing_for(plan.prizes)
        if not (variant.prize_names and self.prizes):
            turn.remark(_ONCE_SET_UP)
        elif kept := self._kept(turn, variant):
            return replace(plan, variant=plan.variant or NINETY, prizes=kept)
        return plan

    def carry_out(self, turn: Turn) -> None:
        game = turn.game
        named = [stage_called(game.variant.stages, name) for name in self.prizes]
        meant = {stage.name for stage in named if stage} or {_to_come(game)[0].name}
        if game.variant.prize_names and self.prizes and not game.in_round:
            if kept := self._kept(turn, game.variant):
                _choose(turn, kept)  # Between hands, "no two lines" is how this table plays.
        elif None in named or meant <= set(game.skipped):
            refuse(turn, _NOT_PLAYED_FOR)
        elif stages := [stage for stage in _to_come(game) if stage.name in meant]:
            _skip(turn, stages)
        else:
            refuse(turn, _WON_ALREADY)

    def _kept(self, turn: Turn, variant: Variant) -> tuple[str, ...] | None:
        unwanted = [stage_called(variant.stages, name) for name in self.prizes]
        kept = [stage.name for stage in variant.stages if stage not in unwanted]
        if not (kept and any(unwanted)):
            refuse(turn, _NOT_PLAYED_FOR if kept else _NONE_LEFT)
            return None
        return fitting.prize_names(variant, kept)


class JumpToPrize(_AboutPrizes):
    act = "jump_to_prize"
    question = "Did you want to go straight to another prize?"
    needs = ("prizes",)

    def planned(self, turn: Turn, plan: Plan) -> Plan:
        return Prizes(self.prizes).planned(turn, plan)

    def carry_out(self, turn: Turn) -> None:
        game, name = turn.game, self.prizes[-1]
        to_come, stage = _to_come(game), stage_called(game.variant.stages, name)
        if game.is_over:
            turn.to_do.insert(0, Prizes(self.prizes))
        elif wanted := stage_called(to_come, name):
            if passed := to_come[: to_come.index(wanted)]:
                _skip(turn, passed)
            else:
                turn.say(Line.PLAYING_FOR, summary=wanted.summary)
        elif stage:
            refuse(turn, _SKIPPED_ALREADY if stage.name in game.skipped else _PASSED)
        elif game.variant.takes_patterns:
            turn.to_do.insert(0, self._as_patterns)
        elif fitting.prize_names(game.variant, [name]):
            self._put_on_offer(turn, name)
        else:
            _say_the_choices(turn, game.variant)

    def _put_on_offer(self, turn: Turn, name: str) -> None:
        game, to_come = turn.game, _to_come(turn.game)
        played = [each.name for each in game.stages if each not in to_come]
        names = (*played, name, *(each.name for each in to_come))
        _choose(turn, fitting.prize_names(game.variant, names) or ())
        if not stage_called(turn.game.on_offer, name):
            turn.to_do.insert(0, self)  # A smaller prize still comes before it.


@dataclass(frozen=True)
class PlayOn(Request):
    act = "play_on"
    cost = Cost.DEAR
    question = "Did you want to play on for more winners?"
    opposite = ("skip_prize", "end_game")
    requires = Requires.PLAYERS
    answers_itself = True

    prizes: tuple[str, ...] = ()

    def carry_out(self, turn: Turn) -> None:
        before = turn.game
        if steering.pay_approved(turn):  # Asking for more winners answers "Anyone else?".
            scoring.drop_claims(turn)
        game = turn.game
        wins = [each for each in revisions.open_to_revision(game) if each.is_win]
        stages = [revisions.stage_of(game, win.claim) for win in reversed(wins)]
        stage = stage_called(stages, self.prizes[0]) if self.prizes else next(iter(stages), None)
        if why_not := _why_not_play_on(game, stage) if stage else _NO_WINNER_YET:
            refuse(turn, why_not)
            scoring.follow_up(turn, before)
        elif stage:
            make(turn, _playing_on(game, stage), saying(_PLAYING_ON, what=stage.title))


def _playing_on(game: Game, stage: Stage) -> Revised:
    return Revised(Revision.PLAYED_ON, revisions.played_on(game, stage))


def _why_not_play_on(game: Game, stage: Stage) -> Phrasing | None:
    after = game.after(_playing_on(game, stage))
    if not set(game.still_in) - {win.player for win in game.wins(stage)}:
        return _NOBODY_LEFT
    if not (after.in_round and stage_called(after.on_offer, stage.name)):
        return _PASSED
    is_open = stage_called(game.on_offer, stage.name) and game.in_round and not game.is_decided
    return _STILL_OPEN if is_open else None


def _to_come(game: Game) -> tuple[Stage, ...]:
    """In the round in view, beginning with what is on offer."""
    return tuple(dict.fromkeys((*game.on_offer, *game.stages_left)))


def _say_the_choices(turn: Turn, variant: Variant) -> None:
    prizes = [stage.summary for stage in variant.possible_stages]
    refuse(turn, _CHOICES, title=variant.title, prizes=prizes)


def _choose(turn: Turn, prizes: tuple[str, ...]) -> None:
    game, change = turn.game, PrizesChosen(prizes)
    if game.is_over:
        games.start_another(turn, prizes=prizes)
        return
    listed = prize_list(game.after(change))
    _change(turn, change, saying(_CHOOSE, prizes=listed), saying(Line.PLAYING_FOR, summary=listed))


def _skip(turn: Turn, stages: Sequence[Stage]) -> None:
    game, prizes = turn.game, [stage.summary for stage in stages]
    change = PrizesSkipped(tuple(stage.name for stage in stages))
    if game.is_over:
        refuse(turn, _IS_OVER)
    elif not game.in_round and len(stages) == len(_to_come(game)):
        refuse(turn, _NONE_LEFT)
    elif game.in_round and all(map(game.wins, stages)):
        _change(turn, change, saying(_STOP_PLAYING_ON), saying(Line.OKAY))
    else:
        said = saying(_SKIPPED, prizes=prizes, word=game.variant.round_word)
        _change(turn, change, saying(_SKIP, prizes=prizes), said)


def _change(turn: Turn, change: PrizesChosen | PrizesSkipped, question: Say, said: Say) -> None:
    game = turn.game
    if game.approved and game.after(change).stage != game.stage:
        # A win that has been checked is paid before its prize goes.
        steering.pay_approved(turn)
        scoring.follow_up(turn, game)
        if not turn.game.in_round:
            return
    if side_effect(turn.game, change):
        propose(turn, question, change, said)
    else:
        make(turn, change, said)
