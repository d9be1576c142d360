"""The buttons on offer. Each sends its words to the dialogue, just as if they were typed."""

from collections.abc import Iterable
from dataclasses import dataclass

from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.naming import way_name
from voicecaller.rules.game import Game
from voicecaller.rules.variants import VARIANTS

_YES_OR_NO = ("yes", "no")
_GAMES = tuple(variant.title for variant in VARIANTS.values())
_MOST_DEAL_BUTTONS = 4


@dataclass(frozen=True)
class Control:
    line: str
    key: str


@dataclass(frozen=True)
class Question:
    prompt: str
    answers: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    """Several of these are picked, then sent as one line."""


_SET_QUESTIONS = {
    Topic.IDLE: Question("Start a game", ("let's play bingo",)),
    Topic.LOBBY: Question("Start a game", ("let's play bingo",)),
    Topic.GAME: Question("Which game?", _GAMES),
    Topic.PLAYERS: Question("Who is playing?", ("two players", "three players", "four players")),
    Topic.LENGTH: Question("How long?", ("one hand", "five hands", "ten hands", "1000 points")),
    Topic.RESUME: Question("Take up the saved game?", _YES_OR_NO),
    Topic.PAUSED: Question("Paused", ("carry on",)),
    Topic.CONFIRM: Question("Yes or no?", (*_YES_OR_NO, "cancel")),
    Topic.SPARES: Question("On your board?", (*_YES_OR_NO, "cancel")),
    Topic.GO_AHEAD: Question("Go ahead?", _YES_OR_NO),
    Topic.AGAIN: Question("Play again?", _YES_OR_NO),
    Topic.LEARN: Question("Name each token", ("remove that", "read them back", "that's all")),
    Topic.SPELL: Question("Spell the name", ("that's all", "cancel")),
}


def controls(game: Game | None, waiting_for: Topic) -> list[Control]:
    """The buttons that keep their places throughout a game."""
    has_full_house = game is not None and game.variant.has_race
    return [
        Control("bingo", "B"),
        *([Control("full house", "F")] if has_full_house else []),
        Control("next", "N"),
        Control("carry on" if waiting_for == Topic.PAUSED else "pause", "P"),
        Control("repeat", "R"),
        Control("undo", "U"),
        Control("help", "H"),
    ]


def question(game: Game | None, waiting_for: Topic) -> Question:
    """What the caller is waiting for, and the answers that suit."""
    if game is not None:
        match waiting_for:
            case Topic.NEXT_ROUND:
                return Question("Ready?", ("ready", *_deals(game)))
            case Topic.PLAYER:
                return Question("Who called?", (*game.still_in, "cancel"))
            case Topic.FIRST:
                return Question("Who was first?", (*game.still_in, "don't know"))
            case Topic.OTHERS:
                return Question("Anyone else?", ("no", *game.still_in))
            case Topic.WHOSE:
                return Question("Whose board?", (*game.players, "cancel"))
            case Topic.CLAIM_TYPE:
                return Question("Which combination?", (*_places(game), "me too", "cancel"))
            case Topic.READBACK:
                return Question("Pick your squares", ("me too", "cancel"), _squares(game))
            case Topic.DICTATION:
                return Question("Pick the row in order", ("remove that", "cancel"), _squares(game))
    return _SET_QUESTIONS.get(waiting_for, Question(""))


def alphabetical(names: Iterable[str]) -> list[str]:
    return sorted(names, key=str.casefold)


def _deals(game: Game) -> list[str]:
    if len(game.players) > _MOST_DEAL_BUTTONS:
        return []
    return [f"deal {player} a board" for player in game.players if player not in game.boards]


def _places(game: Game) -> list[str]:
    names = (way_name(way, game.layout) for way in game.layout.rows + game.layout.columns)
    return [*filter(None, names), "diagonal", "four corners"]


def _squares(game: Game) -> tuple[str, ...]:
    """The whole deck, called or not: a claim by button is checked like any other."""
    variant = game.variant
    names = game.deck.names if variant.fixed_deck else alphabetical(game.deck.names)
    return (*map(variant.short_name, names), *(["free"] if game.layout.has_free_centre else []))
