"""The buttons on offer. Each sends its words to the dialogue, just as if they were typed."""

from collections.abc import Iterable
from dataclasses import dataclass

from voicecaller.rules.board import Combination
from voicecaller.rules.game import Game
from voicecaller.rules.numbers import number_of
from voicecaller.rules.variants import NUMBERS, VARIANTS

_YES_OR_NO = ("yes", "no")
_GAMES = tuple(variant.title for variant in VARIANTS.values())
_TABLES = ("two players", "three players", "four players")
_LENGTHS = ("one hand", "five hands", "ten hands")
_COMBINATIONS = (
    *(f"{place} row" for place in ("top", "second", "middle", "fourth", "bottom")),
    *(f"{place} column" for place in ("first", "second", "middle", "fourth", "last")),
    "diagonal",
    "four corners",
)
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
    "idle": Question("Start a game", ("let's play bingo",)),
    "setup": Question("Set up the game", _GAMES + _TABLES + _LENGTHS),
    "game": Question("Which game?", _GAMES),
    "players": Question("Who is playing?", _TABLES),
    "length": Question("How long?", _LENGTHS),
    "resume": Question("Take up the saved game?", _YES_OR_NO),
    "paused": Question("Paused", ("carry on",)),
    "claim_type": Question("Which combination?", (*_COMBINATIONS, "me too", "cancel")),
    "confirm": Question("Yes or no?", _YES_OR_NO),
    "spares": Question("On your board?", _YES_OR_NO),
}


def controls(game: Game | None, waiting_for: str) -> list[Control]:
    """The buttons that keep their places throughout a game."""
    has_full_house = game is not None and game.variant.finale is Combination.FULL_HOUSE
    return [
        Control("bingo", "B"),
        *([Control("full house", "F")] if has_full_house else []),
        Control("next", "N"),
        Control("carry on" if waiting_for == "paused" else "pause", "P"),
        Control("repeat", "R"),
        Control("undo", "U"),
        Control("help", "H"),
    ]


def question(game: Game | None, waiting_for: str) -> Question:
    """What the caller is waiting for, and the answers that suit."""
    players = game.still_in if game else ()
    match waiting_for:
        case "next_round":
            return Question("Ready?", ("ready", *_deals(game)))
        case "player":
            return Question("Who called?", (*players, "cancel"))
        case "first":
            return Question("Who was first?", (*players, "don't know"))
        case "readback":
            return Question("Pick your squares", ("me too", "cancel"), _squares(game))
        case "others":
            return Question("Anyone else?", ("no", *players))
    return _SET_QUESTIONS.get(waiting_for, Question(""))


def alphabetical(names: Iterable[str]) -> list[str]:
    return sorted(names, key=str.casefold)


def _deals(game: Game | None) -> list[str]:
    if game is None or len(game.players) > _MOST_DEAL_BUTTONS:
        return []
    return [f"deal {player} a board" for player in game.players if player not in game.boards]


def _squares(game: Game | None) -> tuple[str, ...]:
    """The whole deck, called or not: a claim by button is checked like any other."""
    if game is None:
        return ()
    if game.variant is NUMBERS:
        return (*(str(number_of(token)) for token in game.deck.names), "free")
    return tuple(alphabetical(game.deck.names))
