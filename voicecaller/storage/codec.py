"""The stored form of games, settings and decks.

Every stored name is spelled out here, so that renaming a class or a field cannot change the
format. Never change or reuse one. Reading malformed data raises one of MALFORMED.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from voicecaller.rules import facts
from voicecaller.rules.assistance import Assistance, Hits
from voicecaller.rules.board import Board
from voicecaller.rules.deck import Deck, Recording, Token
from voicecaller.rules.groups import Group
from voicecaller.rules.house import HouseRules
from voicecaller.rules.patterns import Pattern, Programme
from voicecaller.rules.record import Prizewinner, Summary
from voicecaller.rules.settings import RecordedNumber, Settings
from voicecaller.rules.variant import Grid

MALFORMED = (ValueError, TypeError, KeyError, RecursionError)


class UnknownFactError(Exception):
    """A kind of fact that only a later release knows."""


@dataclass(frozen=True)
class Codec:
    """Turns one kind of value into JSON's types, and back."""

    write: Callable[[Any], Any]
    read: Callable[[Any], Any]


def _checked(value: Any, *kinds: type) -> Any:
    if type(value) not in kinds:
        raise TypeError(f"unexpected {type(value).__name__}")
    return value


def _plain(*kinds: type) -> Codec:
    return Codec(lambda value: value, lambda data: _checked(data, *kinds))


def _optional(codec: Codec) -> Codec:
    return Codec(
        lambda value: None if value is None else codec.write(value),
        lambda data: None if data is None else codec.read(data),
    )


def _several(codec: Codec) -> Codec:
    return Codec(
        lambda values: [codec.write(value) for value in values],
        lambda data: tuple(map(codec.read, _checked(data, list))),
    )


def _choice(stored_names: Mapping[Any, str]) -> Codec:
    values = {name: value for value, name in stored_names.items()}
    return Codec(stored_names.__getitem__, values.__getitem__)


def _record(kind: type, **fields: tuple[str, Codec]) -> Codec:
    """Each keyword is an attribute, with its stored name. One not stored takes its default."""

    def write(value: object) -> dict[str, Any]:
        return {name: codec.write(getattr(value, at)) for at, (name, codec) in fields.items()}

    def read(data: Any) -> object:
        _checked(data, dict)
        return kind(**{at: c.read(data[name]) for at, (name, c) in fields.items() if name in data})

    return Codec(write, read)


_TEXT = _plain(str)
_TEXTS = _several(_TEXT)
_WHOLE = _plain(int)
_FLAG = _plain(bool)
_PLAYER = ("player", _TEXT)

_RECORDING = _record(
    Recording,
    file=("file", _TEXT),
    copy=("copy", _optional(_TEXT)),
    start=("start", _plain(int, float)),
)
_TOKEN = _record(
    Token,
    name=("name", _TEXT),
    tagline=("tagline", _optional(_TEXT)),
    say=("say", _optional(_TEXT)),
    aliases=("aliases", _TEXTS),
    sound=("sound", _optional(_RECORDING)),
)
DECK = _record(Deck, name=("name", _TEXT), tokens=("tokens", _several(_TOKEN)))

_RULES = _record(
    HouseRules,
    caller=("caller", _TEXT),
    bingos=("bingos", _TEXT),
    late=("late", _TEXT),
    false_call=("false_call", _TEXT),
    check=("check", _TEXT),
    calls=("calls", _TEXT),
    draws=("draws", _TEXT),
    columns=("columns", _TEXT),
)
PATTERN = _record(
    Pattern,
    name=("name", _TEXT),
    title=("title", _TEXT),
    description=("description", _TEXT),
    pictures=("pictures", _TEXTS),
    turns=("turns", _FLAG),
    lines=("lines", _WHOLE),
    aliases=("aliases", _TEXTS),
)
_PROGRAMME = _record(
    Programme, patterns=("patterns", _several(PATTERN)), is_surprise=("surprise", _FLAG)
)
_GRID = _record(Grid, width=("width", _optional(_WHOLE)), free_centre=("free_centre", _FLAG))
SETUP = _record(
    facts.Setup,
    variant=("game", _TEXT),
    players=("players", _TEXTS),
    deck=("deck", DECK),
    seed=("seed", _WHOLE),
    rounds=("rounds", _optional(_WHOLE)),
    target=("target", _optional(_WHOLE)),
    rules=("rules", _RULES),
    colours=("colours", _several(_TEXTS)),
    grid=("grid", _GRID),
    programme=("programme", _PROGRAMME),
    opponents=("opponents", _TEXTS),
    prizes=("prizes", _TEXTS),
    group=("group", _optional(_TEXT)),
)
_HITS = _choice({Hits.PLACE: "place", Hits.YES: "yes", Hits.SOUND: "sound", Hits.NEAR: "near"})
_ASSISTANCE = _record(
    Assistance,
    player=_PLAYER,
    looked_after=("looked_after", _FLAG),
    nudge=("nudge", _optional(_FLAG)),
    hits=("hits", _optional(_HITS)),
)
_RECORDED_NUMBER = _record(
    RecordedNumber, game=("game", _TEXT), token=("token", _TEXT), recording=("sound", _RECORDING)
)
_GROUP = _record(
    Group, name=("name", _TEXT), players=("players", _TEXTS), is_settled=("settled", _FLAG)
)

SETTINGS = _record(
    Settings,
    rules=("rules", _RULES),
    gap=("gap", _plain(int, float)),
    timed=("timed", _FLAG),
    speed=("speed", _WHOLE),
    volume=("volume", _WHOLE),
    taglines=("taglines", _FLAG),
    twice=("twice", _FLAG),
    brief=("brief", _FLAG),
    nudge=("nudge", _FLAG),
    british=("british", _FLAG),
    deck=("deck", _optional(_TEXT)),
    theme_deck=("theme_deck", _optional(_TEXT)),
    own_rules=("own_rules", _several(_TEXTS)),
    warned_of_stand_ins=("warned_of_stand_ins", _FLAG),
    learning=("learning", _optional(_TEXTS)),
    household=("household", _TEXTS),
    household_colours=("household_colours", _several(_TEXTS)),
    household_group=("household_group", _optional(_TEXT)),
    groups=("groups", _several(_GROUP)),
    heard_as=("heard_as", _several(_TEXTS)),
    said_as=("said_as", _several(_TEXTS)),
    assistance=("assistance", _several(_ASSISTANCE)),
    recorded_numbers=("recorded_numbers", _several(_RECORDED_NUMBER)),
)

_RESULT = _choice(
    {
        facts.Result.VALID: "valid",
        facts.Result.LATE: "late",
        facts.Result.FALSE: "false",
        facts.Result.WITHDRAWN: "withdrawn",
    }
)
_VERDICT = _record(
    facts.Verdict,
    player=_PLAYER,
    claim=("claim", _TEXT),
    result=("result", _RESULT),
    points=("points", _WHOLE),
    tokens=("tokens", _TEXTS),
    out=("out", _FLAG),
)
_VERDICTS = ("verdicts", _several(_VERDICT))
_SETTLEMENT = _record(
    facts.Settlement,
    round=("round", _WHOLE),
    verdicts=_VERDICTS,
    calls=("calls", _WHOLE),
    plays_on=("plays_on", _FLAG),
)
_REVISION = _choice(
    {
        facts.Revision.MOVED: "moved",
        facts.Revision.SHARED: "shared",
        facts.Revision.TAKEN_BACK: "taken_back",
        facts.Revision.LET_OFF: "let_off",
        facts.Revision.ALLOWED_LATE: "allowed_late",
        facts.Revision.PLAYED_ON: "played_on",
    }
)
_ADJUSTMENT = _record(facts.Adjustment, player=_PLAYER, points=("points", _WHOLE))
_CARD = {"player": _PLAYER, "number": ("number", _WHOLE)}
_BOARD = _record(Board, rows=("rows", _several(_several(_optional(_TEXT)))))

_FACTS: dict[str, tuple[type, dict[str, tuple[str, Codec]]]] = {
    "round_began": (facts.RoundBegan, {}),
    "drew": (facts.Drew, {"token": ("token", _TEXT)}),
    "settled": (facts.Settled, {"verdicts": _VERDICTS}),
    "undid": (facts.Undid, {}),
    "round_ended": (facts.RoundEnded, {}),
    "game_ended": (facts.GameEnded, {"winners": ("winners", _TEXTS)}),
    "abandoned": (facts.Abandoned, {}),
    "joined": (facts.Joined, {"player": _PLAYER, "colour": ("colour", _optional(_TEXT))}),
    "left": (facts.Left, {"player": _PLAYER}),
    "board_held": (facts.BoardHeld, {"player": _PLAYER, "board": ("board", _optional(_BOARD))}),
    "board_added": (facts.BoardAdded, {"player": _PLAYER, "board": ("board", _BOARD)}),
    "card_shown": (facts.CardShown, _CARD),
    "rules_changed": (facts.RulesChanged, {"rules": ("rules", _RULES)}),
    "programme_changed": (facts.ProgrammeChanged, {"programme": ("programme", _PROGRAMME)}),
    "approved": (facts.Approved, {"verdicts": _VERDICTS}),
    "change_undone": (facts.ChangeUndone, {}),
    "reopened": (facts.Reopened, {}),
    "renamed": (
        facts.Renamed,
        {"old": ("old", _TEXT), "new": ("new", _TEXT), "listed": ("listed", _TEXTS)},
    ),
    "card_given": (facts.CardGiven, _CARD),
    "deck_changed": (facts.DeckChanged, {"deck": ("deck", DECK)}),
    "revised": (
        facts.Revised,
        {
            "how": ("how", _REVISION),
            "settlements": ("settlements", _several(_SETTLEMENT)),
            "card": ("card", _optional(_record(facts.CardGiven, **_CARD))),
        },
    ),
    "points_changed": (
        facts.PointsChanged,
        {"adjustments": ("adjustments", _several(_ADJUSTMENT))},
    ),
    "length_changed": (
        facts.LengthChanged,
        {"rounds": ("rounds", _optional(_WHOLE)), "target": ("target", _optional(_WHOLE))},
    ),
    "round_replayed": (facts.RoundReplayed, {}),
    "prizes_chosen": (facts.PrizesChosen, {"prizes": ("prizes", _TEXTS)}),
    "prizes_skipped": (facts.PrizesSkipped, {"stages": ("stages", _TEXTS)}),
    "uncalled": (facts.Uncalled, {"token": ("token", _TEXT)}),
    "group_chosen": (facts.GroupChosen, {"group": ("group", _optional(_TEXT))}),
}
_FACT_NAMES = {kind: name for name, (kind, _) in _FACTS.items()}
_FACT_CODECS = {name: _record(kind, **fields) for name, (kind, fields) in _FACTS.items()}


def _write_fact(fact: facts.Fact) -> dict[str, Any]:
    name = _FACT_NAMES[type(fact)]
    return {"fact": name, **_FACT_CODECS[name].write(fact)}


def _read_fact(data: Any) -> object:
    if data["fact"] not in _FACT_CODECS:
        raise UnknownFactError(data["fact"])
    return _FACT_CODECS[data["fact"]].read(data)


FACT = Codec(_write_fact, _read_fact)


def write_summary(summary: Summary) -> list[Any]:
    """By position, and read back unchecked, as thousands are read at once."""
    wins = [(win.round, win.prize, win.title, win.player, win.points) for win in summary.wins]
    about = summary.game, summary.title, summary.round_word, summary.outcome, summary.group
    return [*about, summary.winners, summary.totals, wins]


def read_summary(data: list[Any]) -> Summary:
    game, title, round_word, outcome, group, winners, totals, wins = data
    won = tuple(map(Prizewinner._make, wins))
    named = None if winners is None else tuple(winners)
    return Summary(game, title, round_word, outcome, group, named, totals, won)
