"""House rules."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

CHOICES = {
    "caller": ("speaker", "rotate"),
    "bingos": ("one", "each"),
    "late": ("refuse", "allow"),
    "false-call": ("out", "warn"),
    "check": ("readback", "host"),
    "calls": ("name", "clue"),
    "draws": ("speaker", "table"),
    "columns": ("all", "used"),
}


@dataclass(frozen=True)
class HouseRules:
    caller: str = "speaker"
    bingos: str = "one"
    late: str = "refuse"
    false_call: str = "out"
    check: str = "readback"
    calls: str = "name"
    draws: str = "speaker"
    columns: str = "all"

    def changed(self, rule: str) -> Self:
        """These rules with one "name=value" applied. ValueError says what would be valid."""
        name, _, value = (part.strip() for part in rule.lower().partition("="))
        if name not in CHOICES:
            raise ValueError(f"'{name}' is not a house rule; choose from {', '.join(CHOICES)}.")
        if value not in CHOICES[name]:
            options = " or ".join(f"{name}={choice}" for choice in CHOICES[name])
            raise ValueError(f"'{rule}' is not a choice; use {options}.")
        return replace(self, **{name.replace("-", "_"): value})

    @cached_property
    def in_force(self) -> tuple[str, ...]:
        return tuple(f"{name}={getattr(self, name.replace('-', '_'))}" for name in CHOICES)


def name_of(rule: str) -> str:
    return rule.lower().partition("=")[0].strip()
