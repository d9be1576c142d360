"""A Word file with its tracked changes accepted. Only `office`'s child process imports this."""

import io
from collections.abc import Iterator

import docx
from docx.document import Document
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.table import Table, _Cell

from voicecaller.decks.rows import KEPT_LENGTH

_GONE = (
    "//w:tr[w:trPr/w:del] | //w:del[w:r] | //w:moveFrom[w:r]"
    # A control that has not been filled in, and a table of contents or the like.
    " | //w:sdt[w:sdtPr/w:showingPlcHdr]//w:r | //w:sdt[w:sdtPr/w:docPartObj]"
    " | //w:sdtPr | //w:sdtEndPr"
)
_WRAPPERS = (
    "//w:ins | //w:moveTo | //w:sdt | //w:sdtContent | //w:smartTag | //w:customXml"
    " | //w:fldSimple | //w:dir | //w:bdo"
)
"""python-docx looks inside none of these."""
_RUN_ON = "//w:p[w:pPr/w:rPr[w:del or w:moveFrom]][following-sibling::*[1][self::w:p]]"
"""Paragraphs whose end has been deleted."""
_UNREAD = {
    "text boxes": "//w:txbxContent//w:t",
    "equations": "//m:oMath",
    "tables within tables": "//w:tc/w:tbl",
}


def read(data: bytes) -> tuple[str, list[str]]:
    """Its lines as they would be typed in a text file, and a warning of anything else in it."""
    document = docx.Document(io.BytesIO(data))
    _flatten(document.element)
    warnings = [
        f"Its {kind} were not read; type any tokens in them as plain lines."
        for kind, path in _UNREAD.items()
        if document.element.xpath(path)
    ]
    return "\n".join(_lines(document)), warnings


def _flatten(root: BaseOxmlElement) -> None:
    for part in root.xpath(_GONE):
        part.getparent().remove(part)
    for wrapper in root.xpath(_WRAPPERS):
        for child in list(wrapper):
            wrapper.addprevious(child)
        wrapper.getparent().remove(wrapper)
    for paragraph in root.xpath(_RUN_ON):
        following = paragraph.getnext()
        start = int(following.pPr is not None)
        following[start:start] = paragraph.xpath("w:r | w:hyperlink")
        paragraph.getparent().remove(paragraph)


def _lines(document: Document) -> Iterator[str]:
    styles = {style.style_id: (style.name or "").lower() for style in document.styles}
    for block in document.iter_inner_content():
        if isinstance(block, Table):
            for row in block.rows:
                # row.cells repeats a merged cell for each column that it claims to span.
                cells = (_Cell(cell, block) for cell in row._tr.tc_lst)
                yield "\t".join(" ".join(cell.text[:KEPT_LENGTH].split()) for cell in cells)
            continue
        style = styles.get(block._p.style, "")  # block.style searches every style each time.
        levels = block._p.xpath("w:pPr/w:numPr/w:ilvl/@w:val")
        if style.startswith(("heading", "title", "subtitle")):
            yield f"# {block.text}"
        elif levels or style.startswith(("list bullet", "list number")):
            level = int(levels[0]) if levels else int(style[-1]) - 1 if style[-1].isdigit() else 0
            yield f"{'    ' * min(level, 9)}- {block.text}"
        else:
            yield block.text
