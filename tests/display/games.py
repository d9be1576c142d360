"""Decks and games part-way through, for the display to show."""

from tests.support.table import Table
from voicecaller.display.moment import Moment
from voicecaller.rules.deck import Deck, Token


def deck_of(names, title="Test"):
    return Deck(title, tuple(map(Token, names)))


_CHRISTMAS = (
    "Frankincense, Marshmallow, Gingerbread, Snow, Ball, Snowball, iPhone, Éclair, Zebra, "
    "Mince pie, Christmas pudding, Sleigh, Reindeer, Holly, Ivy, Star, Angel, Robin, Stocking, "
    "Mistletoe, Candle, Elf, Tinsel, Wise men, Cancel"
)
CHRISTMAS = deck_of(_CHRISTMAS.split(", "), "Christmas")


class Watched(Table):
    """A table whose `moment` is what a display would be showing."""

    moment = Moment()

    def happen(self, event):
        reply = super().happen(event)
        self.moment = self.moment.then(self.state)
        return reply


def moment_after(calls):
    table = Watched()
    table.call(calls)
    return table.moment
