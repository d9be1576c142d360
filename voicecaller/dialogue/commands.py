"""Commands that work wherever their sentences are listened for."""

from voicecaller.dialogue import boards, calling, hosting, preferences, queries, tailoring, teaching
from voicecaller.dialogue.confirming import Command
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.intents import Act, Intent
from voicecaller.dialogue.learning import begin_learning
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.scene import Paused
from voicecaller.dialogue.table import OfferingResume, current_scene
from voicecaller.dialogue.turn import Turn

_HELP = {
    Topic.LOBBY: Line.HELP_LOBBY,
    Topic.GAME: Line.HELP_GAME,
    Topic.PLAYERS: Line.HELP_PLAYERS,
    Topic.LENGTH: Line.HELP_LENGTH,
    Topic.RESUME: Line.HELP_YES_NO,
    Topic.NEXT_ROUND: Line.HELP_NEXT_ROUND,
    Topic.PLAY: Line.HELP_PLAY,
    Topic.PAUSED: Line.HELP_PAUSED,
    Topic.PLAYER: Line.HELP_PLAYER,
    Topic.FIRST: Line.HELP_FIRST,
    Topic.CLAIM_TYPE: Line.HELP_CLAIM_TYPE,
    Topic.READBACK: Line.HELP_READBACK,
    Topic.CONFIRM: Line.HELP_CONFIRM,
    Topic.SPARES: Line.HELP_SPARES,
    Topic.OTHERS: Line.HELP_OTHERS,
    Topic.GO_AHEAD: Line.HELP_YES_NO,
    Topic.AGAIN: Line.HELP_YES_NO,
    Topic.WHOSE: Line.HELP_PLAYER,
    Topic.DICTATION: Line.HELP_DICTATION,
    Topic.LEARN: Line.HELP_LEARN,
    Topic.SPELL: Line.HELP_SPELL,
}
_ABOUT_PLAYERS = (Act.SCORES, Act.JOIN, Act.ROUNDS, Act.TARGET, Act.DEAL, Act.DICTATE)


def obey(turn: Turn, intent: Intent) -> bool:
    """Carry out a command. False if the intent is not one."""
    if intent.act is Act.CARRY_ON and turn.state.unfinished and _is_between_games(turn):
        turn.open(OfferingResume(turn.state.unfinished))
        return True
    if command := _ANY_TIME.get(intent.act):
        command(turn, intent)
    elif command := _IN_A_GAME.get(intent.act):
        if turn.state.game is None:
            is_offered = current_scene(turn.state).topic is Topic.RESUME
            turn.remark(Line.NOT_NOW if is_offered else Line.NO_GAME)
        elif intent.act in _ABOUT_PLAYERS and not turn.game.players:
            turn.remark(Line.JUST_CALLING)
        else:
            command(turn, intent)
    return command is not None


def _is_between_games(turn: Turn) -> bool:
    return current_scene(turn.state).topic in (Topic.LOBBY, Topic.GAME, Topic.PLAYERS, Topic.LENGTH)


def _help(turn: Turn, intent: Intent) -> None:
    scene, game = current_scene(turn.state), turn.state.game
    is_judging = scene.topic is Topic.CONFIRM and not scene.named_tokens
    has_host = game is not None and game.follows("check=host")
    turn.say(Line.HELP_HOST if is_judging and has_host else _HELP[scene.topic])
    if scene.topic is Topic.PAUSED and turn.state.is_playing:
        turn.say(Line.HELP_PAUSED_GAME)
    elif scene.topic is Topic.NEXT_ROUND and turn.game.variant.takes_patterns:
        turn.say(Line.HELP_PATTERNS)
    elif scene.topic is Topic.PLAY and turn.game.follows("calls=clue"):
        turn.say(Line.HELP_CLUES)
    elif turn.state.unfinished and _is_between_games(turn):
        turn.say(Line.HELP_UNFINISHED)


def _repeat(turn: Turn, intent: Intent) -> None:
    turn.effects += calling.last_said_afresh(turn.state)
    turn.skip_question = bool(turn.state.last_said)


def _pause(turn: Turn, intent: Intent) -> None:
    turn.open(Paused())


def _cancel(turn: Turn, intent: Intent) -> None:
    current_scene(turn.state).cancel(turn)


_ANY_TIME: dict[Act, Command] = {
    Act.START: hosting.start,
    Act.PLAY_AGAIN: hosting.play_again,
    Act.HELP: _help,
    Act.HOW_TO_PLAY: teaching.how_to_play,
    Act.WHICH_GAMES: teaching.which_games,
    Act.DONT_KNOW: _help,
    Act.REPEAT: _repeat,
    Act.PAUSE: _pause,
    Act.CANCEL: _cancel,
    Act.LAST_RESULT: queries.last_result,
    Act.LOUDER: preferences.change_volume,
    Act.QUIETER: preferences.change_volume,
    Act.TALK_FASTER: preferences.change_speed,
    Act.TALK_SLOWER: preferences.change_speed,
    Act.CALL_FASTER: preferences.step_gap,
    Act.CALL_SLOWER: preferences.step_gap,
    Act.SET_GAP: preferences.set_gap,
    Act.SET_TIMED: preferences.set_timed,
    Act.SWITCH: preferences.switch,
    Act.RULE: preferences.change_rule,
    Act.WHICH_RULES: preferences.which_rules,
    Act.WHICH_DECKS: preferences.which_decks,
    Act.CHOOSE_DECK: preferences.choose_deck,
    Act.LEARN: begin_learning,
    Act.PATTERN: tailoring.choose_pattern,
    Act.WHICH_PATTERNS: tailoring.which_patterns,
    Act.GRID: tailoring.choose_grid,
    Act.OPPONENTS: tailoring.choose_opponents,
    Act.JUST_CALL: tailoring.just_call,
}

_IN_A_GAME: dict[Act, Command] = {
    Act.SCORES: queries.scores,
    Act.HAVE_WE_HAD: queries.have_we_had,
    Act.LAST_CALLS: queries.last_calls,
    Act.SPELL: queries.spell,
    Act.ALL_CALLED: queries.all_called,
    Act.WHATS_LEFT: queries.whats_left,
    Act.WHERE_ARE_WE: queries.where_are_we,
    Act.WHAT_WINS: queries.what_wins,
    Act.ANSWER: queries.answer,
    Act.UNDO: hosting.undo,
    Act.AWARD: hosting.award,
    Act.JOIN: hosting.join,
    Act.LEAVE: hosting.leave,
    Act.ROUNDS: hosting.change_length,
    Act.TARGET: hosting.change_length,
    Act.END_GAME: hosting.end_game,
    Act.RESTART: hosting.restart,
    Act.DEAL: boards.deal,
    Act.DICTATE: boards.dictate,
    Act.KEEP_BOARD: boards.keep,
    Act.DROP_BOARD: boards.drop,
    Act.READ_BOARD: boards.read,
    Act.WHERE_IS: boards.where_is,
    Act.WHAT_DO_I_NEED: boards.what_do_i_need,
    Act.HOW_MANY_LEFT: boards.how_many_left,
    Act.WHAT_DID_I_MISS: boards.what_did_i_miss,
}
