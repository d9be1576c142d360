"""Asking, once, for the microphone to be brought closer."""

from voicecaller.dialogue.effects import Say
from voicecaller.dialogue.expectation import SETTING_UP, Topic
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.state import State
from voicecaller.dialogue.table import current_scene
from voicecaller.dialogue.turn import Turn

_FAR_AWAY = Phrasing("You sound far away. Bring me closer if you can.", "Bring me closer.")


def notice(turn: Turn, before: State) -> None:
    """An answer came from far away. Once calling has begun, it is no time to say so."""
    game = before.game
    has_called = game is not None and bool(game.round or game.replays)
    if not has_called or current_scene(before).topic in SETTING_UP:
        turn.update(sounds_distant=True)


def mention(turn: Turn) -> None:
    """Ahead of whatever else is said, so that the question comes last. "Repeat" passes over it."""
    state = turn.state
    if not state.sounds_distant or state.mentioned_distance or state.hesitating:
        return
    spoken = [at for at, effect in enumerate(turn.effects) if isinstance(effect, Say)]
    if spoken and current_scene(state).topic is not Topic.IDLE:
        turn.effects.insert(spoken[0], Say(_FAR_AWAY))
        turn.update(mentioned_distance=True)
