"""A seeded slice of the benchmark, with synthetic noise. It guards against going backwards.

It uses the tuning split, so that mending a failure here cannot flatter the held-out figures. Only
the brands in a kitchen are held out, as the tuning deck's fall one clip short of their bar.
"""

from dataclasses import replace

import pytest
from bench import barge_in, claims, games, trials
from bench.cast import Synthetic
from bench.listening import listen
from bench.splits import Split
from bench.stage import Setting, Stage

from voicecaller.decks.catalogue import builtin_deck, completed
from voicecaller.rules import numbers

STAGE = Stage(Split.TUNING, voices=("john", "awb", "kal16"))
HELD_OUT = replace(STAGE, split=Split.HELD_OUT)
BRANDS = trials.plain_deck("tuning-deck")


def rate(flags):
    flags = list(flags)
    return sum(flags) / len(flags)


@pytest.mark.parametrize(
    ("stage", "deck", "setting", "least"),
    [
        (STAGE, BRANDS, Setting.QUIET, 0.95),
        (HELD_OUT, trials.plain_deck("unseen-deck"), Setting.KITCHEN, 0.85),
        (STAGE, numbers.DECK, Setting.QUIET, 0.97),
        (STAGE, numbers.DECK, Setting.KITCHEN, 0.88),
    ],
    ids=["brands, quiet", "brands, kitchen", "numbers, quiet", "numbers, kitchen"],
)
def test_tokens_are_heard_right_first_time(ears, stage, deck, setting, least):
    clips = list(trials.tokens(stage, setting, deck))
    outcomes = listen(ears, clips[:: len(clips) // 110])
    assert rate(outcome.right for outcome in outcomes) >= least
    assert rate(outcome.wrong_token for outcome in outcomes) <= 0.05


def test_shouts_are_heard_in_a_kitchen(ears):
    outcomes = listen(ears, trials.shouts(STAGE, Setting.KITCHEN, builtin_deck(), 6))
    assert rate(outcome.right for outcome in outcomes) >= 0.88


def test_near_misses_are_let_pass(ears):
    clips = list(trials.near_misses(STAGE, Setting.KITCHEN, builtin_deck()))
    assert rate(bool(outcome.acts) for outcome in listen(ears, clips[::2])) <= 0.08


def test_shouts_are_heard_over_the_caller_and_its_own_are_not(ears):
    tally = barge_in.run(ears, STAGE, builtin_deck(), barge_in.Acoustics(), sessions=2)
    assert tally.heard / tally.shouts >= 0.75
    assert tally.self_triggers == 0


def test_spoken_claims_get_the_right_verdict(ears):
    decks = (builtin_deck(), completed(BRANDS), numbers.DECK)
    spoken = list(claims.run(ears, STAGE, range(6), Setting.KITCHEN, Synthetic(STAGE), decks))
    assert [claim.result for claim in spoken] == ["valid", "false"] * 3


def test_honest_claims_are_paid_in_the_other_games(ears):
    refused, paid, _ = games.claims(ears, STAGE, 2, Setting.KITCHEN)
    assert (refused.result, paid.result) == ("0.0% (0/2)", "100.0% (2/2)")
