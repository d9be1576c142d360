"""The buttons that are there whatever is being asked. Each carries its meaning, ready parsed."""

from dataclasses import dataclass

from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.intents import Act, Intent
from voicecaller.dialogue.state import State
from voicecaller.dialogue.table import current_scene


@dataclass(frozen=True)
class Button:
    words: str
    """What a player would have said instead, for the captions."""
    intent: Intent
    label: str = ""
    """If not just the words with a capital."""
    enabled: bool = True
    keeps: bool = False
    """It does no harm if it arrives late, and to lose it might cost a win."""
    key: str | None = None
    primary: bool = False
    colour: str | None = None
    whose: str | None = None
    """The one player whose own screen shows it."""

    @property
    def id(self) -> str:
        return f"{self.intent.act}:{self.words}"


def controls(state: State) -> list[Button]:
    """They keep their places throughout a game."""
    game, topic = state.game, current_scene(state).topic
    in_round = game is not None and game.in_round
    is_calling = topic in (Topic.PLAY, Topic.PAUSED, Topic.NEXT_ROUND)
    has_full_house = game is not None and game.variant.has_race
    full_house = Button("full house", Intent(Act.FULL_HOUSE), key="F", enabled=in_round, keeps=True)
    return [
        Button("bingo", Intent(Act.BINGO), key="B", enabled=in_round, keeps=True),
        *([full_house] if has_full_house else []),
        Button("next", Intent(Act.NEXT), key="N", enabled=is_calling),
        Button("carry on", Intent(Act.CARRY_ON), key="P", primary=True)
        if topic is Topic.PAUSED
        else Button("pause", Intent(Act.PAUSE), key="P", keeps=True),
        Button("repeat", Intent(Act.REPEAT), key="R", keeps=True),
        Button("undo", Intent(Act.UNDO), key="U", enabled=game is not None),
        Button("help", Intent(Act.HELP), key="H", keeps=True),
    ]


def for_the_host(state: State) -> dict[str, list[Button]]:
    """The rest, under their headings."""
    groups = {"Game": _game(state), "Boards": _boards(state), "Caller": _caller(state)}
    return {heading: buttons for heading, buttons in groups.items() if buttons}


def _game(state: State) -> list[Button]:
    how_to_play = Button("how to play", Intent(Act.HOW_TO_PLAY), keeps=True)
    if not state.is_playing:
        return [how_to_play]
    # Each of the last three is confirmed before anything is lost.
    return [
        how_to_play,
        Button("what wins?", Intent(Act.WHAT_WINS), keeps=True),
        Button("end the game", Intent(Act.END_GAME), keeps=True),
        Button("restart the game", Intent(Act.RESTART), keeps=True),
        Button("another game", Intent(Act.START), keeps=True),
    ]


def _boards(state: State) -> list[Button]:
    if not (state.game and current_scene(state).topic is Topic.NEXT_ROUND):
        return []
    return [
        Button("deal a new board", Intent(Act.DEAL)),
        Button("drop a board", Intent(Act.DROP_BOARD), enabled=bool(state.game.boards)),
    ]


def _caller(state: State) -> list[Button]:
    is_timed = state.pace is not None
    pace = [
        Button("wait for next", Intent(Act.SET_TIMED, value="off"), enabled=is_timed, keeps=True),
        Button("timed calls", Intent(Act.SET_TIMED, value="on"), enabled=not is_timed),
        Button("call slower", Intent(Act.CALL_SLOWER), enabled=is_timed, keeps=True),
        Button("call faster", Intent(Act.CALL_FASTER), enabled=is_timed, keeps=True),
    ]
    volume = [
        Button("quieter", Intent(Act.QUIETER), keeps=True),
        Button("louder", Intent(Act.LOUDER), keeps=True),
    ]
    return pace if state.options.typed else pace + volume
