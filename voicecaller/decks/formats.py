"""Step 1: a library turns a file into sheets of rows."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from charset_normalizer import from_bytes

from voicecaller.decks import splitting
from voicecaller.decks.choices import Report
from voicecaller.decks.limits import (
    MAX_CELLS,
    MAX_CHARACTERS,
    MAX_MARKDOWN,
    SAVE_AS,
    TOO_LONG,
    TOO_MANY,
    DeckError,
)
from voicecaller.decks.names import quoted
from voicecaller.decks.rows import KEPT_LENGTH, Row, filled
from voicecaller.rules.deck import MIN_TOKENS

Sheets = dict[str, list[Row]]

_OFFICE = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OFFICE_SECONDS = 20
_UNREAD = {
    "a PDF": rb"%PDF",
    "rich text": rb"\{\\rtf",
    "a web page or XML": rb"(?:\xef\xbb\xbf)?\s*<(?i:\?xml|!doctype|html|table)",
}
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
# A list has too few accents to be judged by them, so the first of these that fits is taken.
_NARROW = ["utf_8", "cp1252", "mac_roman"]
_LINE_END = re.compile("\r{1,2}\n|[\r\v\f\x85\u2028\u2029]")
# What is found in JSON that was typed or pasted: a fence, a comment, a comma after the last item.
_NOT_JSON = re.compile(r"^[ \t]*+(?:```|//).*|,(?=\s*+[\]}]\W{0,3}$)", re.MULTILINE)
_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*(?:["{\[]|\d+\s*,|\]\s*$))')


def sheets(data: bytes, suffix: str, report: Report) -> Sheets:
    """Content decides how a file is read, except that only its suffix marks Markdown."""
    if data.startswith(_OFFICE):
        return _office(data, report)
    for kind, start in _UNREAD.items():
        if re.match(start, data):
            raise DeckError(f"it is {kind}; {SAVE_AS}")
    text = _text(data, report)
    if _JSON.match(strict := _NOT_JSON.sub("", text)) and not report.choices.separator:
        return _json(strict, report)
    if suffix.lower() in (".md", ".markdown"):
        text = _markdown(text)
    return {"": splitting.rows(text, report)}


def _text(data: bytes, report: Report) -> str:
    given = report.choices.encoding
    usual = _WIDE if data.rstrip(b"\0").count(0) > 1 else _NARROW
    fits = from_bytes(
        data, cp_isolation=[given] if given else usual, threshold=9, preemptive_behaviour=False
    )
    found = min(fits, key=lambda fit: _rank(fit.encoding), default=None)
    if found is None:
        raise DeckError(f"it is not text{f' in {given}' if given else ''}; {SAVE_AS}")
    text = _LINE_END.sub("\n", str(found).rstrip("\0\x1a"))
    if _rank(found.encoding) and not given:
        word = next((word for word in text[:MAX_MARKDOWN].split() if not word.isascii()), "a name")
        other = "mac-roman" if found.encoding == "cp1252" else "cp850"
        report.warnings.append(
            f"It was read as {found.encoding}. If {quoted(word)} is wrong, "
            f"add --encoding {other} or the like."
        )
    return text


def _rank(encoding: str) -> int:
    return _NARROW.index(encoding) if encoding in _NARROW else 0


def _office(data: bytes, report: Report) -> Sheets:
    damaged = "it is damaged, locked, too large, or is not xlsx, xls, ods or docx"
    try:
        answer = subprocess.run(
            [sys.executable, "-P", "-m", f"{__package__}.office"],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            input=data,
            capture_output=True,
            timeout=_OFFICE_SECONDS,
            check=True,
        )
    except subprocess.SubprocessError as error:
        if b"memory allocation" in (getattr(error, "stderr", None) or b""):
            damaged = "its cells are spread too widely, or are too large"
        raise DeckError(f"{damaged}; copy the list to a new file.") from error
    found = json.loads(answer.stdout)
    if "refusal" in found:
        raise DeckError(found["refusal"])
    if "text" in found:
        return {"": splitting.rows(found["text"], report)}
    report.warnings += [
        f"Cell {place} is an error or a formula with no value, and was read as empty."
        for place in found["lost"]
    ]
    return {title: _rows(dict(rows)) for title, rows in found["sheets"].items()}


def _rows(lines: Mapping[int, Mapping[Any, str]], **alike: Any) -> list[Row]:
    return [
        Row(
            line,
            {int(at): text for at, text in cells.items()},
            " ".join(cells.values()),
            after_gap=not lines.get(line - 1),
            **alike,
        )
        for line, cells in lines.items()
        if cells
    ]


def _json(text: str, report: Report) -> Sheets:
    """A sheet for each list. Its items are counted as its lines."""
    if len(text) - text.count(" ") > MAX_CHARACTERS:
        raise DeckError(TOO_LONG)
    try:
        return {title: _json_rows(items) for title, items in _lists(json.loads(text), "", report)}
    except json.JSONDecodeError as error:
        raise DeckError(
            f"line {error.lineno}: the JSON is broken ({error.msg}); mend it."
        ) from None
    except (ValueError, RecursionError):
        raise DeckError(f"it is JSON, but no list of tokens; {SAVE_AS}") from None


def _lists(value: Any, title: str, report: Report) -> Iterator[tuple[str, list[Any]]]:
    if isinstance(value, list):
        yield title, list(islice(_items(value), MAX_CELLS))
    elif not isinstance(value, dict):
        report.warnings.append(f"The field {quoted(title)} is not a list, and was passed over.")
    elif len(value) >= MIN_TOKENS and all(isinstance(v, str | None) for v in value.values()):
        yield title, [{"name": name, "tagline": tagline} for name, tagline in value.items()]
    elif len(value) >= MIN_TOKENS and all(isinstance(v, dict) for v in value.values()):
        yield title, [{"key": key, **record} for key, record in value.items()]
    else:
        for key, inner in value.items():
            yield from _lists(inner, f"{title}.{key}".lstrip("."), report)


def _items(items: list[Any]) -> Iterator[Any]:
    """Without the groups that they are sorted into."""
    for item in items:
        if isinstance(item, list) and any(isinstance(inner, dict | list) for inner in item):
            yield from _items(item)
        elif isinstance(item, dict) and len(items) < MIN_TOKENS and _longest_list(item):
            yield from _items(_longest_list(item))
        else:
            yield item


def _longest_list(group: dict[str, Any]) -> list[Any]:
    return max((inner for inner in group.values() if isinstance(inner, list)), key=len, default=[])


def _json_rows(items: list[Any]) -> list[Row]:
    keys = list(dict.fromkeys(key for item in items if isinstance(item, dict) for key in item))
    if len(keys) * len(items) > MAX_CELLS * 4:
        raise DeckError(TOO_MANY)
    lines = {}
    for line, item in enumerate(items, 1):
        values = [item.get(key) for key in keys] if isinstance(item, dict) else item
        lines[line] = filled(map(_json_cell, values if isinstance(values, list) else [values]))
    return _rows({0: filled(keys)}, is_header=True) + _rows(lines, is_quoted=True)


def _json_cell(value: Any) -> str:
    if isinstance(value, list):
        return "; ".join(map(_json_cell, value))
    return "" if value is None or isinstance(value, dict) else str(value)


def _markdown(text: str) -> str:
    """The same lines without their markup, and with any prose round a list made a comment."""
    from markdown_it import MarkdownIt

    if len(text) > MAX_MARKDOWN:
        raise DeckError(f"it is over {MAX_MARKDOWN:,} characters of Markdown; keep only the list.")
    splitting.check_size(text)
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
