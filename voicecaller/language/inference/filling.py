"""From a request's label and its marked words to a command."""

import re
import string
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from voicecaller.dialogue.answers import ClaimPart, FullHouse, Players, Shout
from voicecaller.dialogue.command import Command
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.seat import Seat
from voicecaller.dialogue.setup import Start
from voicecaller.language.amounts import amount_in, whole_number_in
from voicecaller.language.inference.choices import game_in, group_and_time_in, prizes_in, tokens_in
from voicecaller.language.inference.mending import OTHER_COLOURS, mended
from voicecaller.language.inference.places import place_in
from voicecaller.language.inference.reading import Clause, Role, Span
from voicecaller.rules.cards import MOST_CARDS
from voicecaller.rules.players import LONGEST_NAME, ChosenColours, numbered
from voicecaller.rules.variants import COLOURS
from voicecaller.words import name_key, normalise, spell, spoken

_T = TypeVar("_T")

_SURE_OF_A_ROLE = 0.6
_SURE_TO_MATTER = 0.8
"""Below this, words that a command has no use for are taken to be chatter."""
# The fields that can take each role's words, best first.
_FIELDS = {
    Role.PLAYER: ("players", "names"),
    Role.SOURCE: ("source", "players"),
    Role.COLOUR: ("colours", "players", "names"),
    Role.TOKEN: ("tokens",),
    Role.WRONG: ("wrong", "tokens"),
    Role.NUMBER: ("number", "amount", "cards", "tokens"),
    Role.CARD: ("cards",),
    Role.PLACE: ("place", "prizes"),
    Role.PRIZE: ("prizes", "place"),
    Role.GAME: ("game", "deck", "group"),
}
_NEED_NO_EXPLAINING = (Role.ASIDE, Role.PLACE, Role.PRIZE, Role.GAME)
_NOBODY = frozenset({"i", "me", "myself", "we", "us", "you", "he", "him", "she", "her", "them"})
_AS_WELL = re.compile(r"\b(too|also|same|so (have|has|did|do)|as well)\b")
_ONE_OF_THEM = re.compile(r"(?<!\bcall )\b(me|myself)\b")
_FOR_GOOD = re.compile(
    r"\b(for good|permanently|(left|leaving|off|from|out of) (the|our) (\w+ )?(club|group|class))\b"
)
_INTRODUCING = re.compile(r"\b(i'm|im|i am|my name|as)\b")


class Filled(NamedTuple):
    command: Command
    is_whole: bool
    """Every name, number and token in the words has its place, or plainly plays no part."""


def filled(command: Command, clause: Clause, expectation: Expectation) -> Filled:
    """`command` is as its label alone gives it."""
    by_field: dict[str, list[Span]] = {}
    is_whole = True
    clause = clause._replace(spans=mended(clause, command, expectation))
    for span in clause.spans:
        field = _field_for(command, span, clause, expectation)
        is_doubtful = span.chance < _SURE_OF_A_ROLE and span.role in (Role.PLAYER, Role.SOURCE)
        if field and not (is_doubtful and isinstance(command, Shout)):  # The caller will ask who.
            by_field.setdefault(field, []).append(span)
        is_unplaced = field is None and span.chance >= _SURE_TO_MATTER
        is_lost = (is_unplaced or (field and is_doubtful)) and span.role not in _NEED_NO_EXPLAINING
        is_whole &= not is_lost or isinstance(command, Shout | Seat)
    parts: dict[str, Any] = {}
    for field, spans in by_field.items():
        found = dict(_parts(command, field, spans, expectation))
        is_whole &= bool(found) or field not in ("number", "amount", "cards", "source")
        parts |= found
    if "cards" in parts:
        parts["cards"] = _with_runs(parts["cards"], clause.text)
    if command.takes("colours"):
        parts |= _seating(clause.spans, parts.get("names", ()))
    is_choosing = isinstance(command, Start) and expectation.topic is Topic.GAME
    if is_choosing and parts.keys().isdisjoint({"game", "deck", "stranger"}):
        parts |= game_in(clause.text, expectation) | {"stranger": False}
    if command.takes("group"):
        parts |= group_and_time_in(clause, expectation)
    parts |= _from_the_wording(command, clause, expectation, parts)
    return Filled(command.having(**parts), is_whole)


def _field_for(
    command: Command, span: Span, clause: Clause, expectation: Expectation
) -> str | None:
    roles = {each.role for each in clause.spans}
    fields = [field for field in _FIELDS.get(span.role, ()) if command.takes(field)]
    if isinstance(command, ClaimPart) and span.role in (Role.NUMBER, Role.TOKEN, Role.PLAYER):
        # A bare number is a ball, a seat or a card, as the game allows.
        number = whole_number_in(span.text) if span.known is None else None
        if number and isinstance(command, Players) and numbered(number) in expectation.players:
            return "players"
        if number and span.role is not Role.PLAYER:
            is_ball = expectation.has_numbers and command.act != "card"
            return "tokens" if is_ball else "cards"
    if span.role is Role.SOURCE and Role.PLAYER in roles and "source" not in fields:
        return None
    if span.role is Role.WRONG and Role.TOKEN in roles and "wrong" not in fields:
        return None
    return next(iter(fields), None)


def _parts(
    command: Command, field: str, spans: Sequence[Span], expectation: Expectation
) -> Iterator[tuple[str, object]]:
    """Each field that the words fill, with its value. None if they cannot be read."""
    texts = [span.text for span in spans]
    if field == "players":
        yield field, _once_each(_player(span, expectation) for span in spans if _is_a_name(span))
    elif field == "names":
        yield field, _once_each(_as_a_name(span.text) for span in spans if _is_a_name(span))
    elif field == "source" and len(sources := {_player(s, expectation) for s in spans}) == 1:
        yield field, sources.pop()
    elif field in ("tokens", "wrong"):
        mentions = _once_each(m for span in spans for m in tokens_in(span, command, expectation))
        yield field, mentions if field == "tokens" else tuple(each.token for each in mentions)
    elif field in ("number", "amount"):
        amounts = set(map(amount_in if field == "amount" else whole_number_in, texts))
        if len(amounts) == 1 and None not in amounts:
            yield field, amounts.pop()
    elif field == "cards" and None not in (cards := _once_each(map(whole_number_in, texts))):
        yield field, cards
    elif field == "place" and not isinstance(command, FullHouse):
        yield field, place_in(spoken(normalise(" ".join(texts))))
    elif field == "prizes":
        yield (
            field,
            _once_each(name for text in texts for name in prizes_in(text, command, expectation)),
        )
    elif field in ("game", "deck"):
        yield from game_in(" ".join(texts), expectation).items()


def _with_runs(cards: tuple[int, ...], text: str) -> tuple[int, ...]:
    """A strip is "tickets one to six"."""
    said, found = f" {' '.join(spoken(normalise(text)))} ", list(cards[:1])
    for first, last in pairwise(cards):
        is_a_run = f" {' '.join((*spell(first), 'to', *spell(last)))} " in said
        found += range(first + 1, last + 1) if is_a_run and first < last <= MOST_CARDS else [last]
    return tuple(found)


def _from_the_wording(
    command: Command, clause: Clause, expectation: Expectation, parts: dict[str, Any]
) -> dict[str, bool]:
    """What small words add, which have no role of their own."""
    text = " ".join(normalise(clause.text))
    if isinstance(command, Seat):
        is_listed = "and" in text.split() or not parts.get("names")
        names = "|".join(map(re.escape, parts.get("names", ()))) or "$^"
        in_apposition = rf"\bme ({names})|and me, ({names})\W*$|\bme, ({names}), and .+ and "
        is_named = _INTRODUCING.search(text) or re.search(in_apposition, clause.text)
        return {"me_too": bool(is_listed and _ONE_OF_THEM.search(text) and not is_named)}
    variant = expectation.variant
    return {
        "free_space": bool(variant and variant.may_have_free_space) and "free" in text.split(),
        "me_too": command.act in ("players", "me_too") and bool(_AS_WELL.search(text)),
        "for_good": bool(_FOR_GOOD.search(text)),
        "local": not {"game", "scores", "everything", "whole"}.intersection(text.split()),
    }


def _seating(spans: Sequence[Span], names: tuple[str, ...]) -> dict[str, object]:
    """Each colour goes with the name beside it. One with no name is a player."""
    marked = [s for s in spans if s.role is Role.COLOUR or _as_a_name(s.text) in names]
    is_colour = [s.role is Role.COLOUR or s.text.lower() in COLOURS for s in marked]
    wishes = [span.text.lower() for span in marked if span.role is Role.COLOUR]
    comes_first = is_colour[:1] == [True] and is_colour[-1:] == [False]
    players, colours = [name for name in names if name not in COLOURS], list[tuple[str, str]]()
    for at, span in enumerate(marked):
        beside = at + 1 if comes_first else at - 1
        if span.text.lower() not in COLOURS:
            continue
        if span.role is Role.COLOUR and 0 <= beside < len(marked) and not is_colour[beside]:
            colours.append((_as_a_name(marked[beside].text), span.text.lower()))
        else:
            players.append(span.text.lower())
    chosen: ChosenColours = tuple(colours)
    order = [_as_a_name(span.text) for span in marked]
    is_a_list = not wishes and all(span.role is Role.PLAYER for span in marked)
    twice = (name for name, after in pairwise(order) if name == after and order[2:] and is_a_list)
    return {
        "names": _once_each(sorted(players, key=order.index)),
        "colours": chosen,
        "odd_colour": next((wish for wish in wishes if wish in OTHER_COLOURS), None),
        "namesake": next(twice, None),
    }


def _player(span: Span, expectation: Expectation) -> str:
    seat = numbered(whole_number_in(span.text) or 0)
    if span.known and span.known in expectation.players:
        return span.known
    return seat if seat in expectation.players else _as_a_name(span.text)


def _is_a_name(span: Span) -> bool:
    text = span.text
    is_fit = bool(name_key(text)) and len(text) <= LONGEST_NAME and text.isprintable()
    return is_fit and text.lower() not in _NOBODY


def _as_a_name(text: str) -> str:
    if text.lower() in COLOURS:
        return text.lower()
    return string.capwords(text) if text.islower() else " ".join(text.split())


def _once_each(items: Iterable[_T]) -> tuple[_T, ...]:
    return tuple(dict.fromkeys(items))
