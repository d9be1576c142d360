"""What a player meant, whether it was spoken, typed or pressed."""

from dataclasses import dataclass
from enum import StrEnum, auto

from voicecaller.rules.board import Shape, Way
from voicecaller.rules.layout import Layout
from voicecaller.rules.players import ChosenColours
from voicecaller.rules.prizes import Prize, Stage


class Act(StrEnum):
    """The values appear in the event stream and in `hear`, so none may be renamed."""

    # Claims and answers
    BINGO = auto()
    FULL_HOUSE = auto()
    YES = auto()
    NO = auto()
    TOKENS = auto()
    PLAYERS = auto()
    CLAIM_TYPE = auto()
    CARD = auto()
    ME_TOO = auto()
    DONT_KNOW = auto()
    READ_ALL = auto()
    DONE = auto()
    REMOVE = auto()
    READ_BACK = auto()
    # Running the game
    START = auto()
    PLAY_AGAIN = auto()
    PLAYER_COUNT = auto()
    ROUNDS = auto()
    TARGET = auto()
    READY = auto()
    NEXT = auto()
    PAUSE = auto()
    CARRY_ON = auto()
    CANCEL = auto()
    UNDO = auto()
    AWARD = auto()
    JOIN = auto()
    LEAVE = auto()
    END_GAME = auto()
    RESTART = auto()
    PATTERN = auto()
    GRID = auto()
    OPPONENTS = auto()
    JUST_CALL = auto()
    # Questions
    REPEAT = auto()
    HELP = auto()
    HOW_TO_PLAY = auto()
    SCORES = auto()
    HAVE_WE_HAD = auto()
    LAST_CALLS = auto()
    ALL_CALLED = auto()
    WHATS_LEFT = auto()
    WHERE_ARE_WE = auto()
    WHAT_WINS = auto()
    WHICH_RULES = auto()
    LAST_RESULT = auto()
    WHICH_GAMES = auto()
    WHICH_PATTERNS = auto()
    ANSWER = auto()
    # Settings
    LOUDER = auto()
    QUIETER = auto()
    TALK_FASTER = auto()
    TALK_SLOWER = auto()
    CALL_FASTER = auto()
    CALL_SLOWER = auto()
    SET_GAP = auto()
    SET_TIMED = auto()
    SWITCH = auto()
    RULE = auto()
    # Decks
    LEARN = auto()
    SPELL = auto()
    LETTERS = auto()
    CHOOSE_DECK = auto()
    WHICH_DECKS = auto()
    # Held boards
    DEAL = auto()
    DICTATE = auto()
    KEEP_BOARD = auto()
    DROP_BOARD = auto()
    READ_BOARD = auto()
    WHERE_IS = auto()
    WHAT_DO_I_NEED = auto()
    HOW_MANY_LEFT = auto()
    WHAT_DID_I_MISS = auto()


SHOUTS = (Act.BINGO, Act.FULL_HOUSE)
ALONE = "alone"
"""The value of a request for opponents that says only "I'm on my own"."""
_LINES = (Shape.ROW, Shape.COLUMN, Shape.DIAGONAL)


class Wording(StrEnum):
    """Forms of words that do not always mean what their act does."""

    PAST = auto()
    """A yes in the past tense: "it was"."""
    LOCAL = auto()
    """A restart that does not mention the game: "start again"."""
    ASSENT = auto()
    """A "yes" for "ready", which counts only as an answer."""
    STRANGER = auto()
    """A shout with a name that no player has, or a request for a game that there is not."""
    AS_BEFORE = auto()
    """A card without its number: "same card"."""
    SPELLED = auto()
    """A name given letter by letter, which puts right one that is like it."""


@dataclass(frozen=True)
class Mention:
    """One token in an utterance."""

    token: str
    sure: bool = True
    """If not, the caller asks before it counts the token."""
    rivals: tuple[str, ...] = ()
    """Other tokens that it may have been, likeliest first."""


@dataclass(frozen=True)
class Place:
    """As much as a player said of where on a board. A bare "line" says nothing."""

    shape: Shape | None = None
    index: int | None = None
    """Counted from 0, or back from -1 for the bottom row and the last column."""
    centre: bool | None = None

    def describes(self, way: Way, layout: Layout) -> bool:
        if way.shape not in ((self.shape,) if self.shape else _LINES):
            return False
        count = layout.height if way.shape is Shape.ROW else layout.width
        is_central = layout.centre in way.squares
        return self.index in (None, way.index, way.index - count) and self.centre in (
            None,
            is_central,
        )

    def prize_in(self, stage: Stage, layout: Layout) -> Prize | None:
        """The one prize that it can mean."""
        meant = [p for p in stage.prizes if any(self.describes(way, layout) for way in p.ways)]
        return meant[0] if len(meant) == 1 else None


@dataclass(frozen=True)
class Intent:
    """One utterance may carry many of these parts: `act` names the one that matters most."""

    act: Act
    tokens: tuple[Mention, ...] = ()
    players: tuple[str, ...] = ()
    sure: bool = True
    """If not, the caller asks for it again rather than act on it."""
    inferred: bool = False
    """It is the intent model's reading, and no listed sentence. If unsure too, it is a guess."""
    answer: bool | None = None
    """A yes or no, alone or in front of something else."""
    corrects: bool = False
    """The token named replaces the last one before: "no, Jelly Belly"."""
    corrects_player: bool = False
    """Likewise for a name: "no, red"."""
    retracted: tuple[str, ...] = ()
    """Tokens taken back by name: "not Babybel"."""
    place: Place | None = None
    free_space: bool = False
    me_too: bool = False
    wording: Wording | None = None
    number: int | None = None
    """A card, which of several boards, or a count of seconds, calls, players, rounds or points."""
    value: str | None = None
    """A game, deck, setting or house rule, patterns with commas between, or spelled letters."""
    colours: ChosenColours = ()
    replaces: str | None = None
    """The player whose name was wrong: "Priya, not Pria"."""
    missed_a_name: bool = False
    """Part of a list of players was not understood."""
    along_with: tuple["Intent", ...] = ()
    """The rest of a set-up that came in one breath: the game, its length, how many players."""

    @property
    def requests(self) -> tuple["Intent", ...]:
        return (self, *self.along_with)
