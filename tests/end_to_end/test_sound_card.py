"""The real program, with Piper, Vosk and sounddevice, on a virtual sound card."""

import os
import signal
from contextlib import closing
from pathlib import Path

import pytest

from tests.support import sound
from tests.support.running_game import RunningGame, typed
from tests.support.satellite import RealSatellite
from tests.support.spoken_game import (
    LOGO,
    MANUAL,
    claim_corners,
    remember,
    resume,
    saved_calls,
    until_quiet,
)
from tests.support.waiting import wait_until
from voicecaller import paths
from voicecaller.cli.sound import open_voice
from voicecaller.dialogue.lines import Line
from voicecaller.rules.settings import Settings
from voicecaller.storage.lock import only_copy

ANIMALS = (
    "badger camel donkey eagle ferret giraffe hamster iguana jaguar koala lobster monkey newt "
    "otter penguin quail rabbit salmon tiger unicorn vulture walrus yak zebra dolphin"
)

pytestmark = pytest.mark.usefixtures("vosk_model")


@pytest.fixture(autouse=True)
def _few_words(_own_home):
    """These tests run in real time."""
    remember(Settings(taglines=False, brief=True, warned_of_stand_ins=True))


def on_cards(*shapes):
    """Rates and channels. tests/audio takes the device alone through every pair."""
    return pytest.mark.parametrize("virtual_card", shapes, indirect=True, ids=str)


@pytest.fixture
def say(virtual_card, player_voice):
    return lambda game, words: game.understood(
        lambda: virtual_card.speak(player_voice.render(words))
    )


def begin(game, say):
    game.waiting_for("next_round")
    say(game, "Ready.")
    return game.next("call")


def test_a_claim_is_won_by_voice_and_announced_from_the_loudspeaker(virtual_card, say, dictation):
    """The microphone hears the caller at full strength. In the other tests there is no echo."""
    virtual_card.add_echo()
    with RunningGame(*LOGO, *MANUAL, env=virtual_card.env) as game:
        assert game.next("started")["recogniser"] == "vosk"
        game.waiting_for("next_round")
        for order in ("Ready.", "Next.", "Next.", "Next."):
            say(game, order)
            game.waiting_for("play")
        tokens = game.all("call", "token")
        with virtual_card.recording() as recorded:
            say(game, "Bingo!")
            verdict = claim_corners(game, say, tokens)
            game.waiting_for("play")
            spoken = dictation(until_quiet(recorded))
    assert (verdict["player"], verdict["result"], verdict["points"]) == ("red", "valid", 110)
    assert sorted(verdict["tokens"]) == sorted(tokens)
    assert "hundred and ten points" in spoken


def test_a_shout_stops_the_caller_in_the_middle_of_a_sentence(
    virtual_card, say, caller_voice, tmp_path
):
    tagline = "and on it goes " * 12
    remember(Settings())
    deck = tmp_path / "wordy.csv"
    deck.write_text("name,tagline\n" + "".join(f"{name},{tagline}\n" for name in ANIMALS.split()))
    typed(["ready", "next", "next", "next"], *LOGO, "--deck", deck)
    with RunningGame(*MANUAL, env=virtual_card.env) as game:
        resume(game, say)
        with virtual_card.recording() as recorded:
            say(game, "Next.")
            game.next("call")
            wait_until(lambda: sound.sounding_seconds(recorded().samples) > 2, "the tagline")
            say(game, "Bingo!")
            assert game.next("waiting")["for"] == "player"
            played = until_quiet(recorded)
    whole = caller_voice.render(tagline)
    assert sound.sounding_seconds(played) < 0.7 * sound.sounding_seconds(whole.samples, whole.rate)


@on_cards((16_000, 2), (44_100, 1), (48_000, 2))
def test_timed_calls_pause_while_the_device_is_gone_or_frozen_and_then_go_on(virtual_card, say):
    card = virtual_card
    with RunningGame(*LOGO, "--pace", "2", env=card.env) as game:
        begin(game, say)
        game.waiting_for("play")
        for break_it, mend_it in ((card.kill, card.start), (card.freeze, card.thaw)):
            break_it()
            assert "lost the sound" in game.next("said")["text"]
            game.waiting_for("paused")
            mend_it()
            assert game.next("call", "waiting").get("for") == "play"
            game.next("call")
            game.waiting_for("play")
    assert game.all("call", "n") == [1, 2, 3]
    assert len(set(game.all("call", "token"))) == 3


def test_a_loss_is_said_aloud_if_the_loudspeaker_still_works(virtual_card):
    with RunningGame(env=virtual_card.env) as game:
        game.next("waiting")
        with virtual_card.recording() as recorded:
            pid = game.process.pid
            os.kill(int(Path(f"/proc/{pid}/task/{pid}/children").read_text()), signal.SIGKILL)
            wait_until(lambda: sound.sounding_seconds(recorded().samples) > 1, "the notice")
            played = until_quiet(recorded)
    # Piper's delivery is random and a recogniser may mishear it, so the game's own clip is sought.
    with closing(open_voice(None)) as voice:
        notice, another = (voice.render(line.full) for line in (Line.SOUND_LOST, Line.SOUND_BACK))
    assert sound.likeness(notice, played) > 0.8 > sound.likeness(another, played)


@on_cards((16_000, 1), (44_100, 2), (48_000, 1))
def test_a_microphone_of_zeros_is_mentioned_once_and_play_goes_on(virtual_card, say):
    saved_calls(4)
    with RunningGame(*MANUAL, env=virtual_card.env) as game:
        resume(game, say)
        say(game, "Bingo!")
        game.waiting_for("player")
        game.waiting_for("play")
        say(game, "Bingo!")
        game.waiting_for("player")
        game.next("waiting")
    assert sum("microphone" in text for text in game.all("said", "text")) == 1


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT], ids=lambda n: n.name)
def test_a_signal_in_the_middle_of_a_call_saves_and_exits_cleanly(virtual_card, say, number, capfd):
    with RunningGame(*LOGO, *MANUAL, env=virtual_card.env) as game:
        token = begin(game, say)["token"]
        os.killpg(game.process.pid, number)  # A terminal signals the whole group.
        assert game.exit_status() == 0
    assert capfd.readouterr().err == ""
    later = typed(["yes", "next"])
    assert [event["n"] for event in later if event["event"] == "call"] == [2]
    assert any(token in event.get("text", "") for event in later)


def test_a_signal_is_obeyed_even_when_the_device_has_frozen(virtual_card):
    with RunningGame(*LOGO, env=virtual_card.env) as game:
        game.next("said")
        virtual_card.freeze()
        game.process.terminate()
        assert game.exit_status() == 0


def test_a_reason_not_to_start_is_said_aloud(virtual_card, dictation, capfd):
    with (
        only_copy(paths.home()),
        virtual_card.recording() as recorded,
        RunningGame(env=virtual_card.env) as game,
    ):
        assert game.exit_status() == 2
        assert "already running" in dictation(until_quiet(recorded))
    assert len(capfd.readouterr().err.splitlines()) == 1


def test_a_claim_is_won_through_a_satellite_that_has_restarted(virtual_card, say, dictation):
    tokens = saved_calls(4)
    with (
        RealSatellite(virtual_card) as satellite,
        RunningGame(*MANUAL, "--satellite", satellite.uri) as game,
    ):
        resume(game, say)
        satellite.kill()
        game.waiting_for("paused")
        satellite.start()
        game.waiting_for("play")
        with virtual_card.recording() as recorded:
            say(game, "Bingo!")
            verdict = claim_corners(game, say, tokens)
            game.waiting_for("play")
            spoken = dictation(until_quiet(recorded))
    assert (verdict["result"], verdict["points"]) == ("valid", 110)
    assert "hundred and ten" in spoken
