"""The games on offer."""

from voicecaller.rules.logo import Logo
from voicecaller.rules.numbers import Numbers
from voicecaller.rules.variant import Variant

LOGO = Logo()
NUMBERS = Numbers()
VARIANTS: dict[str, Variant] = {variant.name: variant for variant in (LOGO, NUMBERS)}
