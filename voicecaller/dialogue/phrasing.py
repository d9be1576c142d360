"""One thing that the caller can say."""


class Phrasing:
    """Its full wording and, where that differs, its short one ("" leaves it out).

    Fields take the formats of language/wording.py: `and`, `or`, `list`, `#noun` and a leading `^`.
    """

    def __init__(self, full: str, short: str | None = None) -> None:
        self.full = full
        self.short = full if short is None else short
