import pytest

from voicecaller.hearing.dictate.whole_names import with_whole_names

EVERYDAY = {"it's", "and", "okay", "ready", "now", "thanks", "i'm"}


@pytest.mark.parametrize(
    ("written", "mended"),
    [
        ("It's tempt, Toby and Sam.", "It's Tempt Toby and Sam."),
        ("I'm shank, Arab abu.", "I'm Shank Arab Abu"),
        ("My name is Ada, Bola.", "My name is Ada Bola"),
    ],
)
def test_the_pieces_of_a_name_are_joined(written, mended):
    assert with_whole_names(written, EVERYDAY) == mended


@pytest.mark.parametrize(
    "text",
    [
        "Ada, Bola and Sam.",
        "It's sam, Toby and Ada.",
        "okay, Sam",
        "I'm ready now.",
        "I'm Sam, thanks.",
    ],
)
def test_several_names_and_everyday_words_are_left_alone(text):
    assert with_whole_names(text, EVERYDAY) == text
