"""Spelling, in both directions: taking a name letter by letter, and giving one."""

import string
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace

from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.intents import Act, Intent, Wording
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.roster import Roster
from voicecaller.dialogue.scene import Scene
from voicecaller.dialogue.state import State
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.players import LONGEST_NAME
from voicecaller.rules.variant import MOST_PLAYERS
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


def keep_its_sound(turn: Turn, roster: Roster, intent: Intent) -> None:
    """Niamh, spelled to put "Neve" right, must still be known when she says her name."""
    heard = roster.corrected_by(intent)
    if heard and intent.wording is Wording.SPELLED and turn.spoken_to:
        name = intent.players[0]
        others = [pair for pair in turn.state.settings.heard_as if pair[0] != name]
        turn.remember(heard_as=(*others[1 - MOST_PLAYERS :], (name, heard)))


def spell_a_name(turn: Turn, request: Intent, hear: Callable[[Turn, Intent], object]) -> None:
    """Take a player's name by its letters, in place of the one in the request if there is one."""

    def take(turn: Turn, name: str) -> None:
        if len(name) > LONGEST_NAME:
            turn.say(Line.NAME_TOO_LONG, most=LONGEST_NAME)
            return
        wrong = request.players[0] if request.players else None
        hear(turn, Intent(Act.PLAYERS, players=(name,), replaces=wrong, wording=Wording.SPELLED))

    turn.open(Spelling(take))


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

    def hear(self, turn: Turn, intent: Intent) -> bool:
        match intent.act:
            case Act.LETTERS:
                kept = self.letters[:-1] if intent.answer is False else self.letters
                turn.become(replace(self, letters=kept + str(intent.value)))
                turn.hesitate()
            case Act.NO | Act.REMOVE | Act.UNDO:
                turn.become(replace(self, letters=self.letters[:-1]))
            case Act.RESTART:
                turn.become(replace(self, letters=""))
            case Act.DONE | Act.YES:
                if not self.take_text(turn, string.capwords(self.letters)):
                    self.cancel(turn)
            case _:
                return intent.act is Act.READ_BACK
        return True

    def take_text(self, turn: Turn, text: str) -> bool:
        if not (name_key(text) and text.isprintable()) or text.rstrip().endswith("?"):
            return False
        turn.close()
        self.take(turn, " ".join(text.split()))
        return True

    def cancel(self, turn: Turn) -> None:
        turn.close()
