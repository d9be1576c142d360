"""Step 3: check the tokens, and refuse any that could not be played with."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from voicecaller.decks import strangers
from voicecaller.decks.choices import DeckReport
from voicecaller.decks.entry import Entry
from voicecaller.decks.headings import ColumnRole
from voicecaller.decks.limits import DeckError, check_size
from voicecaller.decks.markers import is_marker, unmarked, unwrapped
from voicecaller.decks.names import fault_in, keys_of, loosely, quoted
from voicecaller.decks.remarks import EVERY_CELL, WHOLE_LINES, Alternative, Remark
from voicecaller.decks.rows import most, tidy
from voicecaller.rules.deck import MAX_FIELD, MAX_TOKENS, MIN_TOKENS, Token
from voicecaller.spreadsheets import unguarded
from voicecaller.words import name_key

_BETWEEN_ALIASES = re.compile(r"[;,|]| / ")
_MOST_LISTED = 30


def tokens(entries: list[Entry], report: DeckReport) -> list[tuple[Entry, Token]]:
    check_size(rows=len(entries))
    read = [(entry, _token(entry, name)) for entry, name in _told_apart(_named(entries, report))]
    strangers.ask_about(read, report)
    read = _without_shared_aliases(read, report)
    verdicts = list(zip(read, faults_of((e.row.line, token) for e, token in read), strict=True))
    found = [each for each, fault in verdicts if not fault]
    faults = [f"{entry.place}: {fault}" for (entry, _), fault in verdicts if fault]
    if len(found) > MAX_TOKENS:
        faults.append(
            f"line {found[MAX_TOKENS][0].row.line} and on: it has {len(found)} tokens, and a deck "
            f"may have at most {MAX_TOKENS}"
        )
    good = [entry for entry, _ in found]
    if len(good) < MIN_TOKENS or (faults and not report.choices.skip_bad):
        refusal = _too_few(good, faults, report) if len(good) < MIN_TOKENS else _faulty(faults)
        raise DeckError(refusal.finding, *refusal.alternatives, *_without_duplicates(entries))
    report.remarks += [Remark(f"Left out {fault}.") for fault in faults]
    strangers.warn_of(found, report)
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

    return tidy(unguarded(fix_encoding(text) if len(text) <= MAX_FIELD else text))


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


def _faulty(faults: list[str]) -> Remark:
    leaving = Alternative(f"Leave {'these' if faults[1:] else 'it'} out", skip_bad=True)
    return Remark(f"{_listed(faults, _MOST_LISTED)}.", leaving)


def _too_few(good: list[Entry], faults: list[str], report: DeckReport) -> Remark:
    count = f"only {len(good)} token{'s' * (len(good) > 1)}" if good else "no tokens"
    finding = f"it has {count}, and a deck needs at least {MIN_TOKENS}; list more."
    cells = {loosely(text) for entry in good for text in entry.row.texts}
    others = [EVERY_CELL] if len(cells) >= MIN_TOKENS else []
    if faults:
        return Remark(f"{_listed(faults, 1)}; so {finding}", *others)
    if report.remarks:  # The cause may be a line that was passed over.
        last = report.remarks[-1]
        return Remark(f"{finding} {last.finding}", *others, *last.alternatives)
    return Remark(finding, *others)


def _listed(faults: list[str], count: int) -> str:
    more = f"; and {len(faults) - count} more" if faults[count:] else ""
    return "; ".join(faults[:count]) + more


def _without_duplicates(entries: list[Entry]) -> Iterator[Alternative]:
    """If the names repeat, each other reading in which they would not."""
    if not _repeats(entry.fields[ColumnRole.NAME] for entry in entries):
        return
    rows, first = [entry.row for entry in entries], entries[0]
    were_split = not first.is_headed and any(row.was_split for row in rows)
    if were_split and not _repeats(row.whole for row in rows):
        yield WHOLE_LINES
    for at, text in first.row.cells.items():
        is_tagline = text == first.fields.get(ColumnRole.TAGLINE)
        if is_tagline and not _repeats(row.cells.get(at) for row in rows):
            yield Alternative("Take names from the other column", names=str(at + 1))


def _repeats(texts: Iterable[str | None]) -> bool:
    return max(Counter(texts).values(), default=0) > 1
