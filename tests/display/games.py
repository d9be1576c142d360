"""Games part-way through, for the display to show."""

from voicecaller.decks.catalogue import builtin_deck
from voicecaller.rules.facts import BoardHeld, Drew, RoundBegan, Settled, Setup, Verdict
from voicecaller.rules.game import Game
from voicecaller.rules.variants import LOGO

PLAYERS = ("Nana", "green", "red")


def game_after(calls, variant=LOGO, deck=None, players=PLAYERS, seed=5):
    """The first round, in which the speaker holds the first player's board."""
    deck = deck or variant.fixed_deck or builtin_deck()
    game = Game.begin(Setup(variant.name, players, deck, seed, rounds=3))
    board = BoardHeld(players[0], variant.deal(deck.names, "test"))
    return game.after(board, RoundBegan(), *map(Drew, game.draws(1)[:calls]))


def settled(game, *verdict, **more):
    return game.after(Settled((Verdict(*verdict, **more),)))
