from dataclasses import replace

import pytest

from tests.display.games import game_after, settled
from voicecaller.dialogue.expectation import Topic
from voicecaller.display.view import view
from voicecaller.rules.facts import Abandoned, GameEnded, Result, RoundEnded
from voicecaller.rules.variants import LOGO, NUMBERS


def shown(game, waiting_for=Topic.PLAY):
    return view(game, waiting_for, None)


def marks(game):
    (board,) = shown(game)["boards"]
    return {s["text"] for row in board["rows"] for s in row if s and s["marked"]}


@pytest.mark.parametrize("variant", [LOGO, NUMBERS])
@pytest.mark.parametrize(
    "waiting_for", [Topic.PLAY, Topic.READBACK, Topic.SPARES, Topic.NEXT_ROUND]
)
def test_nothing_shown_depends_on_the_seed_or_the_draws_to_come(variant, waiting_for):
    game = game_after(10, variant)
    twin = replace(game, setup=replace(game.setup, seed=6))
    assert twin.next_token != game.next_token
    assert shown(twin, waiting_for) == shown(game, waiting_for)


def test_the_latest_call_leads_the_last_five():
    game = game_after(8)
    page = view(game, Topic.PLAY, "Tasty")
    assert page["stage"] == {"headline": game.called[-1], "note": "Tasty"}
    assert page["recent"] == tuple(reversed(game.called[3:]))
    assert page["progress"] == ["Round 1 of 3", "Call 8 of 39"]


def test_everything_called_is_arranged_for_looking_up():
    logo, numbers = game_after(20), game_after(20, NUMBERS)
    assert shown(logo)["called"]["names"] == sorted(logo.called, key=str.lower)
    assert set(numbers.called) == {
        f"{row['letter']} {number['text']}"
        for row in shown(numbers)["called"]["letters"]
        for number in row["numbers"]
        if number["marked"]
    }


def test_once_the_bingo_is_paid_only_the_full_house_wins():
    game = game_after(20)
    assert [win["worth"] for win in shown(game)["wins"]] == [100, 110, 110, 120]
    game = settled(game, "red", "line", Result.VALID, 100)
    assert shown(game)["wins"] == [{"name": "Full house", "worth": 120}]


def test_scores_lead_with_the_leader_and_put_colours_and_standing_into_words():
    game = settled(game_after(20), "red", "line", Result.VALID, 100)
    game = settled(game, "green", "line", Result.FALSE, out=True)
    assert [(row["player"], row["points"], row["notes"]) for row in shown(game)["scores"]] == [
        ("Red", 100, ["bingo"]),
        ("Nana", 0, ["purple"]),
        ("Green", 0, ["out this round"]),
    ]
    assert shown(game, Topic.PLAYER)["question"]["answers"] == ("Nana", "red", "cancel")


def test_a_held_board_is_marked_until_the_round_ends():
    game = game_after(20)
    assert marks(game) == set(game.called) & set(game.boards["Nana"][0].tokens())
    assert marks(game.after(RoundEnded())) == set()


@pytest.mark.parametrize(
    ("fact", "headline"),
    [
        (RoundEnded(), "Round 1 is over"),
        (GameEnded(("green",)), "Green wins"),
        (GameEnded(("Nana", "green", "red")), "Nana, Green and Red win"),
        (GameEnded(tuple("abcde")), "5 joint winners"),
        (Abandoned(), "Bingo"),
    ],
)
def test_an_ending_replaces_the_call(fact, headline):
    assert shown(game_after(5).after(fact))["stage"]["headline"] == headline


def test_a_read_back_offers_the_whole_deck_and_not_just_the_calls():
    game = game_after(5)
    assert set(shown(game, Topic.READBACK)["question"]["choices"]) == set(game.deck.names)
    choices = shown(game_after(5, NUMBERS), Topic.READBACK)["question"]["choices"]
    assert choices == (*map(str, range(1, 76)), "free")
