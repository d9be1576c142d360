"""What flash-card programs save: Anki's plain-text export, and Obsidian's cards."""

import csv
import io
import re
from html.parser import HTMLParser

from voicecaller.decks.choices import DeckReport
from voicecaller.decks.limits import DeckError, check_size
from voicecaller.decks.rows import KEPT_LENGTH, Row, rows_of
from voicecaller.rules.deck import MIN_TOKENS

_ANKI_SETTINGS = re.compile(
    r"\n*+(?:#(?:separator|html|tags|columns|notetype|deck|if matches|\w+ column):.*\n)++"
)
_ANKI_SEPARATORS = {
    "tab": "\t",
    "comma": ",",
    "semicolon": ";",
    "pipe": "|",
    "colon": ":",
    "space": " ",
}
_ANKI_MEDIA = re.compile(r"\[(?:sound|anki):[^][]*\]")
_ANKI_CLOZE = re.compile(r"\{\{c\d+::")
_OBSIDIAN_DIVIDER = re.compile(r"^\?\?? *$", re.MULTILINE)
_PARAGRAPH = re.compile(r"(?:^.*\S.*\n?)++", re.MULTILINE)
_OBSIDIAN_ASIDE = re.compile(r"^#.*|<!--SR:[^<>]*>", re.MULTILINE)  # A heading, tag or schedule.


def rows(text: str, report: DeckReport) -> list[Row] | None:
    """None if it is neither."""
    if (settings := _ANKI_SETTINGS.match(text)) and "#separator:" in settings[0]:
        return _anki(settings[0].splitlines(), text[settings.end() :])
    if len(_OBSIDIAN_DIVIDER.findall(text)) >= MIN_TOKENS:
        return _obsidian(text, report)
    return None


def _anki(header: list[str], notes: str) -> list[Row]:
    """Each note's fields, without the columns that the header says are Anki's own."""
    settings = dict(line[1:].split(":", 1) for line in header if line)
    mark = _ANKI_SEPARATORS.get(settings["separator"].strip().lower(), settings["separator"])
    if _ANKI_CLOZE.search(notes):
        raise DeckError("it is Anki's export of cloze notes; export ones with a front and a back.")
    own = {number.strip() for key, number in settings.items() if key.endswith(" column")}
    words = _without_html if settings.get("html", "").strip() == "true" else str
    records, line = {0: settings.get("columns", "").split(mark or None)}, len(header) + 1
    try:
        for record in (reader := csv.reader(io.StringIO(notes), delimiter=mark)):
            records[line], line = record, len(header) + reader.line_num + 1
    except (csv.Error, TypeError, ValueError):
        raise DeckError(f"line {line}: Anki's export is broken; export it again.") from None
    check_size(cells=sum(map(len, records.values())))
    fields = {
        line: [
            words(_ANKI_MEDIA.sub("", text[: 5 * KEPT_LENGTH]))
            for number, text in enumerate(record, 1)
            if str(number) not in own
        ]
        for line, record in records.items()
    }
    return rows_of(fields, is_quoted=True)


class _Words(HTMLParser):
    """What a card shows. Its back repeats its front, above a rule."""

    text = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if ("id", "answer") in attrs:
            self.text = ""
        elif tag in ("br", "div", "p", "li"):
            self.text += " "

    def handle_data(self, data: str) -> None:
        if not self.cdata_elem:  # A style or a script.
            self.text += data


def _without_html(field: str) -> str:
    words = _Words()
    words.feed(field.replace("<![", "&lt;!["))  # The parser asserts that such a section is known.
    words.close()
    return words.text


def _obsidian(text: str, report: DeckReport) -> list[Row]:
    """A card is a paragraph: a question, a line with only a question mark, and the answer."""
    cards, line, at = {0: ["answer", "question"]}, 1, 0
    for paragraph in _PARAGRAPH.finditer(text):
        line, at = line + text.count("\n", at, paragraph.start()), paragraph.start()
        sides = _OBSIDIAN_DIVIDER.split(_OBSIDIAN_ASIDE.sub("", paragraph[0]))
        if len(sides) > 2:
            raise DeckError(
                f"line {line}: its Obsidian cards run together; put an empty line after each."
            )
        if sides[1:]:
            cards[line] = sides[::-1]
        elif sides[0].strip():
            report.warn(
                line, sides[0].strip(), "is not one of its Obsidian cards, and was passed over."
            )
    return rows_of(cards, is_quoted=True)
