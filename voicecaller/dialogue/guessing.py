"""What the caller says when it has been spoken to, but is not sure what about."""

from dataclasses import dataclass, replace

from voicecaller.dialogue import obeying
from voicecaller.dialogue.answers import No, Yes
from voicecaller.dialogue.command import Answer, Command, Cost
from voicecaller.dialogue.confirming import Confirm, let_go
from voicecaller.dialogue.drawing import Drawn, Uncall
from voicecaller.dialogue.effects import Say
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.helping import Cancel
from voicecaller.dialogue.house_rules import Rule
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.scene import Scene, top_scene
from voicecaller.dialogue.state import State
from voicecaller.dialogue.table import current_scene
from voicecaller.dialogue.turn import Turn

_ANSWER_SECONDS = 5.0
_OPEN_QUESTIONS = (
    Topic.GAME,
    Topic.PLAYERS,
    Topic.LENGTH,
    Topic.READBACK,
    Topic.LEARN,
    Topic.AGAIN,
)


def is_worth_asking(turn: Turn, intent: Intent, over_caller: bool) -> bool:
    """Most open questions are put again instead, so that a yes can only be an answer to those."""
    scene = current_scene(turn.state)
    if intent.sure or not intent.inferred or over_caller or scene.topic is Topic.IDLE:
        return False
    if not scene.is_question or isinstance(scene, Guessing):
        return True
    is_request = intent.first is not None and not isinstance(intent.first, Answer)
    return is_request and not turn.spoken_to and scene.topic in _OPEN_QUESTIONS


def offer(turn: Turn, guess: Intent) -> None:
    """Ask about a guess, or if there is none to ask about, say what the caller can do."""
    let_go(turn)
    game = turn.state.game
    if isinstance(guess.first, Drawn | Uncall) and not (game and game.follows("draws=table")):
        guess = replace(guess, commands=(Rule("draws=table"),))
    if isinstance(drawn := guess.first, Drawn) and drawn.tokens:
        # Its own question takes "no, Twix" for an answer, and not for mending the call before.
        obeying.obey(turn, replace(guess, commands=(drawn.doubted,)))
    elif own := _own_question(turn.state, guess):
        turn.open(
            Guessing(own.question, own.go_ahead, turn.in_grace, rest=own.rest, about=own.about)
        )
    elif guess.first and (question := _question(guess.first)):
        rest, about = guess.commands, guess.first
        turn.open(Guessing(question, _no_more, turn.in_grace, rest=rest, about=about))
    else:
        turn.remark(Line.SORRY)
        if not current_scene(turn.state).is_question:
            turn.remark(Line.CAN_DO if turn.state.is_playing else Line.HELP_LOBBY)
            turn.skip_question = current_scene(turn.state).topic is Topic.LOBBY


def follow_up(turn: Turn, answered: Scene, intent: Intent) -> None:
    """Ask about what followed an answer, unless it only said again what the question was about."""
    guess = Intent(intent.afterthought, sure=False, inferred=True)
    about = answered.about if isinstance(answered, Confirm) else None
    is_new = not (about and about.act == guess.act)
    if (
        is_new
        and guess.first
        and _question(guess.first)
        and not current_scene(turn.state).is_question
    ):
        offer(turn, guess)


def _question(guess: Command) -> Say | None:
    is_whole = all(getattr(guess, field) not in (None, ()) for field in guess.needs)
    return guess.guess() if is_whole or "{" not in (guess.question or "") else None


def _own_question(state: State, guess: Intent) -> Confirm | None:
    """The one that the command would ask anyway, found in a turn that is then dropped."""
    if guess.first is None or guess.first.cost is not Cost.CONFIRMED:
        return None
    trial = Turn(state)
    obeying.obey(trial, guess)
    scene = top_scene(trial.state)
    return scene if isinstance(scene, Confirm) and not trial.saves else None


def _no_more(turn: Turn) -> None:
    """The guess is the rest of the sentence."""


@dataclass(frozen=True)
class Guessing(Confirm):
    """It may have been table talk after all, so the question is put once and then let go."""

    in_grace: bool
    """A shout is as early as the words that were guessed at, and not as the yes."""

    def expectation(self, state: State) -> Expectation:
        before = replace(state, scenes=state.scenes[: state.scenes.index(self)])
        beneath = current_scene(before).expectation(before)
        return replace(beneath, topic=self.topic, wanted=0, after_claim=False, beneath=beneath)

    def ask(self, turn: Turn) -> None:
        turn.effects.append(self.question)

    def hear(self, turn: Turn, command: Command) -> bool:
        if isinstance(command, Yes):
            turn.in_grace, turn.inferred = self.in_grace, True
        return super().hear(turn, command)

    def gives_way_to(self, command: Command) -> bool:
        return not isinstance(command, Yes | No | Cancel)

    def misheard(self, turn: Turn) -> None:
        turn.close()

    def time_out(self, turn: Turn) -> None:
        turn.close()

    def deserves_reminder(self, state: State) -> bool:
        return False

    def patience(self, state: State) -> float | None:
        return None if state.options.typed and state.pace is None else _ANSWER_SECONDS
