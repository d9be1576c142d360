"""Step 3: check the tokens, and refuse any that could not be played with."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from voicecaller.decks.asides import second_lines
from voicecaller.decks.catalogue import is_brand
from voicecaller.decks.choices import DeckReport
from voicecaller.decks.columns import KEEP_WHOLE
from voicecaller.decks.entry import Entry
from voicecaller.decks.headings import ColumnRole, heading
from voicecaller.decks.limits import DeckError, check_size
from voicecaller.decks.markers import is_marker, unmarked, unwrapped
from voicecaller.decks.names import fault_in, keys_of, loosely, quoted
from voicecaller.decks.remarks import EVERY_CELL, WHOLE_LINES, Remark, offer
from voicecaller.decks.rows import most, tidy
from voicecaller.rules.deck import BOX_TOKENS, MAX_FIELD, MAX_TOKENS, MIN_TOKENS, Token
from voicecaller.spreadsheets import unguarded
from voicecaller.words import name_key

_BETWEEN_ALIASES = re.compile(r"[;,|]| / ")
_MOST_LISTED = 30
_MOST_HEADINGS = 6  # A list that is further over a box's count is simply a bigger deck.
_HEADING_LIKE = re.compile(r"#.*|.*\?|\d+")  # A comment, a form's question, or a count.


def tokens(entries: list[Entry], report: DeckReport) -> list[tuple[Entry, Token]]:
    check_size(rows=len(entries))
    read = [(entry, _token(entry, name)) for entry, name in _told_apart(_named(entries, report))]
    read = _without_shared_aliases(read, report)
    verdicts = list(zip(read, faults_of((e.row.line, token) for e, token in read), strict=True))
    found = [each for each, fault in verdicts if not fault]
    faults = [f"{entry.place}: {fault}" for (entry, _), fault in verdicts if fault]
    if len(found) > MAX_TOKENS:
        faults.append(
            f"line {found[MAX_TOKENS][0].row.line} and on: it has {len(found)} tokens, and a deck "
            f"may have at most {MAX_TOKENS}"
        )
    if len(found) < MIN_TOKENS or (faults and not report.choices.skip_bad):
        refusal = _refusal([entry for entry, _ in found], faults, report)
        raise DeckError(*refusal, *_without_duplicates(entries))
    report.remarks += [Remark(f"Left out {fault}.") for fault in faults]
    _query_strangers(found, report)
    return found[:MAX_TOKENS]


def faults_of(lines: Iterable[tuple[int, Token]], place: str = "on line") -> Iterator[str | None]:
    """For each token, on its line, why it cannot join those before it."""
    owners: dict[str, tuple[str, str]] = {}
    for line, token in lines:
        if not (fault := _fault(token) or _clash(_names_by_key(token), owners)):
            owners |= {key: (f"{place} {line}", text) for key, text in _names_by_key(token).items()}
        yield fault


def token_of(name: str, tagline: str = "", say: str = "", others: str = "") -> Token:
    """The token in these fields. In any but the name, a dash or the like stands for "none"."""
    aliases = dict.fromkeys(map(str.strip, _BETWEEN_ALIASES.split(others)))
    return Token(
        name,
        tagline if loosely(tagline) else None,
        say if loosely(say) else None,
        tuple(filter(loosely, aliases)),
    )


def _named(entries: list[Entry], report: DeckReport) -> Iterator[tuple[Entry, str]]:
    """Each with its name, less any numbering or wrapping that was inside its cell."""
    written = [entry.fields[ColumnRole.NAME] for entry in entries]
    were_marked = most(entry.row.marker for entry in entries)
    bare = unwrapped(written if were_marked else unmarked(written))
    is_marked_list = were_marked or bare != written
    for entry, name, plain in zip(entries, written, bare, strict=True):
        if entry.is_headed and entry.row.is_quoted:  # As `deck export` writes it.
            yield entry, _mended(name)
        elif is_marked_list and is_marker(name) and not (name.isalnum() or entry.row.marker):
            report.warn(entry.row.line, name, "has nothing after it, and was passed over.")
        else:
            yield entry, _mended(plain.removeprefix("# "))


def _told_apart(named: Iterable[tuple[Entry, str]]) -> Iterator[tuple[Entry, str]]:
    """Songs that share a title become "Hello by Adele" and "Hello by Lionel Richie"."""
    songs, artists = list(named), defaultdict(set)
    for entry, name in songs:
        artists[loosely(name)].add(loosely(entry.artist))
    for entry, name in songs:
        is_shared = loosely(entry.artist) and len(artists[loosely(name)]) > 1
        yield entry, f"{name} by {_mended(entry.artist)}" if is_shared else name


def _mended(text: str) -> str:
    """Without what a spreadsheet does to text: "NescafÃ©", or a guarding apostrophe."""
    from ftfy import fix_encoding  # Slow to import, and a display that reads no list is spared it.

    return unguarded(tidy(fix_encoding(text)) if len(text) <= MAX_FIELD else text)


def _token(entry: Entry, name: str) -> Token:
    tagline, say, others = (
        _mended(entry.fields.get(column, ""))
        for column in (ColumnRole.TAGLINE, ColumnRole.SAY, ColumnRole.ALIASES)
    )
    return token_of(name, tagline, say, others)


def _without_shared_aliases(
    read: list[tuple[Entry, Token]], report: DeckReport
) -> list[tuple[Entry, Token]]:
    """An alias that could mean another token is of no use, but its token still is."""
    users = Counter(key for token in {token for _, token in read} for key in _names_by_key(token))
    kept = []
    for entry, token in read:
        shared = [alias for alias in token.aliases if any(users[key] > 1 for key in keys_of(alias))]
        for alias in shared:
            judgement = f"also names another token, so it is no alias of {quoted(token.name)}."
            report.warn(entry.row.line, alias, judgement)
        own = tuple(alias for alias in token.aliases if alias not in shared)
        kept.append((entry, replace(token, aliases=own)))
    return kept


def _fault(token: Token) -> str | None:
    fields = (token.name, token.tagline or "", token.say or "", "; ".join(token.aliases))
    if fault := next(filter(None, map(fault_in, fields)), None):
        return fault
    is_sayable = loosely(token.name) and name_key(token.name)
    return None if is_sayable else f"{quoted(token.name)} has no letter or digit to say"


def _names_by_key(token: Token) -> dict[str, str]:
    return {key: name for name in (token.name, *token.aliases) for key in keys_of(name)}


def _clash(keys: dict[str, str], owners: dict[str, tuple[str, str]]) -> str | None:
    for key in sorted(keys.keys() & owners.keys()):
        where, earlier = owners[key]
        return f"{quoted(keys[key])} is a duplicate of {quoted(earlier)} {where}"
    return None


def _refusal(good: list[Entry], faults: list[str], report: DeckReport) -> list[Remark]:
    shown = faults[: _MOST_LISTED if len(good) >= MIN_TOKENS else 1]
    listed = "; ".join(shown) + f"; and {len(faults) - len(shown)} more" * (shown != faults)
    if len(good) >= MIN_TOKENS:
        these = "these" if faults[1:] else "it"
        leaving = offer(f"Leave {these} out", skip_bad=True)
        return [Remark(f"{listed}.", f"To leave {these} out, add --skip-bad.", (leaving,))]
    count = f"only {len(good)} token{'s' * (len(good) > 1)}" if good else "no tokens"
    cells = {loosely(text) for entry in good for text in entry.row.texts}
    finding = (
        f"{listed}; so " * bool(faults) + f"it has {count}, and a deck needs at least {MIN_TOKENS}"
    )
    too_few = Remark(f"{finding}; list more.")
    if len(cells) >= MIN_TOKENS:
        too_few = Remark(finding, "if every cell is one, add --names all.", (EVERY_CELL,))
    # With no fault, the cause may be a line that was passed over.
    return [too_few] if faults else [too_few, *report.remarks[-1:]]


def _without_duplicates(entries: list[Entry]) -> Iterator[Remark]:
    """If the names repeat, each other reading in which they would not."""
    if not _repeats(entry.fields[ColumnRole.NAME] for entry in entries):
        return
    rows, first = [entry.row for entry in entries], entries[0]
    were_split = not first.is_headed and any(row.was_split for row in rows)
    if were_split and not _repeats(row.whole for row in rows):
        yield Remark("", KEEP_WHOLE, (WHOLE_LINES,))
    for at, text in first.row.cells.items():
        if text == first.fields.get(ColumnRole.TAGLINE) and not _repeats(
            r.cells.get(at) for r in rows
        ):
            flags = f"To take the names from the other column, add --names {at + 1}."
            yield Remark("", flags, (offer("Take names from the other column", names=str(at + 1)),))


def _repeats(texts: Iterable[str | None]) -> bool:
    return max(Counter(texts).values(), default=0) > 1


def _query_strangers(found: list[tuple[Entry, Token]], report: DeckReport) -> None:
    """A few names that are unlike the rest may be a title and headings, though unmarked."""
    names, (first, _) = [token.name for _, token in found], found[0]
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
        is_wordy = len(names[0].split()) > 1 + max(len(name.split()) for name in names[1:])
        strangers = unknown & {0} if spare in (1, 2) or heading(names[0]) or is_wordy else set()
    close = {row.line for row in second_lines([entry.row for entry, _ in found])}
    strangers |= {n for n, (entry, _) in enumerate(found) if entry.row.line in close}
    for entry, token in (found[n] for n in sorted(strangers)):
        if not entry.row.is_quoted and (line := entry.row.line) not in report.choices.keep:
            flags = f"If it is a title or a note, add --omit {line}."
            omitting = offer(f"Leave line {line} out", omit=[line])
            report.warn(line, token.name, "was read as a token.", flags, omitting)
