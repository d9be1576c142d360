import re
from pathlib import Path

import pytest

import voicecaller
from voicecaller.dialogue.effects import saying
from voicecaller.dialogue.lines import Line
from voicecaller.language.wording import sentences, written
from voicecaller.rules.deck import Token
from voicecaller.rules.numbers import DECK


@pytest.mark.parametrize(
    ("players", "text"),
    [(["red"], "Red"), (["red", "Ann"], "Red and Ann"), (["a", "b", "c"], "A, b and c")],
)
def test_lists_read_as_english(players, text):
    assert written(saying(Line.JOINT_WINNERS, players=players)) == f"{text} are joint winners!"


@pytest.mark.parametrize("name", ["{points}", "{0.__class__}", "%s \\1"])
def test_a_name_stays_text(name):
    text = written(saying(Line.WAS_THAT, token=name))
    assert text == f"Was that {name}?"
    assert sentences("Was that X?", [Token("X", say=name)]) == [text]


def test_names_are_respelled_for_speech_even_inside_a_tagline():
    tokens = [Token("Nike", say="Nigh-kee"), Token("Nike Air", say="Nigh-kee air")]
    assert sentences("Nike Air. Go-Nike! Nikes.", tokens) == [
        "Nigh-kee air.",
        "Go-Nigh-kee!",
        "Nikes.",
    ]


def test_a_number_keeps_the_comma_that_stresses_its_letter():
    assert sentences("Was that I 22?", DECK.tokens) == ["Was that I, 22?"]


def test_a_title_does_not_end_a_sentence():
    assert sentences("Dr. Oetker. Bake on.") == ["Dr. Oetker.", "Bake on."]


def test_the_script_has_no_line_that_is_never_said():
    source = "".join(path.read_text() for path in Path(voicecaller.__file__).parent.rglob("*.py"))
    named = set(re.findall(r"Line\.(\w+)", source))
    assert [line.name for line in Line if line.name not in named] == []
