"""Telling the names of tokens from other typed words."""

import functools
import re
import string

from voicecaller.rules.deck import Token
from voicecaller.words import name_key

_MOST_WORDS_OFFERED = 4


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_MINOR = _words("a an and de du for in la le n o of on the to with")
"""A name may leave these in lower case."""
_PERSONAL = _words(
    "he her him his how i i'd i'll i'm i've is it it's let's me my our she that that's them "
    "there's these they this those us we we're we've what what's where where's which who why you "
    "you're you've your"
)
"""Words with one of these among them are a remark, however they are written."""
_OPENERS = _words(
    "actually add ah also and but change delete er erm hang hmm hold next no nope not oh ok okay "
    "oops please remove rename right so sorry spell take thank then um undo wait well yeah yep yes"
)
"""These begin a remark, and have their capital only from its being a sentence."""
_REMARKS = _words(
    "bother bye cancel cool dad damn done finished fine good goodnight great hello help hey hi "
    "lovely mum nothing ouch pardon pause ready repeat stop thanks whoops wow wrong"
)
"""Alone these are remarks, but "Stop Gap" and "Ready Brek" are names."""


def find(name: str, tokens: tuple[Token, ...]) -> Token | None:
    """The token that goes by a name, as its own or failing that as an alias."""
    return _by_name(tokens).get(name_key(name))


@functools.lru_cache(maxsize=8)
def _by_name(tokens: tuple[Token, ...]) -> dict[str, Token]:
    aliases = {name_key(alias): token for token in tokens for alias in token.aliases}
    return aliases | {name_key(token.name): token for token in tokens}


def names_in(text: str, catalogue: tuple[Token, ...]) -> list[str]:
    """The names in a bare list of them, and none if the line holds anything else."""
    if not text.isprintable() or text.rstrip().endswith("?"):
        return []
    parts = [_tidied(part) for part in text.split(",") if name_key(part)]
    if parts[1:]:
        parts[-1] = parts[-1].removeprefix("and ")
    names = [name for part in parts for name in _split(part, catalogue, is_list=bool(parts[1:]))]
    is_bare = all(find(name, catalogue) or _is_written_as_a_name(name) for name in names)
    return names if is_bare else []


def possible_name(text: str) -> str | None:
    """A few words that are no remark, as a name would be written."""
    name = _tidied(text)
    is_short = 0 < len(name.split()) <= _MOST_WORDS_OFFERED and bool(name_key(name))
    if not (is_short and text.isprintable()) or re.search("[,?]", name) or _is_remark(name):
        return None
    return string.capwords(name) if name.islower() else name


def _tidied(part: str) -> str:
    return " ".join(part.split()).rstrip(".!")


def _split(part: str, catalogue: tuple[Token, ...], is_list: bool) -> list[str]:
    """Two names in "Haribo and Zappy", but perhaps one in "Snakes and Ladders" on its own."""
    sides = part.split(" and ")
    is_several = is_list or any(find(side, catalogue) for side in sides)
    return sides if is_several and not find(part, catalogue) else [part]


def _is_written_as_a_name(name: str) -> bool:
    main = [word for word in name.split() if _plain(word) and _plain(word) not in _MINOR]
    # A script without capitals has no lower case either.
    is_marked = all(not word.islower() or any(map(str.isdigit, word)) for word in main)
    return bool(main) and is_marked and not _is_remark(name)


def _is_remark(text: str) -> bool:
    words = [_plain(word) for word in text.split()]
    return words[0] in _OPENERS or _REMARKS.issuperset(words) or not _PERSONAL.isdisjoint(words)


def _plain(word: str) -> str:
    return word.lower().replace("\u2019", "'").strip(string.punctuation)
