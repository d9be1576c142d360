"""A command that does something of its own, whatever the caller is waiting for."""

from dataclasses import dataclass

from voicecaller.dialogue.command import Command
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.state import Waiting
from voicecaller.dialogue.turn import Turn


class Gathering(Waiting):
    """What a request can do to a list or a word that a scene is gathering. False if it has none."""

    def cancel(self, turn: Turn) -> None:
        turn.close()
        turn.remark(Line.OKAY)

    def take_back(self, turn: Turn) -> bool:
        return False

    def start_over(self, turn: Turn, is_local: bool) -> bool:
        return False

    def remove(self, turn: Turn, tokens: tuple[str, ...], number: int | None) -> bool:
        return False

    def count(self, turn: Turn) -> bool:
        return False

    def spell(self, turn: Turn, players: tuple[str, ...]) -> bool:
        return False


@dataclass(frozen=True)
class Request(Command):
    def within(self, turn: Turn, scene: Gathering) -> bool:
        """Act on what a scene is gathering, and not on the game. False if that is nothing."""
        return False

    def carry_out(self, turn: Turn) -> None:
        """What it does, unless the open scene takes it first."""
        turn.remark(Line.NOT_NOW)

    def candidates(self, turn: Turn) -> tuple[str, ...]:
        """Who it can be about if it needs `players` and names none. Of several, it asks which."""
        return turn.game.people
