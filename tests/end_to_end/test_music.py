"""Music bingo in the real program, whose microphone hears its loudspeaker across a kitchen."""

import asyncio
from itertools import cycle, islice

import aiohttp
import numpy as np
import pytest
from bench import rooms
from bench.trials import SHOUTS
from bench.voices import Speaker

from tests.support import sound
from tests.support.music import song
from tests.support.recordings import write
from tests.support.running_game import RunningGame
from tests.support.spoken_game import MANUAL
from tests.support.waiting import wait_until
from voicecaller.sound import HEARING_RATE, Clip

QUIET_SONGS, SHOUTED_SONGS = 4, 20
"""Twenty is the fewest at which 90% allows for more than one miss."""
VOICES = ("john", "awb", "slt", "kal16", "rms")
SONG_SECONDS = 7
ECHO_GAIN = 0.5


def shouts(level):
    """Each from across the room, and as loud at the microphone as `level`."""
    said = zip(cycle(VOICES), cycle(SHOUTS.items()))
    for take, (voice, (words, act)) in enumerate(islice(said, SHOUTED_SONGS)):
        wave = Speaker.varied(voice, take).say(words)
        heard = rooms.through(wave, rooms.response("b"))
        heard *= level / heard[: len(wave)].std()
        yield act, Clip(heard.astype(np.int16), HEARING_RATE)


async def send(url, line):
    async with (
        aiohttp.ClientSession() as session,
        session.ws_connect(f"{url}live", origin="/".join(url.split("/")[:3])) as socket,
    ):
        await socket.send_str(line)


@pytest.mark.usefixtures("vosk_model")
def test_nine_shouts_in_ten_are_heard_over_music_and_no_sung_word_is_obeyed(virtual_card, tmp_path):
    for n in range(QUIET_SONGS + SHOUTED_SONGS):
        write(tmp_path / f"Song {n}.flac", song(n, SONG_SECONDS))
    virtual_card.add_drifting_echo(100, ECHO_GAIN * rooms.response("a", direct_db=5))
    flags = ("--game", "theme", "--deck", tmp_path, "--rule", "calls=clue", "--just-call", *MANUAL)
    with RunningGame(*flags, "--seed", "1", "--display", "0", env=virtual_card.env) as game:
        url, pressed, caught = game.next("display")["url"], [], []

        def press(line):
            """From the display, so that only the music and the shouts are left to be heard."""
            asyncio.run(send(url, line))
            pressed.append(game.next("heard", text=line))

        def acts():
            heard = (event for event in game.events if event["event"] == "heard")
            return [event for event in heard if event["intent"] and event not in pressed + caught]

        game.next("waiting")
        with virtual_card.recording() as recorded:
            for line in ("ready", *["next"] * (QUIET_SONGS - 1)):
                press(line)
                game.waiting_for("play")
            music = recorded().samples[-SONG_SECONDS * HEARING_RATE :]
        assert acts() == []

        for take, (act, shout) in enumerate(shouts(ECHO_GAIN * music.std())):
            press("next")
            with virtual_card.recording() as recorded:
                into = 0.5 + take % 3 / 2
                wait_until(lambda s=into: sound.sounding_seconds(recorded().samples) > s, "music")
            assert acts() == []
            virtual_card.speak(shout)
            if game.next("waiting")["for"] == "paused":
                caught += [event for event in acts() if event["intent"] == act][:1]
                press("carry on")
        assert acts() == []
    assert len(game.all("call", "n")) == QUIET_SONGS + SHOUTED_SONGS
    print(f"Heard {len(caught)} of {SHOUTED_SONGS} shouts.")
    assert len(caught) >= 0.9 * SHOUTED_SONGS
