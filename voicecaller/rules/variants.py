"""The games on offer."""

from voicecaller.rules.logo import LOGO
from voicecaller.rules.ninety import NINETY
from voicecaller.rules.numbers import NUMBERS
from voicecaller.rules.theme import THEME
from voicecaller.rules.variant import Variant

__all__ = ["COLOURS", "LOGO", "NINETY", "NUMBERS", "THEME", "VARIANTS"]

VARIANTS: dict[str, Variant] = {variant.name: variant for variant in (LOGO, NUMBERS, NINETY, THEME)}
COLOURS = tuple(colour for variant in VARIANTS.values() for colour in variant.colours)
