"""The rules, told aloud a few sentences at a time."""

from dataclasses import dataclass

from voicecaller.dialogue.effects import Say, saying
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.intents import Act, Intent
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.scene import Scene
from voicecaller.dialogue.table import current_scene
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.variants import VARIANTS

_BINGO_AT_LARGE = (Say(Line.HOW_BINGO_GOES), saying(Line.HOW_GAMES_DIFFER, games=Say(Line.GAMES)))
_WANTS_MORE = (Act.YES, Act.CARRY_ON)
_WANTS_TO_PLAY = (Act.START, Act.READY)


def how_to_play(turn: Turn, intent: Intent) -> None:
    """Teach the game that was asked about, or else the one in hand, or else bingo at large."""
    turn.update(scenes=tuple(s for s in turn.state.scenes if not isinstance(s, Teaching)))
    game = intent.value or current_scene(turn.state).expectation(turn.state).game
    lessons = VARIANTS[game].lessons if game else ()
    _teach(turn, tuple(saying(Line.TEXT, text=text) for text in lessons) or _BINGO_AT_LARGE)


def which_games(turn: Turn, intent: Intent) -> None:
    turn.say(Line.GAMES)


def _teach(turn: Turn, parts: tuple[Say, ...]) -> None:
    turn.tell(parts[0])
    if parts[1:]:
        turn.open(Teaching(parts[1:]))


@dataclass(frozen=True)
class Teaching(Scene):
    topic = Topic.GO_AHEAD
    yields_to_shout = True

    rest: tuple[Say, ...]

    def ask(self, turn: Turn) -> None:
        turn.say(Line.OFFER_MORE)

    def hear(self, turn: Turn, intent: Intent) -> bool:
        if intent.act in _WANTS_MORE:
            turn.close()
            _teach(turn, self.rest)
        elif intent.act is Act.NO:
            self.cancel(turn)
        elif intent.act in _WANTS_TO_PLAY:
            turn.close()
            return current_scene(turn.state).hear(turn, intent) or intent.act is Act.READY
        else:
            return False
        return True
