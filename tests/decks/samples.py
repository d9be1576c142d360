"""Lists to save in many ways: one of brands, and one that the catalogue cannot help with."""

import csv
import io

import openpyxl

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
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def read(content):
    return read_bytes(content.encode() if isinstance(content, str) else content, "sample")


def names_in(content):
    return list(read(content).deck.names)


def pairs_in(content):
    return [(token.name, token.tagline or "") for token in read(content).deck.tokens]


def lines(items):
    return "".join(f"{item}\n" for item in items)
