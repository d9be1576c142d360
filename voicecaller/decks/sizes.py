"""Which game and which board a deck suits."""

from voicecaller.decks.catalogue import is_brand
from voicecaller.decks.names import quoted
from voicecaller.decks.rows import most
from voicecaller.errors import FlagError
from voicecaller.rules.deck import Deck
from voicecaller.rules.variant import Grid, Variant
from voicecaller.rules.variants import LOGO, THEME


def usual_game(deck: Deck) -> Variant:
    """Logo Bingo if it is mostly brands, and enough of them."""
    is_a_box = LOGO.grid_for(deck, Grid()) and most(map(is_brand, deck.names))
    return LOGO if is_a_box else THEME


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
