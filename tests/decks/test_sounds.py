"""Decks from sound files, and the parts of those that are played."""

import io

import numpy as np
import pytest
import soundfile

from tests.decks.samples import table
from tests.support import sound
from tests.support.recordings import ANIMALS, KINDS, farm, note, write
from voicecaller.decks.choices import Choices
from voicecaller.decks.reading import read_bytes, read_file
from voicecaller.decks.sounds import files, listings, sources
from voicecaller.decks.sounds.excerpts import excerpt
from voicecaller.decks.sounds.loudness import LOUDNESS, loudness
from voicecaller.errors import UserError


def played(path, start=0):
    with path.open("rb") as file:
        return soundfile.read(io.BytesIO(excerpt(file, start).flac), dtype="float32")


def sounds_of(reading):
    return {name: recording.file for name, recording in reading.deck.recordings.items()}


def listed(folder, text, name="list.csv", **choices):
    (folder / name).write_text(text)
    return read_file(folder / name, Choices(**choices))


def test_the_standards_test_tone_measures_as_the_standard_says():
    assert loudness(note(997, 3, 48_000, level=1), 48_000) == pytest.approx(-3.01, abs=0.02)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("level", "rate"), [(0.005, 8_000), (0.9, 44_100)])
def test_each_format_is_played_at_one_loudness_and_its_own_pitch(tmp_path, kind, level, rate):
    stereo = np.stack([note(700, 1, rate, level)] * 2, axis=1)
    wave, rate = played(write(tmp_path / f"a{kind}", stereo, rate))
    assert loudness(wave, rate) == pytest.approx(LOUDNESS, abs=0.3)
    assert sound.pitch(wave, rate) == pytest.approx(700, abs=2)


def test_a_click_neither_clips_nor_keeps_a_quiet_recording_quiet(tmp_path):
    quiet = note(700, 5, level=0.02)
    quiet[8000] = 1
    wave, rate = played(write(tmp_path / "a.wav", quiet))
    assert np.abs(wave).max() < 0.9
    assert loudness(wave, rate) == pytest.approx(LOUDNESS, abs=1)


@pytest.mark.parametrize("kind", KINDS)
def test_twenty_seconds_are_played_from_the_chosen_start(tmp_path, kind):
    song = np.concatenate([note(300, 5, 8000), note(600, 20, 8000), note(900, 5, 8000)])
    wave, rate = played(write(tmp_path / f"a{kind}", song, 8000), start=5.5)
    assert 19.9 < len(wave) / rate <= 20
    assert sound.pitch(wave[: rate // 4], rate) == pytest.approx(600, abs=5)
    assert sound.pitch(wave[-rate // 3 :], rate) == pytest.approx(900, abs=5)


def test_silence_at_either_end_is_not_played(tmp_path):
    wave, rate = played(write(tmp_path / "a.wav", np.pad(note(440, 1), 32_000)))
    assert len(wave) / rate == pytest.approx(1, abs=0.05)


def test_a_folder_is_a_deck_named_by_its_files(tmp_path):
    made = farm(tmp_path / "Farm_yard")
    write(tmp_path / "Farm_yard" / "wild" / "Barn_owl.WAV")
    for clutter in ("cover.jpg", "._cow.wav"):
        (tmp_path / "Farm_yard" / clutter).write_bytes(b"?")
    reading = read_file(tmp_path / "Farm_yard")
    assert sounds_of(reading) == {"Barn owl": "Barn_owl.WAV"} | {f.stem: f.name for f in made}
    assert (reading.deck.name, reading.warnings) == ("Farm yard", ())


@pytest.mark.parametrize("kind", KINDS)
def test_tags_name_a_song_unless_the_files_names_are_asked_for(tmp_path, kind):
    farm(tmp_path)
    write(tmp_path / f"zz{kind}", title="Déjà Vu", artist="Beyoncé")
    song = read_file(tmp_path).deck.tokens[-1]
    assert (song.name, song.tagline) == ("Déjà Vu", "Beyoncé")
    assert read_file(tmp_path, Choices(names="file")).deck.names[-1] == "zz"


@pytest.mark.parametrize("title", ["Track {}", "Farm Effects Volume One"])
def test_tags_that_tell_nothing_apart_give_way_to_the_files_names(tmp_path, title):
    for n, animal in enumerate(ANIMALS):
        write(tmp_path / f"{animal}.flac", title=title.format(n))
    assert set(read_file(tmp_path).deck.names) == set(ANIMALS)


@pytest.mark.parametrize("form", ["{n:02} {a}", "1-{n:02} - {a}", "{n}. {a}", "{n:02}_{a}"])
def test_track_numbers_are_not_part_of_the_names(tmp_path, form):
    names = [*ANIMALS, "99 Red Balloons"]
    for n, name in enumerate(names, 1):
        write(tmp_path / f"{form.format(n=n, a=name)}.wav")
    assert list(read_file(tmp_path).deck.names) == names


def test_an_artist_before_a_dash_is_the_tagline_and_the_other_order_is_offered(tmp_path):
    for animal in ANIMALS:
        write(tmp_path / f"The {animal}s - Song of the {animal}.wav")
    reading = read_file(tmp_path)
    assert reading.deck.token("Song of the cow").tagline == "The cows"
    swapped = read_file(tmp_path, Choices().taking(reading.remarks[0].alternatives[0]))
    assert swapped.deck.token("The cows").tagline == "Song of the cow"


def test_two_songs_may_share_a_title_only_if_their_artists_differ(tmp_path):
    farm(tmp_path)
    write(tmp_path / "x.mp3", title="Hello", artist="Adele")
    write(tmp_path / "y.ogg", title="Hello", artist="Lionel Richie")
    assert read_file(tmp_path).deck.names[-2:] == ("Hello by Adele", "Hello by Lionel Richie")
    write(tmp_path / "z.wav", title="Hello", artist="Adele")
    with pytest.raises(UserError, match=r'"z\.wav"\): "Hello by Adele" is a duplicate'):
        read_file(tmp_path)


def test_a_table_of_songs_may_share_titles_too():
    rows = [("Song", "Artist"), *zip(ANIMALS, ANIMALS[::-1], strict=True), ("Cow", "Blur")]
    names = read_bytes(table(rows).encode(), "songs.csv").deck.names
    assert (names[0], names[1], names[-1]) == ("cow by frog", "duck", "Cow by Blur")


def test_a_playlist_finds_its_files_however_it_writes_them(tmp_path):
    made = farm(tmp_path / "my sounds")
    write(tmp_path / "moved.wav", note(440, 3))
    lines = [
        *("#EXTM3U", made[0].as_uri(), str(made[1]), f"my sounds\\{made[2].name.upper()}"),
        *(f"my sounds/{file.name}" for file in made[3:]),
        *("#EXTINF:3,Abba - Waterloo", "#EXTVLCOPT:start-time=1.5", "C:\\Music\\moved.wav"),
    ]
    reading = listed(tmp_path, "\r\n".join(lines), "party.m3u")
    assert [name.lower() for name in reading.deck.recordings] == [*ANIMALS, "waterloo"]
    song = reading.deck.tokens[-1]
    assert (song.tagline, song.sound.start, reading.warnings) == ("Abba", 1.5, ())


@pytest.mark.parametrize("header", [("name", "sound"), ("Animal", "Sound"), ("Beast", "MP3"), ()])
def test_a_column_of_files_gives_each_token_its_recording(tmp_path, header):
    made = farm(tmp_path)
    rows = [header, *((f"Big {file.stem}", file.name) for file in made), ("Fish", "")]
    reading = listed(tmp_path, table(filter(None, rows)))
    assert sounds_of(reading) == {f"Big {file.stem}": file.name for file in made}
    assert reading.deck.names[-1] == "Fish"
    assert not any(token.tagline for token in reading.deck.tokens)


def test_a_column_of_files_alone_is_named_by_them(tmp_path):
    made = farm(tmp_path)
    assert listed(tmp_path, "\n".join(["sound", *(f.name for f in made)])).deck.names == ANIMALS


def test_sounds_in_words_can_still_be_taglines():
    rows = [("name", "sound"), *((animal, f"{animal[0]}oo") for animal in ANIMALS)]
    cow = read_bytes(table(rows).encode(), "farm.csv", Choices(taglines="sound")).deck.tokens[0]
    assert (cow.tagline, cow.sound) == ("coo", None)


def test_a_lines_own_start_wins_and_a_bad_one_is_reported(tmp_path):
    write(tmp_path / "long.wav", note(440, 70, 4000), 4000)
    write(tmp_path / "short.wav")
    starts = [
        ("long.wav", "1:05"),
        ("long.wav", ""),
        ("long.wav", "soon"),
        *[("short.wav", "")] * 6,
    ]
    rows = [("name", "sound", "start"), *((a, *s) for a, s in zip(ANIMALS, starts, strict=True))]
    reading = listed(tmp_path, table(rows), start=68)
    assert [token.sound.start for token in reading.deck.tokens[:4]] == [65, 68, 68, 0]
    assert '"soon" is no time' in reading.warnings[0]
    assert '"short.wav" ends before 1:08' in reading.warnings[1]


def test_each_file_that_cannot_be_played_is_named_and_costs_no_token(tmp_path, monkeypatch):
    made = farm(tmp_path)
    monkeypatch.setattr(sources, "MOST_BYTES", 100_000)
    write(tmp_path / "huge.wav", note(440, 4))
    write(tmp_path / "hush.wav", np.zeros(8000))
    write(tmp_path / "none.wav", np.zeros(0))
    whole = write(tmp_path / "cut.flac", sound.hiss(2).samples).read_bytes()
    contents = {"cut.flac": whole[:9000], "empty.ogg": b"", "text.mp3": b"moo" * 99, "a.m4a": b"?"}
    for name, content in contents.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "folder.wav").mkdir()
    faults = {
        **dict.fromkeys(["cut.flac", "empty.ogg", "text.mp3"], "is damaged"),
        **dict.fromkeys(["gone.wav", "folder.wav"], "is missing"),
        **dict.fromkeys(["hush.wav", "none.wav"], "is silent"),
        "huge.wav": f"is over {files.MOST_MEGABYTES} MB",
        "a.m4a": "is not WAV",
        "https://radio.invalid/live.mp3": "is a link",
    }
    reading = listed(tmp_path, "\n".join([*(f.name for f in made), *faults]), "all.m3u")
    assert len(reading.deck.tokens) == len(made) + len(faults)
    assert tuple(reading.deck.recordings) == ANIMALS
    for warning, (name, fault) in zip(reading.warnings, faults.items(), strict=True):
        assert warning.startswith(f'"{name.rpartition("/")[2]}" {fault}')


@pytest.mark.parametrize("name", ["list.csv", "list.m3u"])
def test_an_uploaded_list_can_name_no_file_on_the_computer(tmp_path, monkeypatch, name):
    made = farm(tmp_path)
    write(made[0], title="Secret")
    monkeypatch.chdir(tmp_path)
    ways = [*map(str, made[:4]), made[4].as_uri(), *(file.name for file in made[5:])]
    data = "\n".join(ways if name.endswith("m3u") else ["sound", *ways]).encode()
    reading = read_bytes(data, name)
    assert (reading.deck.names, reading.deck.recordings) == (ANIMALS, {})
    for file in made:
        file.unlink()
    assert read_bytes(data, name) == reading  # So it cannot even tell which files exist.


def test_a_folder_with_no_sounds_or_too_many_files_is_refused(tmp_path, monkeypatch):
    with pytest.raises(UserError, match="no WAV, FLAC, Ogg or MP3 file"):
        read_file(tmp_path)
    farm(tmp_path)
    monkeypatch.setattr(listings, "MOST_FILES", 8)
    with pytest.raises(UserError, match="over 8 files"):
        read_file(tmp_path)
