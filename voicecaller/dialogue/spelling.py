"""Spelling, in both directions: taking a name letter by letter, and giving one."""

import string
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace

from voicecaller.dialogue.answers import Done, Letters, No, ReadBack, Yes
from voicecaller.dialogue.command import Command
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.scene import Scene
from voicecaller.dialogue.state import State
from voicecaller.dialogue.turn import Turn
from voicecaller.words import name_key

_SYMBOLS = {
    " ": "space",
    "-": "hyphen",
    "'": "apostrophe",
    "\u2019": "apostrophe",
    "&": "ampersand",
    ".": "dot",
    ",": "comma",
    ":": "colon",
    "!": "exclamation mark",
    "?": "question mark",
}


def letters_of(text: str) -> list[str]:
    return [_SYMBOLS.get(letter, letter.upper()) for letter in unicodedata.normalize("NFC", text)]


@dataclass(frozen=True)
class Spelling(Scene):
    topic = Topic.SPELL

    take: Callable[[Turn, str], object]
    """Given the finished word, once this scene has closed."""
    letters: str = ""

    def expectation(self, state: State) -> Expectation:
        return Expectation(self.topic)

    def ask(self, turn: Turn) -> None:
        letters = letters_of(self.letters)
        turn.say(Line.SPELLED if letters else Line.SPELL_INTRO, letters=letters)

    def hear(self, turn: Turn, command: Command) -> bool:
        match command:
            case Letters(letters, answer):
                kept = self.letters[:-1] if answer is False else self.letters
                turn.become(replace(self, letters=kept + letters))
                turn.hesitate()
            case No():
                self.take_back(turn)
            case Done() | Yes():
                if not self.take_text(turn, string.capwords(self.letters)):
                    self.cancel(turn)
            case _:
                return isinstance(command, ReadBack)
        return True

    def take_back(self, turn: Turn) -> bool:
        turn.become(replace(self, letters=self.letters[:-1]))
        return True

    def remove(self, turn: Turn, tokens: tuple[str, ...], number: int | None) -> bool:
        return self.take_back(turn)

    def start_over(self, turn: Turn, is_local: bool) -> bool:
        turn.become(replace(self, letters=""))
        return True

    def take_text(self, turn: Turn, text: str) -> bool:
        if not (name_key(text) and text.isprintable()) or text.rstrip().endswith("?"):
            return False
        turn.close()
        self.take(turn, " ".join(text.split()))
        return True

    def cancel(self, turn: Turn) -> None:
        turn.close()
