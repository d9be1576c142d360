"""A seeded slice of the benchmark, with synthetic noise. It guards against going backwards."""

import pytest
from bench import barge_in, claims, games, trials
from bench.cast import Synthetic
from bench.listening import listen
from bench.splits import Split
from bench.stage import Setting, Stage

from voicecaller.decks.catalogue import builtin_deck, completed
from voicecaller.rules import numbers

STAGE = Stage(Split.HELD_OUT, voices=("john", "awb", "kal16"))
UNSEEN = trials.plain_deck("unseen-deck")


def rate(flags):
    flags = list(flags)
    return sum(flags) / len(flags)


@pytest.mark.parametrize(
    ("deck", "setting", "least"),
    [
        (UNSEEN, Setting.QUIET, 0.95),
        (UNSEEN, Setting.KITCHEN, 0.85),
        (numbers.DECK, Setting.QUIET, 0.97),
        (numbers.DECK, Setting.KITCHEN, 0.88),
    ],
    ids=["brands, quiet", "brands, kitchen", "numbers, quiet", "numbers, kitchen"],
)
def test_tokens_are_heard_right_first_time(ears, deck, setting, least):
    clips = list(trials.tokens(STAGE, setting, deck))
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
    decks = (builtin_deck(), completed(UNSEEN), numbers.DECK)
    spoken = list(claims.run(ears, STAGE, range(6), Setting.KITCHEN, Synthetic(STAGE), decks))
    assert [claim.result for claim in spoken] == ["valid", "false"] * 3


def test_honest_claims_are_paid_in_the_other_games(ears):
    refused, paid, _ = games.claims(ears, STAGE, 2, Setting.KITCHEN)
    assert (refused.result, paid.result) == ("0.0% (0/2)", "100.0% (2/2)")
