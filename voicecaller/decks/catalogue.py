"""Household brands that the caller knows how to say, and the built-in deck drawn from them."""

import csv
import functools
from dataclasses import replace
from importlib.resources import files

from voicecaller.decks.names import loosely
from voicecaller.rules.deck import MAX_FIELD, Deck, Token

BUILTIN_NAME = "built-in"


@functools.cache
def catalogue() -> tuple[Token, ...]:
    """Food and sweets come first."""
    return tuple(map(_token, entries()))


@functools.cache
def builtin_deck() -> Deck:
    """The five tokens known to be in the retail box, and stand-ins for the rest."""
    return Deck(BUILTIN_NAME, tuple(_token(entry) for entry in entries() if entry["deck"]))


def with_catalogue(token: Token) -> Token:
    """The token with its gaps filled, if it is a known brand. For calling, never for storing."""
    known = _by_name().get(loosely(token.name))
    if known is None:
        return token
    if loosely(known.name) != loosely(token.name):
        # Found by another of its names, which the respelling does not describe.
        return replace(token, tagline=token.tagline or known.tagline)
    as_written = None if known.name == token.name else known.name  # "KITKAT", "Nescafe"
    return replace(
        token,
        tagline=token.tagline or known.tagline,
        say=token.say or known.say or as_written,
        aliases=token.aliases or known.aliases,
    )


def completed(deck: Deck) -> Deck:
    """`with_catalogue` for each token, but adding no alias that the deck already uses."""
    taken = {loosely(name) for token in deck.tokens for name in (token.name, *token.aliases)}
    tokens = []
    for token in deck.tokens:
        full = with_catalogue(token)
        free = tuple(alias for alias in full.aliases if loosely(alias) not in taken)
        tokens.append(replace(full, aliases=token.aliases or free))
    return replace(deck, tokens=tuple(tokens))


def is_brand(name: str) -> bool:
    return len(name) <= MAX_FIELD and loosely(name) in _by_name()


@functools.cache
def entries() -> tuple[dict[str, str], ...]:
    """The rows of the data file, whose opening comment describes its columns."""
    lines = files(__package__).joinpath("brands.txt").read_text(encoding="utf-8").splitlines()
    rows = (line for line in lines if not line.startswith("#"))
    return tuple(csv.DictReader(rows, delimiter="|", quoting=csv.QUOTE_NONE, restval=""))


def _token(entry: dict[str, str]) -> Token:
    aliases = tuple(entry["aliases"].split(";")) if entry["aliases"] else ()
    return Token(entry["name"], entry["tagline"], entry["say"] or None, aliases)


@functools.cache
def _by_name() -> dict[str, Token]:
    return {loosely(name): token for token in catalogue() for name in (token.name, *token.aliases)}
