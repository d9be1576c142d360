"""Tokens, and the deck that holds them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

MIN_TOKENS = 9
MAX_TOKENS = 500
BOX_TOKENS = 39
LOGO_BOARD_TOKENS = 25
MAX_FIELD = 200
"""Characters in a name, a tagline or any other field."""
LONGEST_RECORDING = 20
"""Seconds."""


@dataclass(frozen=True)
class Recording:
    file: str
    """The name of the sound file that it was cut from, without any folder."""
    copy: str | None = None
    """The key of its copy in the home. None if the file was missing or damaged."""
    start: float = 0
    """Seconds into the file."""


@dataclass(frozen=True)
class Token:
    name: str
    tagline: str | None = None
    say: str | None = None
    """A respelling in plain words, for a name that is not said as it is written."""
    aliases: tuple[str, ...] = ()
    """Other names that players may use for it."""
    sound: Recording | None = None
    """Played in place of the tagline."""

    @property
    def recording(self) -> Recording | None:
        """Its sound, if that could be read."""
        return self.sound if self.sound and self.sound.copy else None


@dataclass(frozen=True)
class Deck:
    name: str
    tokens: tuple[Token, ...]

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(token.name for token in self.tokens)

    @property
    def recordings(self) -> dict[str, Recording]:
        return {token.name: token.recording for token in self.tokens if token.recording}

    def with_recordings(self, recordings: Mapping[str, Recording]) -> "Deck":
        """In place of those that it had."""
        tokens = (replace(token, sound=recordings.get(token.name)) for token in self.tokens)
        return Deck(self.name, tuple(tokens))

    def token(self, name: str) -> Token:
        return self.tokens[self.names.index(name)]


def renamings(old: Deck, new: Deck) -> dict[str, str]:
    """A token was renamed if one that is new to the deck has taken its place in it."""
    went, came = set(old.names) - set(new.names), set(new.names) - set(old.names)
    places = zip(old.names, new.names, strict=False)
    return {was: now for was, now in places if was in went and now in came}
