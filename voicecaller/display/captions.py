"""The caller's words as captions, with what a page needs to choose those that it announces."""

from voicecaller.dialogue.calling import call_lines
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.scene import Paused
from voicecaller.dialogue.state import State
from voicecaller.display import standing
from voicecaller.display.naming import Json
from voicecaller.language.wording import written


class Captioner:
    """It follows each step, and is then given what the caller says in that step.

    A caption is `aloud` if the room hears it too. Its `kind` is "call", or "marking" for what the
    call then says of the held boards. A player's own page announces its share of `hits` in place
    of everyone's marking.
    """

    def __init__(self) -> None:
        self._is_aloud = False
        self._marks: tuple[str, ...] = ()
        self._kinds: dict[str, str] = {}
        self._hits: dict[str, str] = {}

    def follow(self, state: State) -> None:
        has_lost_sound = any(isinstance(each, Paused) and each.for_sound for each in state.scenes)
        self._is_aloud = not (state.options.typed or has_lost_sound)
        self._kinds, self._hits = {}, {}
        game, before = state.game, self._marks
        if not (game and game.in_round and game.called):
            self._marks = ()
            return
        self._marks = marks = standing.marked(state, game)
        if is_calling := any(say.line is Line.CALL for say in state.last_said):
            self._kinds = {
                written(say, state.settings.brief): "call" if say.line is Line.CALL else "marking"
                for say in call_lines(game, state.settings)
            }
        if marks and (marks != before or (is_calling and marks == game.called)):
            hits = {player: standing.hit(game, player, marks) for player in game.people}
            self._hits = {player: words for player, words in hits.items() if words}

    def caption(self, text: str) -> Json:
        caption: Json = {"who": "caller", "text": text, "aloud": self._is_aloud}
        if kind := self._kinds.get(text):
            caption["kind"] = kind
        if self._hits and (kind == "call" or not self._kinds):
            caption["hits"], self._hits = self._hits, {}
        return caption
