"""The real program, with Piper and Vosk, through a browser and through ESPHome's protocol."""

import pytest

from tests.support.esphome import KEY, StandIn
from tests.support.phone import phones
from tests.support.running_game import RunningGame
from tests.support.spoken_game import (
    MANUAL,
    claim_corners,
    remember,
    resume,
    saved_calls,
    until_quiet,
)
from voicecaller.rules.settings import Settings

pytestmark = [pytest.mark.real_time, pytest.mark.usefixtures("vosk_model")]


@pytest.fixture
def tokens(_own_home):
    remember(Settings(taglines=False, brief=True, warned_of_stand_ins=True))
    return saved_calls(4)


def saying(microphone, voice):
    return lambda game, words: game.understood(lambda: microphone.speak(voice.render(words)))


def test_a_claim_is_won_through_a_page_whose_screen_has_been_locked(
    tokens, virtual_card, player_voice, dictation, tmp_path, capfd
):
    with (
        RunningGame(*MANUAL, "--satellite", "browser", "--display", "0") as game,
        phones(virtual_card, tmp_path / "microphone.wav") as open_phone,
    ):
        url = game.next("display")["url"]
        game.waiting_for("paused")
        phone = open_phone(url)
        phone.tap()
        say = saying(phone, player_voice)
        resume(game, say)
        phone.set_hidden(True)
        assert "screen is locked" in game.next("said")["text"]
        game.waiting_for("paused")
        phone.set_hidden(False)
        game.waiting_for("play")
        with virtual_card.recording() as recorded:
            say(game, "Bingo!")
            verdict = claim_corners(game, say, tokens)
            game.waiting_for("play")
            spoken = dictation(until_quiet(recorded))
    assert (verdict["player"], verdict["result"], verdict["points"]) == ("red", "valid", 110)
    assert "hundred and ten" in spoken
    assert [event["event"] for event in game.events[:2]] == ["started", "display"]
    assert url.startswith("https://")
    assert "warn that the connection is not private" in capfd.readouterr().err


def test_a_claim_is_won_through_an_esphome_speaker_whose_button_has_been_pressed(
    tokens, player_voice, dictation, monkeypatch
):
    monkeypatch.setenv("VOICECALLER_ESPHOME_KEY", KEY)
    with StandIn(KEY) as speaker, RunningGame(*MANUAL, "--satellite", speaker.uri) as game:
        say = saying(speaker, player_voice)
        resume(game, say)
        speaker.press_button()
        game.waiting_for("paused")
        game.waiting_for("play")
        say(game, "Bingo!")
        verdict = claim_corners(game, say, tokens)
        game.waiting_for("play")
        spoken = dictation(until_quiet(speaker.played))
    assert (verdict["player"], verdict["result"], verdict["points"]) == ("red", "valid", 110)
    assert "hundred and ten" in spoken
    assert speaker.pipeline_events == []
