"""Amounts as people say them: "2.5", "a hundred and ten", "a couple of", "half a minute"."""

import re

from voicecaller.words import is_numeral, normalise, spell

_SMALL = {spell(n)[0]: n for n in (*range(20), *range(20, 100, 10))} | {"nought": 0, "nil": 0}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000}
_ROUGHLY = {"couple": 2, "pair": 2, "twice": 2, "few": 3, "strip": 6}
_ONE = frozenset({"a", "an", "another", "single", "extra", "once"})
_NONE = frozenset({"no", "none", "nothing"})
_FRACTIONS = {"half": 0.5, "quarter": 0.25}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_MINUTE = 60
_DECIMAL_POINT = re.compile(r"(?<=\d)[.,](?=\d\d?\b)|(?<![\w.])\.(?=\d)")


def amount_in(text: str) -> float | None:
    """Minutes come as seconds. None if it is no amount, or more than one."""
    words = normalise(_DECIMAL_POINT.sub(" point ", text.replace("½", " and a half")))
    before, _, after = " ".join(words).partition("point ")
    whole, digits = _whole(before.split()), _digits(after.split())
    fraction = sum(_FRACTIONS.get(word, 0) for word in words) or digits
    if whole is None and not fraction:
        whole = _implied(words)
    if whole is None and not fraction:
        return None
    has_minutes = not {"minute", "minutes", "min", "mins"}.isdisjoint(words)
    if whole is None and has_minutes and "and" in words:
        whole = 1  # "A minute and a half"
    return ((whole or 0) + fraction) * (_MINUTE if has_minutes else 1)


def whole_number_in(text: str) -> int | None:
    amount = amount_in(text)
    return int(amount) if amount is not None and amount == int(amount) else None


def _whole(words: list[str]) -> int | None:
    total, part, is_found = 0, 0, False
    for word in words:
        if word in _SCALES:
            part = (part or 1) * _SCALES[word]
            total, part = (total + part, 0) if word == "thousand" else (total, part)
        elif (value := int(word) if is_numeral(word) else _SMALL.get(word)) is None:
            continue
        elif part and (part % (10 if value < 10 else 100) or part == 10):
            return None
        else:
            part += value
        is_found = True
    return total + part if is_found else None


def _digits(words: list[str]) -> float:
    digits = (word if is_numeral(word) else str(_SMALL.get(word, "")) for word in words)
    return float(f"0.{''.join(digits)}0")


def _implied(words: tuple[str, ...]) -> int | None:
    named = (_ROUGHLY.get(w) or (_ORDINALS.index(w) + 1 if w in _ORDINALS else 0) for w in words)
    if found := next(filter(None, named), None):
        return found
    return 1 if _ONE.intersection(words) else 0 if _NONE.intersection(words) else None
