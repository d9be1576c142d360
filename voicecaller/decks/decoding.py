"""Bytes to text, whichever program saved them."""

import codecs
import re
from contextlib import suppress

from voicecaller.decks.limits import DeckError
from voicecaller.decks.names import quoted

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # Before UTF-16, whose mark it begins with.
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_FORMATS = {
    rb"%PDF": "a PDF",
    rb"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    rb"\{\\rtf": "rich text",
    rb"\s*<(?i:\?xml|!doctype|html|table)": "a web page or XML",
    rb'\s*(?:\{\s*"|\[\s*["{])': "JSON",
}
SAVE_AS = "save the list as plain text, CSV or xlsx."
_SAMPLE = 64 * 1024

# What Excel's "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)" write in western Europe. Statistical
# detectors guess wildly from the one or two accents in a list of brands, so these go first.
_WESTERN = ("cp1252", "mac_roman", "cp850")
_SMALL, _CAPITAL = "àáâãäåæçèéêëíîïñóôõöøœùúûüßìò", "ÀÁÂÄÅÆÇÈÉÊÍÑÓÔÖØŒÚÜ"
_LETTER = f"A-Za-z{_SMALL}{_CAPITAL}"
_PLAUSIBLE = re.compile(
    rf"""
      (?<=[A-Za-z])[{_SMALL}]{{1,2}}(?!(?<=[A-Z]{{2}}.)) | [{_SMALL}](?=[a-z])
    | (?<![A-Za-z])[{_CAPITAL}](?=[A-Za-z]) | (?<=[A-Z])[{_CAPITAL}](?![a-z]) | (?<=[ ])à(?=[ ])
    | (?<![{_LETTER}])[\u2018“«£€¡¿•·½¼¾] | [”»®™©°…](?![{_LETTER}]) | [\u2019\u2013—\xa0]
    """,
    re.VERBOSE,
)
_NOT_ASCII = re.compile("[^\x00-\x7f]")


def decode(data: bytes, warnings: list[str]) -> str:
    """The text, with every kind of line end as a newline."""
    data = data.removeprefix(codecs.BOM_UTF8)
    for start, kind in _OTHER_FORMATS.items():
        if re.match(start, data[:_SAMPLE]):
            raise DeckError(f"it is {kind}; {SAVE_AS}")
    if wide := _wide_encoding(data):
        text = data.decode(wide, errors="replace")
    elif data.rstrip(b"\0").count(0) > 1:  # A single one is reported with its line.
        raise DeckError(f"it is not text; {SAVE_AS}")
    else:
        text = _narrow(data, warnings)
    text = text.rstrip("\0\x1a")  # Padding, and MS-DOS's end-of-file mark.
    for line_end in ("\r\r\n", "\r\n", *"\r\v\f\x85\u2028\u2029"):
        text = text.replace(line_end, "\n")
    return text


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE].rstrip(b"\0")
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > max(4 * min(even, odd), len(sample) / 20):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _narrow(data: bytes, warnings: list[str]) -> str:
    with suppress(UnicodeDecodeError):
        return data.decode()
    # Lines pasted together from two files may differ, so whichever are UTF-8 stay so.
    lines = data.splitlines(keepends=True) if len(data) <= _SAMPLE else [data]
    others = {n: line for n, line in enumerate(lines, 1) if not _is_utf8(line)}
    encoding, is_sure = _guess(b"".join(others.values())[:_SAMPLE])
    texts = [
        line.decode(encoding if n in others else "utf-8", errors="replace")
        for n, line in enumerate(lines, 1)
    ]
    if not is_sure:
        n = min(others)
        warnings.append(
            f"The file's encoding had to be guessed ({encoding}), so line {n} reads "
            f"{quoted(texts[n - 1].strip())}. If that is wrong, save it as UTF-8."
        )
    return "".join(texts)


def _is_utf8(line: bytes) -> bool:
    return line.decode(errors="ignore").encode() == line


def _guess(data: bytes) -> tuple[str, bool]:
    oddities = {name: _oddities(data.decode(name, errors="replace")) for name in _WESTERN}
    western = min(oddities, key=oddities.__getitem__)
    accents = sum(byte > 0x7F for byte in data)
    if oddities[western] > max(2, accents / 4):
        from charset_normalizer import from_bytes

        if best := from_bytes(data).best():
            return best.encoding, False
    return western, oddities[_WESTERN[0]] == 0


def _oddities(text: str) -> int:
    """Accents and symbols where no western language would put them."""
    return len(_NOT_ASCII.findall(_PLAUSIBLE.sub("", text)))
