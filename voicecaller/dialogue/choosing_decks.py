"""Choosing the deck, which is remembered."""

from dataclasses import dataclass, replace

from voicecaller.dialogue import games
from voicecaller.dialogue.command import Cost
from voicecaller.dialogue.fitting import deck_trouble
from voicecaller.dialogue.in_hand import deck_in_hand, variant_in_hand
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.plan import Detail, Plan
from voicecaller.dialogue.request import Request
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.deck import Deck
from voicecaller.rules.variant import Variant
from voicecaller.rules.variants import LOGO


@dataclass(frozen=True)
class ChooseDeck(Detail):
    act = "choose_deck"
    question = "Did you want the {deck} deck?"
    needs = ("deck",)

    deck: str | None = None

    def planned(self, turn: Turn, plan: Plan) -> Plan:
        deck = self._choose(turn, plan.variant)
        return replace(plan, deck=deck or plan.deck)

    def carry_out(self, turn: Turn) -> None:
        self._choose(turn, variant_in_hand(turn.state))

    def _choose(self, turn: Turn, variant: Variant | None) -> Deck | None:
        deck, game = turn.state.shelf.deck(self.deck), turn.state.game
        if trouble := variant and variant.takes_a_deck and deck_trouble(variant, deck):
            turn.tell(trouble)
            return None
        line = Line.DECK_NEXT_GAME if game and game.has_begun else Line.DECK_CHOSEN
        turn.say(line, deck=deck.name, count=len(deck.tokens))
        adopt_deck(turn, deck, variant)
        return deck


class WhichDecks(Request):
    act = "which_decks"
    question = "Did you want to hear the decks?"
    cost = Cost.NONE
    is_aside = True

    def carry_out(self, turn: Turn) -> None:
        decks = [deck.name for deck in turn.state.shelf.decks]
        turn.say(Line.DECKS, decks=decks, deck=deck_in_hand(turn.state).name)


def adopt_deck(turn: Turn, deck: Deck, variant: Variant | None) -> None:
    """Make a deck the default, and use it at once if nothing has been called yet."""
    make_default(turn, deck, variant)
    turn.update(options=replace(turn.state.options, deck=None))
    game = turn.state.game
    if game and not game.has_begun and game.variant.takes_a_deck:
        games.rearrange(turn, **games.with_deck(game, deck))


def make_default(turn: Turn, deck: Deck, variant: Variant | None) -> None:
    shelf = turn.state.shelf
    themes = (theme.name for theme in shelf.themes)
    is_a_theme = variant.is_theme if variant else deck.name in themes
    for_themes_only = is_a_theme or deck_trouble(LOGO, deck) is not None
    name = None if deck == shelf.builtin and not for_themes_only else deck.name
    settings = turn.state.settings.with_deck(name, for_themes_only)
    turn.remember(deck=settings.deck, theme_deck=settings.theme_deck)
    turn.update(deck_changed=True)
