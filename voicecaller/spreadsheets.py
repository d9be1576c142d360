"""Keeping a spreadsheet from running users' text as a formula."""

import re

# Text that has apostrophes before the sign gets one more, so that one can always be taken off.
_FORMULA = re.compile(r"[\s']*[-=+@\uff0d\uff1d\uff0b\uff20]")


def guarded(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text.removeprefix("'") if _FORMULA.match(text) else text
