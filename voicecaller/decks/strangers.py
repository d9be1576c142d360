"""Lines that nothing marks as a title or a note, but that are unlike the other tokens.

None is left out on a guess. The user is asked about one that is as likely not to be a token, and
warned of one that probably is.
"""

import re
from itertools import pairwise

from voicecaller.decks.asides import is_prose
from voicecaller.decks.catalogue import is_brand
from voicecaller.decks.choices import DeckReport
from voicecaller.decks.entry import Entry
from voicecaller.decks.headings import heading
from voicecaller.decks.limits import DeckError
from voicecaller.decks.names import quoted
from voicecaller.decks.remarks import keeping, omitting
from voicecaller.decks.rows import Row, most
from voicecaller.rules.deck import BOX_TOKENS, MIN_TOKENS, Token

_CLASS = re.compile(r"(?:class|year|grade|week|unit) \d\d?[a-z]?\b", re.IGNORECASE)
_HEADING_LIKE = re.compile(r"#.*|.*\?|\d+")  # A comment, a form's question, or a count.
_MOST_HEADINGS = 6  # A list that is further over a box's count is simply a bigger deck.


def ask_about(read: list[tuple[Entry, Token]], report: DeckReport) -> None:
    """Raises DeckError until each such line has been kept or omitted."""
    if len(read) < MIN_TOKENS:
        return
    rows, names = [entry.row for entry, _ in read], [token.name for _, token in read]
    first = rows[0]
    is_top = not read[0][0].is_headed and first.line != rows[1].line
    if is_top and _is_unmarked(first, report) and _is_title_like(names):
        question = f"{quoted(names[0])} is unlike the names under it. Is it a title?"
        raise DeckError(f"line {first.line}: {question}", omitting(first.line), keeping(first.line))
    close, spaced = _second_lines(rows, report), [row for row in rows if row.after_gap]
    if notes := [row for row in close if is_prose([row], spaced)]:
        lines = [row.line for row in notes]
        these = f"and {len(notes) - 1} more have" if notes[1:] else "has"
        question = "Are they notes?" if notes[1:] else "Is it a note?"
        cause = f"{quoted(notes[0].whole)} {these} no empty line above, unlike the rest."
        raise DeckError(f"line {lines[0]}: {cause} {question}", omitting(*lines), keeping(*lines))


def warn_of(read: list[tuple[Entry, Token]], report: DeckReport) -> None:
    names, (first, _) = [token.name for _, token in read], read[0]
    spare = len(names) - BOX_TOKENS
    unknown = {n for n, name in enumerate(names) if not is_brand(name)}
    odd = {n for n in unknown if names[n].isupper() or _HEADING_LIKE.fullmatch(names[n])}
    if len(unknown) < len(names) / 5:
        strangers = unknown if 0 < spare <= _MOST_HEADINGS else unknown & {0, len(names) - 1}
    elif first.is_headed or first.row.marker:
        strangers = set()
    elif 0 in odd and len(odd) <= _MOST_HEADINGS:
        strangers = odd
    else:
        is_doubtful = spare in (1, 2) or heading(names[0]) or _starts_wordily(names)
        strangers = unknown & {0} if is_doubtful else set()
    close = {row.line for row in _second_lines([entry.row for entry, _ in read], report)}
    for n, (entry, token) in enumerate(read):
        line = entry.row.line
        is_settled = entry.row.is_quoted or line in report.choices.keep
        if (n in strangers or line in close) and not is_settled:
            judgement = "was read as a token, but may be a title or a note."
            report.warn(line, token.name, judgement, omitting(line))


def _is_title_like(names: list[str]) -> bool:
    """It alone names a class or a week, or it has three words where the rest have one."""
    first, *rest = names
    if _CLASS.match(first):
        return not any(map(_CLASS.match, rest))
    return _starts_wordily(names) and not any(" " in name for name in rest)


def _starts_wordily(names: list[str]) -> bool:
    return names[0].count(" ") > 1 + max(name.count(" ") for name in names[1:])


def _second_lines(rows: list[Row], report: DeckReport) -> list[Row]:
    """Where empty lines set the tokens apart, each row that follows another closely."""
    if not most((row.after_gap for row in rows), 0.66):
        return []
    close = (row for above, row in pairwise(rows) if row.line == above.line + 1)
    return [row for row in close if len(row.cells) == 1 and _is_unmarked(row, report)]


def _is_unmarked(row: Row, report: DeckReport) -> bool:
    """Whether nothing says that it is a token."""
    return not (
        row.marker or row.is_quoted or is_brand(row.texts[0]) or row.line in report.choices.keep
    )
