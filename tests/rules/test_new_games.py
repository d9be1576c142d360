"""The rules of 90-ball, patterns, themes and opponents, apart from any conversation."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voicecaller.decks.themes import themes
from voicecaller.rules import claims, opponents
from voicecaller.rules.cards import MOST_CARDS, card
from voicecaller.rules.chance import digest, shuffled
from voicecaller.rules.deck import Deck, Token
from voicecaller.rules.facts import BoardHeld, Drew, RoundBegan, Setup
from voicecaller.rules.game import Game
from voicecaller.rules.layout import Layout
from voicecaller.rules.patterns import Programme, surprise
from voicecaller.rules.settings import Settings
from voicecaller.rules.variant import Grid
from voicecaller.rules.variants import NINETY, NUMBERS, THEME
from voicecaller.storage.patterns import builtin_patterns
from voicecaller.words import name_key

PATTERNS = builtin_patterns()
GRIDS = (Grid(3), Grid(3, True), Grid(4), Grid(5), Grid(5, True))


def words(count):
    return Deck("words", tuple(Token(f"Word {n}") for n in range(count)))


def assert_is_a_strip(tickets):
    assert sorted(int(n) for ticket in tickets for n in ticket.tokens()) == list(range(1, 91))
    for ticket in tickets:
        assert [len(ticket.tokens(row)) for row in NINETY.layout.rows] == [5, 5, 5]
        for column in NINETY.layout.columns:
            numbers = list(map(int, ticket.tokens(column)))
            assert numbers == sorted(numbers)
            assert {min(number // 10, 8) for number in numbers} == {column.index}


@given(st.integers())
def test_b2_every_strip_has_each_number_once(key):
    assert_is_a_strip(NINETY.layout.deal_several(NINETY.fixed_deck.names, 6, key))


def test_b2_printed_tickets_come_in_strips_of_six():
    tickets = [card(NINETY, NINETY.fixed_deck, number) for number in range(1, 997)]
    for first in range(0, len(tickets), 6):
        assert_is_a_strip(tickets[first : first + 6])
    assert len(set(tickets)) == len(tickets)
    assert digest(repr([ticket.rows for ticket in tickets]))[:16] == "f05e59262c169b97"


def test_b7_no_way_of_saying_a_number_means_another():
    ways = [name_key(way) for t in NINETY.fixed_deck.tokens for way in (t.name, *t.aliases)]
    assert len(set(ways)) == len(ways)


@pytest.mark.parametrize(
    ("tokens", "wish", "grid"),
    [
        (9, Grid(), Grid(3)),
        (15, Grid(), Grid(3)),
        (23, Grid(), Grid(4)),
        (24, Grid(), Grid(5, True)),
        (24, Grid(4), Grid(4)),
        (25, Grid(), Grid(5)),
        (20, Grid(free_centre=True), Grid(3, True)),
        (20, Grid(5), None),
        (30, Grid(4, True), None),
    ],
)
def test_t2_the_board_is_the_largest_that_the_deck_fills(tokens, wish, grid):
    assert THEME.grid_for(words(tokens), wish) == grid


def test_no_two_cards_are_alike_even_from_the_smallest_deck():
    small = THEME.tailored(Grid(3))
    cards = [card(small, words(9), number).rows for number in range(MOST_CARDS, 0, -1)]
    assert len(set(cards)) == MOST_CARDS
    assert digest(repr(cards))[:16] == "31dd3ae4024f19ed"


def test_the_cards_of_the_shipped_themes_never_change():
    boards = (THEME.tailored(THEME.grid_for(deck, Grid())) for deck in themes())
    cards = [card(board, deck, 7).rows for board, deck in zip(boards, themes(), strict=True)]
    assert digest(repr(cards))[:16] == "493ab6af237bc100"


def test_p1_the_patterns_differ_and_the_usual_ones_fit_every_width():
    shapes = {frozenset(pattern.ways(NUMBERS.layout)) for pattern in PATTERNS}
    assert len(shapes) == len(PATTERNS) >= 20
    everywhere = {p.name for p in PATTERNS if all(p.ways(Layout(n, n)) for n in THEME.widths)}
    assert everywhere >= {"line", "two-lines", "corners", "x", "frame", "blackout"}


@pytest.mark.parametrize("pattern", PATTERNS, ids=lambda pattern: pattern.name)
@settings(max_examples=10, deadline=None)
@given(st.sampled_from(GRIDS), st.data())
def test_p1_every_pattern_wins_on_its_last_square_and_not_before(pattern, grid, data):
    grid = grid if pattern.ways(THEME.tailored(grid).layout) else Grid(5)
    setup = Setup("theme", ("Ann",), words(30), 0, grid=grid, programme=Programme((pattern,)))
    game = Game.begin(setup).after(RoundBegan())
    board = game.variant.deal(game.deck.names, 1)
    ways = [set(board.tokens(way)) for way in game.stage.ways]
    game = game.after(BoardHeld("Ann", board))
    for token in shuffled(game.deck.names, data.draw(st.integers())):
        game = game.after(Drew(token))
        assert claims.can_claim(game, "Ann") == any(way <= set(game.called) for way in ways)
    assert claims.can_claim(game, "Ann")


def test_p2_a_surprise_is_one_pattern_that_fits_and_another_each_round():
    layout = Layout(4, 4)
    programme = surprise(PATTERNS, layout)
    picks = [programme.for_round(5, number) for number in range(1, 11)]
    assert len(set(picks)) == 10
    assert all(pattern.ways(layout) for (pattern,) in picks)


@given(st.integers(), st.integers(), st.integers(1, 90))
def test_an_opponents_claim_does_not_depend_on_the_draws_to_come(seed, other_seed, calls):
    setup = Setup("ninety", ("Ann", "Otis"), NINETY.fixed_deck, seed, opponents=("Otis",))
    setup = replace(setup, rules=Settings().rules_for(NINETY))
    ticket = NINETY.deal(setup.deck.names, seed)
    drawn = Game.begin(setup).draws(1)[:calls]
    has_a_line = any(not ticket.needs(row, drawn) for row in NINETY.layout.rows)
    for each in (setup, replace(setup, seed=other_seed)):
        game = Game.begin(each).after(BoardHeld("Otis", ticket), RoundBegan(), *map(Drew, drawn))
        assert opponents.claimants(game) == ("Otis",) * has_a_line


def test_an_opponent_never_takes_a_persons_name():
    assert opponents.names_for(2, ["mabel", "Uncle Otis"]) == ("Winnie", "Rufus")
