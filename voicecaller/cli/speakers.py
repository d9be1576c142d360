"""--satellite: choosing the sound device. Each kind is imported only if it is chosen."""

import sys
from importlib.util import find_spec
from typing import TYPE_CHECKING, TextIO

import click

from voicecaller import paths
from voicecaller.errors import UserError
from voicecaller.runtime.inbox import Inbox

if TYPE_CHECKING:
    from voicecaller.audio.reconnecting import ReconnectingDevice
    from voicecaller.runtime.screen import Screen

BROWSER = "browser"

_WARNING = (
    "Scan the code with a phone, and tap Use as speaker. Its browser will first warn that the "
    "connection is not private, because this computer made its own certificate. That is "
    "expected: choose Advanced or Show Details, and go on to the page."
)
_NO_ESPHOME = (
    "An ESPHome speaker needs the package aioesphomeapi, which cannot be installed on an Intel "
    "Mac. Use another computer, or a phone with --satellite browser."
)
_ONLY_HERE = "Only this computer can open that link. Leave out --display to let a phone in."

satellite_option = click.option(
    "--satellite",
    metavar="SPEAKER",
    callback=lambda context, option, value: (
        BROWSER if value and value.strip().lower() == BROWSER else value
    ),
    help="A network speaker: browser, esphome://HOST[:PORT] or tcp://HOST:PORT.",
)


def is_esphome(satellite: str | None) -> bool:
    return (satellite or "").lower().startswith("esphome:")


def open_screen(
    address: str | None, satellite: str | None, inbox: Inbox, links: TextIO
) -> "Screen":
    from voicecaller.display.address import Address, everywhere
    from voicecaller.runtime.screen import Screen

    address = everywhere() if address is None else address
    screen = Screen(address, inbox, paths.home(), is_speaker=satellite == BROWSER)
    screen.print_link(links)
    if satellite == BROWSER:
        print(_WARNING, file=sys.stderr)
        if Address.parse(address).is_loopback:
            print(_ONLY_HERE, file=sys.stderr)
    return screen


def open_device(
    satellite: str | None,
    input_device: str | None,
    output_device: str | None,
    screen: "Screen | None" = None,
) -> "ReconnectingDevice":
    if not satellite:
        from voicecaller.audio.soundcard import SoundCard

        return SoundCard(input_device, output_device)
    if satellite == BROWSER and screen:
        from voicecaller.audio.browser import BrowserSpeaker

        return BrowserSpeaker(screen.seat.next_page)
    if is_esphome(satellite):
        if find_spec("aioesphomeapi") is None:
            raise UserError(_NO_ESPHOME)
        from voicecaller.audio.esphome.speaker import EsphomeSpeaker

        return EsphomeSpeaker(satellite)

    from voicecaller.audio.satellite import Satellite

    return Satellite(satellite)
