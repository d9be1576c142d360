"""Going on to the next prize in a game with no players, where no verdict does it."""

from voicecaller.dialogue.changing import make, refuse
from voicecaller.dialogue.command import Cost, Requires
from voicecaller.dialogue.effects import saying
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.request import Request
from voicecaller.dialogue.scene import Paused, top_scene
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.facts import PrizesSkipped
from voicecaller.rules.game import Game
from voicecaller.rules.prizes import Stage


class MoveOn(Request):
    """No sentence gives it."""

    act = "move_on"
    cost = Cost.DEAR
    question = "Did you want to go on to the next prize?"
    requires = Requires.GAME

    def carry_out(self, turn: Turn) -> None:
        game = turn.game
        if next_prize(game) is None:
            refuse(turn, Line.NOT_NOW)
            return
        if isinstance(scene := top_scene(turn.state), Paused) and scene.for_shout:
            turn.close()
        make(turn, PrizesSkipped((game.on_offer[0].name,)), saying(Line.OKAY))


def next_prize(game: Game) -> Stage | None:
    """None if there is none, or if it is for a verdict to move things on."""
    later = (stage for stage in game.stages_left if stage != game.on_offer[0])
    return next(later, None) if game.in_round and not game.players else None
