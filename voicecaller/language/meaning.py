"""From matched phrases to one intent."""

from collections.abc import Iterator, Sequence

from voicecaller.dialogue.intents import SHOUTS, Act, Intent, Mention, Place
from voicecaller.language import slots
from voicecaller.language.glossary import Found
from voicecaller.language.grammar import Role
from voicecaller.language.matching import Match
from voicecaller.rules.board import Shape
from voicecaller.rules.players import ChosenColours

_PRECEDENCE = (
    Act.FULL_HOUSE,
    Act.BINGO,
    Act.TOKENS,
    Act.LETTERS,
    Act.CARD,
    Act.CLAIM_TYPE,
    Act.START,
    Act.OPPONENTS,
    Act.PLAYERS,
    Act.ME_TOO,
)
_SETTING_UP = (
    *(Act.START, Act.PLAY_AGAIN, Act.PLAYER_COUNT, Act.ROUNDS, Act.TARGET),
    *(Act.PATTERN, Act.GRID, Act.OPPONENTS, Act.JUST_CALL, Act.RULE),
)
_AMENDING = (Role.RETRACTION, Role.RENAMING)


def meaning(matches: Sequence[Match]) -> Intent | None:
    """None if the phrases are all filler, or say both yes and no."""
    acts = [match.phrase.act for match in matches if match.phrase.act]
    act = next((act for act in (*_PRECEDENCE, *acts) if act in acts), None)
    contradicts = Act.YES in acts and Act.NO in acts
    if act is None or (contradicts and act in (Act.YES, Act.NO)):
        return None
    roles = {match.phrase.role for match in matches}
    retracted = [
        found.value
        for match in matches
        if match.phrase.role is Role.RETRACTION
        for found in match.found(slots.TOKEN)
    ]
    tokens, corrects_token = _named(matches, (slots.TOKEN,), by_position=not retracted)
    players, corrects_player = _named(matches, slots.PEOPLE, by_position=True)
    disowns = any(m.phrase.role in _AMENDING and m.found(*slots.PEOPLE) for m in matches)
    wrong = [f for m in matches if m.phrase.role is Role.REPLACING for f in m.found(slots.PLAYER)]
    players = [found for found in players if not any(found is each for each in wrong)]
    if act in SHOUTS:
        # A doubtful name must not cost the shout: the caller asks who it was.
        players = [found for found in players if found.sure]
    own = [m for m in matches if m.phrase.act is act or m.phrase.act not in _SETTING_UP]
    return Intent(
        act,
        tokens=tuple(
            Mention(f.value, f.sure, f.rivals) for f in tokens if f.value not in retracted
        ),
        players=tuple(dict.fromkeys(found.value for found in players)),
        sure=all(found.sure for found in players),
        answer=None if contradicts else _answer(acts),
        corrects=corrects_token,
        corrects_player=bool(players) and (corrects_player or disowns),
        retracted=tuple(retracted),
        place=_place(matches),
        free_space=Role.FREE_SPACE in roles,
        me_too=Role.ME_TOO in roles,
        wording=next((m.phrase.wording for m in matches if m.phrase.wording), None),
        number=_number(own),
        value=_value(own),
        colours=_colours(matches),
        replaces=wrong[0].value if wrong else None,
        along_with=tuple(_rest_of_set_up(matches, act)),
    )


def _rest_of_set_up(matches: Sequence[Match], main: Act) -> Iterator[Intent]:
    for act in _SETTING_UP:
        own = [match for match in matches if match.phrase.act is act and act is not main]
        if act is Act.RULE:
            yield from (Intent(act, value=match.phrase.value) for match in own)
        elif own:
            yield Intent(act, number=_number(own), value=_value(own))
    for match in matches:
        yield from (Intent(Act.CHOOSE_DECK, value=f.value) for f in match.found(slots.THEME))


def _colours(matches: Sequence[Match]) -> ChosenColours:
    return tuple(
        (player.value, colour.value)
        for match in matches
        for colour in match.found(slots.CHOSEN_COLOUR)
        for player in match.found(*slots.PEOPLE)
    )


def _answer(acts: Sequence[Act]) -> bool | None:
    return True if Act.YES in acts else False if Act.NO in acts else None


def _named(
    matches: Sequence[Match], kinds: tuple[str, ...], by_position: bool
) -> tuple[list[Found], bool]:
    """What was named after corrections, and whether one reaches back before this utterance."""
    named: list[Found] = []
    correcting = reaches_back = False
    for match in matches:
        phrase = match.phrase
        if phrase.role is Role.CORRECTION or phrase.act is Act.NO:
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
    if word == "line":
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


def _value(matches: Sequence[Match]) -> str | None:
    if patterns := [found.value for match in matches for found in match.found(slots.PATTERN)]:
        return ",".join(patterns)
    kinds = (slots.DECK, slots.LETTER, slots.DOUBLED)
    said = "".join(found.value for match in matches for found in match.found(*kinds))
    return said or next((m.phrase.value for m in reversed(matches) if m.phrase.value), None)
