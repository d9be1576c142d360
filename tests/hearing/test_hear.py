import json

import numpy as np
import pytest

from tests.hearing.scenery import speech
from voicecaller.audio.files import write_clip
from voicecaller.audio.resampling import resample
from voicecaller.cli import main
from voicecaller.sound import HEARING_RATE, Clip


@pytest.fixture
def hear(vosk_model, tmp_path, capsys):
    def run(flags, *clips, rate=HEARING_RATE):
        files = [str(tmp_path / f"{number}.wav") for number in range(len(clips))]
        for number, samples in enumerate(clips):
            write_clip(tmp_path / f"{number}.wav", resample(Clip(samples, HEARING_RATE), rate))
        assert main(["hear", *flags.split(), *files]) == 0
        lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
        assert [line["file"] for line in lines] == files
        return [(line["intent"], line["tokens"]) for line in lines]

    return run


def test_each_file_gets_a_line_with_its_first_utterance_that_is_acted_on(hear):
    talk_then_shout = speech("Pass the biscuits", 1.5, "Full house!", 1.5, "Bingo!")
    claim = speech("Bingo, green, four corners, Haribo, Flumps, Twix, Oxo")
    assert hear("--for play", talk_then_shout, claim, speech("Twix"), np.zeros(0, np.int16)) == [
        ("full_house", []),
        ("bingo", ["Haribo", "Flumps", "Twix", "Oxo"]),
        (None, []),
        (None, []),
    ]


def test_numbers_are_heard_with_or_without_letters_at_any_rate(hear):
    row = speech("B, 4. 22, free, 50, O, 61")
    expected = [("tokens", ["B 4", "I 22", "G 50", "O 61"])]
    assert hear("--for readback --game numbers", row, rate=44_100) == expected


def test_a_token_that_needs_a_question_is_not_listed(hear, tmp_path):
    deck = tmp_path / "deck.txt"
    deck.write_text("\n".join(["Flour", "Flower", "Sugar", *(f"Jar {n}" for n in range(20, 45))]))
    heard = hear(f"--for readback --deck {deck}", speech("Sugar, flour"), speech("Flour"))
    assert heard == [("tokens", ["Sugar"]), (None, [])]


def test_yes_and_no_are_heard(hear):
    assert hear("--for confirm", speech("Yes"), speech("No")) == [("yes", []), ("no", [])]


def test_a_file_that_is_not_sound_is_refused_before_anything_is_printed(tmp_path, capsys):
    good, bad = tmp_path / "good.wav", tmp_path / "bad.wav"
    write_clip(good, Clip(speech("Yes"), HEARING_RATE))
    bad.write_text("not sound")
    assert main(["hear", "--for", "confirm", str(good), str(bad)]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n"), "bad.wav" in err) == ("", 1, True)
