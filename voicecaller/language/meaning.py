"""From a grammar's matched phrases to commands."""

from collections.abc import Sequence

from voicecaller.dialogue.answers import Bingo, ClaimPart, FullHouse, No, Shout, Yes
from voicecaller.dialogue.command import Command
from voicecaller.dialogue.commands import declared
from voicecaller.dialogue.expectation import SETTING_UP, Topic
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.parts import Mention, Place
from voicecaller.dialogue.plan import Detail
from voicecaller.dialogue.seat import Seat
from voicecaller.language import slots
from voicecaller.language.glossary import Found
from voicecaller.language.grammar import Role
from voicecaller.language.matching import Match
from voicecaller.rules.board import Shape
from voicecaller.rules.players import ChosenColours
from voicecaller.rules.variants import COLOURS

# Of the pieces in one breath, the one that names the claim.
_WEIGHTIEST = (
    "full_house",
    "bingo",
    "tokens",
    "letters",
    "card",
    "claim_type",
    "players",
    "me_too",
)
_AMENDING = (Role.RETRACTION, Role.RENAMING)
_FIRST_PERSON = ("i", "i've", "we've")


def meaning(matches: Sequence[Match], topic: Topic) -> Intent | None:
    """None if the phrases are all filler, or say both yes and no."""
    acts = [match.phrase.act for match in matches if match.phrase.act]
    kinds = {act: declared(act, topic) for act in acts}
    is_seating = "me_too" in kinds and topic in SETTING_UP
    if is_seating or any(issubclass(kind, Detail) for kind in kinds.values()):
        return _set_up(matches, kinds)
    act = next((act for act in (*_WEIGHTIEST, *acts) if act in acts), None)
    if act is None or (act in (Yes.act, No.act) and _answer(matches) is None):
        return None
    if issubclass(kinds[act], Shout):
        matches = _without_those_spoken_to(matches)
    return Intent((_command(kinds[act], matches),), _is_sure(kinds[act], matches))


def _set_up(matches: Sequence[Match], kinds: dict[str, type[Command]]) -> Intent:
    """The game comes first, as choosing another clears what belonged to the last."""
    details = {act: kind for act, kind in kinds.items() if issubclass(kind, Detail)}
    is_seating = details.pop(Seat.act, None) or "me_too" in kinds
    commands = [_command(Seat, matches)] if is_seating else []
    for act, kind in details.items():
        own = [match for match in matches if match.phrase.act == act]
        is_one_each = act == "rule"
        made = [_command(kind, each) for each in ([[m] for m in own] if is_one_each else [own])]
        at = len(commands) if act != "start" else 0
        commands[at:at] = made
    return Intent(tuple(commands), _is_sure(Seat, matches))


def _command(kind: type[Command], matches: Sequence[Match]) -> Command:
    own = [m for m in matches if m.phrase.act == kind.act or issubclass(kind, ClaimPart)]
    command = kind.labelled(next((m.phrase.value for m in own[::-1] if m.phrase.value), None))
    roles = {match.phrase.role for match in matches}
    wrong = _values([m for m in matches if m.phrase.role is Role.RETRACTION], slots.TOKEN)
    wrong += _values([m for m in matches if m.phrase.role is Role.SWAP], slots.TOKEN)[1:]
    tokens, corrects = _named(matches, (slots.TOKEN,), by_position=not wrong)
    people, instead = _named(matches, slots.PEOPLE, by_position=True)
    # A doubtful name must not cost a shout: the caller asks who it was.
    names = tuple({each.value: None for each in people if each.sure or not issubclass(kind, Shout)})
    disowns = any(m.phrase.role in _AMENDING and m.found(*slots.PEOPLE) for m in matches)
    number = _number(own)
    parts = {
        "players": names,
        "names": names,
        "source": next(iter(_values(matches, slots.SOURCE)), None),
        "instead": bool(names) and (instead or disowns),
        "colours": _colours(matches),
        "me_too": Role.ME_TOO in roles,
        "tokens": tuple(Mention(f.value, f.sure, f.rivals) for f in tokens if f.value not in wrong),
        "wrong": wrong,
        "corrects": corrects,
        "free_space": Role.FREE_SPACE in roles,
        "place": _place(matches),
        "cards": tuple(n for m in own if (n := _number([m])) is not None),
        "prizes": _values(matches, slots.PATTERN, slots.PRIZE),
        "deck": next(iter(_values(matches, slots.DECK, slots.THEME)), None),
        "group": next(iter(_values(matches, slots.GROUP)), None),
        "period": next(iter(_values(matches, slots.PERIOD)), None),
        "letters": "".join(_values(matches, slots.LETTER, slots.DOUBLED)),
        **{match.phrase.flag: True for match in matches if match.phrase.flag},
    }
    command = command.having(**{name: part for name, part in parts.items() if part})
    return command.having(number=number, amount=number, answer=_answer(matches))


def _is_sure(kind: type[Command], matches: Sequence[Match]) -> bool:
    people = (found for match in matches for found in match.found(*slots.PEOPLE))
    return issubclass(kind, Shout) or all(found.sure for found in people)


def _without_those_spoken_to(matches: Sequence[Match]) -> Sequence[Match]:
    """Mum is no claimant in "Mum, I've got bingo", nor Dad in "Dad, Jack's got bingo"."""

    def says_who(match: Match) -> bool:
        has_subject = match.phrase.words[0] in _FIRST_PERSON or match.found(*slots.PEOPLE)
        return match.phrase.act in (Bingo.act, FullHouse.act) and bool(has_subject)

    def is_bare_name(match: Match) -> bool:
        return match.phrase.words == (slots.PLAYER,) and match.said[0] not in COLOURS

    shout = next(filter(says_who, matches), None)
    if shout is None:
        return matches
    ends_there = not (shout.found(*slots.PEOPLE) or matches[matches.index(shout) + 2 :])
    return [m for m in matches if not (is_bare_name(m) and (m.end <= shout.start or ends_there))]


def _values(matches: Sequence[Match], *kinds: str) -> tuple[str, ...]:
    return tuple(found.value for match in matches for found in match.found(*kinds))


def _colours(matches: Sequence[Match]) -> ChosenColours:
    return tuple(
        (player.value, colour.value)
        for match in matches
        for colour in match.found(slots.CHOSEN_COLOUR)
        for player in match.found(*slots.PEOPLE)
    )


def _answer(matches: Sequence[Match]) -> bool | None:
    answers = {match.phrase.act for match in matches} & {Yes.act, No.act}
    return Yes.act in answers if len(answers) == 1 else None


def _named(
    matches: Sequence[Match], kinds: tuple[str, ...], by_position: bool
) -> tuple[list[Found], bool]:
    """What was named after corrections, and whether one reaches back before this utterance."""
    named: list[Found] = []
    correcting = reaches_back = False
    for match in matches:
        phrase = match.phrase
        if phrase.role is Role.CORRECTION or phrase.act == No.act:
            correcting = by_position
        elif phrase.act and phrase.role is not Role.RETRACTION:
            found = match.found(*kinds)
            if found and correcting:
                reaches_back = reaches_back or not named
                del named[-1:]
            named += found
            correcting = False
    return named, reaches_back


def _place(matches: Sequence[Match]) -> Place | None:
    """The last place named, helped out by earlier ones: "a row... through the middle"."""
    place = None
    for match in matches:
        for value in (match.phrase.place, *(found.value for found in match.found(slots.PLACE))):
            if value:
                place = _refine(place, value)
    return place


def _refine(place: Place | None, value: str) -> Place:
    word, _, ordinal = value.partition(" ")
    known = place or Place()
    if word == "line" or (not ordinal and known.shape == word):
        return known
    if word in ("centre", "edge"):
        keeps_shape = known.shape in (Shape.ROW, Shape.COLUMN)
        if known.shape is Shape.DIAGONAL and word == "centre":
            return known
        index = known.index if word == "edge" else None
        return Place(known.shape if keeps_shape else None, index, centre=word == "centre")
    if ordinal == "middle":
        return Place(Shape(word), centre=True)
    if ordinal:
        return Place(Shape(word), -1 if ordinal == "last" else int(ordinal) - 1)
    return Place(Shape(word), centre=known.centre if word in ("row", "column") else None)


def _number(matches: Sequence[Match]) -> int | None:
    for match in reversed(matches):
        if parts := match.found(*slots.AMOUNTS, slots.ORDINAL):
            return sum(int(part.value) for part in parts)
    return next((m.phrase.number for m in reversed(matches) if m.phrase.number is not None), None)
