"""Short questions that stand between a command and its effect."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from voicecaller.dialogue.effects import Say
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.intents import Act, Intent
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.scene import Scene
from voicecaller.dialogue.turn import Turn

Command = Callable[[Turn, Intent], None]


@dataclass(frozen=True)
class Confirm(Scene):
    topic = Topic.GO_AHEAD
    yields_to_shout = True

    question: Say
    go_ahead: Callable[[Turn], None]

    def ask(self, turn: Turn) -> None:
        turn.tell(self.question)

    def hear(self, turn: Turn, intent: Intent) -> bool:
        if intent.act is Act.YES:
            turn.close()
            self.go_ahead(turn)
        elif intent.act is Act.NO:
            self.cancel(turn)
        else:
            return False
        return True


def confirm(turn: Turn, question: Say, go_ahead: Callable[[Turn], None]) -> None:
    """Ask before going ahead. A newer request replaces an unanswered one."""
    turn.update(scenes=tuple(s for s in turn.state.scenes if not isinstance(s, Confirm)))
    turn.open(Confirm(question, go_ahead))


@dataclass(frozen=True)
class Whose(Scene):
    """A command is waiting to learn which player it is for."""

    topic = Topic.WHOSE
    yields_to_shout = True

    command: Command
    intent: Intent

    def ask(self, turn: Turn) -> None:
        turn.say(Line.WHOSE, noun=turn.game.layout.noun)

    def hear(self, turn: Turn, intent: Intent) -> bool:
        if intent.act is not Act.PLAYERS:
            return False
        turn.close()
        self.command(turn, replace(self.intent, players=intent.players))
        return True
