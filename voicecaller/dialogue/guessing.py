"""What the caller says when it has been spoken to, but is not sure what about."""

from dataclasses import dataclass, replace

from voicecaller.dialogue.effects import Say, saying
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.intents import Act, Intent
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.scene import Scene
from voicecaller.dialogue.state import State
from voicecaller.dialogue.table import current_scene
from voicecaller.dialogue.turn import Turn

_ANSWER_SECONDS = 5.0
_BY_ACT = {
    Act.BINGO: Line.GUESS_BINGO,
    Act.FULL_HOUSE: Line.GUESS_FULL_HOUSE,
    Act.START: Line.GUESS_START,
    Act.PLAY_AGAIN: Line.GUESS_PLAY_AGAIN,
    Act.READY: Line.GUESS_READY,
    Act.NEXT: Line.GUESS_NEXT,
    Act.PAUSE: Line.GUESS_PAUSE,
    Act.CARRY_ON: Line.GUESS_CARRY_ON,
    Act.UNDO: Line.GUESS_UNDO,
    Act.AWARD: Line.GUESS_AWARD,
    Act.JOIN: Line.GUESS_JOIN,
    Act.LEAVE: Line.GUESS_LEAVE,
    Act.END_GAME: Line.GUESS_END_GAME,
    Act.RESTART: Line.GUESS_RESTART,
    Act.PATTERN: Line.GUESS_PATTERN,
    Act.GRID: Line.GUESS_GRID,
    Act.OPPONENTS: Line.GUESS_OPPONENTS,
    Act.JUST_CALL: Line.GUESS_JUST_CALL,
    Act.WHICH_GAMES: Line.GUESS_WHICH_GAMES,
    Act.WHICH_PATTERNS: Line.GUESS_WHICH_PATTERNS,
    Act.ANSWER: Line.GUESS_ANSWER,
    Act.REPEAT: Line.GUESS_REPEAT,
    Act.HOW_TO_PLAY: Line.GUESS_HOW_TO_PLAY,
    Act.SCORES: Line.GUESS_SCORES,
    Act.HAVE_WE_HAD: Line.GUESS_HAVE_WE_HAD,
    Act.LAST_CALLS: Line.GUESS_LAST_CALLS,
    Act.ALL_CALLED: Line.GUESS_ALL_CALLED,
    Act.WHATS_LEFT: Line.GUESS_WHATS_LEFT,
    Act.HOW_MANY_LEFT: Line.GUESS_HOW_MANY_LEFT,
    Act.WHERE_ARE_WE: Line.GUESS_WHERE_ARE_WE,
    Act.WHAT_WINS: Line.GUESS_WHAT_WINS,
    Act.WHICH_RULES: Line.GUESS_WHICH_RULES,
    Act.LAST_RESULT: Line.GUESS_LAST_RESULT,
    Act.LOUDER: Line.GUESS_LOUDER,
    Act.QUIETER: Line.GUESS_QUIETER,
    Act.TALK_FASTER: Line.GUESS_TALK_FASTER,
    Act.TALK_SLOWER: Line.GUESS_TALK_SLOWER,
    Act.CALL_FASTER: Line.GUESS_CALL_FASTER,
    Act.CALL_SLOWER: Line.GUESS_CALL_SLOWER,
    Act.SET_GAP: Line.GUESS_SET_GAP,
    Act.ROUNDS: Line.GUESS_ROUNDS,
    Act.TARGET: Line.GUESS_TARGET,
    Act.LEARN: Line.GUESS_LEARN,
    Act.SPELL: Line.GUESS_SPELL,
    Act.CHOOSE_DECK: Line.GUESS_CHOOSE_DECK,
    Act.WHICH_DECKS: Line.GUESS_WHICH_DECKS,
    Act.DEAL: Line.GUESS_DEAL,
    Act.DICTATE: Line.GUESS_DICTATE,
    Act.DROP_BOARD: Line.GUESS_DROP_BOARD,
    Act.READ_BOARD: Line.GUESS_READ_BOARD,
    Act.WHERE_IS: Line.GUESS_WHERE_IS,
    Act.WHAT_DO_I_NEED: Line.GUESS_WHAT_DO_I_NEED,
    Act.WHAT_DID_I_MISS: Line.GUESS_WHAT_DID_I_MISS,
}
_BY_SETTING = {
    "on": Line.GUESS_SET_TIMED_ON,
    "off": Line.GUESS_SET_TIMED_OFF,
    "taglines=on": Line.GUESS_SWITCH_TAGLINES_ON,
    "taglines=off": Line.GUESS_SWITCH_TAGLINES_OFF,
    "twice=on": Line.GUESS_SWITCH_TWICE_ON,
    "twice=off": Line.GUESS_SWITCH_TWICE_OFF,
    "brief=on": Line.GUESS_SWITCH_BRIEF_ON,
    "brief=off": Line.GUESS_SWITCH_BRIEF_OFF,
    "nudge=on": Line.GUESS_SWITCH_NUDGE_ON,
    "nudge=off": Line.GUESS_SWITCH_NUDGE_OFF,
    "british=on": Line.GUESS_SWITCH_BRITISH_ON,
    "british=off": Line.GUESS_SWITCH_BRITISH_OFF,
}


def offer(turn: Turn, guess: Intent) -> None:
    """Ask about a guess, or if there is none to ask about, say what the caller can do."""
    _let_go(turn)
    if question := _question(guess):
        turn.open(Guessing(question, replace(guess, sure=True), turn.in_grace))
    else:
        turn.remark(Line.SORRY)
        turn.remark(Line.CAN_DO if turn.state.is_playing else Line.HELP_LOBBY)


def _beneath_any_guess(state: State) -> State:
    return replace(state, scenes=tuple(s for s in state.scenes if not isinstance(s, Guessing)))


def _let_go(turn: Turn) -> None:
    turn.state = _beneath_any_guess(turn.state)


def _question(guess: Intent) -> Say | None:
    if (line := _BY_ACT.get(guess.act) or _BY_SETTING.get(guess.value or "")) is None:
        return None
    player = guess.players[0] if guess.players else None
    token = guess.tokens[0].token if guess.tokens else None
    return saying(line, player=player, token=token, number=guess.number, value=guess.value)


@dataclass(frozen=True)
class Guessing(Scene):
    """It may have been table talk after all, so the question is put once and then let go."""

    topic = Topic.GO_AHEAD

    question: Say
    guess: Intent
    in_grace: bool
    """A shout is as early as the words that were guessed at, and not as the yes."""

    def expectation(self, state: State) -> Expectation:
        before = _beneath_any_guess(state)
        return replace(
            super().expectation(state), beneath=current_scene(before).expectation(before)
        )

    def ask(self, turn: Turn) -> None:
        turn.effects.append(self.question)

    def hear(self, turn: Turn, intent: Intent) -> bool:
        """Takes a refusal. A yes, or any other request, is for the scene beneath."""
        if is_refusal := intent.act in (Act.NO, Act.CANCEL):
            self.cancel(turn)
        return is_refusal

    def give_way(self, turn: Turn, intent: Intent) -> Intent:
        """Close, and return what the scene beneath is to act on."""
        turn.close()
        if intent.act is not Act.YES:
            return intent
        turn.in_grace = self.in_grace
        return self.guess

    def misheard(self, turn: Turn) -> None:
        _let_go(turn)

    def time_out(self, turn: Turn) -> None:
        _let_go(turn)

    def deserves_reminder(self, state: State) -> bool:
        return False

    def patience(self, state: State) -> float | None:
        return None if state.options.typed and state.pace is None else _ANSWER_SECONDS
