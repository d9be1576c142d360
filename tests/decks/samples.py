"""Lists to save in many ways: one of brands, and one that the catalogue cannot help with."""

import csv
import io
import zipfile
from xml.sax.saxutils import escape

import docx
import openpyxl
import xlwt

from voicecaller.decks.choices import Choices
from voicecaller.decks.limits import DeckError
from voicecaller.decks.reading import read_bytes

BRANDS = [
    *("Bovril", "Quavers", "Dr Pepper", "Nestlé", "M&M's", "7UP", "Irn-Bru", "Lurpak", "Wispa"),
    *("Hobnobs", "Tango", "Ryvita", "Paxo", "Tate & Lyle", "Frosties", "Yorkie", "Dettol", "Oreo"),
    *("Calippo", "Horlicks", "Greggs", "Blu Tack", "Radox", "Wotsits", "Pepsi", "Tizer", "Spam"),
    *("Rolo", "Magnum", "Alpen"),
]
CHRISTMAS = [
    *("Tinsel", "Sleigh", "Mince pie", "Noël", "Boxing Day", "Robin", "Cracker", "Sprouts", "Elf"),
    *("Stocking", "Chimney", "Snowman", "Carol", "Wreath", "Turkey", "Bauble", "Candle", "Angel"),
    *("Donkey", "Manger", "Icicle", "Mistletoe", "Reindeer", "Pudding", "Ribbon", "Panto", "Ivy"),
    *("3 Kings", "Nutcracker", "Yule log"),
]
PHRASES = [
    *("Goalkeeper shouts", "Corner wasted", "Pie is cold", "Linesman slips", "Rain", "Own goal"),
    *("Manager kicks a bottle", "Drum in the stand", "Late winner", "Boot comes off", "Offside"),
    *("Ball on the roof", "Mascot dances", "Captain booked", "Dog on the pitch", "Hat trick"),
    *("Physio runs on", "Floodlight fails", "Penalty saved", "Raffle at half time", "Long throw"),
    *("Wall jumps early", "Scarf waved", "Hits the bar", "Queue for tea", "Nutmeg", "Red card"),
]


def with_taglines(names):
    """Name and tagline pairs. A few taglines hold each separator and a quotation."""
    taglines = {0: "Hot, dark and savoury", 5: 'The "clear" one', 9: "Dunk it; eat it"}
    return [(name, taglines.get(n, "")) for n, name in enumerate(names)]


def table(rows, delimiter=",", **options):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, **options).writerows(rows)
    return out.getvalue()


def workbook(rows, change=lambda book: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append([cell if cell != "" else None for cell in row])
    change(book)
    return saved(book)


def old_workbook(rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Sheet1")
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            sheet.write(y, x, cell)
    return saved(book)


def open_workbook(rows, more=""):
    """An ods file, with `more` XML after its rows."""
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(
        f"<table:table-row>{''.join(cell.format(escape(text)) for text in row)}</table:table-row>"
        for row in rows
    )
    spaces = " ".join(
        f'xmlns:{space}="urn:oasis:names:tc:opendocument:xmlns:{space}:1.0"'
        for space in ("office", "table", "text")
    )
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Sheet1">{body}{more}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return out.getvalue()


def document(paragraphs=(), rows=()):
    """A docx file of (text, style) paragraphs, and then a table."""
    file = docx.Document()
    for text, style in paragraphs:
        file.add_paragraph(text, style)
    if rows:
        grid = file.add_table(0, len(rows[0]))
        for row in rows:
            for cell, text in zip(grid.add_row().cells, row, strict=False):
                cell.text = text
    return saved(file)


def repacked(content, part, change):
    out = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if part in name else old.read(name))
    return out.getvalue()


def saved(file):
    out = io.BytesIO()
    file.save(out)
    return out.getvalue()


def read(content, suffix=".txt", **choices):
    data = content.encode() if isinstance(content, str) else content
    return read_bytes(data, f"sample{suffix}", Choices(**choices))


def names_in(content, **how):
    return list(read(content, **how).deck.names)


def pairs_in(content, **how):
    return [(token.name, token.tagline or "") for token in read(content, **how).deck.tokens]


def said_of(content, **how):
    """Its warnings, or its refusal."""
    try:
        return " ".join(read(content, **how).warnings)
    except DeckError as error:
        return str(error)


def lines(items):
    return "".join(f"{item}\n" for item in items)
