from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicecaller.rules.chance import shuffled
from voicecaller.rules.facts import Setup
from voicecaller.rules.game import Game
from voicecaller.rules.house import HouseRules
from voicecaller.rules.numbers import DECK
from voicecaller.rules.variants import LOGO, NUMBERS


def test_l2_n2_every_token_is_as_likely_as_another_to_be_drawn_first():
    names = [str(n) for n in range(10)]
    counts = Counter(shuffled(names, "draw", seed)[0] for seed in range(5000))
    chi_squared = sum((counts[name] - 500) ** 2 / 500 for name in names)
    assert chi_squared < 27.9  # Nine degrees of freedom, p = 0.001.


def test_a_saved_games_remaining_draws_never_change():
    game = Game.begin(Setup("numbers", ("Ann",), DECK, seed=1))
    assert game.draws(1)[:4] == ["I 18", "O 65", "I 27", "B 15"]


@given(st.integers())
def test_l2_a_logo_board_is_25_different_tokens_with_no_free_space(seed):
    assert len(set(LOGO.deal(DECK.names, seed).tokens())) == 25


@given(st.integers())
def test_n4_n5_every_line_of_a_dealt_card_is_a_possible_line(seed):
    board = NUMBERS.deal(DECK.names, seed)
    assert board.rows[2][2] is None
    assert len(set(board.tokens())) == 24
    layout = NUMBERS.layout
    assert all(
        line in layout.ways_holding(board.tokens(line), layout.lines) for line in layout.lines
    )


def test_l5_four_of_the_twelve_lines_pass_through_the_centre():
    assert {prize.name: len(prize.ways) for prize in LOGO.stages[0].prizes} == {
        "line": 8,
        "centre_line": 4,
        "corners": 1,
    }


@pytest.mark.parametrize(("rule", "remedy"), [("pace=2", "caller, bingos"), ("late", "late=allow")])
def test_a_wrong_house_rule_is_answered_with_the_choices(rule, remedy):
    with pytest.raises(ValueError, match=remedy):
        HouseRules().changed(rule)
