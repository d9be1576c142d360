"""Commands about the conversation itself: help, repeat, cancel, "don't" and "I can't"."""

from dataclasses import dataclass

from voicecaller.dialogue import calling, queries
from voicecaller.dialogue.command import Cost, Requires
from voicecaller.dialogue.expectation import SETTING_UP, Topic
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.parts import Mention
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.request import Gathering, Request
from voicecaller.dialogue.table import current_scene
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
_CANNOT = {
    "": Phrasing("I can't do that. For what I can do, say help.", "I can't do that."),
    "language": Phrasing("I can't: I only speak English."),
    "sound": Phrasing("I can't play music or sounds, only say the calls."),
    "prizes": Phrasing("I can't keep track of real prizes, but I can say who won."),
    "peek": Phrasing("I can't. The draw is a secret, and nobody can change it."),
    "records": Phrasing("I can't do that, but I can give the league table or past winners."),
    "describe": Phrasing("I can't describe them, but I can spell a name."),
    "see": Phrasing("I can't see the boards. I check each claim against the calls."),
}
_HERE = Phrasing("Hello. I'm listening.", "Hello.")
_WELCOME = Phrasing("You're welcome.")


class Help(Request):
    act = "help"
    expected = dict.fromkeys(Topic, 1.5) | {Topic.PLAY: 5, Topic.PAUSED: 5}
    alike = ("how_to_play",)
    cost = Cost.NONE
    is_aside = True

    def carry_out(self, turn: Turn) -> None:
        state, scene = turn.state, current_scene(turn.state)
        is_judging = scene.topic is Topic.CONFIRM and not scene.named_tokens
        has_host = state.game is not None and state.game.follows("check=host")
        turn.say(Line.HELP_HOST if is_judging and has_host else _HELP[scene.topic])
        if scene.topic is Topic.PAUSED and state.is_playing:
            turn.say(Line.HELP_PAUSED_GAME)
        elif scene.topic is Topic.NEXT_ROUND and turn.game.variant.takes_patterns:
            turn.say(Line.HELP_PATTERNS)
        elif scene.topic is Topic.PLAY and turn.game.follows("calls=clue"):
            turn.say(Line.HELP_CLUES)
        elif state.earlier_games and scene.topic in SETTING_UP:
            turn.say(Line.HELP_UNFINISHED)
        if scene.topic is Topic.PLAY and turn.game.follows("draws=table"):
            turn.say(Line.HELP_DRAWING)
        is_at_rest = scene.topic in (Topic.NEXT_ROUND, Topic.PLAY)
        if is_at_rest and any(map(state.settings.looks_after, turn.game.people)):
            turn.say(Line.HELP_BY_EAR, noun=turn.game.layout.noun)


class Repeat(Request):
    act = "repeat"
    expected = dict.fromkeys(Topic, 3) | {Topic.PLAY: 12, Topic.PAUSED: 12}
    question = "Did you want that again?"
    alike = ("last_calls",)
    cost = Cost.NONE
    is_aside = True

    def carry_out(self, turn: Turn) -> None:
        state = turn.state
        if current_scene(state).topic is Topic.PLAY and state.call_finished is None:
            calling.announce(turn)
        else:
            turn.effects += calling.last_said_afresh(state)
            turn.skip_question = bool(state.last_said)


class Cancel(Request):
    act = "cancel"
    question = "Did you want to cancel that?"
    is_aside = True

    def within(self, turn: Turn, scene: Gathering) -> bool:
        scene.cancel(turn)
        return True


@dataclass(frozen=True)
class Spell(Request):
    """The caller spells a token or, where it is taking names, listens to one being spelled."""

    act = "spell"
    expected = {Topic.LEARN: 4}
    question = "Did you want that spelled?"
    requires = Requires.GAME

    tokens: tuple[Mention, ...] = ()
    players: tuple[str, ...] = ()

    def within(self, turn: Turn, scene: Gathering) -> bool:
        return not self.tokens and scene.spell(turn, self.players)

    def carry_out(self, turn: Turn) -> None:
        queries.spell(turn, tuple(mention.token for mention in self.tokens))


class Refrain(Request):
    """As in "don't pause". Nothing is to be done, and any question about doing it is answered."""

    act = "refrain"
    is_reported = False

    def carry_out(self, turn: Turn) -> None:
        turn.remark(Line.OKAY)


@dataclass(frozen=True)
class Cant(Request):
    act = "cant"
    cost = Cost.NONE
    is_aside = True
    is_reported = False

    what: str = ""

    def carry_out(self, turn: Turn) -> None:
        turn.remark(_CANNOT[self.what])


class Hello(Request):
    act = "hello"
    is_courtesy = True
    cost = Cost.DEAR
    is_aside = True

    def carry_out(self, turn: Turn) -> None:
        turn.remark(_HERE)
        if current_scene(turn.state).topic is Topic.LOBBY:
            turn.say(Line.GREETING)


class Thanks(Request):
    act = "thanks"
    is_courtesy = True
    cost = Cost.DEAR
    is_aside = True

    def carry_out(self, turn: Turn) -> None:
        turn.remark(_WELCOME)
