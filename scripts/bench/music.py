"""Music bingo in the real program, whose microphone hears its loudspeaker at full strength."""

import asyncio
import tempfile
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import aiohttp
import numpy as np

from bench import rooms
from bench.report import Row, share
from bench.store import Wave
from bench.trials import SHOUTS
from bench.voices import Speaker
from tests.support.music import song
from tests.support.recordings import write
from tests.support.running_game import RunningGame
from tests.support.sound import sounding_seconds
from tests.support.spoken_game import MANUAL
from tests.support.virtual_card import VirtualCard
from tests.support.waiting import wait_until
from voicecaller.rules.deck import MIN_TOKENS
from voicecaller.sound import HEARING_RATE, Clip

QUIET_SONGS = 4
_VOICES = ("john", "awb", "slt", "kal16", "rms")
_SONG_SECONDS = 7
_SHOUTS = 20


class Session(NamedTuple):
    songs: int
    shouts_heard: int
    other_acts: list[dict]


def rows() -> Iterator[Row]:
    with VirtualCard() as card, tempfile.TemporaryDirectory() as folder:
        session = play(card, Path(folder), _SHOUTS)
    yield Row("Shouts heard over music", share(session.shouts_heard, _SHOUTS), "90%")
    yield Row(f"Words of {session.songs} songs acted on", str(len(session.other_acts)), "none")


def _from_across_a_room(count: int) -> Iterator[tuple[str, Wave]]:
    """Each shout's act, and its sound at a level of 1. It is played as loud as the music."""
    said = zip(cycle(_VOICES), cycle(SHOUTS.items()))
    for take, (voice, (words, act)) in enumerate(islice(said, count)):
        wave = Speaker.varied(voice, take).say(words)
        heard = rooms.through(wave, rooms.response("b"))
        yield act, heard / heard[: len(wave)].std()


async def _send(url: str, line: str) -> None:
    async with (
        aiohttp.ClientSession() as session,
        session.ws_connect(f"{url}live", origin="/".join(url.split("/")[:3])) as socket,
    ):
        await socket.send_str(line)


def play(virtual_card: VirtualCard, folder: Path, count: int) -> Session:
    """Some songs play to their ends, and then `count` are each shouted over once."""
    for n in range(max(QUIET_SONGS + count, MIN_TOKENS)):
        write(folder / "Music" / f"Song {n}.flac", song(n, _SONG_SECONDS))
    virtual_card.add_echo()
    flags = ("--game", "theme", "--deck", folder / "Music", "--rule", "calls=clue", "--just-call")
    shouts = list(_from_across_a_room(count))
    env = virtual_card.env | {"VOICECALLER_HOME": str(folder / "home")}
    with (
        virtual_card.recording() as recorded,
        RunningGame(*flags, *MANUAL, "--seed", "1", "--display", "0", env=env) as game,
    ):
        url, pressed, caught = game.next("display")["url"], [], []

        def press(line: str) -> None:
            """From the display, so that only the music and the shouts are left to be heard."""
            asyncio.run(_send(url, line))
            pressed.append(game.next("heard", text=line))

        def sing_for(seconds: float) -> None:
            began = len(recorded().samples)
            wait_until(lambda: sounding_seconds(recorded().samples[began:]) > seconds, "music")

        game.next("waiting")
        for line in ("ready", *["next"] * (QUIET_SONGS - 1)):
            press(line)
            game.waiting_for("play")

        music = recorded().samples[-_SONG_SECONDS * HEARING_RATE :]
        for take, (act, shout) in enumerate(shouts):
            press("next")
            sing_for(0.5 + take % 3 / 2)
            virtual_card.speak(Clip((shout * music.std()).astype(np.int16), HEARING_RATE))
            event = game.next("heard", "waiting")  # If it is missed, the song plays to its end.
            while event["event"] == "heard" and not event["intent"]:
                event = game.next("heard", "waiting")
            if event.get("intent") == act:
                caught.append(event)
                press("carry on")
    acts = (each for each in game.events if each["event"] == "heard" and each["intent"])
    others = [each for each in acts if each not in pressed + caught]
    return Session(len(game.all("call", "n")), len(caught), others)
