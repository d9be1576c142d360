"""Where punctuation and the lists know better than the model where a marked phrase ends."""

import re

from voicecaller.dialogue.answers import ClaimPart
from voicecaller.dialogue.command import Command
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.seat import Seat
from voicecaller.language.grammar import first_names, more_names
from voicecaller.language.inference.reading import Clause, Role, Span
from voicecaller.rules.variants import COLOURS

OTHER_COLOURS = frozenset({"blue", "pink", "orange", "black", "white", "brown", "gold", "silver"})

_MARKS = re.compile(r"[.,;:!?]")


def mended(clause: Clause, command: Command, expectation: Expectation) -> tuple[Span, ...]:
    spans = tuple(_whole_place(each, clause) for each in clause.spans)
    if command.takes("colours"):
        spans = tuple(map(_as_a_colour, spans))
    if isinstance(command, Seat):
        return _as_listed(spans, clause.text)
    if isinstance(command, ClaimPart) and expectation.topic is not Topic.LEARN:
        return tuple(each for each in spans if not _only_describes(each, clause))
    return spans


def _whole_place(span: Span, clause: Clause) -> Span:
    """It runs to the nearest marks or other phrases, as every word may change the points."""
    if span.role is not Role.PLACE:
        return span
    text = clause.text
    for other in (each for each in clause.spans if each.role is not Role.PLACE):
        text = text.replace(other.text, ",")
    return span._replace(text=next((p for p in _MARKS.split(text) if span.text in p), span.text))


def _as_a_colour(span: Span) -> Span:
    is_colour = span.role is Role.PLAYER and span.text in OTHER_COLOURS
    return span._replace(role=Role.COLOUR) if is_colour else span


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


def _only_describes(span: Span, clause: Clause) -> bool:
    """As "tea" does in "Tetley tea"."""
    known = (each.text for each in clause.spans if each.known and each.role is Role.TOKEN)
    is_strange = span.role is Role.TOKEN and not span.known
    return is_strange and any(f"{token} {span.text}" in clause.text for token in known)
