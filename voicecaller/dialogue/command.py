"""What every command declares. A sentence is a list of them, whether spoken, typed or pressed.

A command's fields say what it takes from a sentence. These names are filled from the words:

    players   seated players that it is about      names    people, seated or not, as written
    source    the player that it takes from        colours  each name with its chosen colour
    tokens    tokens that it is about              wrong    tokens that it takes back
    number    a whole amount                       amount   one that may be a fraction
    cards     printed cards' numbers               place    where on a board
    prizes    the names of prizes or patterns      game, deck, group
    period    a time gone by, such as "last month"

The rest of a label, as in "deal=everyone" or "rule=late=allow", sets the flag of that name, or
else the first field. Every field has a default.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from enum import Enum, auto
from typing import Any, ClassVar, Self

from voicecaller.dialogue.effects import Say
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.parts import Mention
from voicecaller.dialogue.phrasing import Phrasing

AWAKE = frozenset(Topic) - {Topic.IDLE}
PARTS = frozenset(
    {"players", "names", "source", "colours", "tokens", "wrong", "number", "amount", "cards"}
    | {"place", "prizes", "game", "deck", "group", "period"}
)
DECLARED: list[type["Command"]] = []
"""Use `commands.ALL`, which has imported every module that adds to this."""


class Cost(Enum):
    """Of acting on a command that nobody gave. It sets how sure the caller must be."""

    NONE = auto()
    """It only answers, so that acting is quicker than asking."""
    SLIGHT = auto()
    DEAR = auto()
    CONFIRMED = auto()
    """It asks a question that names its effect, so it needs no "Did you want...?" before that."""


class Requires(Enum):
    NOTHING = auto()
    GAME = auto()
    PLAYERS = auto()
    """A game that keeps scores."""


@dataclass(frozen=True)
class Command:
    act: ClassVar[str]
    """Its label in the sentences, and its `intent` in events, so it must never change."""
    topics: ClassVar[frozenset[Topic]] = AWAKE
    """Where it is understood. Anywhere else its words are table talk."""
    expected: ClassVar[Mapping[Topic, float]] = {}
    """Where it is likely, and by how much over an ordinary command, for the recogniser."""
    cost: ClassVar[Cost] = Cost.SLIGHT
    dear_in: ClassVar[tuple[Topic, ...]] = ()
    """Topics in which it is dear even so, as it draws, settles a claim or puts a game away."""
    question: ClassVar[str | None] = None
    """Put when the caller is unsure of it: "Did you want the scores?". It may name its fields."""
    alike: ClassVar[tuple[str, ...]] = ()
    """Acts that would serve as well, so that doubt between them is no reason to ask."""
    opposite: ClassVar[tuple[str, ...]] = ()
    """Acts that must be ruled out before this one is offered as a guess."""

    requires: ClassVar[Requires] = Requires.NOTHING
    waits_for_game: ClassVar[bool] = False
    """Asked for during set-up, it is carried out once there is a game."""
    needs: ClassVar[tuple[str, ...]] = ()
    """Fields that must be filled. The caller asks for any that is not."""
    who: ClassVar[Phrasing] = Line.WHO_DO_YOU_MEAN
    """How it asks for `players`."""
    takes_new_tokens: ClassVar[bool] = False
    """Whether `tokens` may be any words, and not only the deck's."""
    takes_any_source: ClassVar[bool] = False
    """Whether `source` may be someone who is not seated."""
    is_aside: ClassVar[bool] = False
    """It leaves an unanswered confirmation open. Any other request lets that go."""
    answers_itself: ClassVar[bool] = False
    """A yes or no before it only leads up to it: "yes, but let him off"."""
    is_courtesy: ClassVar[bool] = False
    """Beside another request it needs no reply."""
    is_reported: ClassVar[bool] = True
    """If not, its `intent` in events is null."""

    def __init_subclass__(cls) -> None:
        if "act" in vars(cls):
            DECLARED.append(cls)

    def guess(self) -> Say | None:
        """The question to put if the caller is unsure that this was meant."""
        parts = vars(self) | {"tokens": [mention.token for mention in self.mentions]}
        return Say(Phrasing(self.question), parts) if self.question else None

    @classmethod
    def takes(cls, field: str) -> bool:
        return any(each.name == field for each in fields(cls))

    @classmethod
    def labelled(cls, value: str | None) -> Self:
        """The command for the rest of a label, with nothing from the sentence in it yet."""
        if value is None:
            return cls()
        is_flag = isinstance(getattr(cls(), value, None), bool)
        return cls(**{value: True} if is_flag else {fields(cls)[0].name: value})

    def having(self, **parts: Any) -> Self:
        """With those of the parts that it has a field for."""
        return replace(self, **{name: part for name, part in parts.items() if self.takes(name)})

    @property
    def bare(self) -> Self:
        """As its label alone would give it."""
        return self.having(**{part: getattr(type(self), part, None) for part in PARTS})

    @property
    def people(self) -> tuple[str, ...]:
        return (*getattr(self, "players", ()), *getattr(self, "names", ()))

    @property
    def mentions(self) -> tuple[Mention, ...]:
        return tuple(getattr(self, "tokens", ()))


@dataclass(frozen=True)
class Answer(Command):
    """Only a scene that is waiting for it can take it. Otherwise it was not for the caller."""
