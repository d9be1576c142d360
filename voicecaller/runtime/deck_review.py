"""What may go wrong when a deck is played aloud. It needs no model and no download."""

import unicodedata
from collections.abc import Iterator
from itertools import combinations

from rapidfuzz.distance import Levenshtein

from voicecaller.decks.catalogue import completed
from voicecaller.decks.names import quoted
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.parts import Mention
from voicecaller.hearing.phones import Phones, distance
from voicecaller.hearing.pronouncing import ALIKE, pronunciations
from voicecaller.language.aloud import aloud
from voicecaller.language.phrasebook import phrasebook_for
from voicecaller.rules.deck import BOX_TOKENS, LOGO_BOARD_TOKENS, Deck, Token
from voicecaller.rules.variants import LOGO

# On the scale of phones.distance, where swapping two unrelated sounds costs 1. These take in
# "Holly" and "Polly", and "Jelly Belly" and "Jelly Baby", but no pair of the built-in deck.
_ALIKE_DISTANCE = max(1.0, ALIKE)  # Never less than what makes the caller ask in play.
_ALIKE_DISTANCE_PER_PHONE = 0.2
_MOST_EDITS = 4  # A quick test that spares most pairs the slow one.
_LONGEST_NAME = 60  # Phones: about five seconds of speech.
_MOST_PAIRS_LISTED = 20


def review(deck: Deck) -> list[str]:
    tokens = completed(deck).tokens
    sounds = {token.name: _sounds(token) for token in tokens}
    warnings = [
        f"{quoted(token.name)} cannot be heard: {reason} in a column headed {column}."
        for token in tokens
        for reason, column in _obstacles(token, sounds[token.name])
    ]
    in_play = phrasebook_for(Expectation(Topic.PLAY, LOGO.name, tokens))
    warnings += [
        f"{quoted(token.name)} is also a command, so a player who repeats that call will give it."
        for token in tokens
        if in_play.parse(token.name)
    ]
    warnings += _mistaken(tokens)
    pairs = list(_alike(sounds))
    warnings += [
        f"{quoted(one)} and {quoted(other)} sound alike, so the caller may have to ask which."
        for one, other in pairs[:_MOST_PAIRS_LISTED]
    ]
    if len(pairs) > _MOST_PAIRS_LISTED:
        warnings.append(f"{len(pairs) - _MOST_PAIRS_LISTED} more pairs sound alike.")
    if LOGO_BOARD_TOKENS <= len(tokens) != BOX_TOKENS:
        warnings.append(f"The deck has {len(tokens)} tokens; the Logo Bingo box has {BOX_TOKENS}.")
    return warnings


def _mistaken(tokens: tuple[Token, ...]) -> Iterator[str]:
    """Tokens that would not be understood if read back as they are printed, or as called."""
    read_back = phrasebook_for(Expectation(Topic.READBACK, LOGO.name, tokens))
    for token in tokens:
        for way in dict.fromkeys((token.name, token.say or aloud(token.name))):
            intent = read_back.parse(way)
            if intent is None or intent.tokens != (Mention(token.name),):
                yield f"{quoted(token.name)} is not understood as {quoted(way)}. Rename it."
                break


def _sounds(token: Token) -> set[Phones]:
    ways = (token.say or aloud(token.name), *map(aloud, token.aliases))
    return {phones for way in ways if _is_latin(way) for phones in pronunciations(way)}


def _is_latin(text: str) -> bool:
    """Whether eSpeak can say it. It reads other scripts as "Chinese letter" and the like."""
    letters = [letter for letter in unicodedata.normalize("NFKD", text) if letter.isalnum()]
    return all(c.isascii() or "LATIN" in unicodedata.name(c, "") for c in letters)


def _obstacles(token: Token, sounds: set[Phones]) -> Iterator[tuple[str, str]]:
    if not sounds or not _is_latin(token.say or token.name):
        yield "it has no English pronunciation. Spell out its sound", '"say"'
    elif min(map(len, sounds)) > _LONGEST_NAME:
        yield "it is too long to say in one breath. Give it a short name", '"aliases"'


def _alike(sounds: dict[str, set[Phones]]) -> Iterator[tuple[str, str]]:
    """Pairs of names, the closest first."""
    ways = [(name, way) for name in sounds for way in sounds[name] if len(way) <= _LONGEST_NAME]
    gaps: dict[tuple[str, str], float] = {}
    for (one, mine), (other, theirs) in combinations(ways, 2):
        if one == other or Levenshtein.distance(mine, theirs) > _MOST_EDITS:
            continue
        gap = distance(*_differing(mine, theirs))
        if gap <= max(_ALIKE_DISTANCE, _ALIKE_DISTANCE_PER_PHONE * min(len(mine), len(theirs))):
            gaps[one, other] = min(gap, gaps.get((one, other), gap))
    return iter(sorted(gaps, key=lambda pair: (gaps[pair], pair)))


def _differing(one: Phones, other: Phones) -> tuple[Phones, Phones]:
    """Both without the start that they share, so that "Token 1" to "Token 500" compare quickly."""
    shared = next(
        (n for n, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]),
        min(len(one), len(other)),
    )
    return one[shared:], other[shared:]
