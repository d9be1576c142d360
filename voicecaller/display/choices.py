"""Choices that a table makes at set-up and may make again later: prizes and house rules."""

from functools import lru_cache
from typing import Any

from voicecaller.dialogue.state import State
from voicecaller.display.forms import Field, InTurn, OneOf, RefusedError, SomeOf
from voicecaller.display.naming import sentence
from voicecaller.rules.house import HouseRules, name_of
from voicecaller.rules.layout import Layout
from voicecaller.rules.patterns import LINE, Pattern, Programme
from voicecaller.rules.variant import Variant

_SURPRISE = "Surprise us"
_HOUSE_RULES = {
    "caller": ("Who calls", {"speaker": "The speaker", "rotate": "Players take turns"}),
    "bingos": ("Bingos in a round", {"one": "One", "each": "One each"}),
    "late": ("Late claims", {"refuse": "Do not count", "allow": "Count"}),
    "false-call": ("A false call", {"out": "Puts you out", "warn": "Gets a warning"}),
    "check": ("Who checks claims", {"readback": "The caller", "host": "The host"}),
    "calls": ("What is called", {"name": "Names", "clue": "Clues"}),
    "draws": ("Who draws", {"speaker": "The caller", "table": "We do, from our own box"}),
    "columns": ("Columns called", {"all": "All", "used": "Only the pattern's"}),
}


class _Patterns(InTurn):
    def read(self, sent: object) -> Any:
        chosen = super().read(sent)
        if None not in chosen:
            is_usual = [pattern.name for pattern in chosen] == [LINE.name]
            return Programme(() if is_usual else chosen)
        if chosen[1:]:
            raise RefusedError(f"“{_SURPRISE}” picks the pattern itself, so it must stand alone.")
        return Programme(tuple(filter(None, self.choices.values())), is_surprise=True)


def patterns(state: State, layout: Layout, now: Programme) -> Field:
    """It gives a `Programme`."""
    fit = {sentence(each.title): each for each in _fitting(state.shelf.patterns, layout)}
    names = [pattern.name for pattern in now.patterns]
    titles = [title for name in names for title in fit if fit[title].name == name]
    value = [_SURPRISE] if now.is_surprise else titles or [sentence(LINE.title)]
    return _Patterns("patterns", "Prizes", {**fit, _SURPRISE: None}, value=value)


@lru_cache(maxsize=16)
def _fitting(known: tuple[Pattern, ...], layout: Layout) -> tuple[Pattern, ...]:
    return tuple(pattern for pattern in known if pattern.ways(layout))


def prizes(variant: Variant) -> Field:
    """It gives their names, and starts with those that the variant is played for."""
    titles = {name: sentence(stage.title) for name, stage in variant.prize_choices.items()}
    value = [sentence(stage.title) for stage in variant.stages]
    return SomeOf("prizes", "Prizes", {title: name for name, title in titles.items()}, value=value)


def house_rules(variant: Variant, now: HouseRules) -> list[OneOf]:
    """Each gives a rule, as "name=value"."""
    fields = []
    for rule in now.in_force:
        if (name := name_of(rule)) in variant.house_rules:
            label, values = _HOUSE_RULES[name]
            rules = {words: f"{name}={value}" for value, words in values.items()}
            in_force = next(words for words in rules if rules[words] == rule)
            fields.append(OneOf(name, label, rules, value=in_force, is_extra=True))
    return fields
