"""Step 4: give each token its recording. A file that cannot be played costs no token."""

import re
from collections.abc import Iterator

from voicecaller.decks.choices import DeckReport
from voicecaller.decks.entry import Entry
from voicecaller.decks.headings import ColumnRole
from voicecaller.decks.names import quoted, token_called
from voicecaller.decks.sounds.files import SoundError, clock, seconds_in, shown_name
from voicecaller.decks.sounds.naming import stem
from voicecaller.decks.sounds.sources import Sounds
from voicecaller.rules.deck import MAX_FIELD, Deck, Recording


def recording_for(entry: Entry, name: str, sounds: Sounds, report: DeckReport) -> Recording | None:
    if (cue := entry.cue) is None:
        return None
    file, start = quoted(shown_name(cue.file), MAX_FIELD), report.choices.start
    if cue.start and (own := seconds_in(cue.start)) is not None:
        start = own
    elif cue.start:
        report.warn(entry.row.line, cue.start, "is no time such as 65 or 1:05, and was ignored.")
    try:
        recording = sounds.recording(cue.file, start)
    except SoundError as error:
        report.note(f"{file} {error}. {quoted(name)} will be spoken instead.")
        return Recording(shown_name(cue.file))
    if start and not recording.start:
        report.note(f"{file} ends before {clock(start)}, so it plays from its beginning.")
    return recording


def attached(
    entries: list[Entry], deck: Deck, sounds: Sounds, report: DeckReport
) -> dict[str, Recording]:
    """The recordings for a deck that exists already, by the names of its tokens."""
    found: dict[str, Recording] = {}
    for entry in (entry for entry in entries if entry.cue):
        token = token_called(_names_of(entry, sounds), deck)
        file = quoted(shown_name(entry.cue.file if entry.cue else ""), MAX_FIELD)
        if token is None:
            report.note(f"{file} is named after no token, and was passed over.")
        elif (name := token.name) in found:
            report.note(f"{file} was passed over, as {quoted(name)} has an earlier file.")
        elif (recording := recording_for(entry, name, sounds, report)) and recording.copy:
            found[name] = recording
    return found


def _names_of(entry: Entry, sounds: Sounds) -> Iterator[str]:
    """The surest first. The last finds the ball in "Grandad 22 (ducks)"."""
    assert entry.cue
    if listed := entry.fields.get(ColumnRole.NAME):
        yield listed
        return
    yield (file := stem(entry.cue.file))
    yield sounds.tags(entry.cue.file).title
    if len(numbers := re.findall(r"[0-9]+", file)) == 1:
        yield numbers[0].lstrip("0")
