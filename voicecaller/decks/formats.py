"""Step 1: a library turns a file into sheets of rows."""

import re

from charset_normalizer import from_bytes

from voicecaller.decks import flashcards, office, records, splitting
from voicecaller.decks.choices import DeckReport
from voicecaller.decks.limits import MAX_CHARACTERS, MAX_MARKUP, SAVE_AS, DeckError, check_size
from voicecaller.decks.names import quoted
from voicecaller.decks.remarks import Alternative, Remark
from voicecaller.decks.rows import KEPT_LENGTH, Row, rows_of
from voicecaller.rules.deck import MIN_TOKENS

Sheets = dict[str, list[Row]]

_UNREAD = {
    "a PDF": rb"%PDF",
    "rich text": rb"\{\\rtf",
    "a web page or XML": rb"(?:\xef\xbb\xbf)?\s*<(?i:\?xml|!doctype|html|table)",
}
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]  # Only these have zero bytes.
# A list has too few accents to tell these apart by, so the first that fits is taken.
_NARROW = ["utf_8", "cp1252", "mac_roman"]
_LINE_END = re.compile("\r{1,2}\n|[\r\v\f\x85\u2028\u2029]")
_FENCE = re.compile(r"^[ \t]*+```.*", re.MULTILINE)  # Round what was pasted from a chat.
# Front matter, or the line with which a CSV file tells Excel its separator.
_PREAMBLE = re.compile(
    r"\A\s*+(---|\+\+\+)\n(?:#.*\n)*+[\w-]+ ?[:=](?s:.*?)\n(?:\1|\.\.\.) *(?=\n\s*+\S)"
    r'|\A"?sep=\W"?[,;\t]*(?=\n)'
)


def sheets(data: bytes, suffix: str, report: DeckReport) -> Sheets:
    """Content decides how a file is read, except that its suffix marks Markdown and YAML."""
    if data.startswith(office.SIGNATURES):
        found = office.read_safely(data)
        report.remarks += map(Remark, found.get("warnings", []))
        if "text" in found:
            return {"": splitting.rows(found["text"], report)}
        return {title: rows_of(dict(rows)) for title, rows in found["sheets"].items()}
    for kind, start in _UNREAD.items():
        if re.match(start, data):
            raise DeckError(f"it is {kind}; {SAVE_AS}")
    text = text_of(data, report)
    check_size(characters=len(text) - text.count(" "))  # JSON may be mostly indentation.
    suffix, is_plain = suffix.lower(), bool(report.choices.separator)
    if not is_plain and (lists := records.sheets(_FENCE.sub("", text), suffix, report)) is not None:
        return lists
    check_size(characters=len(text))
    text = _PREAMBLE.sub(lambda preamble: _commented(preamble[0]), text)
    if not is_plain and (cards := flashcards.rows(_FENCE.sub("", text), report)) is not None:
        return {"": cards}
    is_markdown = suffix in (".md", ".markdown")
    return {"": splitting.rows(_markdown(text) if is_markdown else text, report)}


def text_of(data: bytes, report: DeckReport) -> str:
    given = report.choices.encoding
    usual = _WIDE if data.rstrip(b"\0").count(0) > 1 else _NARROW
    fits = from_bytes(
        data, cp_isolation=[given] if given else usual, threshold=9, preemptive_behaviour=False
    )
    if not fits:
        raise DeckError(f"it is not text{f' in {given}' if given else ''}; {SAVE_AS}")
    found = min(fits, key=lambda fit: [*_NARROW, fit.encoding].index(fit.encoding))
    # A spreadsheet may save a million empty rows after the list.
    text = _LINE_END.sub("\n", str(found).rstrip("\0\x1a\r\n,;\t"))
    if found.encoding in _NARROW[1:] and not given:
        word = next((word for word in text[:MAX_CHARACTERS].split() if not word.isascii()), "")
        report.note(
            f"It is not Unicode, and was read as {found.encoding}: check {quoted(word)}.",
            Alternative("Read it as an old Mac's file", encoding="mac-roman"),
            Alternative("Read it as a DOS file", encoding="cp850"),
        )
    return text


def _commented(text: str) -> str:
    return re.sub(r"(?m)^(?=.)", "# ", text)


def _markdown(text: str) -> str:
    """The same lines without their markup, and with any prose round a list made a comment."""
    from markdown_it import MarkdownIt

    if len(text) > MAX_MARKUP:
        raise DeckError(f"it is over {MAX_MARKUP:,} characters of Markdown; keep only the list.")
    check_size(rows=len(re.findall(r"\S.*", text)))
    inline = MarkdownIt("commonmark", {"maxNesting": 2}).enable("strikethrough")

    def plain(source: str) -> str:
        pieces = inline.parseInline(source[:KEPT_LENGTH])[0].children or []
        words = "".join(re.sub(r"^<(?:br|!--).*", " ", piece.content) for piece in pieces)
        return words if words.strip() else source and "#"

    lines = [line if line.startswith("```") else plain(line) for line in text.split("\n")]
    blocks = MarkdownIt("commonmark").enable("table").disable("inline").parse(text)
    listed = sum(block.type in ("list_item_open", "tr_open") for block in blocks)
    for at, block in enumerate(blocks):
        start, end = block.map or (0, 0)
        is_prose = block.type in ("paragraph_open", "blockquote_open") and block.level == 0
        if block.type == "tr_open":
            close = next(n for n in range(at, len(blocks)) if blocks[n].type == "tr_close")
            cells = [cell.content for cell in blocks[at:close] if cell.type == "inline"]
            lines[start] = "\t".join(map(plain, cells))
        elif block.type == "html_block" or (is_prose and listed >= max(MIN_TOKENS, end - start)):
            lines[start:end] = [f"# {line}" for line in lines[start:end]]
    return "\n".join(lines)
