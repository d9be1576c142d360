"""Starting a game whose whole set-up comes at once, as from a form."""

from dataclasses import dataclass, field, replace

from voicecaller.dialogue import setup
from voicecaller.dialogue.choosing_decks import make_default
from voicecaller.dialogue.command import Cost
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.plan import Plan
from voicecaller.dialogue.request import Request
from voicecaller.dialogue.turn import Turn


@dataclass(frozen=True)
class SetUp(Request):
    """No sentence gives it. Its deck and house rules are remembered, as if they had been said."""

    act = "set_up"
    topics = frozenset(Topic)
    cost = Cost.CONFIRMED
    question = "Did you want a game of bingo?"

    plan: Plan = field(default_factory=Plan)
    rules: tuple[str, ...] = ()

    def carry_out(self, turn: Turn) -> None:
        if not self.plan.has_everyone:
            setup.start(turn)
        elif turn.state.is_playing and turn.game.has_begun:
            setup.offer_new_game(turn, self._start)
        else:
            self._start(turn)

    def _start(self, turn: Turn) -> None:
        variant, deck = self.plan.variant, self.plan.deck
        assert variant is not None
        for rule in self.rules:
            settings = turn.state.settings.with_rule(rule, variant)
            turn.remember(rules=settings.rules, own_rules=settings.own_rules)
        if deck and deck != turn.state.deck_for(variant):
            make_default(turn, deck, variant)
            turn.update(options=replace(turn.state.options, deck=None))
        setup.start_as_planned(turn, variant, self.plan)
