"""The flags that settle how a file is read, and the warnings that name them."""

from dataclasses import dataclass, field, replace

from voicecaller.decks.names import quoted
from voicecaller.decks.remarks import Alternative, Remark, keeping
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
    start: float = 0

    def wants(self, line: int) -> bool:
        return not (0 < line <= self.skip or line in self.omit)

    def taking(self, alternative: Alternative) -> "Choices":
        """Lines to keep or omit join those already chosen, and the later wish wins."""
        changes = dict(alternative.changes)
        keep, omit = (frozenset(changes.pop(flag, ())) for flag in ("keep", "omit"))
        return replace(self, keep=self.keep - omit | keep, omit=self.omit - keep | omit, **changes)


def is_encoding(name: str) -> bool:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        return False
    return True


@dataclass
class DeckReport:
    choices: Choices
    remarks: list[Remark] = field(default_factory=list)

    def note(self, finding: str, *others: Alternative) -> None:
        self.remarks.append(Remark(finding, *others))

    def warn(self, line: int, text: str, judgement: str, *others: Alternative) -> None:
        self.note(f"Line {line}: {quoted(text)} {judgement}", *others)

    def without(self, rows: list[Row], passed: list[Row], kind: str) -> list[Row]:
        """Leave some rows out and say so, unless the user has asked to keep them."""
        passed = [row for row in passed if row.line not in self.choices.keep]
        for row in passed:
            if any(map(str.isalnum, text := row.whole.lstrip("# "))):
                self.warn(row.line, text, f"was passed over as {kind}.", keeping(row.line))
        left_out = set(map(id, passed))
        return [row for row in rows if id(row) not in left_out]
