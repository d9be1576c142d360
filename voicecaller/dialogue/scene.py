"""One thing that the caller can be waiting for."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar

from voicecaller.dialogue.answers import CarryOn, No, Ready, Yes
from voicecaller.dialogue.command import Command, Cost
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import last_call
from voicecaller.dialogue.request import Gathering, Request
from voicecaller.dialogue.state import State, Waiting
from voicecaller.dialogue.turn import Turn

ANSWER_SECONDS = 8.0
_LATE_ANSWER_SECONDS = 60.0
# With no game to come back to, a pause ends in sleep.
_SETTING_UP_PAUSE_SECONDS = 120.0
_LEARNING_PAUSE_SECONDS = 1800.0
_RISKY_YES_OR_NO = (Topic.CONFIRM, Topic.GO_AHEAD)


class Scene(Gathering):
    """Scenes are immutable. The defaults here suit a question."""

    is_question: ClassVar[bool] = True
    """A question is put again after an aside, a mishearing or a silence."""
    yields_to_shout: ClassVar[bool] = False

    @abstractmethod
    def ask(self, turn: Turn) -> None:
        """Say what is wanted."""

    @abstractmethod
    def hear(self, turn: Turn, command: Command) -> bool:
        """Take a command. False leaves it to do what it does anywhere."""

    def expectation(self, state: State) -> Expectation:
        decks = tuple(deck.name for deck in state.shelf.decks)
        groups = tuple(group.name for group in state.settings.groups)
        anywhere = Expectation(
            self.topic, decks=decks, patterns=state.shelf.patterns, groups=groups
        )
        if (game := state.game) is None:
            return anywhere
        return replace(
            anywhere,
            game=game.variant.name,
            tokens=game.deck.tokens,
            players=game.players,
            colours=tuple(game.colours.items()),
            departed=tuple(game.departed),
            shouts=tuple(name for p in game.patterns for name in (p.title, *p.aliases)),
            stage=game.stage,
            table_draws=game.follows("draws=table") and not self.is_question,
            heard_as=tuple(pair for pair in state.settings.heard_as if pair[0] in game.players),
        )

    @property
    def named_tokens(self) -> tuple[str, ...]:
        return ()

    def patience(self, state: State) -> float | None:
        return None if state.options.typed or state.by_hand else ANSWER_SECONDS

    def deserves_reminder(self, state: State) -> bool:
        return self.is_question

    def time_out(self, turn: Turn) -> None:
        """Patience has run out, reminders and all."""
        turn.open(Paused(awaiting=self))

    def misheard(self, turn: Turn) -> None:
        """An answer was not understood."""
        turn.remark(Line.SORRY)

    def take_text(self, turn: Turn, text: str) -> bool:
        """Take a typed line that is plainly a name, before the intent model reads it."""
        return False

    def take_leftover(self, turn: Turn, text: str) -> bool:
        """Take a typed line that meant nothing else."""
        return False


def open_scenes(state: State) -> tuple[Scene, ...]:
    return tuple(scene for scene in state.scenes if isinstance(scene, Scene))


def top_scene(state: State) -> Scene | None:
    return next(reversed(open_scenes(state)), None)


class Rest(Scene):
    """A scene that asks nothing: it speaks on arrival, and lets table talk pass."""

    is_question = False

    def patience(self, state: State) -> float | None:
        return None

    def time_out(self, turn: Turn) -> None:
        pass

    def cancel(self, turn: Turn) -> None:
        turn.remark(Line.NOTHING_TO_CANCEL)


@dataclass(frozen=True)
class Asleep(Rest):
    """Between games, in a kitchen that has moved on: only the wake phrase is heard."""

    topic = Topic.IDLE

    def expectation(self, state: State) -> Expectation:
        return super().expectation(replace(state, game=None))

    def ask(self, turn: Turn) -> None:
        pass

    def hear(self, turn: Turn, command: Command) -> bool:
        return _wake(turn, command)


def fall_asleep(turn: Turn) -> None:
    turn.update(scenes=(*_standing_offers(turn.state), Asleep()))


def _wake(turn: Turn, command: Command) -> bool:
    turn.update(scenes=_standing_offers(turn.state))
    return any(offer.hear(turn, command) for offer in open_scenes(turn.state))


def _standing_offers(state: State) -> tuple[Waiting, ...]:
    """Whoever comes next starts afresh, but is still offered an unfinished game."""
    return tuple(scene for scene in state.scenes if scene.topic is Topic.RESUME)


@dataclass(frozen=True)
class Paused(Rest):
    topic = Topic.PAUSED
    yields_to_shout = True

    for_sound: bool = False
    """The sound device went away, and its return ends the pause."""
    for_shout: bool = False
    """With no players there is no claim to check, so the table settles it."""
    awaiting: Scene | None = None
    """The question that was open. For a minute, answering it ends the pause."""

    def expectation(self, state: State) -> Expectation:
        return self.awaiting.expectation(state) if self.awaiting else super().expectation(state)

    def patience(self, state: State) -> float | None:
        if state.options.typed or state.by_hand:
            return None
        if self.awaiting:
            return _LATE_ANSWER_SECONDS
        if state.is_playing:
            return None
        is_learning = any(scene.topic is Topic.LEARN for scene in state.scenes)
        return _LEARNING_PAUSE_SECONDS if is_learning else _SETTING_UP_PAUSE_SECONDS

    def time_out(self, turn: Turn) -> None:
        if self.awaiting:
            turn.become(Paused())
            turn.skip_question = True
        else:
            turn.remark(Line.FALLING_ASLEEP)
            fall_asleep(turn)

    def announce(self, turn: Turn) -> None:
        """Pause, and say so even if play was paused already."""
        turn.open(self)
        self.ask(turn)
        turn.skip_question = True

    def ask(self, turn: Turn) -> None:
        usual = Line.SHOUT_PAUSED if self.for_shout else Line.PAUSED
        turn.remark(Line.SOUND_LOST if self.for_sound else usual)

    def hear(self, turn: Turn, command: Command) -> bool:
        game = turn.state.game
        is_between_rounds = game is not None and not game.in_round and not turn.state.scenes[1:]
        if isinstance(command, Pause):
            # Asked for, it is no longer a pause that ends by itself.
            turn.close()
            Paused(awaiting=self.awaiting).announce(turn)
        elif is_between_rounds and means_begin(turn, command):
            self._give_way(turn, command)
        elif isinstance(command, CarryOn | Ready):
            self.cancel(turn)
        elif self.awaiting and not command.is_aside:
            # By now a spoken yes or no may be about something else, so the question is put again.
            is_risky = isinstance(command, Yes | No) and self.awaiting.topic in _RISKY_YES_OR_NO
            self._give_way(turn, *[] if is_risky and turn.spoken_to else [command])
        elif isinstance(command, Next):
            # Misheard in an empty room, it would let timed calls empty the box.
            if turn.spoken_to or self.for_shout or self.for_sound:
                turn.close()
                self.announce(turn)
            else:
                self._give_way(turn, command)
        elif Topic.IDLE in command.topics and not turn.state.is_playing:
            return _wake(turn, command)
        else:
            return False
        return True

    def _give_way(self, turn: Turn, *commands: Command) -> None:
        turn.close()
        turn.to_do[:0] = commands

    def cancel(self, turn: Turn) -> None:
        turn.close()
        game = turn.state.game
        if game and game.in_round and not turn.state.scenes:
            turn.remark(Line.CARRYING_ON)
            if turn.state.call_finished is not None:
                turn.tell(last_call(game))


def means_begin(turn: Turn, command: Command) -> bool:
    """Between rounds. A bare "carry on" only ends a pause."""
    return isinstance(command, Ready) or (isinstance(command, CarryOn) and turn.inferred)


class Next(Request):
    act = "next"
    expected = {Topic.PLAY: 10}
    cost = Cost.DEAR
    question = "Did you want the next call?"
    opposite = ("pause",)


class Pause(Request):
    act = "pause"
    expected = dict.fromkeys(Topic, 3) | {Topic.PLAY: 20, Topic.PAUSED: 20}
    question = "Did you want to pause?"
    opposite = ("carry_on", "ready", "next")
    is_aside = True

    def carry_out(self, turn: Turn) -> None:
        scene, game = top_scene(turn.state), turn.state.game
        if turn.to_do and not (game and game.in_round):
            return  # "Hold on" only led up to the rest, and there are no calls to stop.
        turn.open(Paused(awaiting=scene if scene and scene.is_question else None))
