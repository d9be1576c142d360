"""The flags that settle how a file is read, and the warnings that name them."""

from dataclasses import dataclass, field

from voicecaller.decks.names import quoted
from voicecaller.decks.rows import Row


@dataclass(frozen=True)
class Choices:
    """Each is a flag of `deck check`, whose help describes it."""

    names: str | None = None
    taglines: str | None = None
    separator: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    skip: int = 0
    omit: frozenset[int] = frozenset()
    keep: frozenset[int] = frozenset()
    skip_bad: bool = False

    def wants(self, line: int) -> bool:
        return not (0 < line <= self.skip or line in self.omit)


@dataclass
class DeckReport:
    choices: Choices
    warnings: list[str] = field(default_factory=list)

    def warn(self, line: int, text: str, judgement: str) -> None:
        self.warnings.append(f"Line {line}: {quoted(text)} {judgement}")

    def without(self, rows: list[Row], passed: list[Row], kind: str) -> list[Row]:
        """Leave some rows out and say so, unless the user has asked to keep them."""
        passed = [row for row in passed if row.line not in self.choices.keep]
        for row in passed:
            if any(map(str.isalnum, row.whole)):
                remedy = f"If it is a token, add --keep {row.line}."
                self.warn(row.line, row.whole.lstrip("# "), f"was passed over as {kind}. {remedy}")
        left_out = set(map(id, passed))
        return [row for row in rows if id(row) not in left_out]
