from hypothesis import given
from hypothesis import strategies as st

from voicecaller.voice.phrasing import breaths


@given(st.text("ab ,", min_size=1, max_size=300), st.integers(5, 90))
def test_breaths_are_bounded_and_lose_only_spaces(text, longest):
    pieces = breaths(text, longest)
    assert all(0 < len(piece) <= longest for piece in pieces)
    assert "".join(pieces).replace(" ", "") == text.replace(" ", "")


def test_a_comma_is_a_better_place_to_breathe_than_the_middle():
    assert breaths("one two, three four five", 20) == ["one two,", "three four five"]
