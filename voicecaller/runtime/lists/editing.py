"""A list on its way to being a deck: reading it, and checking what the host has made of it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from voicecaller.decks.catalogue import catalogue, with_catalogue
from voicecaller.decks.choices import Choices
from voicecaller.decks.limits import DeckError
from voicecaller.decks.remarks import Remark
from voicecaller.decks.tokens import faults_of
from voicecaller.display.naming import Json, sentence
from voicecaller.rules.deck import (
    BOX_TOKENS,
    LOGO_BOARD_TOKENS,
    MAX_TOKENS,
    MIN_TOKENS,
    Deck,
    Token,
)
from voicecaller.rules.tokens import as_sentence
from voicecaller.runtime.lists import fields

if TYPE_CHECKING:
    from voicecaller.decks.reading import DeckReading


def read(data: bytes, file_name: str, choices: Choices) -> Json:
    """No file is ever opened."""
    from voicecaller.decks.reading import read_bytes

    return shown_reading(lambda: read_bytes(data, file_name, choices), choices)


def shown_reading(read: Callable[[], "DeckReading"], choices: Choices) -> Json:
    """A list that is refused has no tokens, and its remark says why."""
    try:
        reading = read()
    except DeckError as error:
        return {"tokens": [], "remarks": [_shown(error.remark, choices)]}
    return {
        "name": reading.deck.name,
        "tokens": list(map(fields.shown, reading.deck.tokens)),
        "remarks": [_shown(remark, choices) for remark in reading.remarks],
    }


def checked(lines: list[tuple[int, Token]]) -> Json:
    """What stops these being a deck or, if nothing does, what may go wrong in play."""
    from voicecaller.runtime.deck_review import review  # Loads eSpeak.

    tokens = tuple(token for _, token in lines)
    stopping = obstacles(lines)
    return {
        "obstacles": stopping,
        "warnings": [] if stopping else review(Deck("", tokens)),
        "taglines": [with_catalogue(Token(token.name)).tagline or "" for token in tokens],
    }


def obstacles(lines: list[tuple[int, Token]]) -> list[Json]:
    faults = zip(lines, faults_of(lines, place="in row"), strict=True)
    found: list[Json] = [
        {"line": line, "text": f"{fault}."} for (line, _), fault in faults if fault
    ]
    if not MIN_TOKENS <= len(lines) <= MAX_TOKENS:
        limits = f"A deck has {MIN_TOKENS} to {MAX_TOKENS} tokens, and this has {len(lines)}."
        found.append({"line": None, "text": limits})
    return found


def brands() -> Json:
    names = [token.name for token in catalogue()]
    return {"brands": names, "box": BOX_TOKENS, "fewest": LOGO_BOARD_TOKENS}


def _shown(remark: Remark, choices: Choices) -> Json:
    return {
        "text": sentence(as_sentence(remark.finding)),
        "alternatives": [
            {"label": other.label, "choices": fields.shown_choices(choices.taking(other))}
            for other in remark.alternatives
        ],
    }
