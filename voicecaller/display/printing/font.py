"""The typeface, and what it can print."""

import io
import unicodedata
from functools import cache

import pymupdf_fonts
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from voicecaller.display.printing.order import described, visible
from voicecaller.errors import UserError

CAP_HEIGHT = 0.714
"""As a share of the type size, from the font's own tables."""


@cache
def font() -> TTFont:
    """Noto Sans Bold, which covers the Latin, Greek and Cyrillic alphabets."""
    loaded = TTFont("NotoSans-Bold", io.BytesIO(pymupdf_fonts.myfont("notosbo")))
    pdfmetrics.registerFont(loaded)
    return loaded


def width(text: str, size: float) -> float:
    return font().stringWidth(text, size)


def printable(text: str) -> str:
    """The text as it will be set, or a UserError if any of it would come out wrong."""
    plain = visible(text)
    for character in plain:
        # An accent with no ready-made letter would need shaping, which ReportLab does not do.
        if unicodedata.combining(character) or not font().face.charToGlyph.get(ord(character)):
            raise UserError(
                f"{text!r} has a character that cannot be printed ({described(character)}); "
                "respell it in Latin, Greek or Cyrillic letters."
            )
    return plain
