"""Which tokens, game, group or prizes some marked words name."""

import re
import string
from collections.abc import Iterator

from voicecaller.dialogue.command import Command
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.parts import Mention
from voicecaller.language import slots
from voicecaller.language.glossary import glossary_of
from voicecaller.language.inference.reading import Clause, Role, Span
from voicecaller.language.inference.sentence import CLITIC
from voicecaller.rules.variants import LOGO, NINETY, NUMBERS, THEME
from voicecaller.words import normalise, spoken

# The first that is found wins, as "ninety ball" may well come with "numbers".
_GAMES = (
    (NINETY, r"ninety|british|english|hous(ie|ey)|t[ao]mbola|hall|\buk\b"),
    (THEME, r"\btheme|\b(word|picture|quiz)s?\b"),
    (LOGO, r"\b(logo|brand)"),
    (NUMBERS, r"seventy five|american|number"),
)
_BEFORE_A_GROUP = re.compile(r"^(the|our|my) ", re.IGNORECASE)
_ANY_GAME = re.compile(r"ordinary|regular|normal|classic|proper|traditional|usual|same|^bingo$")


def tokens_in(span: Span, command: Command, expectation: Expectation) -> Iterator[Mention]:
    """One that the deck lacks is left as it was written."""
    # Where tokens may be new, what is nearly a known brand is another.
    may_be_new = expectation.topic is Topic.LEARN or command.takes_new_tokens
    is_known = any(token.name == span.known for token in expectation.tokens)
    if span.known and is_known and not (may_be_new and (span.says_more or not span.is_exact)):
        yield Mention(span.known, sure=span.is_exact)
    elif balls := expectation.has_numbers and _found(slots.TOKEN, span.text, expectation):
        yield from map(Mention, balls)
    elif normalise(span.text):
        yield Mention(string.capwords(span.text) if span.text.islower() else span.text)


def game_in(text: str, expectation: Expectation) -> dict[str, object]:
    """As the fields `game`, `deck` and `stranger`."""
    said = " ".join(spoken(normalise(text)))
    decks = _found(slots.DECK, text, expectation) or _found(slots.THEME, text, expectation)
    named = (variant.name for variant, words in _GAMES if re.search(words, said))
    if decks:
        return {"deck": decks[0]}
    if game := next(named, None):
        return {"game": game}
    return {} if _ANY_GAME.search(said) else {"stranger": True}


def group_and_time_in(clause: Clause, expectation: Expectation) -> dict[str, object]:
    """As the fields `group`, `period` and `prizes`. What is on a list needs no marking."""
    marked = (span.text for span in clause.spans if span.role is Role.GAME)
    written = map(_as_a_group, sorted(marked, key=len, reverse=True))
    group = next(iter((*_found(slots.GROUP, clause.text, expectation), *written)), None)
    # May is a player, and the Tuesday club is no day.
    names = (span.text for span in clause.spans if span.role is Role.PLAYER)
    rest = clause.text.lower()
    for name in filter(None, (group, *names)):
        rest = rest.replace(name.lower(), ",")
    periods = () if "since" in normalise(rest) else _found(slots.PERIOD, rest, expectation)
    prizes = {"prizes": found} if (found := _found(slots.PRIZE, rest, expectation)) else {}
    return {"group": group, "period": next(iter(periods), None), **prizes}


def _as_a_group(text: str) -> str:
    """Its name, as it would head a list."""
    name = _BEFORE_A_GROUP.sub("", CLITIC.sub("", " ".join(text.split())))
    return name[:1].upper() + name[1:]


def prizes_in(text: str, command: Command, expectation: Expectation) -> tuple[str, ...]:
    """A game has patterns or prizes of its own. Until one is chosen, the command tells which."""
    variant = expectation.variant
    are_patterns = variant.takes_patterns if variant else "pattern" in command.act
    letters = {p.name for p in expectation.patterns if len(p.name) == 1}
    patterns = _found(slots.PATTERN, text, expectation) or tuple(letters & set(normalise(text)))
    own = _found(slots.PRIZE, text, expectation)
    return (patterns or own) if are_patterns else (own or patterns)


def _found(slot: str, text: str, expectation: Expectation) -> tuple[str, ...]:
    """The longest match at each place, from left to right."""
    glossary, words = glossary_of(slots.fillings_for(slot, expectation)), normalise(text)
    values, at = [], 0
    while at < len(words):
        best = max(glossary.exact(words, at), key=lambda found: found.end, default=None)
        values += [best.value] if best else []
        at = best.end if best else at + 1
    return tuple(values)
