"""Where on a board a sentence points, however it is put: "the one going down on the left"."""

import re

from voicecaller.dialogue.parts import Place
from voicecaller.rules.board import Shape
from voicecaller.words import Words

_DIAGONAL = re.compile(
    r"diagonal|corner to|slant|criss|(top|bottom) (left|right)\b.* to .*(top|bottom)"
)
_CORNERS = re.compile(r"corners|(each|every) corner")
_COLUMN = re.compile(
    r"column|vertical|top to bottom|up and down|downwards|(going|goes|straight|way|one) down"
    r"|down (the|my) (?!bottom)"
)
_ROW = re.compile(r"\brows?\b|across|horizontal|along|left to right|side to side|sideways")
_FIVE_IN_A_ROW = re.compile(r"\bin a row\b")
_RIGHT = re.compile(r"\b(the|far|my) right\b|\bright (hand|side|column|edge)|rightmost")
_LEFT = re.compile(r"\b(the|far|my) left\b|\bleft (hand|side|column|edge)|leftmost")
_NOT_MIDDLE = re.compile(r"(\bnot|n't|miss\w*|avoid\w*)\b.* (middle|centre|center)")
_MIDDLE = re.compile(r"middle|centre|center")
_OUTER = re.compile(r"\b(the|an|one) (edge|side|outside|end)\b|\bouter\b")
_LETTERED = re.compile(r"\b([bingo])(?:'s)? column|(?:column|under(?: the)?) ([bingo])\b")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_NUMBERED = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_FROM_THE_FAR_END = re.compile(r"(from|to) (the )?(bottom|right|last|end)|\bup\b")


def place_in(words: Words) -> Place | None:
    text = _FIVE_IN_A_ROW.sub("line", " ".join(words))
    if _DIAGONAL.search(text):
        return Place(Shape.DIAGONAL)
    if _CORNERS.search(text):
        return Place(Shape.CORNERS)
    if lettered := _LETTERED.search(text):
        return Place(Shape.COLUMN, "bingo".index(lettered[1] or lettered[2]))
    shape = Shape.COLUMN if _COLUMN.search(text) else Shape.ROW if _ROW.search(text) else None
    if _NOT_MIDDLE.search(text):
        return Place(shape, centre=False)
    edge = _edge(text, shape)
    shape = shape or (edge.shape if edge else None)
    if shape and (index := _counted(text)) is not None:
        return Place(shape, index)
    if _MIDDLE.search(text):
        return Place(shape, centre=True)
    if _OUTER.search(text) and not edge:
        return Place(shape, centre=False)
    return edge or (Place(shape) if shape or "line" in text.split() else None)


def _edge(text: str, shape: Shape | None) -> Place | None:
    edges = (
        (Shape.ROW, 0, re.search(r"\btop\b", text)),
        (Shape.ROW, -1, re.search(r"\bbottom\b|last row", text)),
        (Shape.COLUMN, 0, _LEFT.search(text)),
        (Shape.COLUMN, -1, _RIGHT.search(text) or "last column" in text),
    )
    return next((Place(way, at) for way, at, said in edges if said and shape in (None, way)), None)


def _counted(text: str) -> int | None:
    for index, (ordinal, number) in enumerate(zip(_ORDINALS, _NUMBERED, strict=True)):
        if re.search(rf"(?<!\ba )\b{ordinal}\b|(row|column) (number )?{number}\b", text):
            return -1 - index if _FROM_THE_FAR_END.search(text) else index
    return None
