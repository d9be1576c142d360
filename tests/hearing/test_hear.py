import json

import numpy as np
import pytest
import soundfile

from tests.hearing.echoes import LINES, drifted, echo_of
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


@pytest.mark.parametrize(
    ("rate", "channels", "seconds_more"), [(16_000, 1, 0), (44_100, 2, 3), (48_000, 1, -1)]
)
def test_what_was_played_is_not_heard_but_a_shout_over_it_is(
    hear, tmp_path, rate, channels, seconds_more
):
    played = speech("Full house!", 1, *LINES * 2, 1.5, voice="slt")
    echo = drifted(echo_of(played, "a", 0.1), 120).astype(np.int16)
    shout = speech(5, "Bingo!", 9, gain=0.25)[: len(echo)]
    sent = np.append(played, speech("Next", 3))[: len(played) + seconds_more * HEARING_RATE]
    file, samples = tmp_path / "played.flac", resample(Clip(sent, HEARING_RATE), rate).samples
    soundfile.write(file, np.tile(samples[:, None], channels), rate)
    assert hear("--for play", echo) == [("full_house", [])]
    assert hear(f"--for play --played {file}", echo, echo + shout) == [(None, []), ("bingo", [])]


def test_an_empty_file_may_have_been_played(hear, tmp_path):
    write_clip(tmp_path / "played.wav", Clip(np.zeros(0, np.int16), 8000))
    assert hear(f"--for confirm --played {tmp_path}/played.wav", speech("Yes")) == [("yes", [])]


@pytest.mark.parametrize("flags", [[], ["--played"]])
def test_a_file_that_is_not_sound_is_refused_before_anything_is_printed(tmp_path, capsys, flags):
    good, bad = tmp_path / "good.wav", tmp_path / "bad.wav"
    write_clip(good, Clip(speech("Yes"), HEARING_RATE))
    bad.write_text("not sound")
    assert main(["hear", "--for", "confirm", str(good), *flags, str(bad)]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n"), "bad.wav" in err) == ("", 1, True)
