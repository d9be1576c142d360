"""Short questions that stand between a command and its effect."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from voicecaller.dialogue.answers import Done, No, Players, Ready, Yes
from voicecaller.dialogue.command import Answer, Command
from voicecaller.dialogue.effects import Say
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.scene import Scene
from voicecaller.dialogue.turn import Turn

_LEFT_AS_IT_IS = Phrasing("I'll leave it as it is.", "No change.")


@dataclass(frozen=True)
class Checking(Scene):
    """It holds the rest of its sentence, and is let go if the table moves on to another request."""

    yields_to_shout = True

    question: Say
    rest: tuple[Command, ...] = field(default=(), kw_only=True)
    was_missed: bool = field(default=False, kw_only=True, compare=False)

    def ask(self, turn: Turn) -> None:
        turn.tell(self.question)

    def gives_way_to(self, command: Command) -> bool:
        return not (isinstance(command, Answer) or command.is_aside)

    def misheard(self, turn: Turn) -> None:
        """Typed twice with no answer, the table has moved on."""
        if self.was_missed and turn.state.by_hand:
            turn.close()
            turn.remark(_LEFT_AS_IT_IS)
        else:
            turn.become(replace(self, was_missed=True))
            super().misheard(turn)

    def go_on(self, turn: Turn, *commands: Command) -> None:
        turn.close()
        turn.to_do[:0] = (*commands, *self.rest)


@dataclass(frozen=True)
class Confirm(Checking):
    topic = Topic.GO_AHEAD

    go_ahead: Callable[[Turn], None]
    about: Command | None = field(default=None, kw_only=True)

    def is_insisted_on(self, command: Command) -> bool:
        """Whether it is the request again, with nothing new in it: "yes, give them to Dad"."""
        if self.about is None or command.act != self.about.act:
            return False
        asked = vars(self.about)
        return all(part == asked[name] for name, part in vars(command).items() if part)

    def hear(self, turn: Turn, command: Command) -> bool:
        if isinstance(command, Yes | Ready):
            self.go_on(turn)
            self.go_ahead(turn)
        elif isinstance(command, No):
            self.cancel(turn)
        else:
            return False
        return True


def confirm(turn: Turn, question: Say, go_ahead: Callable[[Turn], None]) -> None:
    """Ask before going ahead."""
    hold(turn, Confirm(question, go_ahead, rest=tuple(turn.to_do), about=turn.in_hand))


@dataclass(frozen=True)
class Whose(Checking):
    """A command is waiting to learn which player it is for."""

    topic = Topic.WHOSE

    answered: Callable[[tuple[str, ...]], Command]
    in_grace: bool
    """A shout is as early as its own words, and not as the answer."""
    takes_anyone: bool = False
    """The answer need not be a seated player."""

    def hear(self, turn: Turn, command: Command) -> bool:
        if isinstance(command, Players) and command.players:
            self.go_on(turn, self.answered(command.players))
            turn.in_grace = self.in_grace
        elif isinstance(command, No | Done):
            self.cancel(turn)
        else:
            return False
        return True


def ask_whose(turn: Turn, question: Say, answered: Callable[[tuple[str, ...]], Command]) -> None:
    hold(turn, Whose(question, answered, turn.in_grace, rest=tuple(turn.to_do)))


def ask_name(turn: Turn, question: Say, answered: Callable[[tuple[str, ...]], Command]) -> None:
    hold(turn, Whose(question, answered, turn.in_grace, True, rest=tuple(turn.to_do)))


def hold(turn: Turn, scene: Checking) -> None:
    let_go(turn)
    turn.to_do.clear()
    turn.open(scene)


def let_go(turn: Turn) -> None:
    turn.update(scenes=tuple(s for s in turn.state.scenes if not isinstance(s, Checking)))
