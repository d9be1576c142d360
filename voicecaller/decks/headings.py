"""What people call a deck's columns."""

import re
from collections.abc import Sequence
from enum import StrEnum, auto

from voicecaller.decks.names import loosely
from voicecaller.rules.deck import MAX_FIELD

HEADER_DEPTH = 12  # Rows. A header may follow a title, a date and a few notes.


class ColumnRole(StrEnum):
    NAME = auto()
    TAGLINE = auto()
    SAY = auto()
    ALIASES = auto()
    SOUND = auto()
    OTHER = auto()


_PLAIN_NAMES = (
    "name, brand, token, logo, word, item, product, company, name of brand, entry, entries, "
    "prompt, buzzword, trope, suggestion, answer"
)
# These may as well be tokens, and head the names only if nothing above does.
_LOOSE_NAMES = (
    "square, tile, song, track, title, film, movie, text, term, task, goal, challenge, "
    "event, label, value, content"
)
_ARTISTS = "artist, band, singer, performer"
_WORDINGS = {
    ColumnRole.NAME: f"{_PLAIN_NAMES}, {_LOOSE_NAMES}",
    ColumnRole.TAGLINE: "tagline, slogan, strapline, catchphrase, jingle, motto, clue, call, "
    "phrase, description, sentence, definition, question, hint, meaning, sum, problem, " + _ARTISTS,
    ColumnRole.SAY: "say, say as, say it, say it as, say it like, said, how to say, how to say it, "
    "pronunciation, pronounciation, pronounce, pronounced, pronounce as, sounds like, spoken, "
    "spoken as, phonetic, respelling",
    ColumnRole.ALIASES: "alias, aliases, other name, other names for it, aka, also known as, "
    "also called, alternative, alternate name, nickname, synonym",
    ColumnRole.SOUND: "sound, sound file, recording, audio, audio file",
    ColumnRole.OTHER: "no, nr, num, number, id, index, row, token number, token no, note, comment, "
    "category, type, weight, odds, difficulty, point, count, timestamp, year, album, date, "
    "email, email address, username, your name, submitted by, author, speaker, image, url, "
    "uid, uuid, slug, cell, position, start time, completion time",
}
_ROLES = {
    loosely(wording) + plural: (role, rank)
    for role, wordings in _WORDINGS.items()
    for rank, wording in enumerate(wordings.split(","))
    for plural in ("", "s")
}
_NAME_OF = re.compile("(?:name|title)s?$")  # "Artist name" heads what "Artist" does.
_FIRST_LOOSE = len(_PLAIN_NAMES.split(","))
_LAST = 99


def heading(text: str) -> tuple[ColumnRole, int] | None:
    """What it heads, and its rank among rivals for that."""
    if text == "#":
        return ColumnRole.OTHER, 0
    wording = re.sub(r"\(.*\)", "", text[:MAX_FIELD])  # "Tagline (optional)"
    parts = map(loosely, wording.split("/"))  # "Brand/logo"
    found = [_ROLES.get(part) or _ROLES.get(_NAME_OF.sub("", part)) for part in parts]
    return found[0] if len({each and each[0] for each in found}) == 1 else None


def hinted(text: str) -> tuple[ColumnRole, int] | None:
    """For a cell that is known to be a heading, one word will do: "Suggest a square"."""
    words = re.findall("[A-Z]?[a-z]+|[A-Z]+", text[:MAX_FIELD])
    roles = {found[0] for word in words if word.lower() != "name" and (found := heading(word))}
    return heading(text) or ((ColumnRole.NAME, _LAST) if roles == {ColumnRole.NAME} else None)


def is_plain_name(text: str) -> bool:
    found = heading(text)
    return found is not None and found[0] is ColumnRole.NAME and found[1] < _FIRST_LOOSE


def is_artist(text: str) -> bool:
    return heading(text) in map(heading, _ARTISTS.split(","))


def is_header(texts: Sequence[str]) -> bool:
    """Two known headings make a header, except among the many tokens of one line."""
    known = [found for text in texts[:MAX_FIELD] if (found := heading(text))]
    return len(set(known)) > 1 and len(known) * 8 >= len(texts)
