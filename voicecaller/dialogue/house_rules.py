"""Changing the house rules, and hearing them. They are remembered."""

from dataclasses import dataclass

from voicecaller.dialogue import games
from voicecaller.dialogue.command import Cost
from voicecaller.dialogue.effects import Say
from voicecaller.dialogue.in_hand import likely_variant, variant_in_hand
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.plan import Detail, Plan
from voicecaller.dialogue.request import Request
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.facts import RulesChanged
from voicecaller.rules.variant import Variant

_RULES = {
    "caller=speaker": (Phrasing("I call, so everyone plays every round."), "me to do the calling"),
    "caller=rotate": (Phrasing("You take turns as Caller."), "to take turns as Caller"),
    "bingos=one": (Phrasing("One bingo a round."), "one bingo a round"),
    "bingos=each": (Phrasing("One bingo each."), "one bingo each"),
    "late=refuse": (Phrasing("Late claims don't count."), "late claims refused"),
    "late=allow": (Phrasing("Late claims count."), "all late claims to count"),
    "false-call=out": (Phrasing("A false call puts you out."), "false calls to put you out"),
    "false-call=warn": (Phrasing("A false call gets a warning."), "only warnings for false calls"),
    "check=readback": (Line.RULE_CHECK_READBACK, "me to check the claims"),
    "check=host": (Line.RULE_CHECK_HOST, "the host to check the claims"),
    "calls=name": (Line.RULE_CALLS_NAME, "me to call the names"),
    "calls=clue": (Line.RULE_CALLS_CLUE, "me to call only the clues"),
    "draws=speaker": (Phrasing("I do the draw."), "me to do the draw"),
    "draws=table": (Line.RULE_DRAWS_TABLE, "to draw from your own box"),
    "columns=all": (Phrasing("Every column is called."), "every column called"),
    "columns=used": (
        Phrasing("Columns that the pattern doesn't use are skipped."),
        "to skip the columns that the pattern doesn't use",
    ),
}
"""How the caller states each, and what it calls it in a guess."""
_TOLD_AT_THE_START = ("calls=clue", "check=host", "draws=table")
"""A game's introduction states these."""
_DID_YOU_WANT = Phrasing("Did you want {what}?")


@dataclass(frozen=True)
class Rule(Detail):
    act = "rule"
    cost = Cost.DEAR
    is_aside = True

    rule: str = "caller=speaker"

    def guess(self) -> Say:
        _, what = _RULES[self.rule]
        return Say(_DID_YOU_WANT, {"what": what})

    def planned(self, turn: Turn, plan: Plan) -> Plan:
        will_be_told = self.rule in _TOLD_AT_THE_START and (plan.has_everyone or turn.to_do)
        if self._adopt(turn, plan.variant) and not will_be_told:
            turn.remark(_statement(self.rule))
        return plan

    def carry_out(self, turn: Turn) -> None:
        game = turn.state.game
        if not self._adopt(turn, variant_in_hand(turn.state)):
            return
        turn.remark(_statement(self.rule))
        if game and not game.is_over:
            turn.record(RulesChanged(game.rules.changed(self.rule)))
            games.follow_usual_length(turn, game)

    def _adopt(self, turn: Turn, variant: Variant | None) -> bool:
        """For the games to come. False if this one has no such rule."""
        if variant and not variant.has_rule(self.rule):
            turn.remark(Line.NO_SUCH_RULE, title=variant.title)
            return False
        settings = turn.state.settings.with_rule(self.rule, variant)
        turn.remember(rules=settings.rules, own_rules=settings.own_rules)
        return True


class WhichRules(Request):
    act = "which_rules"
    question = "Did you want the house rules?"
    cost = Cost.NONE
    is_aside = True

    def carry_out(self, turn: Turn) -> None:
        variant, game = likely_variant(turn.state), turn.state.game
        for rule in (game.rules if game else turn.state.settings.rules_for(variant)).in_force:
            if variant.has_rule(rule):
                turn.say(_statement(rule))


def _statement(rule: str) -> Phrasing:
    statement, _ = _RULES[rule]
    return statement
