"""Recordings, from a host's own files to the loudspeaker."""

import numpy as np
import pdfplumber
import pytest
from playwright.sync_api import expect

from tests.decks.samples import table
from tests.display.page.screens import LAPTOP, PHONE, button, in_chromium, violations, visit
from tests.display.printing.test_sets import squares_of
from tests.support import sound
from tests.support.recordings import ANIMALS, farm, note, pitch_of, write
from tests.support.running_game import RunningGame
from tests.support.spoken_game import MANUAL, until_quiet
from voicecaller import paths
from voicecaller.sound import HEARING_RATE
from voicecaller.storage.decks import DeckShelf
from voicecaller.storage.store import peek_settings


def last_animal_in(played):
    """As a player knows it: by its sound."""
    end = np.flatnonzero(np.abs(played) > 500)[-1]
    hertz = sound.pitch(played[end - HEARING_RATE // 5 : end])
    (animal,) = (each for each in ANIMALS if abs(pitch_of(each) - hertz) < 20)
    return animal


@in_chromium
@pytest.mark.usefixtures("vosk_model")
def test_a_round_of_sound_bingo_from_uploaded_files(page, virtual_card, tmp_path):
    """From an empty home, with no typed sentence or terminal."""
    assert not list(paths.home().glob("*"))
    files = farm(tmp_path)
    with RunningGame("--display", "0", "--seed", "1", *MANUAL, env=virtual_card.env) as game:

        def press(name):
            button(page, name).click()
            game.next("heard")
            game.next("waiting")

        visit(page, game.next("display")["url"], LAPTOP)
        button(page, "Let's play bingo").click()
        set_up = page.get_by_role("dialog", name="Set up a game")
        button(set_up, "New list").click()
        page.get_by_label("upload sound files").set_input_files(files)
        page.get_by_label("Deck's name").fill("Farm")
        button(page, "Save").click()
        button(page.locator("#decks"), "Print cards").click()
        with page.expect_download() as download:
            page.get_by_role("link", name="Download").click()
        with pdfplumber.open(download.value.path()) as printed:
            card = squares_of(printed.pages[1])
        button(page.locator("#cards"), "Close").click()

        for file in files:
            file.unlink()
        expect(set_up.get_by_label("Deck", exact=True)).to_have_value("Farm")
        set_up.get_by_label("What is called").select_option("Clues")
        set_up.get_by_label("Names", exact=True).fill("Ann\nBob")
        press("Start the game")

        heard = []
        while not any(set(card[at : at + 3]) <= set(heard) for at in (0, 3, 6)):
            with virtual_card.recording() as recorded:
                press("Next" if heard else "Ready")
                played = until_quiet(recorded)
            heard.append(last_animal_in(played))
            expect(page.locator("#headline")).to_have_text(f"Sound {len(heard)}")
            expect(page.locator("#captions")).not_to_contain_text(heard[-1])
        assert heard == game.all("call", "token")
        assert sound.sounding_seconds(played) < 0.4  # The recording, and no word.
        press("Answer")
        expect(page.locator("#headline")).to_have_text(heard[-1])

        press("Bingo")
        press("Bob")
        page.get_by_label("Or card number").fill("2")
        for answer in ("Check card", "Yes", "No"):
            press(answer)
        expect(page.locator("#headline")).to_have_text("Round 1 is over")
    assert game.all("scores", "totals")[-1] == {"Ann": 0, "Bob": 1}


def test_recordings_are_started_replaced_and_given_to_numbers_on_a_phone(open_hall, page, tmp_path):
    files = farm(tmp_path)
    write(files[0], note(300, 12))
    files[1].write_bytes(b"quack")
    rows = [("name", "sound", "start"), *((f.stem, f.name, "3" * (f is files[0])) for f in files)]
    (tmp_path / "Farm.csv").write_text(table(rows))
    visit(page, open_hall().url, PHONE)
    button(page, "Host").click()
    button(page, "Lists and decks").click()
    page.get_by_label("upload sound files").set_input_files([*files, tmp_path / "Farm.csv"])
    expect(page.get_by_role("list", name="How it was read")).to_contain_text('"duck.flac" is dam')
    expect(page.get_by_label("Start at 1")).to_have_value("0:03")
    button(page, "Play cow.wav").click()
    button(page, "Stop cow.wav").click()
    assert violations(page) == []

    page.get_by_label("Change file 2").set_input_files(write(tmp_path / "quack.ogg"))
    button(page, "Clear horse.ogg").click()
    page.get_by_label("Start at 1").fill("0:05")
    button(page, "Save").click()  # While that is still being cut.
    button(page, "Make another").click()
    cow, duck, horse, *_ = DeckShelf(paths.home()).load("Farm").tokens
    assert (cow.recording.start, duck.recording.file, horse.sound) == (5, "quack.ogg", None)

    button(page, "Recordings for number games").click()
    page.get_by_role("combobox", name="Number game").select_option("90-ball bingo")
    page.get_by_label("Add sound files").set_input_files([write(tmp_path / "22.mp3"), files[2]])
    expect(page.get_by_text("Recordings for 1 of 90 numbers.")).to_be_visible()
    expect(page.get_by_text('"horse.ogg" is named after no token')).to_be_visible()
    assert violations(page) == []
    assert list(peek_settings(paths.home()).number_recordings("ninety")) == ["22"]
    button(page, "Remove 22.mp3").click()
    expect(page.get_by_text("Recordings for 0 of 90 numbers.")).to_be_visible()
