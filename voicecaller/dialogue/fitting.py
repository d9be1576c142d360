"""Whether a deck, a size of board and patterns suit a game and one another."""

from collections.abc import Iterable
from dataclasses import replace

from voicecaller.dialogue.effects import Say, saying
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import in_words, stage_called
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.deck import Deck
from voicecaller.rules.facts import Setup
from voicecaller.rules.patterns import Programme, surprise
from voicecaller.rules.variant import Grid, Variant
from voicecaller.rules.variants import VARIANTS


def deck_trouble(variant: Variant, deck: Deck) -> Say | None:
    if variant.grid_for(deck, Grid()):
        return None
    return saying(Line.DECK_TOO_SMALL, deck=deck.name, title=variant.title)


def grid_trouble(variant: Variant, deck: Deck, wish: Grid) -> Say | None:
    if not variant.is_theme:
        has = "a" if variant.layout.has_free_centre else "no"
        centre = f", with {has} free centre" if wish.free_centre else ""
        return (
            None if wish == Grid() else saying(Line.OWN_BOARD, title=variant.title, centre=centre)
        )
    if wish.width not in (None, *variant.widths):
        return saying(Line.WIDTHS, widths=list(map(in_words, variant.widths)))
    if variant.grid_for(deck, wish):
        return None
    if wish.free_centre and wish.width and not wish.width % 2:
        return saying(Line.NO_CENTRE)
    return saying(Line.GRID_TOO_BIG, deck=deck.name, count=len(deck.tokens))


def programme_trouble(variant: Variant, programme: Programme) -> Say | None:
    if programme.patterns and not variant.takes_patterns:
        return saying(Line.OWN_PRIZES, title=variant.title)
    misfit = None if programme.is_surprise else programme.misfit(variant.layout)
    return saying(Line.PATTERN_MISFIT, pattern=misfit.title) if misfit else None


def fitted_programme(variant: Variant, programme: Programme) -> Programme:
    return surprise(programme.patterns, variant.layout) if programme.is_surprise else programme


def prize_names(variant: Variant, asked: Iterable[str]) -> tuple[str, ...] | None:
    """As the game has them, or None if it lacks one. A prize comes before any that contains it."""
    choices = {stage: name for name, stage in variant.prize_choices.items()}
    found = [stage_called(choices, name) for name in asked]
    if None in found:
        return None
    stages = [stage for stage in dict.fromkeys(found) if stage]
    by_size = iter(sorted((s for s in stages if s.prizes[0].rows), key=lambda s: s.prizes[0].rows))
    in_turn = [next(by_size) if stage.prizes[0].rows else stage for stage in stages]
    return tuple(choices[s] for s in sorted(in_turn, key=lambda s: s.prizes[0].is_whole_board))


def fitted(turn: Turn, setup: Setup) -> Setup:
    """The nearest set-up that can be played. The caller says what had to give."""
    variant, deck, wish, programme = (
        VARIANTS[setup.variant],
        setup.deck,
        setup.grid,
        setup.programme,
    )
    if trouble := deck_trouble(variant, deck):
        turn.tell(trouble)
        deck = turn.state.shelf.builtin
    if trouble := grid_trouble(variant, deck, wish):
        turn.tell(trouble)
        wish = Grid()
    grid = variant.grid_for(deck, wish) or Grid()
    variant = variant.tailored(grid)
    if trouble := programme_trouble(variant, programme):
        turn.tell(trouble)
        programme = Programme()
    prizes = variant.prizes_from(setup.prizes)
    programme = fitted_programme(variant, programme)
    return replace(setup, deck=deck, grid=grid, programme=programme, prizes=prizes)
