"""Whether a deck is big enough for a board."""

from voicecaller.decks.names import quoted
from voicecaller.errors import FlagError
from voicecaller.rules.deck import Deck
from voicecaller.rules.variant import Grid, Variant
from voicecaller.rules.variants import THEME


def fitted(variant: Variant, deck: Deck, wish: Grid) -> Variant:
    """The game on the largest board that suits the wish."""
    if grid := variant.grid_for(deck, wish):
        return variant.tailored(grid)
    if wish.free_centre and wish.width and not wish.width % 2:
        raise FlagError(
            f"A board {wish.width} wide has no centre square",
            "leave out --free-centre",
            "choose another board",
        )
    width = wish.width or variant.layout.width
    raise FlagError(
        f"{quoted(deck.name)} has {len(deck.tokens)} tokens, and a {width} by {width} board needs "
        f"{width**2 - wish.free_centre}",
        f"add more, or use {'a smaller --grid' if variant.widths else f'--game {THEME.name}'}",
        "add more, or choose a smaller board",
    )
