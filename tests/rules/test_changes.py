"""The table's changes as facts: what each does, and that undo puts it back."""

import json
import time
from dataclasses import replace

import pytest

from tests.support.powers import standing
from voicecaller.decks.catalogue import builtin_deck
from voicecaller.rules import claims
from voicecaller.rules import facts as f
from voicecaller.rules.deck import Token
from voicecaller.rules.game import Game
from voicecaller.rules.house import HouseRules
from voicecaller.rules.patterns import Programme
from voicecaller.rules.variants import LOGO, NINETY, NUMBERS
from voicecaller.storage import codec
from voicecaller.storage.patterns import builtin_patterns

DECK = builtin_deck()
BOARD = LOGO.deal(DECK.names, 1)
UNDO = f.ChangeUndone()


def won(player, claim="line", points=100):
    return f.Settled((f.Verdict(player, claim, f.Result.VALID, points),))


def logo(players=("Ann", "Bob", "Zoe"), **setup):
    return Game.begin(f.Setup("logo", players, DECK, 1, rounds=2, **setup))


def under_way(**setup):
    return logo(**setup).after(
        f.BoardHeld("Ann", BOARD), f.RoundBegan(), f.Drew(DECK.names[0]), won("Ann")
    )


def without(token):
    return replace(DECK, tokens=tuple(each for each in DECK.tokens if each.name != token))


CHANGES = [
    won("Bob", "full_house", 120),
    f.Revised(f.Revision.TAKEN_BACK, (), f.CardGiven("Bob", 2)),
    f.Revised(f.Revision.PLAYED_ON, (f.Settlement(1, won("Ann").verdicts, 1, plays_on=True),)),
    f.PointsChanged((f.Adjustment("Ann", -5), f.Adjustment("Bob", 5))),
    f.LengthChanged(None, 500),
    f.RoundReplayed(),
    f.PrizesSkipped(("full_house",)),
    f.DeckChanged(without(BOARD.tokens()[0])),
    f.Joined("Kit", "red"),
    f.Left("Ann"),
    f.Renamed("Ann", "Gran"),
    f.Renamed("Ann", "Bob"),
    f.CardGiven("Zoe", 4),
    f.GameEnded(("Ann",)),
    f.Abandoned(),
]


@pytest.mark.parametrize("change", CHANGES, ids=lambda change: type(change).__name__)
@pytest.mark.parametrize("ending", [(), (f.RoundEnded(),)])
def test_undo_puts_back_all_that_a_change_altered(change, ending):
    game = under_way(rules=HouseRules(caller="rotate")).after(*ending)
    changed = game.after(change)
    assert replace(changed, facts=game.facts, changes=game.changes) != game
    assert replace(changed.after(UNDO), facts=game.facts) == game


@pytest.mark.parametrize(
    "fact",
    [*CHANGES, UNDO, f.Reopened(), f.Approved(won("Ann").verdicts), f.PrizesChosen(("line",))],
)
def test_each_fact_survives_the_codec(fact):
    assert codec.FACT.read(json.loads(json.dumps(codec.FACT.write(fact)))) == fact


def test_undo_leaves_the_calls_made_and_the_boards_dealt_since():
    later = (f.Drew(DECK.names[1]), f.BoardHeld("Gran", BOARD))
    game = under_way().after(f.Renamed("Bob", "Gran"), *later, UNDO)
    assert (len(game.called), game.held_for) == (2, ("Ann", "Bob"))


def test_undoing_an_earlier_rounds_win_does_not_reopen_that_round():
    game = under_way().after(f.RoundEnded(), f.RoundBegan(), f.Drew(DECK.names[1]), UNDO)
    assert (game.round, game.in_round, game.totals["Ann"]) == (2, True, 0)


def test_an_older_saves_undid_takes_back_a_verdict_and_nothing_that_came_after():
    game = under_way().after(won("Bob"), f.RoundEnded(), f.Joined("Kit"), f.Undid())
    assert game.in_round
    assert game.totals == {"Ann": 100, "Bob": 0, "Zoe": 0, "Kit": 0}
    assert standing(game.after(UNDO)) == standing(under_way())


def test_h7_a_reopened_game_stands_where_it_did():
    game = under_way()
    for ending in (f.GameEnded(("Ann",)), f.Abandoned()):
        assert game.after(ending).ended_early
        assert replace(game.after(ending, f.Reopened()), facts=game.facts) == game


def test_h8_a_leaver_frees_a_colour_and_comes_back_with_points_and_board():
    left = under_way().after(f.Left("Ann"))
    assert left.colours == {"Bob": "green", "Zoe": "yellow"}
    back = left.after(f.Joined("Kit"), f.Joined("Ann"))
    assert (back.colours["Kit"], back.colours["Ann"]) == ("purple", "red")
    assert (back.totals["Ann"], back.boards["Ann"]) == (100, (BOARD,))


def test_h8_a_newcomer_takes_over_from_one_who_has_left():
    left = under_way().after(f.Left("Ann"))
    game = left.after(f.Renamed("Ann", "Gran"))
    assert (game.totals["Gran"], game.colours["Gran"], game.held_for) == (100, "purple", ("Gran",))
    assert not game.departed
    assert standing(game.after(UNDO)) == standing(left)


def test_h8_the_caller_does_not_change_part_way_through_a_round():
    game = logo(("Ann", "Bob"), rules=HouseRules(caller="rotate")).after(f.RoundBegan())
    assert game.after(f.Joined("Zoe")).still_in == ("Ann", "Bob", "Zoe")
    assert game.after(f.Left("Ann")).caller_of(1) is None


def test_h10_a_card_is_its_holders_then_its_showers_then_its_numbers():
    game = logo(("Player 1", "Player 2", "Player 3")).after(f.Renamed("Player 2", "Amira"))
    assert game.holder_of(2) == "Amira"
    game = game.after(f.CardShown("Player 1", 2))
    assert game.holder_of(2) == "Player 1"
    game = game.after(f.CardGiven("Player 3", 2))
    assert (game.holder_of(2), game.cards) == ("Player 3", {"Player 3": (2,)})
    assert game.known_boards("Player 3") == (game.card(2),)


def test_h11_another_deck_waits_for_the_next_round_and_held_boards_follow_it():
    old = BOARD.tokens()[0]
    tokens = tuple(Token("Zingers") if each.name == old else each for each in DECK.tokens)
    game = under_way().after(f.DeckChanged(replace(DECK, tokens=tokens)))
    assert (game.deck, game.boards["Ann"]) == (DECK, (BOARD,))
    game = game.after(f.RoundEnded(), f.RoundBegan())
    assert game.boards["Ann"][0].tokens() == ("Zingers", *BOARD.tokens()[1:])


def test_h11_a_printed_card_can_still_be_won_on_after_the_deck_is_edited():
    first, second, *rest = logo().card(1).tokens()
    fewer = without(first)
    tokens = tuple(Token("Zingers") if each.name == second else each for each in fewer.tokens)
    game = logo().after(f.DeckChanged(fewer), f.DeckChanged(replace(fewer, tokens=tokens)))
    assert game.card(1).squares() == (None, "Zingers", *rest)


def test_h11_a_token_that_has_gone_is_replaced_on_a_held_board():
    deck = without(BOARD.tokens()[0])
    (board,) = logo().after(f.BoardHeld("Ann", BOARD), f.DeckChanged(deck)).boards["Ann"]
    assert len(set(board.tokens()) & set(deck.names)) == 25
    assert board.tokens()[1:] == BOARD.tokens()[1:]


@pytest.mark.parametrize(
    ("pattern", "average"), [("line", 177), ("corners", 152), ("blackout", 912)]
)
def test_p3_a_win_with_unknown_numbers_scores_the_patterns_average(pattern, average):
    patterns = tuple(each for each in builtin_patterns() if each.name == pattern)
    game = Game.begin(
        f.Setup("numbers", ("Ann",), NUMBERS.fixed_deck, 1, programme=Programme(patterns))
    )
    (prize,) = game.stage.prizes
    assert claims.is_average(game, prize, ())
    assert claims.points(game, prize, ()) == average
    tokens = game.card(1).tokens(prize.ways[0])
    assert not claims.is_average(game, prize, tokens)
    hosted = game.after(f.RulesChanged(HouseRules(check="host")))
    assert claims.points(hosted, prize, tokens) == claims.points(hosted, prize, ()) == 1


def test_b3_corners_and_the_first_five_must_fit_a_ticket():
    five, corners = (NINETY.prize_choices[name].ways for name in ("first-five", "corners"))
    holding = NINETY.layout.ways_holding
    assert not holding(["1", "2", "3", "4", "50"], five)
    assert not holding(["1", "12", "23", "88"], corners)
    for ticket in (NINETY.deal(NINETY.fixed_deck.names, seed) for seed in range(50)):
        assert holding(ticket.tokens(corners[0]), corners)


def test_a_long_game_at_a_full_table_replays_quickly():
    players = tuple(f"Player {seat}" for seat in range(1, 101))
    game = Game.begin(f.Setup("numbers", players, NUMBERS.fixed_deck, 1, rounds=100))
    happened = []
    for player in players:
        happened += [f.RoundBegan(), *map(f.Drew, game.deck.names[:40])]
        happened += [won(player), UNDO, won(player), f.Renamed(player, "X"), UNDO, f.RoundEnded()]
    began = time.process_time()
    assert set(game.after(*happened).totals.values()) == {100}
    assert time.process_time() - began < 1
