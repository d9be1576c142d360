"""Patterns: shapes to play for in place of a line."""

from dataclasses import dataclass
from itertools import combinations

from voicecaller.rules.board import Square, Way
from voicecaller.rules.chance import shuffled
from voicecaller.rules.layout import Layout
from voicecaller.rules.prizes import LONGEST_READ_BACK, Prize, Stage
from voicecaller.rules.tokens import as_sentence

COVERED, BARE = "x", "."
SURPRISE = "surprise"
_MOST_SPARES = 9
"""Three questions' worth."""


@dataclass(frozen=True)
class Pattern:
    name: str
    title: str
    description: str
    """For the ear, true of every width that it fits."""
    pictures: tuple[str, ...] = ()
    """Each is a way on a board of its own width, row by row: "x.x .x. x.x"."""
    turns: bool = False
    """Whether a picture counts any way up."""
    lines: int = 0
    """In place of pictures: any so many lines."""
    aliases: tuple[str, ...] = ()

    @property
    def explanation(self) -> str:
        return as_sentence(self.description[:1].upper() + self.description[1:])

    @property
    def definition(self) -> str:
        return f"{self.title[:1].upper()}{self.title[1:]}: {as_sentence(self.description)}"

    def ways(self, layout: Layout) -> tuple[Way, ...]:
        """None at all if it does not fit."""
        if self.lines:
            groups = combinations(layout.lines, self.lines)
            shapes = [{square for line in group for square in line.squares} for group in groups]
        else:
            shapes = [shape for picture in self.pictures for shape in self._shapes(picture, layout)]
        known = {frozenset(w.squares): w for w in (*layout.lines, layout.corners, layout.whole)}
        distinct = dict.fromkeys(map(frozenset, shapes))
        return tuple(known.get(shape) or Way(tuple(sorted(shape))) for shape in distinct)

    def stage(self, layout: Layout, points: int | None) -> Stage:
        ways = self.ways(layout)
        is_long = max(map(layout.squares_in, ways)) > LONGEST_READ_BACK
        summary = f"any {self.title}" if self.lines else f"the {self.title}"
        prize = Prize(
            self.name, self.title, summary, ways, points, most_spares=_MOST_SPARES * is_long
        )
        return Stage((prize,), self.definition)

    def _shapes(self, picture: str, layout: Layout) -> list[set[Square]]:
        rows = picture.lower().split()
        if len(rows) != layout.width:
            return []
        shapes = [{(r, c) for r, c in layout.whole.squares if rows[r][c] == COVERED}]
        for _ in range(3 * self.turns):
            shapes.append({(c, layout.width - 1 - r) for r, c in shapes[-1]})
        return shapes


LINE = Pattern("line", "line", "any whole row, column or diagonal.", lines=1)


@dataclass(frozen=True)
class Programme:
    """What each round is played for. With no patterns, the game's own prizes."""

    patterns: tuple[Pattern, ...] = ()
    is_surprise: bool = False
    """Each round is for just one of the patterns, and not for all in turn."""

    def for_round(self, seed: int, round_number: int) -> tuple[Pattern, ...]:
        """No surprise comes twice before all have come once."""
        if not self.is_surprise:
            return self.patterns
        by_name = {pattern.name: pattern for pattern in self.patterns}
        return (by_name[shuffled(by_name, "surprise", seed)[round_number % len(by_name)]],)

    def misfit(self, layout: Layout) -> Pattern | None:
        return next((pattern for pattern in self.patterns if not pattern.ways(layout)), None)


def surprise(patterns: tuple[Pattern, ...], layout: Layout) -> Programme:
    return Programme(tuple(pattern for pattern in patterns if pattern.ways(layout)), True)
