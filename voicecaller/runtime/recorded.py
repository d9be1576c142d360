"""Fetching a call's recording from the home, or else falling back on its words."""

import sys
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from voicecaller.decks.names import quoted
from voicecaller.dialogue.effects import Play, Say
from voicecaller.storage.recordings import RecordingShelf

if TYPE_CHECKING:
    from voicecaller.sound import Clip


@dataclass(frozen=True, kw_only=True)
class Fetched(Say):
    """A `Play` whose recording is in hand."""

    play: Play
    flac: bytes = field(repr=False)

    def clip(self) -> "Clip":
        from voicecaller.decks.sounds.excerpts import playable  # Typed play needs no decoder.

        return playable(self.flac, self.play.seconds)


def fetched(play: Play, shelf: RecordingShelf) -> Say:
    if flac := shelf.read(play.recording.copy):
        return Fetched(play.line, play.values, play=play, flac=flac)
    print(
        f"voicecaller: The copy of {quoted(play.recording.file)} is missing or damaged, so its "
        "name is spoken. Import it again.",
        file=sys.stderr,
    )
    return play.instead
