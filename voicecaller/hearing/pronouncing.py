"""How a term may be said: by the CMU dictionary, and by eSpeak's American and British rules."""

import functools
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from importlib.util import find_spec
from itertools import islice, product
from pathlib import Path

from voicecaller.hearing.phones import Phones, distance, from_ipa
from voicecaller.hearing.recogniser import Term

Saying = tuple[Phones, ...]
"""One way to say a term, in parts between which a speaker may pause."""

ALIKE = 0.6
"""Names no further apart than this, by phones.distance, are told apart by a question."""

_ACCENTS = ("en-us", "en-gb-x-rp")
_MOST_FROM_DICTIONARY = 4
_MOST_SAYINGS = 8
_WORD = re.compile(r"[^\s-]+")


@functools.lru_cache(maxsize=4096)
def pronunciations(text: str) -> tuple[Phones, ...]:
    """eSpeak's ways to say some text. There are none if it has nothing to pronounce."""
    from voicecaller import espeak  # Loads Piper, which typed play does without.

    found = (
        from_ipa("".join(symbol for part in espeak.phonemes(text, accent) for symbol in part))
        for accent in _ACCENTS
    )
    return tuple(dict.fromkeys(phones for phones in found if phones))


def sound_alike(one: str, other: str) -> bool:
    """Whether two texts are too close to be told apart by ear."""
    return any(
        abs(len(a) - len(b)) <= 1 and distance(a, b) <= ALIKE
        for a, b in product(pronunciations(one), pronunciations(other))
    )


def sayings(terms: Collection[Term]) -> dict[Term, tuple[Saying, ...]]:
    """Every way to say each term. It reads the whole dictionary, so ask for many at once."""
    wanted = {w for term in terms for text in _texts(term) for w in _words(text.replace(",", " "))}
    listed = defaultdict(list)
    for word, phones in dictionary():
        if word in wanted:
            listed[word].append(tuple(phones.split()))
    return {term: tuple(islice(dict.fromkeys(_say(term, listed)), _MOST_SAYINGS)) for term in terms}


def dictionary() -> Iterator[tuple[str, str]]:
    """Each word of the CMU dictionary with its spaced phones, once for each way to say it."""
    package = find_spec("pocketsphinx")
    assert package is not None and package.origin is not None  # noqa: PT018
    path = Path(package.origin).parent / "model" / "en-us" / "cmudict-en-us.dict"
    with path.open(encoding="utf-8") as lines:
        for line in lines:
            word, _, phones = line.rstrip().partition(" ")
            yield word.partition("(")[0], phones


def _say(term: Term, listed: dict[str, list[Phones]]) -> Iterator[Saying]:
    for text in _texts(term):
        parts = [ways for part in text.split(",") if (ways := _ways(part.strip(), listed))]
        if parts:
            yield from product(*parts)


def _ways(text: str, listed: dict[str, list[Phones]]) -> Iterable[Phones]:
    by_word = product(*(listed.get(word, ()) for word in _words(text)))
    joined = [sum(words, ()) for words in islice(by_word, _MOST_FROM_DICTIONARY)]
    return dict.fromkeys(phones for phones in (*pronunciations(text), *joined) if phones)


def _texts(term: Term) -> tuple[str, ...]:
    """A respelling comes first, but players who have only read a name say it as it is written."""
    paused = any("," in text for text in term.sounds)
    return term.sounds if paused else tuple(dict.fromkeys((*term.sounds, term.text)))


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())
