"""Offering the table its earlier games."""

from dataclasses import dataclass

from voicecaller.dialogue import games
from voicecaller.dialogue.answers import CarryOn, No, Ready, Yes
from voicecaller.dialogue.command import Command
from voicecaller.dialogue.confirming import Checking, hold
from voicecaller.dialogue.effects import Say, saying
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.naming import roll_call
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.facts import Reopened
from voicecaller.rules.game import Game

_PICK_UP = Phrasing("Pick up {game}?")
_GO_BACK = Phrasing("Put this game aside, and go back to {game}?", "Go back to {game}?")
_FOR_PLAYERS = Phrasing("{title} for {players:and}")
_AS_FAR_AS = Phrasing("{game}, at {word} {round}, call {calls}")
_AFTER = Phrasing("{game}, after {word} {round}")


@dataclass(frozen=True)
class Offering(Checking):
    """The first of some games. A no moves on to the next."""

    choices: tuple[Game, ...]
    is_in_a_game: bool

    @property
    def topic(self) -> Topic:
        return Topic.GO_AHEAD if self.is_in_a_game else Topic.RESUME

    def gives_way_to(self, command: Command) -> bool:
        return not self._is_asked_for(command) and super().gives_way_to(command)

    def hear(self, turn: Turn, command: Command) -> bool:
        # In a game, "carry on" is about the one in play.
        is_carrying_on = isinstance(command, CarryOn | Ready) and not self.is_in_a_game
        if isinstance(command, Yes) or is_carrying_on or self._is_asked_for(command):
            self.go_on(turn)
            games.take_up(turn, self.choices[0])
        elif not isinstance(command, No):
            return False
        elif earlier := self.choices[1:]:
            turn.to_do = list(self.rest)  # "No, the one before" accepts nothing yet.
            offer(turn, earlier)
        else:
            self.cancel(turn)
        return True

    def _is_asked_for(self, command: Command) -> bool:
        return command.act == "go_back" and is_named(self.choices[0], command)


def offer(turn: Turn, choices: tuple[Game, ...]) -> None:
    is_in_a_game = turn.state.is_playing
    line = _GO_BACK if is_in_a_game and turn.game.has_begun else _PICK_UP
    question = saying(line, game=_described(choices[0]))
    hold(turn, Offering(question, choices, is_in_a_game, rest=tuple(turn.to_do)))


def is_named(game: Game, command: Command) -> bool:
    """Whether a request names no other kind of game."""
    variant, deck = (getattr(command, part, None) for part in ("game", "deck"))
    return variant in (None, game.variant.name) and deck in (None, game.deck.name)


def _described(game: Game) -> Say | str:
    """The same players may have several, so it says how far this one got."""
    named = saying(_FOR_PLAYERS, title=game.title, players=roll_call(game.people))
    what = named if game.people else game.title
    if not game.round:
        return what
    stood = game.after(Reopened()) if game.is_over else game
    line, word = _AS_FAR_AS if stood.in_round else _AFTER, game.variant.round_word
    return saying(line, game=what, word=word, round=game.round, calls=len(game.called))
