"""People who have read no manual play from the first word to the winner, in a quiet room."""

import pytest
from bench import newcomers
from bench.splits import Split
from bench.stage import Setting, Stage
from rapidfuzz import fuzz

from voicecaller.rules.variants import LOGO, NUMBERS

NAMES = ("oyelaran", "marisette")
RECOGNISABLE = 60
"""Per cent of letters in common. A name that is on no list can only be spelled by ear."""


@pytest.mark.parametrize("variant", [LOGO, NUMBERS], ids=lambda variant: variant.name)
def test_a_whole_game_is_played_in_own_words_by_players_with_unlisted_names(ears, variant):
    stage = Stage(Split.HELD_OUT, voices=("john", "rms", "slt"))
    evening = newcomers.play(ears, stage, Setting.QUIET, variant)
    assert len(evening.players) == len(NAMES), evening
    for said, seated in zip(NAMES, evening.players, strict=True):
        assert fuzz.ratio(said, seated.lower()) >= RECOGNISABLE, evening
    assert evening.winners, evening
    assert set(evening.verdicts) == {"valid"}, evening
