"""Ending a game, starting it again, stopping for now and going back to an earlier one."""

from dataclasses import dataclass

from voicecaller.dialogue import games, scoring
from voicecaller.dialogue.claiming import steering
from voicecaller.dialogue.command import Cost, Requires
from voicecaller.dialogue.confirming import confirm
from voicecaller.dialogue.effects import Say, saying
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.request import Gathering, Request
from voicecaller.dialogue.returning import is_named, offer
from voicecaller.dialogue.scene import Paused, fall_asleep, top_scene
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.facts import Abandoned, RoundEnded
from voicecaller.rules.game import Game

_END_OR_KEEP = Phrasing(
    "End this game? To finish it later, say: save it.", "End this game? Or say: save it."
)
_RESTART_OR_REPLAY = Phrasing(
    "Lose these scores and start a new game? Or say: replay this {word}.",
    "Start a new game? Or say: replay this {word}.",
)
_SAVED = Phrasing("The game is saved. To pick it up, say: let's play bingo.", "The game is saved.")
_GOODNIGHT = Phrasing("Goodnight.")
_NONE_EARLIER = Phrasing("I have no other game to go back to.")
_NONE_LIKE_THAT = Phrasing("I have no unfinished game of that kind.")


class EndGame(Request):
    act = "end_game"
    cost = Cost.CONFIRMED
    question = "Did you want to end the game?"
    opposite = ("carry_on", "go_back")
    requires = Requires.GAME

    def carry_out(self, turn: Turn) -> None:
        if turn.state.is_playing:
            confirm(turn, saying(_END_OR_KEEP), _end)
        else:
            games.put_aside(turn)
            turn.say(Line.THANKS)
            turn.skip_question = True


def _end(turn: Turn) -> None:
    if not steering.pay_approved(turn):
        scoring.give_scores(turn)
    elif turn.game.is_decided:  # Going back to this game must not offer that prize again.
        turn.record(RoundEnded())
        turn.report("round_over", round=turn.game.round)
    if not turn.game.is_over:
        turn.say(Line.GAME_ENDED)
        if any(turn.game.totals.values()):
            scoring.end_game(turn)
        else:
            turn.record(Abandoned())
            turn.report("game_over", winners=())
    games.put_aside(turn)
    turn.skip_question = True


@dataclass(frozen=True)
class Restart(Request):
    act = "restart"
    cost = Cost.CONFIRMED
    dear_in = (Topic.AGAIN, Topic.RESUME)
    question = "Did you want to start the game again?"
    requires = Requires.GAME

    local: bool = False
    """It was only "start again", which may mean the list in hand."""

    def within(self, turn: Turn, scene: Gathering) -> bool:
        return scene.start_over(turn, self.local)

    def carry_out(self, turn: Turn) -> None:
        state = turn.state
        if turn.game.is_over:
            games.start_another(turn)
        elif any(isinstance(each, Paused) and each.for_shout for each in state.scenes):
            _start_again(turn)  # The caller has just offered it.
        else:
            confirm(turn, _restart_question(turn.game), _start_again)


def _restart_question(game: Game) -> Say:
    if not game.players:
        return saying(Line.CONFIRM_FRESH_DRAW)
    line = _RESTART_OR_REPLAY if game.in_round else Line.CONFIRM_RESTART
    return saying(line, word=game.variant.round_word)


def _start_again(turn: Turn) -> None:
    turn.record(Abandoned())
    games.start_another(turn)


class StopForNow(Request):
    act = "stop_for_now"
    cost = Cost.DEAR
    question = "Did you want to stop, and finish later?"
    opposite = ("carry_on", "go_back")
    answers_itself = True

    def carry_out(self, turn: Turn) -> None:
        game = turn.game if turn.state.is_playing else None
        games.put_aside(turn)
        if game:
            earlier = tuple(each for each in turn.state.put_aside if each is not game)
            turn.update(unfinished=game, put_aside=earlier)
        turn.say(_SAVED if game else _GOODNIGHT)
        turn.skip_question = True
        if not turn.state.options.typed:
            fall_asleep(turn)


@dataclass(frozen=True)
class GoBack(Request):
    act = "go_back"
    topics = frozenset(Topic)
    cost = Cost.CONFIRMED
    question = "Did you want to go back to an earlier game?"
    alike = ("carry_on",)
    opposite = ("end_game", "restart", "stop_for_now")

    game: str | None = None
    deck: str | None = None

    def carry_out(self, turn: Turn) -> None:
        state, scene = turn.state, top_scene(turn.state)
        meant = tuple(game for game in state.earlier_games if is_named(game, self))
        if not meant:
            turn.remark(_NONE_LIKE_THAT if state.earlier_games else _NONE_EARLIER)
        elif meant[0] is state.unfinished and (scene is None or scene.topic is Topic.RESUME):
            games.take_up(turn, meant[0])  # It is on offer, or has just been stopped.
        else:
            offer(turn, meant)
