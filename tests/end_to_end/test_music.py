"""Music bingo in the real program, whose microphone hears its loudspeaker at full strength."""

import asyncio
from itertools import cycle, islice

import aiohttp
import numpy as np
import pytest
from bench import rooms
from bench.trials import SHOUTS
from bench.voices import Speaker

from tests.support.music import song
from tests.support.recordings import write
from tests.support.running_game import RunningGame
from tests.support.sound import sounding_seconds
from tests.support.spoken_game import MANUAL
from tests.support.waiting import wait_until
from voicecaller.sound import HEARING_RATE, Clip

QUIET_SONGS, SHOUTED_SONGS = 4, 20
"""Twenty is the fewest at which 90% allows for more than one miss."""
VOICES = ("john", "awb", "slt", "kal16", "rms")
SONG_SECONDS = 7


def from_across_a_room():
    """Each shout's act, and its sound at a level of 1. It is played as loud as the music."""
    said = zip(cycle(VOICES), cycle(SHOUTS.items()))
    for take, (voice, (words, act)) in enumerate(islice(said, SHOUTED_SONGS)):
        wave = Speaker.varied(voice, take).say(words)
        heard = rooms.through(wave, rooms.response("b"))
        yield act, heard / heard[: len(wave)].std()


async def send(url, line):
    async with (
        aiohttp.ClientSession() as session,
        session.ws_connect(f"{url}live", origin="/".join(url.split("/")[:3])) as socket,
    ):
        await socket.send_str(line)


@pytest.mark.usefixtures("vosk_model")
def test_nine_shouts_in_ten_are_heard_over_music_and_no_sung_word_is_obeyed(virtual_card, tmp_path):
    for n in range(QUIET_SONGS + SHOUTED_SONGS):
        write(tmp_path / "Music" / f"Song {n}.flac", song(n, SONG_SECONDS))
    virtual_card.add_echo()
    flags = ("--game", "theme", "--deck", tmp_path / "Music", "--rule", "calls=clue", "--just-call")
    shouts = list(from_across_a_room())
    with (
        virtual_card.recording() as recorded,
        RunningGame(*flags, *MANUAL, "--seed", "1", "--display", "0", env=virtual_card.env) as game,
    ):
        url, pressed, caught = game.next("display")["url"], [], []

        def press(line):
            """From the display, so that only the music and the shouts are left to be heard."""
            asyncio.run(send(url, line))
            pressed.append(game.next("heard", text=line))

        def acts():
            heard = (event for event in game.events if event["event"] == "heard")
            return [event for event in heard if event["intent"] and event not in pressed + caught]

        def sing_for(seconds):
            began = len(recorded().samples)
            wait_until(lambda: sounding_seconds(recorded().samples[began:]) > seconds, "music")

        game.next("waiting")
        for line in ("ready", *["next"] * (QUIET_SONGS - 1)):
            press(line)
            game.waiting_for("play")
        assert acts() == []

        music = recorded().samples[-SONG_SECONDS * HEARING_RATE :]
        for take, (act, shout) in enumerate(shouts):
            press("next")
            sing_for(0.5 + take % 3 / 2)
            assert acts() == []
            virtual_card.speak(Clip((shout * music.std()).astype(np.int16), HEARING_RATE))
            event = game.next("heard", "waiting")  # If it is missed, the song plays to its end.
            while event["event"] == "heard" and not event["intent"]:
                event = game.next("heard", "waiting")
            if event.get("intent") == act:
                caught.append(event)
                press("carry on")
        assert acts() == []
    assert len(game.all("call", "n")) == QUIET_SONGS + SHOUTED_SONGS
    print(f"Heard {len(caught)} of {SHOUTED_SONGS} shouts.")
    assert len(caught) >= 0.9 * SHOUTED_SONGS
