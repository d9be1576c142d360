"""The players' link can watch, take a seat, and claim and answer for that seat: nothing else."""

import asyncio
import json
import re
import time
from contextlib import AsyncExitStack, closing
from urllib.parse import urlsplit

import aiohttp
import pytest

from tests.display.games import Watched
from tests.display.pressing import every_button
from tests.display.test_server import fetch, origin, receive
from tests.support.waiting import PATIENCE_SECONDS
from voicecaller.dialogue.house_rules import Rule
from voicecaller.dialogue.intents import Intent
from voicecaller.display import limits
from voicecaller.display.access import Role
from voicecaller.display.forms import RefusedError
from voicecaller.display.presses import Press, Presses
from voicecaller.display.sitting import Seats, Viewer
from voicecaller.display.view import views
from voicecaller.runtime.inbox import Inbox
from voicecaller.runtime.screen import Screen

OPEN_ROUTES = {"", "/", "/{name}", "/live", "/speaker.json", "/joining.json", "/joining.svg"}
SHOUTS = {"bingo", "full house"}
READ_FALSELY = "read falsely"
SITUATIONS = {
    "between rounds": ("logo", [], set()),
    "a round": ("logo", [30], SHOUTS),
    "a pause": ("logo", [30, "pause"], SHOUTS),
    "who called": ("logo", [30, "bingo"], SHOUTS | {"Sam"}),
    "who was first": ("logo", [30, "bingo, Sam and Nana"], SHOUTS),
    "a rival's claim": ("logo", [30, "bingo, Nana"], SHOUTS | {"me too"}),
    "a rival's read-back": ("logo", [30, "bingo, Nana, top row"], SHOUTS | {"me too"}),
    "a rival's false call": ("logo", [30, "bingo, Nana, top row", READ_FALSELY], SHOUTS),
    "their read-back": (
        "logo",
        [30, "bingo, Sam, top row"],
        SHOUTS | {"cancel", "check card", "picked"},
    ),
    "their false call": (
        "logo",
        [30, "bingo, Sam, top row", READ_FALSELY],
        SHOUTS | {"yes", "no", "cancel"},
    ),
    "anyone else": ("logo", [39, "full house, Nana"], SHOUTS | {"Sam"}),
    "ending the game": ("logo", [30, "end the game"], SHOUTS),
    "whose board": ("logo", ["deal a board"], set()),
    "the host's ruling": ("theme", [Rule("check=host"), 9, "bingo, Sam"], {"bingo"}),
    "a long read-back": (
        "numbers",
        ["play for the blackout", 40, "bingo, Sam"],
        {"bingo", "cancel", "check card", "picked"},
    ),
    "ninety-ball": ("ninety", [20], {"bingo"}),
    "a finished game": ("logo", ["one round", 39, "full house, Nana", "no"], set()),
    "no game": ("logo", [30, "end the game", "yes"], set()),
}


def table_at(game, lines):
    table = Watched(game, "Nana,Sam,Tom")
    for line in lines:
        if line == READ_FALSELY:
            table.say([table.game.box[0], *table.called[-4:]])
        elif isinstance(line, Rule):
            table.mean(Intent.of(line))
        elif isinstance(line, int):
            table.call(line)
        else:
            table.say(line)
    return table


def taken(table, player, cards="9"):
    """Every button that the host has is tried. A form that gets as far as being read counts."""
    tries = {button.words: {"button": button.id} for button in every_button(table)}
    tries |= {words: {"button": words} for words in ("start the game", "just call")}
    tries["picked"] = {"button": "picked", "picked": (1, 2)}
    counted = set()
    for words, parts in tries.items():
        how = {"player": player, "values": {"cards": cards}, "role": Role.PLAYERS}
        try:
            pressed = Press(moment=table.moment.name, made=0, **parts, **how)
            is_taken = Presses().meaning(pressed, table.moment, 0)
        except RefusedError as refusal:
            is_taken = "claims only for you" not in refusal.reasons[0]
        counted |= {words} if is_taken else set()
    return counted


@pytest.mark.parametrize(("game", "lines", "allowed"), SITUATIONS.values(), ids=SITUATIONS)
def test_of_all_the_hosts_buttons_a_seat_has_only_its_own_claim(game, lines, allowed):
    table = table_at(game, lines)
    assert taken(table, "Sam") == allowed
    assert taken(table, None) == taken(table, "A stranger") == set()


@pytest.mark.parametrize("cards", ["4", "8, 9"])
def test_a_seat_cannot_claim_for_others_by_their_cards(cards):
    table = table_at("ninety", ["Nana has ticket 4", 60, "bingo, Sam"])
    assert "check ticket" in taken(table, "Sam")
    assert "check ticket" not in taken(table, "Sam", cards)


def test_the_answers_to_clues_go_only_to_the_host_and_only_when_there_is_a_claim_to_judge():
    table = Watched("theme", "Ann,Bob", rules=["calls=clue", "check=host"])
    called = table.call(9)
    assert views(table.moment)[Role.HOST]["to_rule_on"] is None
    table.say("bingo, Ann")
    shown = views(table.moment)
    assert shown[Role.HOST]["to_rule_on"] == {"names": sorted(called)}
    assert shown[Role.PLAYERS]["called"] == {"names": [], "untold": 9}
    assert not [name for name in called if f'"{name}"' in json.dumps(shown[Role.PLAYERS])]


def test_every_route_but_the_pages_own_is_refused_and_none_gives_the_hosts_key(tmp_path):
    with closing(Screen("0", Inbox(), tmp_path, is_speaker=True)) as screen:
        start, key = urlsplit(screen.players_url).path[:-1], urlsplit(screen.url).path.strip("/")
        answered = set()
        for route in screen.routes:
            response = fetch(screen, start + re.sub("{.*?}", "x", route.path), route.method)
            assert key not in f"{response.headers}{response.body}"
            answered |= set() if response.status == 403 else {route.path}
        assert answered == OPEN_ROUTES
        assert {"/sound", "/set-up", "/decks"} <= {route.path for route in screen.routes}


class Room:
    """Screens on either link."""

    def __init__(self, display, stack):
        self._display, self._stack = display, stack

    async def open(self, link, **query):
        session = await self._stack.enter_async_context(aiohttp.ClientSession())
        opening = session.ws_connect(f"{link}live", params=query, origin=origin(self._display))
        return await self._stack.enter_async_context(opening)

    async def phone(self, screen, seat=""):
        """The socket, and the seat that it was given."""
        socket = await self.open(self._display.players_url, screen=screen, seat=seat)
        return socket, (await receive(socket, "seats"))["own"]


def in_a_room(display, scene):
    async def run():
        async with asyncio.timeout(PATIENCE_SECONDS), AsyncExitStack() as stack:
            await scene(Room(display, stack))

    asyncio.run(run())


async def send(socket, **fields):
    """Returns once the server has dealt with it."""
    await socket.send_bytes(json.dumps(fields).encode())
    while await socket.receive_json():
        pass


def bingo(player):
    return {"button": "bingo:bingo", "moment": "0.0", "made": time.monotonic(), "player": player}


def test_a_press_counts_only_for_the_seat_that_its_socket_holds(display, lines):
    async def scene(room):
        phone, _ = await room.phone("one")
        await send(phone, **bingo("Sam"))
        await send(phone, sit="Sam")
        for player in ("Nana", None, "Sam"):
            await send(phone, **bingo(player), role="host")

    in_a_room(display, scene)
    press = lines.get_nowait()
    assert (press.player, press.role, lines.empty()) == ("Sam", Role.PLAYERS, True)


def test_only_the_hosts_page_is_believed_about_when_it_shouted(tmp_path):
    inbox, table, began = Inbox(), table_at("logo", [30]), time.monotonic()
    backdated = bingo("Sam") | {"made": began - 600}

    async def scene(room):
        phone, _ = await room.phone("one", "Sam")
        await send(phone, **backdated)
        await send(await room.open(screen.url), **backdated)

    with closing(Screen("0", inbox, tmp_path)) as screen:
        screen.show(table.state)
        in_a_room(screen, scene)
    assert inbox.take().seconds_ago <= time.monotonic() - began
    assert inbox.take().seconds_ago >= 600


@pytest.mark.parametrize(
    ("addresses", "held"),
    [
        (("192.0.2.1", "192.0.2.1"), [None, "Nana"]),
        (("192.0.2.1", "192.0.2.2"), ["Sam", "Nana"]),
        (("::ffff:127.0.0.1", "::ffff:127.0.0.1"), ["Sam", "Nana"]),
    ],
    ids=["one phone", "two phones", "the host's machine"],
)
def test_a_phone_has_one_seat_however_many_screens_it_says_it_is(addresses, held):
    seats = Seats(on_change=lambda: None)
    first, second = (Viewer(Role.PLAYERS, f"screen {n}", at) for n, at in enumerate(addresses))
    with seats.visit(first), seats.visit(second):
        seats.sit(first, "Sam")
        seats.sit(second, "Nana")
    assert [first.player, second.player] == held


def test_a_crowd_of_players_leaves_room_for_the_host(display, monkeypatch):
    monkeypatch.setattr(limits, "MOST_VIEWERS", limits.KEPT_FOR_THE_HOST + 1)

    async def scene(room):
        await room.phone("one")
        with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
            await room.phone("two")
        assert await receive(await room.open(display.url), "view")

    in_a_room(display, scene)


def test_typing_is_refused(display, lines):
    async def scene(room):
        phone, _ = await room.phone("one", "Sam")
        await phone.send_str("end the game")
        while (message := await phone.receive()).type is aiohttp.WSMsgType.TEXT:
            pass
        assert message.extra == "Only the host can type to the caller."

    in_a_room(display, scene)
    assert lines.empty()


def test_a_seat_is_one_devices_until_the_host_frees_it_or_the_device_goes(display, lines):
    async def scene(room):
        host = await room.open(display.url)
        first, seat = await room.phone("one", "Sam")
        rival, refused = await room.phone("two", "Sam")
        again, regained = await room.phone("one", "Sam")
        assert (seat, refused, regained) == ("Sam", None, "Sam")

        for attempt in ({"free": "Sam"}, {"sit": "Sam"}, bingo("Sam")):
            await send(rival, **attempt)
        await send(host, free="Sam")
        await send(first, **bingo("Sam"))
        await send(again, **bingo("Sam"))
        assert lines.empty()

        await send(rival, sit="Sam")
        await send(rival, **bingo("Sam"))
        assert lines.get_nowait().player == "Sam"
        watcher = await room.open(display.url)
        assert (await receive(watcher, "seats"))["taken"] == ["Sam"]
        await rival.close()
        assert (await receive(watcher, "seats"))["taken"] == []

    in_a_room(display, scene)
