"""What one utterance meant."""

from dataclasses import dataclass, replace
from typing import Self

from voicecaller.dialogue.command import Command, Cost
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.parts import Mention


@dataclass(frozen=True)
class Intent:
    commands: tuple[Command, ...]
    """In the order in which they were given. With none, the caller is at a loss."""
    sure: bool = True
    """If not, the caller asks before it acts on any of them."""
    inferred: bool = False
    """It is the intent model's reading, and no listed sentence. If unsure too, it is a guess."""
    afterthought: tuple[Command, ...] = ()
    """A guess at what followed a sure answer."""

    @classmethod
    def of(cls, *commands: Command) -> Self:
        return cls(commands)

    @property
    def first(self) -> Command | None:
        return self.commands[0] if self.commands else None

    @property
    def act(self) -> str | None:
        return self.first.act if self.first else None

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for each in self.commands for name in each.people))

    @property
    def tokens(self) -> tuple[Mention, ...]:
        return tuple(mention for each in self.commands for mention in each.mentions)

    def with_tokens(self, tokens: tuple[Mention, ...]) -> Self:
        """With these in place of its own, one for one."""
        rest = iter(tokens)
        commands = (c.having(tokens=tuple(next(rest) for _ in c.mentions)) for c in self.commands)
        return replace(self, commands=tuple(commands))

    def is_costly(self, topic: Topic) -> bool:
        cheap = (Cost.NONE, Cost.SLIGHT)
        return any(each.cost not in cheap or topic in each.dear_in for each in self.commands)


AT_A_LOSS = Intent((), sure=False, inferred=True)
"""The caller has been spoken to, and has no guess that is worth asking about."""
