"""What the stored fixtures hold. They were written from these values: add to them, never edit."""

from dataclasses import replace

from voicecaller.rules import facts
from voicecaller.rules.board import Board
from voicecaller.rules.deck import Deck, Token
from voicecaller.rules.facts import Result, Setup, Verdict
from voicecaller.rules.game import Game
from voicecaller.rules.groups import Group
from voicecaller.rules.house import HouseRules
from voicecaller.rules.ninety import NINETY
from voicecaller.rules.patterns import LINE, Pattern, Programme
from voicecaller.rules.settings import Settings
from voicecaller.rules.variant import Grid

DECK = Deck(
    "Gran's box",
    (
        Token("Noël", 'The "first" one', "No-ell", ("Christmas", "Yule")),
        *(Token(f"Parcel {n}") for n in range(1, 30)),
    ),
)
RULES = HouseRules(caller="rotate", bingos="each", late="allow", false_call="warn")
SETUP = Setup("logo", ("Zoë", "green"), DECK, 2**127 + 1, rounds=2, target=500, rules=RULES)
SETTINGS = Settings(
    rules=RULES,
    gap=2.5,
    timed=False,
    speed=120,
    volume=3,
    taglines=False,
    twice=True,
    brief=True,
    nudge=True,
    deck="Gran's box",
    warned_of_stand_ins=True,
    learning=("Oxo", "Twix"),
)
_LINE = DECK.names[:5]
FACTS = (
    facts.BoardHeld("Zoë", Board.of([*DECK.names[:12], None, *DECK.names[12:24]], 5)),
    facts.CardShown("green", 7),
    facts.Joined("red"),
    facts.RoundBegan(),
    *map(facts.Drew, _LINE),
    facts.RulesChanged(HouseRules(late="allow")),
    facts.Settled((Verdict("green", "line", Result.WITHDRAWN),)),
    facts.Settled((Verdict("green", "line", Result.LATE, 0, _LINE),)),
    facts.Settled((Verdict("red", "corners", Result.FALSE, 0, _LINE[:4], out=True),)),
    facts.Undid(),
    facts.Settled((Verdict("Zoë", "centre_line", Result.VALID, 110, _LINE),)),
    facts.Left("red"),
    facts.BoardHeld("Zoë", None),
    facts.Settled(
        tuple(Verdict(player, "full_house", Result.VALID, 60) for player in SETUP.players)
    ),
    facts.RoundEnded(),
    facts.GameEnded(("Zoë",)),
)

FINISHED = Game.begin(SETUP).after(*FACTS)
ABANDONED = Game.begin(replace(SETUP, seed=-3)).after(facts.Abandoned())
IN_PLAY = Game.begin(replace(SETUP, seed=0, rounds=None, target=None)).after(*FACTS[:15])

# Format 2
COLOURS = (("Zoë", "red"),)
COLOURED = Game.begin(replace(SETUP, colours=COLOURS)).after(facts.RoundBegan())
SETTINGS_WITH_HOUSEHOLD = replace(SETTINGS, household=SETUP.players, household_colours=COLOURS)

# Format 3
CROSS = Pattern("cross", "cross", "the two middle lines.", (".x. xxx .x.",), True, 0, ("plus",))
THEMED = Game.begin(
    Setup(
        "theme",
        ("Zoë", "Otis"),
        DECK,
        seed=3,
        rounds=3,
        rules=HouseRules(check="host", calls="clue"),
        grid=Grid(3, free_centre=True),
        programme=Programme((LINE, CROSS)),
        opponents=("Otis",),
    )
).after(
    facts.BoardHeld("Otis", Board.of([*DECK.names[:4], None, *DECK.names[4:8]], 3)),
    facts.BoardAdded("Otis", Board.of([*DECK.names[8:12], None, *DECK.names[12:16]], 3)),
    facts.RoundBegan(),
    *map(facts.Drew, _LINE),
    facts.Settled((Verdict("Otis", "line", Result.VALID, 1, _LINE[:3]),)),
    facts.ProgrammeChanged(Programme((CROSS,), is_surprise=True)),
)
SETTINGS_WITH_THEME = replace(
    SETTINGS, theme_deck="animals", own_rules=(("ninety", "late=refuse"),)
)

# Format 4
_WIN = Verdict("Zoë", "line", Result.VALID, 1, ("1", "12", "23", "34", "45"))
_MOVED = facts.Settlement(1, (replace(_WIN, player="Bev"),), plays_on=True)
BENT = Game.begin(
    Setup("ninety", ("Zoë", "Bev"), NINETY.fixed_deck, 4, rounds=3, prizes=("line", "full-house"))
).after(
    facts.CardGiven("Zoë", 4),
    facts.RoundBegan(),
    facts.Drew("90"),
    facts.RoundReplayed(),
    facts.PrizesChosen(("first-five", "line", "full-house")),
    facts.RoundBegan(),
    *map(facts.Drew, _WIN.tokens),
    facts.PrizesSkipped(("first_five",)),
    facts.Approved((_WIN,)),
    facts.Settled((_WIN,)),
    facts.Revised(facts.Revision.MOVED, (_MOVED,), facts.CardGiven("Bev", 4)),
    facts.PointsChanged((facts.Adjustment("Zoë", 5), facts.Adjustment("Bev", -1))),
    facts.LengthChanged(2, 10),
    facts.Renamed("Bev", "Auntie Bev"),
    facts.Left("Zoë"),
    facts.ChangeUndone(),
    facts.GameEnded(("Zoë",)),
    facts.Reopened(),
    facts.Approved((_WIN,)),
)
ENDED = Game.begin(replace(SETUP, seed=4)).after(
    facts.Joined("Sam", "red"),
    facts.RoundBegan(),
    *map(facts.Drew, _LINE),
    facts.Settled((Verdict("Sam", "line", Result.VALID, 100, _LINE),)),
    facts.DeckChanged(replace(DECK, tokens=DECK.tokens[1:])),
    facts.GameEnded(("Sam",)),
)
SETTINGS_WITH_SOUNDS = replace(SETTINGS, said_as=(("Zoë", "zoh ee"),))

PLAYED_OUT = Game.begin(replace(SETUP, rounds=1)).after(*FACTS)
"""FINISHED is a round short of its length."""


def begun(calls=0, seed=1):
    """A game of its own, with so many tokens called."""
    drawn = map(facts.Drew, DECK.names[:calls])
    return Game.begin(replace(SETUP, seed=seed)).after(facts.RoundBegan(), *drawn)


SETTINGS_WITH_GROUP = replace(
    SETTINGS, household_group="Tuesday club", groups=(Group("Tuesday club", ("Zoë", "Bev"), True),)
)
FROM_THE_BOX = Game.begin(
    replace(BENT.setup, rules=HouseRules(draws="table", columns="used"), group="Monday club")
).after(
    facts.RoundBegan(),
    *map(facts.Drew, ("9", *_WIN.tokens)),
    facts.Uncalled("9"),
    facts.Settled((_WIN,)),
    facts.GroupChosen("Tuesday club"),
)
