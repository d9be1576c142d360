"""A token as it was found, before it is checked."""

from dataclasses import dataclass
from typing import NamedTuple

from voicecaller.decks.headings import ColumnRole
from voicecaller.decks.names import quoted
from voicecaller.decks.rows import Row
from voicecaller.decks.sounds.files import shown_name


class Cue(NamedTuple):
    """A sound file, as a list names it."""

    file: str
    start: str = ""
    label: str = ""
    """What a playlist calls it."""


@dataclass(frozen=True)
class Entry:
    row: Row
    fields: dict[ColumnRole, str]
    """With no name among them, its sound file is to name it."""
    is_headed: bool = False
    artist: str = ""
    cue: Cue | None = None

    @property
    def place(self) -> str:
        """For a message."""
        file = f" ({quoted(shown_name(self.cue.file))})" if self.cue else ""
        return f"line {self.row.line}{file}"

    @classmethod
    def of_sound(cls, line: int, cue: Cue) -> "Entry":
        """As if quoted under a heading, so that its name is not taken for a title or a note."""
        return cls(Row(line, {0: cue.file}, cue.file, is_quoted=True), {}, True, cue=cue)
