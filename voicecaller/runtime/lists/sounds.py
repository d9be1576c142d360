"""Sound files from the page. Each is cut as it arrives, and only its copy is kept.

The page remembers what came of each upload, and sends that back with any list that names it.
"""

import io
from pathlib import Path

from voicecaller.decks.choices import Choices, DeckReport
from voicecaller.decks.limits import DeckError
from voicecaller.decks.sounds import files, listings
from voicecaller.decks.sounds.recording import attached
from voicecaller.decks.sounds.sources import Tags, Upload, Uploaded, cut, tags_in
from voicecaller.display.naming import Json
from voicecaller.errors import UserError
from voicecaller.rules.deck import MAX_TOKENS, Deck, Recording
from voicecaller.rules.variants import VARIANTS
from voicecaller.runtime.lists import editing, fields
from voicecaller.runtime.recording_library import HomeCopies, number_deck, save_recordings
from voicecaller.storage.recordings import RecordingShelf

_NUMBER_GAMES = [name for name, variant in VARIANTS.items() if variant.fixed_deck]


def limits() -> Json:
    return {
        "suffixes": files.SUFFIXES,
        "most_files": MAX_TOKENS,
        "most_bytes": files.MOST_BYTES,
        "games": [[name, VARIANTS[name].title] for name in _NUMBER_GAMES],
    }


def received(home: Path, content: bytes | None, file: str, start: str) -> Json:
    """`content` is None for a file that was too large to send."""
    if (seconds := files.seconds_in(start or "0")) is None:
        raise UserError("Give the start as a time, such as 65 or 1:05.")
    try:
        if content is None:
            raise files.SoundError(files.TOO_LARGE)
        recording, fault = cut(io.BytesIO(content), file, seconds, HomeCopies(home)), ""
    except files.SoundError as error:
        recording, fault = Recording(files.shown_name(file)), str(error)
    tags = tags_in(io.BytesIO(content or b""))
    return {
        "sound": fields.shown_sound(recording),
        "asked": seconds,
        "fault": fault,
    } | tags._asdict()


def read(sent: Json, data: bytes, file_name: str, choices: Choices) -> Json:
    """The deck in a list or, with none, in the uploads alone.

    `to_cut` has each upload that the list wants from another start. The page sends those again.
    """
    from voicecaller.decks.reading import DeckReading, deck_of, read_bytes

    uploads = _uploaded(sent)

    def reading() -> DeckReading:
        if file_name:
            return read_bytes(data, file_name, choices, uploads)
        report = DeckReport(choices)
        return deck_of(listings.of_files(uploads.files, report), "", uploads, report)

    return editing.shown_reading(reading, choices) | {"to_cut": uploads.to_cut}


def wav(home: Path, copy: str) -> bytes:
    """Not every browser decodes FLAC."""
    import soundfile

    if (flac := RecordingShelf(home).read(copy)) is None:
        raise UserError("That recording is missing or damaged. Choose its file again.")
    samples, rate = soundfile.read(io.BytesIO(flac), dtype="int16")
    soundfile.write(packed := io.BytesIO(), samples, rate, format="WAV")
    return packed.getvalue()


def numbers(home: Path, game: str) -> Json:
    return _shown_numbers(_number_deck(home, game))


def add_numbers(home: Path, game: str, sent: Json) -> Json:
    deck, uploads, report = _number_deck(home, game), _uploaded(sent), DeckReport(Choices())
    try:
        added = attached(listings.of_files(uploads.files, report), deck, uploads, report)
    except DeckError as error:
        raise UserError("Choose WAV, FLAC, Ogg or MP3 files.") from error
    deck = save_recordings(home, game, deck, deck.recordings | added)
    return _shown_numbers(deck) | {"remarks": [remark.finding for remark in report.remarks]}


def remove_numbers(home: Path, game: str, token: str) -> Json:
    """With no token, all of them."""
    deck = _number_deck(home, game)
    kept = {name: each for name, each in deck.recordings.items() if token and name != token}
    return _shown_numbers(save_recordings(home, game, deck, kept))


def _number_deck(home: Path, game: str) -> Deck:
    if game not in _NUMBER_GAMES:
        raise UserError(fields.MALFORMED)
    return number_deck(home, game)


def _shown_numbers(deck: Deck) -> Json:
    recorded = [[name, fields.shown_sound(each)] for name, each in deck.recordings.items()]
    return {"count": len(deck.tokens), "recorded": recorded}


def _uploaded(sent: Json) -> Uploaded:
    def upload(each: Json) -> Upload:
        if (recording := fields.sound(each)) is None:
            raise UserError(fields.MALFORMED)
        tags = Tags(fields.text(each, "title"), fields.text(each, "artist"))
        return Upload(recording, fields.seconds(each, "asked"), tags, fields.text(each, "fault"))

    return Uploaded(map(upload, fields.records(sent, "uploads")))
