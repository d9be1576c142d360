"""The real box: someone at the table draws each token and names it, and mends any mistake."""

from dataclasses import dataclass, replace
from functools import partial

from voicecaller.dialogue import calling, events
from voicecaller.dialogue.answers import ClaimPart, No, Shout, Yes
from voicecaller.dialogue.changing import refuse
from voicecaller.dialogue.claiming.pauses import longer_forms
from voicecaller.dialogue.claiming.scene import hear_opponents
from voicecaller.dialogue.command import Command, Cost, Requires
from voicecaller.dialogue.confirming import Checking, confirm, hold
from voicecaller.dialogue.effects import Say, saying
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.parts import Mention
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.request import Request
from voicecaller.dialogue.scene import Paused, top_scene
from voicecaller.dialogue.state import State
from voicecaller.dialogue.turn import Turn
from voicecaller.rules import opponents
from voicecaller.rules.facts import Drew, Result, Uncalled
from voicecaller.rules.game import Game
from voicecaller.rules.tokens import number_of

_BETWEEN_CALLS = frozenset({Topic.NEXT_ROUND, Topic.PLAY, Topic.PAUSED})

_I_DRAW = Phrasing("I'm doing the draw. To use your own box, say: we'll draw.", "I'm drawing.")
_WHAT_WAS_DRAWN = Phrasing("Say that again, with what you drew.")
_HAD_IT = Phrasing("We've had {token} already, at call {number}.", "We've had {token}.")
_IS_SKIPPED = Phrasing("{token} is in a column that we're skipping. Draw again.", "Draw again.")
_NOT_THAT = Phrasing("Sorry, not {token}.", "Not {token}.")
_NOT_COUNTED = Phrasing("I haven't counted that. What did you draw?", "What did you draw?")
_CHANGE = Phrasing("Take back {wrong}, and call {token}?")
_TAKE_BACK = Phrasing("Take back the call of {token}?")
_TAKEN_BACK = Phrasing("{token} is taken back, so unmark it.", "Unmark {token}.")
_WON_WITH_IT = Phrasing("{player:^} won with {token}. Take that win back first.")


@dataclass(frozen=True)
class Drawn(Request):
    act = "drawn"
    topics = _BETWEEN_CALLS
    expected = {Topic.PLAY: 80, Topic.PAUSED: 10, Topic.NEXT_ROUND: 10}
    question = "Did you want to name a token that you drew?"
    requires = Requires.GAME
    answers_itself = True

    tokens: tuple[Mention, ...] = ()
    wrong: tuple[str, ...] = ()
    corrects: bool = False
    """It replaces the latest call, unless it names the `wrong` one: "no, Twix"."""
    unprefaced: bool = False
    """The name was all that was said."""

    @property
    def doubted(self) -> "Drawn":
        return replace(self, tokens=tuple(replace(each, sure=False) for each in self.tokens))

    def carry_out(self, turn: Turn) -> None:
        game = turn.game
        if not _may_change_the_calls(turn, is_mending=self.corrects or bool(self.wrong)):
            return
        if not self.tokens:
            refuse(turn, _WHAT_WAS_DRAWN)
            return
        first, *later = {mention.token: mention for mention in self.tokens}.values()
        wrong = self.wrong or (game.called[-1:] if self.corrects else ())
        if turn.spoken_to:
            first, wrong = self._as_spoken(turn, first, wrong, is_one_of_several=bool(later))
            later = [replace(mention, sure=False) for mention in later]
        turn.to_do[:0] = (Drawn((mention,)) for mention in later)
        if not first.sure:
            question = saying(Line.WAS_THAT, token=first.token)
            hold(turn, Doubting(question, first, wrong, rest=tuple(turn.to_do)))
        elif self.wrong and self.wrong != game.called[-1:] and (turn.spoken_to or turn.inferred):
            question = saying(_CHANGE, wrong=wrong[0], token=first.token)
            confirm(turn, question, partial(_take, token=first.token, wrong=wrong))
        else:
            _take(turn, first.token, wrong)

    def _as_spoken(
        self, turn: Turn, named: Mention, wrong: tuple[str, ...], is_one_of_several: bool
    ) -> tuple[Mention, tuple[str, ...]]:
        """Words over a call may be chatter, or the end of a number: "forty... two"."""
        game = turn.game
        if not (self.unprefaced and turn.in_grace and game.called):
            return replace(named, sure=named.sure and not is_one_of_several), wrong
        forms = longer_forms(game, game.called[-1])
        if forms and (whole := forms.get(number_of(named.token))):
            return Mention(whole, sure=False, rivals=()), game.called[-1:]
        return replace(named, sure=False), wrong


@dataclass(frozen=True)
class Uncall(Request):
    """With no token named, it is about the latest call."""

    act = "uncall"
    topics = _BETWEEN_CALLS
    cost = Cost.CONFIRMED
    question = "Did you want to take back a call?"
    alike = ("undo",)
    requires = Requires.GAME
    answers_itself = True

    tokens: tuple[Mention, ...] = ()

    def carry_out(self, turn: Turn) -> None:
        if not _may_change_the_calls(turn, is_mending=True):
            return
        named = tuple(mention.token for mention in self.tokens) or turn.game.called[-1:]
        if not named:
            refuse(turn, Line.NO_CALLS)
        elif _may_take_back(turn, named[0]):
            turn.to_do[:0] = (Uncall((mention,)) for mention in self.tokens[1:])
            confirm(turn, saying(_TAKE_BACK, token=named[0]), partial(_take_back, token=named[0]))


@dataclass(frozen=True)
class Doubting(Checking):
    """Nothing is recorded without a yes. It may have been table talk, so it is asked only once."""

    topic = Topic.CONFIRM

    named: Mention
    wrong: tuple[str, ...]
    """The call that it would replace."""

    @property
    def named_tokens(self) -> tuple[str, ...]:
        return (self.named.token,)

    def expectation(self, state: State) -> Expectation:
        return replace(super().expectation(state), table_draws=True)

    def gives_way_to(self, command: Command) -> bool:
        return not isinstance(command, Drawn) and super().gives_way_to(command)

    def hear(self, turn: Turn, command: Command) -> bool:
        if isinstance(command, Yes):
            self._settle_on(turn, Mention(self.named.token))
        elif isinstance(command, No) and self.named.rivals:
            rival, *others = self.named.rivals
            self._settle_on(turn, Mention(rival, sure=False, rivals=tuple(others)))
        elif isinstance(command, No):
            self.cancel(turn)
        elif isinstance(command, Drawn | ClaimPart) and not isinstance(command, Shout):
            if not command.tokens:
                return False
            self._settle_on(turn, command.tokens[0])
        else:
            return False
        return True

    def _settle_on(self, turn: Turn, named: Mention) -> None:
        if named.sure:
            self.go_on(turn)
            _take(turn, named.token, self.wrong)
        else:
            question = saying(Line.WAS_THAT, token=named.token)
            turn.become(replace(self, question=question, named=named))

    def cancel(self, turn: Turn) -> None:
        turn.close()
        turn.remark(_NOT_COUNTED)

    def deserves_reminder(self, state: State) -> bool:
        return False

    def time_out(self, turn: Turn) -> None:
        self.cancel(turn)


def is_echo(state: State, heard: events.Uttered, intent: Intent) -> bool:
    """Players say a call back as they look for it."""
    said, game = intent.first, state.game
    if heard.typed or game is None or not (isinstance(said, Drawn) and said.unprefaced):
        return False
    return {mention.token for mention in said.tokens} == set(game.called[-1:])


def is_the_last_thing_done(game: Game) -> bool:
    """Whether the table named the latest call, and has changed nothing since."""
    if not (game.in_round and game.called and game.follows("draws=table")):
        return False
    change, call = game.changes[-1].fact if game.changes else None, Drew(game.called[-1])
    return next(fact for fact in reversed(game.facts) if fact is change or fact == call) == call


def call_what_waits(turn: Turn) -> None:
    """The speaker's own players claim now that the next token is due, and it waits for them."""
    if claimants := opponents.claimants(turn.game):
        hear_opponents(turn, claimants)
        return
    waiting = turn.state.waiting_draws
    turn.update(waiting_draws=())
    for token in waiting:
        if token in turn.game.box:
            calling.call(turn, token)


def _may_change_the_calls(turn: Turn, is_mending: bool) -> bool:
    """If not, the caller says why."""
    game = turn.game
    scenes = [each for each in turn.state.scenes if not isinstance(each, Paused) or each.for_sound]
    if not game.follows("draws=table"):
        refuse(turn, _I_DRAW)
    elif scenes or game.is_over:
        refuse(turn, Line.NOT_NOW)
    elif is_mending and not game.in_round:
        line = Line.ROUND_IS_OVER if game.round else Line.NO_CALLS
        refuse(turn, line, word=game.variant.round_word)
    else:
        return True
    return False


def _take(turn: Turn, token: str, wrong: tuple[str, ...]) -> None:
    while isinstance(top_scene(turn.state), Paused):
        turn.close()
    if not turn.game.in_round:
        calling.open_round(turn)
    if wrong == (token,) and turn.game.called[-1:] == wrong:
        calling.announce(turn)  # It was heard rightly, but somebody missed it.
    elif refusal := _why_not(turn.game, token):
        turn.tell(refusal)
    elif not wrong:
        turn.update(waiting_draws=(*turn.state.waiting_draws, token))
        call_what_waits(turn)
    elif _may_take_back(turn, wrong[0]):
        _strike_off(turn, wrong[0])
        turn.say(_NOT_THAT, token=wrong[0])
        calling.call(turn, token)


def _why_not(game: Game, token: str) -> Say | None:
    if token in game.called:
        return saying(_HAD_IT, token=token, number=game.called.index(token) + 1)
    return None if token in game.box else saying(_IS_SKIPPED, token=token)


def _may_take_back(turn: Turn, token: str) -> bool:
    """If not, the caller says why."""
    game = turn.game
    wins = (each for each in game.verdicts if each.result is Result.VALID)
    if token not in game.called:
        refuse(turn, Line.NOT_CALLED, token=token)
    elif win := next((each for each in wins if token in each.tokens), None):
        refuse(turn, _WON_WITH_IT, player=win.player, token=token)
    else:
        return True
    return False


def _take_back(turn: Turn, token: str) -> None:
    if _may_take_back(turn, token):
        _strike_off(turn, token)
        turn.say(_TAKEN_BACK, token=token)


def _strike_off(turn: Turn, token: str) -> None:
    game = turn.game
    turn.report("uncall", round=game.round, n=game.called.index(token) + 1, token=token)
    turn.record(Uncalled(token))
    if token == game.called[-1]:
        turn.update(call_finished=0, last_contest=None, nudged=())
