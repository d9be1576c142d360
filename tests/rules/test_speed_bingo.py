"""The test of the design: a new game is one value, and nothing else has to know of it."""

import io

import pdfplumber

from tests.support.table import Table
from voicecaller.display.moment import Moment
from voicecaller.display.printing.order import Order
from voicecaller.display.printing.sets import print_set
from voicecaller.display.view import view
from voicecaller.rules.cards import card
from voicecaller.rules.layout import Layout
from voicecaller.rules.prizes import Prize, Stage
from voicecaller.rules.tokens import Balls
from voicecaller.rules.variant import Variant
from voicecaller.rules.variants import VARIANTS

BALLS = Balls(30)
CARD = Layout(3, 3, column_tokens=BALLS.in_columns(3))
HOUSE = Prize("full_house", "full house", "a full house", (CARD.whole,), points=5)
STAGES = (Stage((HOUSE,), "Cover all nine."),)
SPEED = Variant("speed", "Speed bingo", CARD, BALLS, STAGES, lessons=("Cover all nine.",))


def test_30_ball_speed_bingo_is_played_printed_and_shown(monkeypatch):
    monkeypatch.setitem(VARIANTS, "speed", SPEED)
    table, mine = Table("speed", "Ann,Bob,Cy"), card(SPEED, BALLS.deck, 7)
    table.say("deal Bob a board")
    table.call(30)

    shown = view(Moment().then(table.state))
    assert shown["title"] == "Speed bingo"
    assert [len(row) for row in shown["held"][0]["boards"][0]["rows"]] == [3, 3, 3]

    table.say("house, Ann", mine.tokens(), "Bob", "Cy, card seven", "yes")
    assert table.verdicts == [(name, "full_house", "valid", 5) for name in ("Ann", "Bob", "Cy")]

    print_set(Order(SPEED, BALLS.deck, range(7, 8)), pdf := io.BytesIO())
    words = pdfplumber.open(pdf).pages[0].extract_text().split()
    assert tuple(words[-9:]) == mine.tokens()
