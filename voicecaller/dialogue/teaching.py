"""The rules, told aloud a few sentences at a time."""

from dataclasses import dataclass, replace

from voicecaller.dialogue.answers import CarryOn, No, Ready, Yes
from voicecaller.dialogue.command import Answer, Command, Cost
from voicecaller.dialogue.confirming import Checking, hold
from voicecaller.dialogue.effects import Say, saying
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.helping import Cancel, Repeat
from voicecaller.dialogue.in_hand import variant_in_hand
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import in_words
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.preferences import Setting
from voicecaller.dialogue.request import Request
from voicecaller.dialogue.scene import Pause
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.variant import Variant
from voicecaller.rules.variants import LOGO, NINETY, NUMBERS, THEME, VARIANTS

_BINGO_AT_LARGE = (Say(Line.HOW_BINGO_GOES), saying(Line.HOW_GAMES_DIFFER, games=Say(Line.GAMES)))
_LAYING_OUT = {
    LOGO.name: Phrasing(
        "For Logo Bingo, take your colour's tokens. Lay any 25 on your board, logo up, however "
        "you like, and put the rest aside. You can change them each round."
    ),
    NUMBERS.name: Phrasing(
        "Everyone needs a 75-ball card, and a pen or counters. The centre is free."
    ),
    NINETY.name: Phrasing("Everyone needs a 90-ball ticket or more, and a pen."),
    THEME.name: Phrasing(
        "Everyone needs a printed card, or a grid of their own with a different word in each "
        "square. To hear the words, say: read the deck."
    ),
}


@dataclass(frozen=True)
class Lesson(Request):
    cost = Cost.NONE
    is_aside = True

    game: str | None = None

    def subject(self, turn: Turn) -> Variant | None:
        """The game that was asked about, or else the one in hand."""
        return VARIANTS[self.game] if self.game else variant_in_hand(turn.state)


class HowToPlay(Lesson):
    act = "how_to_play"
    question = "Did you want to hear how to play?"
    alike = ("help",)

    def carry_out(self, turn: Turn) -> None:
        lessons = variant.lessons if (variant := self.subject(turn)) else ()
        first, *later = [saying(Line.TEXT, text=text) for text in lessons] or _BINGO_AT_LARGE
        turn.tell(first)
        # The rest of the sentence is a request of its own, and does not wait for the lesson.
        if later and not turn.to_do:
            hold(turn, Teaching(Say(Line.OFFER_MORE), tuple(later)))


class HowToLayOut(Lesson):
    act = "how_to_lay_out"
    question = "Did you want to know how to set up the boards?"

    def carry_out(self, turn: Turn) -> None:
        variant = self.subject(turn) or LOGO
        turn.say(_LAYING_OUT[variant.name])
        if variant.is_theme and turn.state.game and not self.game:
            line = Line.BOARD_SIZE_FREE if variant.layout.has_free_centre else Line.BOARD_SIZE
            turn.say(line, width=in_words(variant.layout.width))


class WhichGames(Request):
    act = "which_games"
    question = "Did you want to hear the games?"
    cost = Cost.NONE
    is_aside = True

    def carry_out(self, turn: Turn) -> None:
        turn.say(Line.GAMES)


@dataclass(frozen=True)
class Teaching(Checking):
    topic = Topic.GO_AHEAD

    later: tuple[Say, ...]

    def gives_way_to(self, command: Command) -> bool:
        """Even to another question, unless it helps the table to follow the lesson."""
        return not isinstance(command, Answer | Cancel | Pause | Repeat | Setting)

    def hear(self, turn: Turn, command: Command) -> bool:
        if isinstance(command, Yes | CarryOn):
            turn.tell(self.later[0])
            if self.later[1:]:
                turn.become(replace(self, later=self.later[1:]))
            else:
                turn.close()
        elif isinstance(command, No):
            self.cancel(turn)
        elif isinstance(command, Ready):
            self.go_on(turn, command)
        else:
            return False
        return True
