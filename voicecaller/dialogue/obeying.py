"""Carrying out a sentence, command by command. Repair is here, once, for every scene.

Before a command acts, the caller makes sure that there is a game for it, that it knows whom and
what it is about, and that nothing is missing. If not, it asks or says why not, and the rest of
the sentence waits or is dropped with it.
"""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from voicecaller.dialogue import setup
from voicecaller.dialogue.answers import CarryOn, ClaimPart, DontKnow, No, Shout, Yes
from voicecaller.dialogue.changing import refuse
from voicecaller.dialogue.command import Command, Cost, Requires
from voicecaller.dialogue.confirming import Checking, Confirm, Whose, ask_whose, confirm
from voicecaller.dialogue.effects import saying
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.helping import Help
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.plan import Detail
from voicecaller.dialogue.request import Request
from voicecaller.dialogue.scene import Asleep, Paused, Scene
from voicecaller.dialogue.seating import Join
from voicecaller.dialogue.state import State
from voicecaller.dialogue.table import current_scene
from voicecaller.dialogue.turn import Turn
from voicecaller.words import name_key

_A_WHOLE_LINE = 5
_WHICH = Phrasing("Which {name}: {players:or}?", "Which {name}?")
_NOT_PLAYING = Phrasing("{name:^} isn't playing.")
_HAS_LEFT = Phrasing("{name:^} left the game. Bring {name} back?")
_NOT_IN_THE_DECK = Phrasing("I don't have {tokens:or} in this game.")
_ONCE_SET_UP = Phrasing("I will, once we've set up.", "Soon.")
_NO_NUMBER = Phrasing("Say that again with the number.")
_NO_NAME = Phrasing("Say that again with the name.")
_NO_DETAIL = Phrasing("Say that again, and say which.")
_MISSING = dict.fromkeys(("number", "amount", "cards"), _NO_NUMBER) | {"names": _NO_NAME}


def obey(turn: Turn, intent: Intent) -> bool:
    """False if none of it was for the caller, as with a "yes" when nothing was asked."""
    turn.inferred = intent.inferred
    turn.to_do = _as_answer(current_scene(turn.state), intent)
    return work_through(turn)


def _as_answer(scene: Scene, intent: Intent) -> list[Command]:
    """The commands, with a yes where they amount to one, and without one that only leads in."""
    commands = list(intent.commands)
    is_answered = isinstance(intent.first, Yes | No)
    if isinstance(scene, Confirm):
        rest = [each for each in commands if not (intent.inferred and scene.is_insisted_on(each))]
        return rest if is_answered or rest == commands else [Yes(), *rest]
    leads_in = is_answered and any(each.answers_itself for each in commands[1:2])
    return commands[1:] if leads_in and scene.topic is not Topic.RESUME else commands


def work_through(turn: Turn) -> bool:
    is_taken = False
    while turn.to_do:
        is_taken |= _take(turn, turn.to_do.pop(0))
    return is_taken


def _take(turn: Turn, command: Command) -> bool:
    game = turn.state.game
    if isinstance(command, Shout) and game and game.in_round:
        while current_scene(turn.state).yields_to_shout:
            turn.close()
    scene = current_scene(turn.state)
    hears_it_as_said = isinstance(scene, Paused | Asleep) or (
        isinstance(scene, Whose) and scene.takes_anyone
    )
    if hears_it_as_said and scene.hear(turn, command):
        return True
    scene = current_scene(turn.state)
    if isinstance(scene, Checking) and scene.gives_way_to(command):
        turn.close()
        return _take(turn, command)
    if isinstance(command, Request) and command.within(turn, scene):
        return True
    if not (_has_a_game(turn, command) and (whole := _made_whole(turn, command))):
        return True
    if players := getattr(whole, "players", ()):
        turn.update(last_named=players)
    if scene.hear(turn, whole):
        return True
    if not isinstance(whole, Request):
        return _take_stray(turn, whole)
    turn.in_hand = whole
    whole.carry_out(turn)
    return True


def _take_stray(turn: Turn, answer: Command) -> bool:
    """An answer that the scene was not waiting for."""
    scene = current_scene(turn.state)
    if isinstance(answer, DontKnow):
        Help().carry_out(turn)
    elif isinstance(answer, CarryOn) and isinstance(scene, Checking):
        scene.cancel(turn)
    else:
        return isinstance(answer, CarryOn) and scene.is_question  # Which is now put again.
    return True


def _has_a_game(turn: Turn, command: Command) -> bool:
    game, scene = turn.state.game, current_scene(turn.state)
    is_setting_up = any(isinstance(each, setup.SettingUp) for each in turn.state.scenes)
    is_planned = isinstance(scene, setup.SettingUp) and isinstance(command, Detail)
    if is_planned or command.requires is Requires.NOTHING:
        return True
    if game and (game.players or command.requires is Requires.GAME):
        return True
    if game:
        refuse(turn, Line.JUST_CALLING)
    elif command.waits_for_game and (is_setting_up or scene.topic in (Topic.LOBBY, Topic.RESUME)):
        if scene.topic is Topic.LOBBY:
            setup.begin(turn)
        turn.update(postponed=(*turn.state.postponed, command))
        turn.remark(_ONCE_SET_UP)
    else:
        refuse(turn, Line.NOT_NOW if is_setting_up or scene.topic is Topic.RESUME else Line.NO_GAME)
    return False


def _made_whole(turn: Turn, command: Command) -> Command | None:
    """With only seated players, the deck's tokens, and all that it needs. None if it cannot be."""
    expectation = current_scene(turn.state).expectation(turn.state)
    if turn.state.game is None and command.cost is Cost.NONE:
        command = command.having(players=())  # It is about a stored game, and is answered in full.
    for name in _players_in(command):
        namesakes = _answering_to(name, expectation.players)
        if namesakes[1:]:
            question = saying(_WHICH, name=name, players=namesakes)
            ask_whose(turn, question, partial(_with_players, command, name))
            return None
        if not (namesakes or isinstance(command, ClaimPart)):
            _turn_away(turn, command, name)
            return None
        command = _with_players(command, name, namesakes)
    if expectation.game and not command.takes_new_tokens:
        deck = {token.name for token in expectation.tokens}
        if strange := [each.token for each in command.mentions if each.token not in deck]:
            command = command.having(tokens=tuple(m for m in command.mentions if m.token in deck))
            if not (isinstance(command, ClaimPart) and len(command.mentions) == _A_WHOLE_LINE):
                turn.say(_NOT_IN_THE_DECK, tokens=strange)
            if not (command.mentions or isinstance(command, ClaimPart)):
                return None
    return _with_what_it_needs(turn, command) if isinstance(command, Request) else command


def as_far_as_known(state: State, part: ClaimPart) -> ClaimPart:
    """Without any name or token that would need a question."""
    expectation = current_scene(state).expectation(state)
    deck = {token.name for token in expectation.tokens}
    return replace(
        part,
        players=tuple(name for name in part.players if name in expectation.players),
        tokens=tuple(mention for mention in part.tokens if mention.token in deck),
    )


def _with_what_it_needs(turn: Turn, command: Request) -> Request | None:
    for field in command.needs:
        if getattr(command, field) not in (None, ()):
            continue
        if field != "players" or turn.state.game is None:
            refuse(turn, _NO_NAME if field == "players" else _MISSING.get(field, _NO_DETAIL))
            return None
        if len(candidates := command.candidates(turn)) > 1:
            question = saying(command.who, noun=turn.game.layout.noun)
            ask_whose(turn, question, partial(_for_players, command))
            return None
        command = command.having(players=candidates)
    return command


def _players_in(command: Command) -> tuple[str, ...]:
    source = None if command.takes_any_source else getattr(command, "source", None)
    return (*getattr(command, "players", ()), *([source] if source else []))


def _answering_to(name: str, players: Collection[str]) -> tuple[str, ...]:
    """Auntie Bev answers to "Bev", and Bev to "Auntie Bev"."""

    def words(text: str) -> set[str]:
        return set(map(name_key, text.split()))

    same = tuple(player for player in players if name_key(player) == name_key(name))
    return same or tuple(p for p in players if words(name) <= words(p) or words(p) <= words(name))


def _for_players(command: Command, players: tuple[str, ...]) -> Command:
    return command.having(players=players)


def _with_players(command: Command, name: str, meant: tuple[str, ...]) -> Command:
    """With the players that a name means in its place. In a claim there may be none."""
    before = getattr(command, "players", ())
    players = (player for each in before for player in (meant if each == name else (each,)))
    command = command.having(players=tuple(dict.fromkeys(players)))
    if getattr(command, "source", None) == name:
        return command.having(source=meant[0] if meant else None)
    return command if meant else command.having(stranger=True)


def _turn_away(turn: Turn, command: Command, name: str) -> None:
    game = turn.state.game
    turn.to_do.clear()
    departed = _answering_to(name, game.departed) if game else ()
    if departed and Join.act not in command.opposite:
        confirm(turn, saying(_HAS_LEFT, name=departed[0]), Join(names=departed[:1]).carry_out)
    else:
        turn.say(_NOT_PLAYING, name=name)
