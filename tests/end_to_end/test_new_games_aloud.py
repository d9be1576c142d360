"""`demo` and `hear` on the games that have flags of their own."""

import json

import pytest

from tests.hearing.scenery import speech
from voicecaller.audio.files import write_clip
from voicecaller.cli import main
from voicecaller.sound import HEARING_RATE, Clip


def printed(capsys):
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_the_demo_plays_a_theme_for_patterns_in_turn_against_an_opponent(models, tmp_path, capsys):
    flags = "--game theme --grid 3 --free-centre --pattern line,corners --opponents 1 --seed 1"
    assert main(["demo", *flags.split(), "--out", str(tmp_path / "a.wav"), "--events", "-"]) == 0
    events = printed(capsys)
    won = [e["claim"] for e in events if e["event"] == "verdict" and e["result"] == "valid"]
    assert list(dict.fromkeys(won)) == ["line", "corners"]
    assert any(event["event"] == "heard" and event["intent"] == "tokens" for event in events)


@pytest.mark.parametrize(
    ("flags", "said", "tokens"),
    [
        ("--game ninety", "Thirteen, two little ducks, thirty, 57, 84", "13 22 30 57 84"),
        ("--game theme --grid 3", "Penguin, giraffe, squirrel", "Penguin Giraffe Squirrel"),
    ],
)
def test_hear_takes_a_read_back(models, tmp_path, capsys, flags, said, tokens):
    write_clip(file := tmp_path / "a.wav", Clip(speech(said), HEARING_RATE))
    assert main(["hear", "--for", "readback", *flags.split(), str(file)]) == 0
    assert [line["tokens"] for line in printed(capsys)] == [tokens.split()]
