"""Drawing tokens and announcing them."""

from dataclasses import replace
from itertools import groupby

from voicecaller.dialogue import hits, holding, membership, patter, prizes, recorded
from voicecaller.dialogue.effects import EndOfCall, Say, saying
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.state import State
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.facts import Drew, RoundBegan
from voicecaller.rules.game import Game
from voicecaller.rules.settings import Settings
from voicecaller.rules.tokens import as_sentence

_SKIPPING = Phrasing("Nothing under {columns:or} will be called.", "Skipping {columns:and}.")
_PARTS_OF_A_CALL = (Line.CALL, *hits.LINES)


def begin_round(turn: Turn) -> None:
    open_round(turn)
    draw(turn)


def open_round(turn: Turn) -> None:
    holding.provide_boards(turn)
    turn.record(RoundBegan())
    turn.update(answers_told=(), waiting_draws=())
    membership.enrol(turn)
    turn.effects.append(patter.opening(turn.game))
    prizes.remind(turn)
    prizes.report(turn)
    if skipped := turn.game.skipped_columns:
        turn.say(_SKIPPING, columns=[turn.game.layout.headings[at] for at in skipped])


def draw(turn: Turn) -> None:
    if not turn.game.box:
        _say_box_is_empty(turn)
    elif turn.game.follows("draws=table"):
        turn.say(Line.YOUR_DRAW)
    else:
        call(turn, turn.game.next_token)


def call(turn: Turn, token: str) -> None:
    turn.effects += patter.countdown(turn.game)
    turn.record(Drew(token))
    turn.report("call", round=turn.game.round, n=len(turn.game.called), token=token)
    turn.update(call_finished=None, last_contest=None, alarm_is_recent=False)
    announce(turn)


def announce(turn: Turn) -> None:
    """Say the latest call. The grace for the call before it lasts until this has been heard."""
    for say in call_lines(turn.game, turn.state.settings):
        turn.tell(say)
    hits.note_nudges(turn)
    turn.effects.append(EndOfCall())
    if not turn.game.box:
        _say_box_is_empty(turn)
    turn.skip_question = True


def call_lines(game: Game, settings: Settings) -> list[Say]:
    token = game.deck.token(game.called[-1])
    if not settings.taglines:
        token = replace(token, tagline=None)
    clue = game.clue_for(token.name)
    words = as_sentence(clue) if clue else game.variant.tokens.call(token, not settings.brief)
    calls = [recorded.call(game, settings, saying(Line.CALL, call=words))] * (
        2 if settings.twice else 1
    )
    return [*calls, *hits.after_the_call(game, settings)]


def last_said_afresh(state: State) -> list[Say]:
    """What the caller last said, with any call in it worded as the settings now ask."""
    game, afresh = state.game, list[Say]()
    for is_call, says in groupby(state.last_said, lambda say: say.line in _PARTS_OF_A_CALL):
        afresh += call_lines(game, state.settings) if is_call and game and game.called else says
    return afresh


def _say_box_is_empty(turn: Turn) -> None:
    turn.say(Line.BOX_EMPTY)
    if not turn.game.players:
        turn.say(Line.SAY_NEW_GAME)
    elif turn.game.stages_left and turn.game.stage.prizes[0].is_whole_board:
        turn.say(Line.ALL_HAVE_FULL_HOUSE)
