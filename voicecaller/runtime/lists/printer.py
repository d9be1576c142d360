"""Cards for the page: what may be asked for, a preview, and the file that `cards` would write."""

import functools
import io
import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

import pypdfium2

from voicecaller.decks.sizes import fitted, usual_game
from voicecaller.display.naming import Json, board_size
from voicecaller.display.printing.braille.lines import WIDTH, as_dots
from voicecaller.display.printing.braille.sets import NARROWEST_LABEL
from voicecaller.display.printing.kinds import KINDS
from voicecaller.display.printing.order import (
    LABEL_WIDTH,
    MOST_SETS,
    USUAL_COUNT,
    Order,
    card_numbers,
)
from voicecaller.display.printing.pages import PAPERS, PER_PAGE
from voicecaller.display.printing.text import text_set
from voicecaller.errors import UserError
from voicecaller.rules.cards import MOST_CARDS
from voicecaller.rules.deck import Deck
from voicecaller.rules.game import Game
from voicecaller.rules.variant import Grid, Variant
from voicecaller.rules.variants import VARIANTS
from voicecaller.runtime.lists.fields import MALFORMED
from voicecaller.runtime.lists.shelving import Shelving
from voicecaller.words import normalise

Query = Mapping[str, str]
_Value = TypeVar("_Value")

_IN_PLAY = "in-play"
_NUMBERS = {
    "count": ("The number of cards", range(MOST_CARDS + 1), USUAL_COUNT),
    "first": ("The first card's number", range(1, MOST_CARDS + 1), 1),
    "blank_boards": ("The number of blank boards", range(MOST_SETS + 1), 0),
    "token_sets": ("The number of sets of tokens", range(MOST_SETS + 1), 0),
    "label_width": ("A label's width", range(NARROWEST_LABEL, WIDTH + 1), LABEL_WIDTH),
}
"""What each is called, what it may be, and what it usually is."""
_PIXELS_A_POINT = 1.5
_LONGEST_FILE_NAME = 60


class Printer:
    def __init__(self, shelving: Shelving, game: Game | None) -> None:
        self._shelving = shelving
        self._game = game

    def choices(self) -> Json:
        decks = self._shelving.decks()
        games = [_offered(variant, decks) for variant in VARIANTS.values()]
        if game := self._game:
            games.insert(0, _in_play(game))
        return {
            "games": games,
            "kinds": {suffix: kind.options for suffix, kind in KINDS.items()},
            "numbers": {
                key: {"min": allowed[0], "max": allowed[-1], "value": usual}
                for key, (_, allowed, usual) in _NUMBERS.items()
            },
            "per_page": PER_PAGE,
            "papers": list(PAPERS),
        }

    def preview(self, query: Query) -> Json:
        """One page of the file. A PDF's is a picture, so the first card comes in words too."""
        order, suffix = self._order(query)
        content, summary = _made(order, suffix)
        if suffix == ".pdf":
            with pypdfium2.PdfDocument(content) as pdf:
                pages: Sequence[str | None] = [None] * len(pdf)
        elif suffix == ".brf":
            pages = as_dots(content.decode()).split("\f")[:-1]
        else:
            pages = content.decode().split("\n\n")
        first_card = replace(order, cards=order.cards[:1], checklist=False, token_sets=0)
        return {
            "summary": f"{order.title}: {summary}",
            "version": zlib.crc32(content),
            "pages": len(pages),
            "text": pages[_page(query, len(pages))],
            "first_card": text_set(first_card),
        }

    def picture(self, query: Query) -> bytes:
        """A page of the PDF, as a PNG file."""
        order, _ = self._order(query)
        with pypdfium2.PdfDocument(_made(order, ".pdf")[0]) as pdf:
            drawn = pdf[_page(query, len(pdf))].render(_PIXELS_A_POINT, grayscale=True)
            drawn.to_pil().save(png := io.BytesIO(), "PNG")
        return png.getvalue()

    def file(self, query: Query) -> tuple[str, bytes]:
        """Its name and its content."""
        order, suffix = self._order(query)
        words = re.findall("[a-z0-9]+", " ".join(normalise(order.title)))
        stem = "-".join([*words, f"{order.variant.layout.card_noun}s"])[-_LONGEST_FILE_NAME:]
        return stem.lstrip("-") + suffix, _made(order, suffix)[0]

    def _order(self, query: Query) -> tuple[Order, str]:
        variant, deck = self._tokens(query)
        suffix = _one_of(query, "kind", list(KINDS))
        order = Order(
            variant,
            deck,
            range(0),
            paper=_one_of(query, "paper", list(PAPERS)),
            blank_boards=_number(query, "blank_boards"),
            token_sets=_number(query, "token_sets"),
            per_page=_one_of(query, "per_page", PER_PAGE),
            checklist="checklist" in query,
            label_width=_number(query, "label_width"),
        )
        is_unfit = order.blank_boards and "blank_boards" not in KINDS[suffix].options
        if is_unfit or (not variant.takes_a_deck and (order.blank_boards or order.token_sets)):
            raise UserError(MALFORMED)
        has_extras = bool(order.checklist or order.blank_boards or order.token_sets)
        cards = card_numbers(_number(query, "first"), _number(query, "count"), has_extras)
        return replace(order, cards=cards), suffix

    def _tokens(self, query: Query) -> tuple[Variant, Deck]:
        if query.get("game") == _IN_PLAY:
            if self._game is None:
                raise UserError("That game has ended; choose another.")
            return self._game.variant, self._game.setup.deck  # As its claims are checked.
        variant = VARIANTS[_one_of(query, "game", list(VARIANTS))]
        deck = variant.fixed_deck or self._shelving.load(query.get("deck", ""))
        wishes = {board_size(grid): grid for grid in (Grid(), *variant.grids)}
        return fitted(variant, deck, wishes[_one_of(query, "size", list(wishes))]), deck


@functools.lru_cache(maxsize=1)
def _made(order: Order, suffix: str) -> tuple[bytes, str]:
    """Kept, as each page of the preview and then the download ask for the same."""
    return KINDS[suffix].make(order)


def _offered(variant: Variant, decks: Sequence[Deck]) -> Json:
    fitting = [d for d in decks if variant.takes_a_deck and variant.grid_for(d, Grid())]
    return {
        "name": variant.name,
        "title": variant.title,
        "has_tokens": variant.takes_a_deck,
        "decks": [
            {"name": d.name, "sizes": _sizes(variant, d), "is_usual": variant is usual_game(d)}
            for d in fitting
        ],
    }


def _in_play(game: Game) -> Json:
    variant, layout = game.variant, game.layout
    size = f", {board_size(Grid(layout.width, layout.has_free_centre))}" * variant.is_theme
    return {
        "name": _IN_PLAY,
        "title": f"This game: {variant.title_with(game.setup.deck)}{size}",
        "has_tokens": variant.takes_a_deck,
        "decks": [],
        "players": len(game.people),
    }


def _sizes(variant: Variant, deck: Deck) -> list[str]:
    """The first is the one that a game takes unless it is told otherwise."""
    return [board_size(grid) for grid in variant.grids if variant.grid_for(deck, grid) == grid]


def _one_of(query: Query, key: str, allowed: Sequence[_Value]) -> _Value:
    """By default the first."""
    for value in allowed:
        if query.get(key, str(value)) == str(value):
            return value
    raise UserError(MALFORMED)


def _number(query: Query, key: str) -> int:
    title, allowed, usual = _NUMBERS[key]
    given = query.get(key, str(usual))
    if not (re.fullmatch("[0-9]{1,9}", given) and int(given) in allowed):
        raise UserError(f"{title} must be from {allowed[0]} to {allowed[-1]}.")
    return int(given)


def _page(query: Query, count: int) -> int:
    return _one_of(query, "page", range(1, count + 1)) - 1
