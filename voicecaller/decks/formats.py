"""Step 1: a library turns a file into sheets of rows."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from charset_normalizer import from_bytes

from voicecaller.decks import office, splitting
from voicecaller.decks.choices import DeckReport
from voicecaller.decks.limits import MAX_CHARACTERS, MAX_MARKDOWN, DeckError, check_size
from voicecaller.decks.names import quoted
from voicecaller.decks.remarks import Remark, offer
from voicecaller.decks.rows import KEPT_LENGTH, Row, filled
from voicecaller.rules.deck import MIN_TOKENS

Sheets = dict[str, list[Row]]

_SAVE_AS = "save the list as plain text, CSV, xlsx or docx."
_UNREAD = {
    "a PDF": rb"%PDF",
    "rich text": rb"\{\\rtf",
    "a web page or XML": rb"(?:\xef\xbb\xbf)?\s*<(?i:\?xml|!doctype|html|table)",
}
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]  # Only these have zero bytes.
# A list has too few accents to tell these apart by, so the first that fits is taken.
_NARROW = ["utf_8", "cp1252", "mac_roman"]
_LINE_END = re.compile("\r{1,2}\n|[\r\v\f\x85\u2028\u2029]")
_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*(?:["{\[]|\d+\s*,|\]\s*$))')
# What is found in JSON that was typed or pasted: a fence, a comment, a comma after the last item.
_NOT_JSON = re.compile(r"^[ \t]*+(?:```|//).*|,(?=\s*+[\]}]\W{0,3}$)", re.MULTILINE)
# Front matter, or the line with which a CSV file tells Excel its separator.
_PREAMBLE = re.compile(
    r"\A\s*+(---|\+\+\+)\n(?:#.*\n)*+[\w-]+ ?[:=](?s:.*?)\n(?:\1|\.\.\.) *(?=\n\s*+\S)"
    r'|\A"?sep=\W"?[,;\t]*(?=\n)'
)


def sheets(data: bytes, suffix: str, report: DeckReport) -> Sheets:
    """Content decides how a file is read, except that only its suffix marks Markdown."""
    if data.startswith(office.SIGNATURES):
        found = office.read_safely(data)
        report.remarks += map(Remark, found.get("warnings", []))
        if "text" in found:
            return {"": splitting.rows(found["text"], report)}
        return {title: _rows(dict(rows)) for title, rows in found["sheets"].items()}
    for kind, start in _UNREAD.items():
        if re.match(start, data):
            raise DeckError(f"it is {kind}; {_SAVE_AS}")
    text = text_of(data, report)
    check_size(characters=len(text) - text.count(" "))  # JSON may be mostly indentation.
    if _JSON.match(strict := _NOT_JSON.sub("", text)) and not report.choices.separator:
        return _json(strict, report)
    check_size(characters=len(text))
    text = _PREAMBLE.sub(lambda preamble: _commented(preamble[0]), text)
    is_markdown = suffix.lower() in (".md", ".markdown")
    return {"": splitting.rows(_markdown(text) if is_markdown else text, report)}


def text_of(data: bytes, report: DeckReport) -> str:
    given = report.choices.encoding
    usual = _WIDE if data.rstrip(b"\0").count(0) > 1 else _NARROW
    fits = from_bytes(
        data, cp_isolation=[given] if given else usual, threshold=9, preemptive_behaviour=False
    )
    if not fits:
        raise DeckError(f"it is not text{f' in {given}' if given else ''}; {_SAVE_AS}")
    found = min(fits, key=lambda fit: [*_NARROW, fit.encoding].index(fit.encoding))
    # A spreadsheet may save a million empty rows after the list.
    text = _LINE_END.sub("\n", str(found).rstrip("\0\x1a\r\n,;\t"))
    if found.encoding in _NARROW[1:] and not given:
        word = next((word for word in text[:MAX_CHARACTERS].split() if not word.isascii()), "")
        report.note(
            f"It was read as {found.encoding}.",
            f"If {quoted(word)} is wrong, add "
            "--encoding mac-roman for a Mac's file, --encoding cp850 for DOS, or the like.",
            offer(f"{quoted(word)} is wrong: it is a Mac's file", encoding="mac-roman"),
            offer(f"{quoted(word)} is wrong: it is a DOS file", encoding="cp850"),
        )
    return text


def _commented(text: str) -> str:
    return re.sub(r"(?m)^(?=.)", "# ", text)


def _rows(lines: Mapping[int, list[str]], is_quoted: bool = False) -> list[Row]:
    found = {line: cells for line, texts in lines.items() if (cells := filled(texts))}
    return [
        Row(
            line,
            cells,
            " ".join(cells.values()),
            after_gap=line - 1 not in found,
            is_quoted=is_quoted,
        )
        for line, cells in found.items()
    ]


def _json(text: str, report: DeckReport) -> Sheets:
    """A sheet for each list. Its items are counted as its lines, under its keys on line 0."""
    try:
        return {title: _json_rows(items) for title, items in _lists(json.loads(text), "", report)}
    except json.JSONDecodeError as error:
        fault = f"line {error.lineno}: the JSON is broken ({error.msg})"
        flags = "mend it, or to read it as text add --separator none."
        as_text = offer("Read it as text", separator="none")
        raise DeckError(Remark(fault, flags, (as_text,))) from None
    except (ValueError, RecursionError):
        raise DeckError(f"it is JSON, but no list of tokens; {_SAVE_AS}") from None


def _lists(value: Any, title: str, report: DeckReport) -> Iterator[tuple[str, list[Any]]]:
    if isinstance(value, list):
        yield title, _ungrouped(value)
    elif not isinstance(value, dict):
        report.note(f"The field {quoted(title)} is not a list, and was passed over.")
    elif len(value) >= MIN_TOKENS and not any(isinstance(v, list) for v in value.values()):
        yield title, [{"key": k, **v} if isinstance(v, dict) else [k, v] for k, v in value.items()]
    else:
        for key, inner in value.items():
            yield from _lists(inner, f"{title}.{key}".lstrip("."), report)


def _ungrouped(items: list[Any]) -> list[Any]:
    """A list of records is a group of tokens. So is each of too few records to be a deck."""
    check_size(cells=len(items))
    opened: list[Any] = []
    for item in items:
        if isinstance(item, dict) and len(items) < MIN_TOKENS:
            lists = [inner for inner in item.values() if inner and isinstance(inner, list)]
            opened += sorted(lists, key=len)[-1] if lists else [item]
        elif isinstance(item, list) and any(isinstance(inner, dict | list) for inner in item):
            opened += item
        else:
            opened.append(item)
    return items if opened == items else _ungrouped(opened)


def _json_rows(items: list[Any]) -> list[Row]:
    keys = list(dict.fromkeys(key for item in items if isinstance(item, dict) for key in item))
    check_size(cells=len(keys) * len(items) // 4)  # A record need not have every key.
    lines = {0: keys}
    for line, item in enumerate(items, 1):
        values = [item.get(key) for key in keys] if isinstance(item, dict) else item
        lines[line] = list(map(_json_cell, values if isinstance(values, list) else [values]))
    return _rows(lines, is_quoted=True)


def _json_cell(value: Any) -> str:
    if isinstance(value, list):
        return "; ".join(map(_json_cell, value))
    return "" if value is None or isinstance(value, dict) else str(value)


def _markdown(text: str) -> str:
    """The same lines without their markup, and with any prose round a list made a comment."""
    from markdown_it import MarkdownIt

    if len(text) > MAX_MARKDOWN:
        raise DeckError(f"it is over {MAX_MARKDOWN:,} characters of Markdown; keep only the list.")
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
