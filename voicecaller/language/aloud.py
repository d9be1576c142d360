"""Users' text as a person would read it out. Plain numerals are left for the voice to read."""

import functools
import re
from collections.abc import Callable

from unicode_rbnf import FormatPurpose

from voicecaller.words import accidentals_named, in_words

_ABBREVIATIONS = {
    "dr": "Doctor",
    "mr": "Mister",
    "mrs": "Missus",
    "ms": "Miz",
    "prof": "Professor",
    "mt": "Mount",
    "jr": "Junior",
    "bros": "Brothers",
    "vol": "Volume",
    "vs": "versus",
}
_CURRENCIES = {"$": "dollar", "£": "pound", "€": "euro"}
_OPERATORS = {"x": "times", "\u00d7": "times", "*": "times", "÷": "divided by"}
_FRACTIONS = {"1/2": "a half", "1/3": "a third", "1/4": "a quarter", "3/4": "three quarters"}
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_ROMAN = {"X" * (number // 10) + _ROMAN_UNITS[number % 10]: number for number in range(1, 30)}
_MONARCHS = "Charles|Edward|Elizabeth|George|Henry|James|Louis|Richard|William"
# On their own, I and X are more often a word and a letter: "Malcolm X".
_NUMBERED_THINGS = "Act|Book|Chapter|Episode|Part|Volume|War"
_AMOUNT = r"\d{1,3}(?:,\d{3}){1,3}|\d{1,12}"
_YEAR = r"1[0-9]\d\d|20\d\d"
# How players read some things otherwise: "three point eleven", and "mc2" as "mc²" or the reverse.
_OTHER_READINGS = (
    (r"(?<=\d)\.(?=[1-9]\d\b)", " point "),
    (r"(=.*[a-z])2\b", r"\1²"),
    ("²", "2"),
)


@functools.lru_cache(maxsize=2048)
def aloud(text: str) -> str:
    """Such as "Rocky two" for "Rocky II", and "twenty dollars" for "$20"."""
    for pattern, reading in _READINGS:
        text = pattern.sub(reading, text)
    return accidentals_named(text)


def ways_to_say(text: str) -> tuple[str, ...]:
    """The caller's way, then any other that a player is likely to use."""
    said = aloud(text)
    others = (aloud(re.sub(pattern, reading, text)) for pattern, reading in _OTHER_READINGS)
    return tuple(dict.fromkeys((said, said.replace("point zero", "point oh"), *others)))


def _number(number: int | str, purpose: FormatPurpose = FormatPurpose.CARDINAL) -> str:
    return in_words(int(str(number).replace(",", "")), purpose)


def _money(found: re.Match[str]) -> str:
    symbol, whole, small, scale = found.groups()
    unit = _CURRENCIES[symbol]
    if scale:
        return f"{whole}{'.' + small if small else ''}{scale} {unit}s"
    amount = f"{_number(whole)} {unit}{'' if whole == '1' else 's'}"
    return f"{amount} {_number(small.ljust(2, '0'))}" if small and int(small) else amount


def _decimal(found: re.Match[str]) -> str:
    return " ".join((_number(found[1]), "point", *map(_number, found[2])))


def _decade(found: re.Match[str]) -> str:
    return re.sub("y$", "ie", _number(found[1], FormatPurpose.YEAR)) + "s"


def _roman(found: re.Match[str]) -> str:
    before, numeral = found.groups()
    if numeral not in _ROMAN:
        return found[0]
    if re.fullmatch(_MONARCHS, before):
        return f"{before} the {_number(_ROMAN[numeral], FormatPurpose.ORDINAL)}"
    is_letter = numeral in ("I", "X") and not re.fullmatch(_NUMBERED_THINGS, before)
    return found[0] if is_letter else f"{before} {_number(_ROMAN[numeral])}"


_Reading = str | Callable[[re.Match[str]], str]
# Applied in order: the digits of a price are not a year.
_PATTERNS: tuple[tuple[str, _Reading], ...] = (
    (rf"([$£€])({_AMOUNT})(?:\.(\d\d?))?(?!\d)( [mb]illion)?", _money),
    (r"\b4x4\b", "four by four"),
    (r"(?<=\d) ?([x\u00d7*÷]) ?(?=\d)", lambda found: f" {_OPERATORS[found[1]]} "),
    (r"(?<=\d) [-\u2212] (?=\d)", " minus "),
    # The voice says these signs, so players do, and a name's words must include them.
    (r"(?<=[\w)]) ?= ?(?=[\w(])", " equals "),
    (r"(?<=\w) ?@ ?(?=\w)", " at "),
    (r"(?<=\d) ?%", " percent"),
    (r"(?<=\d) ?°(\w*)", lambda found: f" degrees {found[1]}".rstrip()),
    (r"²\b", " squared"),
    (r"³\b", " cubed"),
    (r"(?:#|\bNo\. ?)(?=\d)", "number "),
    (r"(?<![\d/])(1/[234]|3/4)(?![\d/])", lambda found: _FRACTIONS[found[1]]),
    (r"(?<=[^\W\d])(?=\d+\.\d)", " "),  # Splits "v2.0" into "v 2.0" for the next rule.
    (r"(?<![\d.,])(\d{1,12})\.(\d+)\b(?!\.\d)", _decimal),
    (r"\b(\d{1,6})(?:st|nd|rd|th)\b", lambda found: _number(found[1], FormatPurpose.ORDINAL)),
    (r"\b((?:1\d|20)?[1-9]0|1\d00)'?s\b", _decade),
    (rf"(?<![\w,])({_YEAR})\b(?!,\d)", lambda found: _number(found[1], FormatPurpose.YEAR)),
    (r"\b007\b", "double oh seven"),
    (
        rf"(?<![&'\u2019])\b((?i:{'|'.join(_ABBREVIATIONS)}))(?<![A-Z]{{2}})\b\.?",
        lambda found: _ABBREVIATIONS[found[1].lower()],
    ),
    (r"\bSt\b\.?(?= [A-Z])", "Saint"),
    (r"(?<=\w )St\b\.?", "Street"),
    (r"(?<=\w\w)\.(?=[a-z]{2,3}\b)", " dot "),
    (r"(?<!\S)\.(?=[A-Za-z]{2})", "dot "),
    (r"\b(\w+) ([IVX]+)\b(?![-'\u2019])", _roman),
)
_READINGS = tuple((re.compile(pattern), reading) for pattern, reading in _PATTERNS)
