"""The host's lists and cards, through the real server and with no browser."""

import http.client
import io
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urlencode, urlsplit

import pytest
import soundfile
from PIL import Image

from tests.decks.samples import BRANDS, CHRISTMAS, lines, table
from tests.support.waiting import PATIENCE_SECONDS
from voicecaller import paths
from voicecaller.cli import main
from voicecaller.decks.limits import MAX_BYTES
from voicecaller.dialogue.events import Launched
from voicecaller.dialogue.state import Options, State
from voicecaller.runtime.caller import Caller
from voicecaller.runtime.event_log import EventLog
from voicecaller.runtime.inbox import Inbox
from voicecaller.runtime.keeper import Keeper
from voicecaller.runtime.screen import Screen
from voicecaller.storage.decks import DeckShelf
from voicecaller.storage.store import peek_settings

WORDS = CHRISTMAS[:16]


class Desk:
    """A theme that is set up for two, and its host's page."""

    def __init__(self):
        self._inbox, self._keeper = Inbox(), Keeper(paths.home())
        self.screen = Screen("0", self._inbox, paths.home())
        state = State(self._keeper.shelf(), 1, Options("theme", ("Ann", "Bob"), typed=True))
        self.caller = Caller(state, self._keeper, EventLog(), self.screen.show)
        self.screen.lists.restock = self.caller.restock
        self.caller.take(Launched())

    def close(self):
        self.screen.close()
        self._keeper.store.close()

    def say(self, line):
        self.caller.take(self.caller.typed(line, 0))

    def fetch(self, route, body=None, /, status=200, link=None, **query):
        parts = urlsplit(link or self.screen.url)
        sent = json.dumps(body) if isinstance(body, dict) else body
        with closing(http.client.HTTPConnection(parts.netloc, timeout=PATIENCE_SECONDS)) as server:
            path = f"{parts.path}{route}?{urlencode(query)}"
            server.request("GET" if sent is None else "POST", path, sent)
            with ThreadPoolExecutor(1) as page:
                waiting = page.submit(server.getresponse)
                while not waiting.done():
                    self._inbox.take(0.005)  # The conversation goes on meanwhile.
            response = waiting.result()
            content = response.read()
        assert response.status == status, content
        if "json" in response.headers["Content-Type"]:
            return json.loads(content)
        return content if status == 200 else content.decode()

    def read(self, content, choices=None, file=""):
        data = content.encode() if isinstance(content, str) else content
        return self.fetch("decks/read", data, file=file, choices=json.dumps(choices or {}))

    def save(self, name, names, status=200, **more):
        sent = {"name": name, "tokens": [{"name": each} for each in names], **more}
        return self.fetch("decks/save", sent, status=status)


@pytest.fixture
def desk():
    with closing(Desk()) as opened:
        yield opened


def stored():
    return {deck.name: list(deck.names) for deck in DeckShelf(paths.home()).all()}


def names(reading):
    return [token["name"] for token in reading["tokens"]]


def offered(reading):
    others = (other for remark in reading["remarks"] for other in remark["alternatives"])
    return {other["label"]: other["choices"] for other in others}


PAIRS = list(zip(WORDS, reversed(CHRISTMAS), strict=False))
OTHER_READINGS = {
    "Make line 1 a token": (lines(["Spelling list", *WORDS]), ["Spelling list", *WORDS]),
    "Leave line 1 out": (lines(["Gran's", *BRANDS]), BRANDS),
    "Leave them out": (
        "\n\n".join([f"{name}\nonly once" for name in WORDS[:2]] + WORDS[2:]),
        WORDS,
    ),
    "Leave it out": (lines([*WORDS, "ELF"]), WORDS),
    'Take names from column 2 ("Yule log")': (table(PAIRS), [other for _, other in PAIRS]),
    "Pass over line 1 as a header": (table(PAIRS), WORDS[1:]),
    "Keep each line whole": (lines(map(" - ".join, PAIRS)), list(map(" - ".join, PAIRS))),
    "Make every cell a token": (table(zip(WORDS[::2], WORDS[1::2], strict=True)), WORDS),
    "Split a tagline off at the colon": (lines(["Star: high up", *WORDS]), ["Star", *WORDS]),
    'Read "b"': (json.dumps({"a": BRANDS, "b": WORDS}), WORDS),
    "Read it as an old Mac's file": (lines(WORDS).encode("mac-roman"), WORDS),
}


@pytest.mark.parametrize("label", OTHER_READINGS)
def test_a_doubtful_list_is_offered_its_other_reading_with_no_word_of_flags(desk, label):
    content, meant = OTHER_READINGS[label]
    first = desk.read(content)
    assert names(first) != meant
    assert not [remark for remark in first["remarks"] if "--" in remark["text"]]
    assert names(desk.read(content, offered(first)[label])) == meant


def test_each_choice_of_reading_adds_to_those_before(desk):
    content = lines(["Spelling list", *WORDS, "ELF"])
    second = desk.read(content, offered(desk.read(content))["Leave it out"])
    third = desk.read(content, offered(second)["Make line 1 a token"])
    assert names(third) == ["Spelling list", *WORDS]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (lines(WORDS[:3]), "It has only 3 tokens, and a deck needs at least 9; list more."),
        (b"%PDF-1.7", "It is a PDF; save the list as plain text, CSV, xlsx or docx."),
        (bytes(MAX_BYTES + 1), "It is over 5 MB; keep only the list of tokens."),
    ],
    ids=["short", "PDF", "large"],
)
def test_a_list_is_refused_in_the_command_lines_words(desk, content, reason):
    assert desk.read(content) == {"tokens": [], "remarks": [{"text": reason, "alternatives": []}]}


def test_an_upload_names_no_file_on_the_computer(desk, tmp_path):
    (file := tmp_path / "private.txt").write_text(lines(BRANDS))
    assert names(desk.read(b"", file=str(file))) == []
    assert names(desk.read(str(file))) == []
    assert "no deck called" in desk.fetch("decks/open", status=400, name=file)
    assert "no deck called" in desk.fetch("cards/file", status=400, game="logo", deck=file)
    assert desk.save(f"../../{tmp_path.name}", WORDS)["saved"]
    assert len(list((paths.home() / "decks").iterdir())) == 1


def test_edited_tokens_are_held_to_the_readers_rules(desk):
    outcome = desk.save("Winter", [*WORDS[:6], "ROBIN", "a" * 201])
    assert {each["line"]: each["text"] for each in outcome["obstacles"]} == {
        7: '"ROBIN" is a duplicate of "Robin" in row 6.',
        8: f'"{"a" * 40}..." is over 200 characters.',
        None: "A deck has 9 to 500 tokens, and this has 8.",
    }
    assert "choose another" in desk.save("Built in", WORDS, status=400)
    assert stored() == {}


def test_a_check_warns_as_the_command_line_does_and_shows_the_catalogues_taglines(desk):
    tokens = [{"name": name, "tagline": "Mine"} for name in ("Skittles", "Knight", "Night", *WORDS)]
    found = desk.fetch("decks/check", {"tokens": tokens})
    assert found["warnings"][0].startswith('"Knight" and "Night" sound alike')
    assert found["taglines"][:2] == ["Taste the rainbow", ""]


def test_a_saved_deck_can_be_chosen_in_the_running_game_at_once(desk):
    desk.save("Winter", WORDS)
    set_up = {field["name"]: field["value"] for field in desk.fetch("set-up", deck="Winter")}
    assert (set_up["deck"], set_up["size"]) == ("Winter", "4 by 4")
    desk.say("use the winter deck")
    assert list(desk.caller.state.game.deck.names) == WORDS


def test_saving_replaces_a_different_deck_only_when_the_host_has_seen_that_very_deck(desk):
    first = desk.save("Winter", WORDS)
    assert desk.save("Winter", WORDS)["saved"] == "Winter"
    refused = desk.save("WINTER", BRANDS)
    assert (refused["taken"]["name"], refused["instead"]) == ("Winter", "WINTER 2")
    assert stored() == {"Winter": WORDS}
    assert "print new cards" in desk.save("Winter", BRANDS, replaces=first["version"])["news"]
    assert "taken" in desk.save("Winter", CHRISTMAS, replaces=first["version"])
    assert stored() == {"Winter": BRANDS}


def test_a_built_in_theme_is_not_hidden_unasked_even_by_its_own_copy(desk):
    copy = desk.fetch("decks/open", name="animals")
    assert "taken" in desk.save("animals", WORDS, replaces=copy["version"])
    assert desk.fetch("decks/save", copy)["saved"] == "my animals"


def test_a_deck_that_is_opened_and_saved_is_the_same(desk, tmp_path):
    rows = [("name", "tagline", "say", "aliases"), ("Siobhán", "Hi", "Shivawn", "Shiv; Auntie")]
    (file := tmp_path / "Family.csv").write_text(table([*rows, *zip(WORDS)]), encoding="utf-8")
    assert main(["deck", "import", str(file)]) == 0
    before = DeckShelf(paths.home()).all()
    assert desk.fetch("decks/save", desk.fetch("decks/open", name="family"))["saved"] == "Family"
    assert DeckShelf(paths.home()).all() == before


def test_removing_a_deck_forgets_it_as_a_default_but_leaves_the_game_its_copy(desk):
    desk.save("Winter", WORDS)
    desk.say("use the winter deck")
    desk.fetch("decks/remove", b"", name="Winter")
    desk.say("ready")
    assert (stored(), desk.caller.state.shelf.stored) == ({}, ())
    assert peek_settings(paths.home()).theme_deck is None
    assert desk.caller.state.game.called[0] in WORDS


def test_a_token_is_heard_with_its_tagline_in_the_callers_voice(desk, caller_voice):
    desk.screen.lists.audition.voice = caller_voice
    wav = desk.fetch("decks/say", {"name": "Siobhán", "say": "Shivawn", "tagline": "Hello"})
    clips = [caller_voice.render(sentence) for sentence in ("Shivawn.", "Hello.", "Shivawn.")]
    heard, _ = soundfile.read(io.BytesIO(wav), dtype="int16")
    assert list(heard) == [sample for clip in clips for sample in clip.samples]


def test_hearing_a_token_downloads_no_voice(desk, monkeypatch, tmp_path):
    monkeypatch.setenv("VOICECALLER_MODELS", str(tmp_path))
    assert "models download" in desk.fetch("decks/say", {"name": "Elf"}, status=400)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("kind", [".pdf", ".txt", ".brf"])
def test_a_download_is_the_file_that_the_command_line_writes(desk, kind, tmp_path):
    desk.save("Winter", WORDS)
    order = {"game": "theme", "deck": "Winter", "count": 3, "first": 7, "token_sets": 1}
    flags = [f"--{key.replace('_', '-')}={value}" for key, value in order.items()]
    out = tmp_path / f"cards{kind}"
    assert main(["cards", *flags, "--grid=3", "--free-centre", "--checklist", f"--out={out}"]) == 0
    asked = order | {"size": "3 by 3, free centre", "checklist": "on", "kind": kind}
    assert desk.fetch("cards/file", **asked) == out.read_bytes()


def test_the_cards_for_this_game_are_those_that_it_checks_though_its_deck_has_changed(desk):
    first = desk.save("Winter", WORDS)
    desk.say("use the winter deck")
    desk.say("ready")
    assert "keeps the old names" in desk.save("Winter", BRANDS, replaces=first["version"])["news"]
    assert desk.fetch("cards")["games"][0]["title"] == "This game: Winter bingo, 4 by 4"
    text = desk.fetch("cards/file", game="in-play", kind=".txt", first=2, count=1).decode()
    assert f"Row one: {', '.join(desk.caller.state.game.card(2).rows[0])}\n" in text


def test_a_preview_shows_any_page_of_the_file(desk):
    order = {"game": "ninety", "count": 12, "per_page": 6}
    assert desk.fetch("cards/preview", **order)["pages"] == 2
    one, two = (desk.fetch("cards/picture", **order, page=page) for page in (1, 2))
    assert one != two
    assert Image.open(io.BytesIO(one)).getextrema() == (0, 255)
    braille = desk.fetch("cards/preview", game="ninety", kind=".brf", page=2)
    assert braille["text"].startswith("⠠⠞⠊⠉⠅⠑⠞⠀⠼⠃")  # Ticket 2


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ({"count": 0}, "There is nothing to print; ask for a card or more."),
        ({"count": 1000}, "The number of cards must be from 0 to 999."),
        ({"count": ""}, "The number of cards must be from 0 to 999."),
        ({"first": 998}, "Card numbers stop at 999; ask for fewer, or start lower."),
        ({"token_sets": 21}, "The number of sets of tokens must be from 0 to 20."),
        ({"deck": "first words"}, "has 18 tokens, and a 5 by 5 board needs 25"),
        ({"kind": ".exe"}, "load it again"),
        ({"page": 5}, "load it again"),
    ],
)
def test_cards_past_a_limit_are_refused_with_the_reason(desk, order, reason):
    asked = {"game": "logo", "deck": "built-in"} | order
    assert reason in desk.fetch("cards/preview", status=400, **asked)


@pytest.mark.parametrize(
    "sent",
    [b"[", b"[]", {"tokens": "Elf"}, {"tokens": ["Elf"]}, {"tokens": [{"name": 1}]}],
)
def test_a_request_that_no_page_would_send_is_refused_plainly(desk, sent):
    assert "load it again" in desk.fetch("decks/check", sent, status=400)


def test_players_can_use_none_of_it(desk):
    for route in desk.screen.lists.table():
        body = b"" if route.method == "POST" else None
        desk.fetch(route.path[1:], body, status=403, link=desk.screen.players_url)
