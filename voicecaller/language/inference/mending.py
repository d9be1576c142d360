"""Where punctuation and the lists know better than the model where a marked phrase ends."""

import re
from collections.abc import Iterable

from voicecaller.dialogue.answers import ClaimPart
from voicecaller.dialogue.command import Command
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.seat import Seat
from voicecaller.language.grammar import common_words, first_names, lower_case_names, more_names
from voicecaller.language.inference.reading import Clause, Role, Span
from voicecaller.language.names import is_title
from voicecaller.rules.variants import COLOURS
from voicecaller.words import name_key

OTHER_COLOURS = frozenset({"blue", "pink", "orange", "black", "white", "brown", "gold", "silver"})

_NAME_IN_A_LIST = re.compile(r"(?:(?<=and )|(?<=I'm ))[A-Z][a-z]+(?=[,.!]|$)")
_MARKS = re.compile(r"[.,;:!?]")


def mended(clause: Clause, command: Command, expectation: Expectation) -> tuple[Span, ...]:
    spans = (
        *(_whole_place(each, clause) for each in clause.spans),
        *_unmarked_place(clause, expectation),
    )
    if command.takes("colours"):
        spans = tuple(map(_as_a_colour, spans))
    if command.takes("colours") and not clause.text.islower():
        spans = _as_capitalised(spans, clause.text, expectation)
    if isinstance(command, Seat):
        return _as_listed(spans, clause.text) if "," in clause.text else _as_run_together(spans)
    if isinstance(command, ClaimPart) and expectation.topic is not Topic.LEARN:
        return tuple(each for each in spans if not _only_describes(each, clause))
    return spans


def _unmarked_place(clause: Clause, expectation: Expectation) -> tuple[Span, ...]:
    """Asked which line, a player may well say so in words that the model has left unmarked."""
    is_found = any(span.role is Role.PLACE for span in clause.spans)
    if is_found or expectation.topic is not Topic.CLAIM_TYPE:
        return ()
    return (Span(Role.PLACE, _without(clause.spans, clause.text), 0),)


def _without(spans: Iterable[Span], text: str) -> str:
    for span in spans:
        text = text.replace(span.text, ",")
    return text


def _whole_place(span: Span, clause: Clause) -> Span:
    """It runs to the nearest marks or other phrases, as every word may change the points."""
    if span.role is not Role.PLACE:
        return span
    text = _without((each for each in clause.spans if each.role is not Role.PLACE), clause.text)
    return span._replace(text=next((p for p in _MARKS.split(text) if span.text in p), span.text))


def _as_a_colour(span: Span) -> Span:
    is_colour = span.role is Role.PLAYER and span.text in OTHER_COLOURS
    return span._replace(role=Role.COLOUR) if is_colour else span


def _as_capitalised(spans: tuple[Span, ...], text: str, at: Expectation) -> tuple[Span, ...]:
    """Whoever writes names with capitals shows by them which words are names."""
    everyday = common_words(at.topic, at.game)
    missed = (
        Span(Role.PLAYER, found[0], 1)
        for found in _NAME_IN_A_LIST.finditer(text)
        if name_key(found[0]) not in everyday and not any(found[0] in s.text for s in spans)
    )
    kept: list[Span] = []
    for span in sorted((*spans, *missed), key=lambda each: text.find(each.text)):
        before = kept[-1] if kept and kept[-1].role is span.role is Role.PLAYER else None
        joined = f"{before.text} {span.text}" if before else ""
        if before and joined in text and before.text.islower() and not span.text.islower():
            kept[-1] = span  # "My husband Raj"
        elif before and joined in text and span.known and not before.known:
            kept[-1] = Span(Role.PLAYER, joined, span.chance)  # "Little Jean", with Jean playing.
        else:
            kept.append(span)
    return tuple(kept)


def _as_listed(spans: tuple[Span, ...], text: str) -> tuple[Span, ...]:
    """Whoever puts commas between names puts none inside one, however odd it is."""
    kept: list[Span] = []
    for span in spans:
        before = kept[-1] if kept and kept[-1].role is span.role is Role.PLAYER else None
        joined = f"{before.text} {span.text}" if before else None
        are_two = before and {before.text, span.text} <= {*first_names(), *more_names(), *COLOURS}
        if joined and joined in text and text.count(",") > 1 and not are_two:
            kept[-1] = Span(Role.PLAYER, joined, span.chance)
        else:
            kept.append(span)
    return tuple(kept)


def _as_run_together(spans: tuple[Span, ...]) -> tuple[Span, ...]:
    """In a list with no commas, two first names side by side are two people."""
    is_a_list = sum(span.role is Role.PLAYER for span in spans) > 1

    def parts(span: Span) -> list[Span]:
        names = span.text.split()
        are_two = span.role is Role.PLAYER and lower_case_names().issuperset(map(str.lower, names))
        has_title = is_title(names[0]) or names[0].startswith(("gran", "nan"))
        is_split = is_a_list and are_two and span.text.islower() and not has_title
        return [span._replace(text=name) for name in names] if is_split else [span]

    return tuple(part for span in spans for part in parts(span))


def _only_describes(span: Span, clause: Clause) -> bool:
    """As "tea" does in "Tetley tea"."""
    known = (each.text for each in clause.spans if each.known and each.role is Role.TOKEN)
    is_strange = span.role is Role.TOKEN and not span.known
    return is_strange and any(f"{token} {span.text}" in clause.text for token in known)
