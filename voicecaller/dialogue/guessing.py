"""What the caller says when it has been spoken to, but is not sure what about."""

from dataclasses import dataclass, replace

from voicecaller.dialogue.effects import Say, saying
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.intents import Act, Intent
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.scene import Scene
from voicecaller.dialogue.state import State
from voicecaller.dialogue.turn import Turn

_ANSWER_SECONDS = 5.0


def offer(turn: Turn, guess: Intent) -> None:
    """Ask about a guess, or if there is none to ask about, say what the caller can do."""
    _let_go(turn)
    if question := _question(guess):
        turn.open(Guessing(question, replace(guess, sure=True), turn.in_grace))
    else:
        turn.remark(Line.SORRY)
        turn.remark(Line.CAN_DO if turn.state.is_playing else Line.HELP_LOBBY)


def beneath_any_guess(state: State) -> State:
    return replace(state, scenes=tuple(s for s in state.scenes if not isinstance(s, Guessing)))


def _let_go(turn: Turn) -> None:
    turn.state = beneath_any_guess(turn.state)


def _question(guess: Intent) -> Say | None:
    name = f"guess_{guess.act}"
    names = (f"{name}_{guess.value}".replace("=", "_").upper(), name.upper())
    if (line := next((Line[each] for each in names if each in Line.__members__), None)) is None:
        return None
    player = guess.players[0] if guess.players else None
    token = guess.tokens[0].token if guess.tokens else None
    return saying(line, player=player, token=token, number=guess.number, value=guess.value)


@dataclass(frozen=True)
class Guessing(Scene):
    """It may have been table talk after all, so the question is put once and then let go."""

    topic = Topic.GO_AHEAD

    question: Say
    guess: Intent
    in_grace: bool
    """A shout is as early as the words that were guessed at, and not as the yes."""

    def ask(self, turn: Turn) -> None:
        turn.effects.append(self.question)

    def hear(self, turn: Turn, intent: Intent) -> bool:
        """Takes a refusal. A yes, or any other request, is for the scene beneath."""
        if is_refusal := intent.act in (Act.NO, Act.CANCEL):
            self.cancel(turn)
        return is_refusal

    def give_way(self, turn: Turn, intent: Intent) -> Intent:
        """Close, and return what the scene beneath is to act on."""
        turn.close()
        if intent.act is not Act.YES:
            return intent
        turn.in_grace = self.in_grace
        return self.guess

    def misheard(self, turn: Turn) -> None:
        _let_go(turn)

    def time_out(self, turn: Turn) -> None:
        _let_go(turn)

    def deserves_reminder(self, state: State) -> bool:
        return False

    def patience(self, state: State) -> float | None:
        return None if state.options.typed and state.pace is None else _ANSWER_SECONDS
