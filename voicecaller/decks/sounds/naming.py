"""Naming tokens after their sound files: by the tags, a playlist's label or the file's name."""

import re
from collections import Counter
from dataclasses import replace

from voicecaller.decks.choices import DeckReport
from voicecaller.decks.entry import Cue, Entry
from voicecaller.decks.headings import ColumnRole
from voicecaller.decks.limits import DeckError
from voicecaller.decks.markers import unmarked
from voicecaller.decks.names import loosely, printable, quoted
from voicecaller.decks.remarks import Alternative
from voicecaller.decks.rows import most, tidy
from voicecaller.decks.sounds.files import is_sound_file, shown_name
from voicecaller.decks.sounds.sources import Sounds, Tags

_PARTS = ("title", "artist", "file")
_PLACEHOLDER = re.compile(r"(?:(?:audio)?track|untitled|unknown(?:artist)?|(?:new)?recording)\d*")
_TRACK_NUMBER = re.compile(r"(?:\d-)?(\d\d)[ .-]+(?=.*[^\W\d])")  # "07 ", or on disc 1, "1-07 ".
_DASH = re.compile(" [-\u2013\u2014] ")


def named(entries: list[Entry], sounds: Sounds, report: DeckReport) -> list[Entry]:
    """With a name for each that has only a sound."""
    cues = {n: e.cue for n, e in enumerate(entries) if e.cue and ColumnRole.NAME not in e.fields}
    if not cues:
        return entries
    name, tagline = _wanted(report) if len(cues) == len(entries) else ("title", "artist")
    files = _unnumbered([stem(cue.file) for cue in cues.values()])
    songs = _songs(list(cues.values()), files, sounds)
    if len(cues) == len(entries) and not report.choices.names:
        _offer_others(songs, files, report)
    entries = list(entries)
    for n, song, file in zip(cues, songs, files, strict=True):
        parts = {**song._asdict(), "file": file}
        fields = {ColumnRole.NAME: parts[name] or file, ColumnRole.TAGLINE: parts.get(tagline, "")}
        entries[n] = replace(entries[n], fields=fields, artist=song.artist * (name == "title"))
    return entries


def stem(file: str) -> str:
    return tidy(re.sub(r"\.\w{2,4}$", "", shown_name(file)).replace("_", " "))


def _wanted(report: DeckReport) -> tuple[str, str]:
    """The parts that give the names and the taglines."""
    name = (report.choices.names or "title").lower()
    usual = {"title": "artist", "artist": "title"}.get(name, "none")
    tagline = (report.choices.taglines or usual).lower()
    for part, parts in ((name, _PARTS), (tagline, (*_PARTS, "none"))):
        if part not in parts:
            raise DeckError(f"sound files have no {quoted(part)}; choose from {', '.join(parts)}.")
    return name, tagline


def _songs(cues: list[Cue], files: list[str], sounds: Sounds) -> list[Tags]:
    tags = [Tags(*map(_meant, sounds.tags(cue.file))) for cue in cues]
    counts, too_often = Counter(tags), max(2, len(tags) // 2)
    # A collection of sound effects may give every file the collection's title.
    untitled = [n for n, own in enumerate(tags) if not own.title or counts[own] > too_often]
    are_songs = most(_split(files[n]) for n in untitled)
    for n in untitled:
        label = "" if is_sound_file(cues[n].label) else tidy(printable(cues[n].label))
        text = label or files[n]
        tags[n] = (_split(text) if label or are_songs else None) or Tags(text, tags[n].artist)
    return tags


def _meant(tag: str) -> str:
    return "" if _PLACEHOLDER.fullmatch(loosely(tag)) else tag


def _split(label: str) -> Tags | None:
    """As in "Abba - Waterloo", but not "10 - 3"."""
    first, *rest = _DASH.split(label, maxsplit=1)
    return Tags(rest[0], first) if rest and any(map(str.isalpha, first)) else None


def _unnumbered(stems: list[str]) -> list[str]:
    """Judged over them all, so that "99 Red Balloons" keeps its number."""
    found = list(map(_TRACK_NUMBER.match, stems))
    if not (most(found) and any(each and each[1].startswith("0") for each in found)):
        return unmarked(stems)
    return [text[each.end() :] if each else text for each, text in zip(found, stems, strict=True)]


def _offer_others(songs: list[Tags], files: list[str], report: DeckReport) -> None:
    """Only where the order of artist and title was a guess."""
    for song, file in zip(songs, files, strict=True):
        if _split(file) == song:
            report.note(
                f"In {quoted(file)} and the like, the title was taken to come last.",
                Alternative("Swap titles and artists", names="artist"),
                Alternative("Name them by their files", names="file"),
            )
            return
