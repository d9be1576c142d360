"""The game in a sentence, and how it is to be played: "animals, on the little boards"."""

import math
import re

from voicecaller.dialogue.intents import ALONE, Act, Intent
from voicecaller.language.inference.sentence import Sentence
from voicecaller.rules.variants import LOGO, NINETY, NUMBERS, THEME
from voicecaller.words import name_key

TAILORING = (Act.PATTERN, Act.GRID, Act.OPPONENTS, Act.JUST_CALL)

# The first that is found wins, as "ninety ball" may well come with "numbers".
_GAMES = (
    (NINETY, r"ninety(?! (points|players|people))|british|housie|tombola|bingo hall"),
    (THEME, r"\btheme|(word|picture|quiz) bingo"),
    (LOGO, r"\b(logo|brand)s?\b"),
    (NUMBERS, r"seventy five(?! points)|american|number bingo"),
)
_KIND_OF_BINGO = re.compile(r"(\w+) bingo")
_JUST_CALLING = re.compile(r"\b(just|only) (call|read)(ing)? (out|the|them|us)\b|\bno scor")
_NUMBERS = re.compile(r"\bnumbers?\b")
_SQUARE = re.compile(r"\b(\w+) (?:by|x|times) \1\b")
_NO_FREE_SPACE = re.compile(r"\b(no|without|rid|remove|lose)\b.* free\b")
_ALONE = re.compile(r"on my own|by myself|\balone\b|\bsolo\b|against (you|the (computer|speaker))")
_NO_OPPONENTS = re.compile(
    r"(\bno|without|rid of|remove|n't want) (\w+ ){0,2}(opponents|bots|robots|players)"
)
_OPPONENTS = frozenset({"opponent", "opponents", "bots", "robots", "players", "of", "rivals"})
_SIZES = {"small": 3, "little": 3, "smaller": 3, "smallest": 3, "big": 5, "bigger": 5, "biggest": 5}


def game_in(sentence: Sentence, is_aside: bool = False) -> str | None:
    """The game named. A bare "numbers" does not count if it `is_aside`: "just call the numbers"."""
    text = sentence.spoken
    named = [variant.name for variant, words in _GAMES if re.search(words, text)]
    if sentence.themes or named:
        return THEME.name if sentence.themes else named[0]
    return NUMBERS.name if _NUMBERS.search(text) and not is_aside else None


def tailoring_in(sentence: Sentence, meant: Act | None = None) -> list[Intent]:
    """What is plainly asked for and, with less evidence, the act that is known to be `meant`."""
    requests = [Intent(Act.CHOOSE_DECK, value=f.value) for f in sentence.themes.values()][:1]
    patterns = sentence.patterns
    is_plain = sentence.has("pattern") or any(f.end - at > 1 for at, f in patterns.items())
    if patterns and (meant is Act.PATTERN or is_plain):
        requests.append(Intent(Act.PATTERN, value=",".join(_wanted_patterns(sentence))))
    if meant is Act.GRID or _SQUARE.search(sentence.spoken):
        requests.append(_grid(sentence))
    if _JUST_CALLING.search(sentence.spoken) and meant is not Act.JUST_CALL:
        requests.append(Intent(Act.JUST_CALL))
    if meant is Act.OPPONENTS:
        requests.append(Intent(Act.OPPONENTS, number=_opponents(sentence)))
    elif _ALONE.search(sentence.spoken) and meant is not Act.JUST_CALL:
        requests.append(Intent(Act.OPPONENTS, value=ALONE))
    return requests


def without_titles(players: tuple[str, ...], sentence: Sentence) -> tuple[str, ...]:
    """Drop the words that were taken for players only for their capital, such as "Christmas"."""
    finds = sentence.themes.items()
    titles = {name_key(" ".join(sentence.words[at : found.end])) for at, found in finds}
    titles |= {"british", "american", *_KIND_OF_BINGO.findall(sentence.spoken)}
    return tuple(player for player in players if name_key(player) not in titles)


def _wanted_patterns(sentence: Sentence) -> list[str]:
    """The patterns asked for, without those turned down, as in "corners instead of a line"."""
    found = sentence.patterns
    wanted = [
        each.value
        for at, each in found.items()
        if {"not", "instead", "than", "of"}.isdisjoint(sentence.words[max(0, at - 2) : at])
    ]
    return wanted or [each.value for each in found.values()]


def _grid(sentence: Sentence) -> Intent:
    text = sentence.spoken
    value = "full" if _NO_FREE_SPACE.search(text) else "free" if sentence.has("free") else None
    sizes = (_SIZES[word] for word in sentence.words if word in _SIZES)
    width = next(iter(sentence.amounts.values()), None) or next(sizes, None)
    if width and width > max(THEME.widths) and math.isqrt(width) ** 2 == width:
        width = math.isqrt(width)  # "Nine squares"
    return Intent(Act.GRID, number=width, value=value)


def _opponents(sentence: Sentence) -> int | None:
    if _NO_OPPONENTS.search(sentence.spoken):
        return 0
    amounts, words = sentence.amounts.items(), sentence.words
    counts = (n for at, n in amounts if not _OPPONENTS.isdisjoint(words[at : at + 2]))
    return next(counts, 2 if sentence.has("couple") else None)
