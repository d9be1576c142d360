"""Whole games through real Piper and Vosk, in a simulated room."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest

from tests.support.simulated import Kitchen
from tests.support.table import Table
from voicecaller.audio.files import read_clip
from voicecaller.decks.catalogue import builtin_deck
from voicecaller.rules.variants import LOGO, NINETY, NUMBERS
from voicecaller.simulation.evening import play_out
from voicecaller.simulation.players import Players


def players_for(seed):
    return Players(LOGO, builtin_deck(), LOGO.colours, seed, slips=0.02)


def typed_verdicts(seed):
    players = players_for(seed)
    table = Table("logo", ",".join(LOGO.colours), seed=seed, follower=players, rounds=1)
    while not players.is_finished:
        table.say(players.reply() or "next")
    return table.verdicts


def has_everything(verdicts):
    outcomes = [(claim == "full_house", result) for _, claim, result, _ in verdicts]
    has_false_call = any(result == "false" for _, result in outcomes)
    return has_false_call and (False, "valid") in outcomes and outcomes.count((True, "valid")) > 1


def test_a_spoken_logo_round_has_the_same_verdicts_as_the_typed_one(
    ears, caller_voice, player_voice
):
    """The round has a bingo, a false call and a shared full house."""
    seed = next(seed for seed in range(100) if has_everything(typed_verdicts(seed)))
    players = players_for(seed)
    kitchen = Kitchen(
        ears, caller_voice, "logo", LOGO.colours, players, seed=seed, pace=2, taglines=False
    )
    assert play_out(kitchen.play, kitchen.room, players, player_voice.render, most_seconds=600)
    spoken = [(v["player"], v["claim"], v["result"], v["points"]) for v in kitchen.all("verdict")]
    assert spoken == typed_verdicts(seed)


def test_a_spoken_hand_of_90_ball_goes_through_all_three_prizes(ears, caller_voice, player_voice):
    names = ("Alice", "George", "Molly")
    players = Players(NINETY, NINETY.fixed_deck, names, seed=1)
    kitchen = Kitchen(ears, caller_voice, "ninety", names, players, seed=1, pace=2, brief=True)
    assert play_out(kitchen.play, kitchen.room, players, player_voice.render, most_seconds=900)
    verdicts = kitchen.all("verdict")
    assert {(v["claim"], v["result"], v["points"]) for v in verdicts} == {
        ("line", "valid", 1),
        ("two_lines", "valid", 2),
        ("full_house", "valid", 3),
    }


def test_a_hand_can_be_finished_on_the_stand_in_recogniser(ears, caller_voice, player_voice):
    names = ("Alice", "George", "Molly")
    players = Players(NUMBERS, NUMBERS.fixed_deck, names, seed=2)
    stand_in = replace(ears, vosk=None)
    kitchen = Kitchen(stand_in, caller_voice, "numbers", names, players, seed=2, pace=2, brief=True)
    assert play_out(kitchen.play, kitchen.room, players, player_voice.render, most_seconds=900)
    assert kitchen.events[0]["recogniser"] == "moonshine"
    assert kitchen.all("verdict")[-1]["result"] == "valid"


def test_the_demo_plays_a_spoken_numbers_hand(vosk_model, tmp_path):
    out = tmp_path / "hand.wav"
    command = ["demo", "--game", "numbers", "--seed", "2", "--out", out, "--events", "-"]
    done = subprocess.run(
        [sys.executable, "-m", "voicecaller", *command], capture_output=True, text=True, check=True
    )
    events = [json.loads(line) for line in done.stdout.splitlines()]
    called = {event["token"] for event in events if event["event"] == "call"}
    (*_, win) = (event for event in events if event["event"] == "verdict")
    assert events[0]["recogniser"] == "vosk"
    assert set(win["tokens"]) <= called
    assert win["points"] == sum(int(token[2:]) for token in win["tokens"]) > 0
    assert "Player: Bingo!" in done.stderr
    assert read_clip(out).seconds >= events[-1]["t"]


@pytest.mark.parametrize(
    ("answers", "players"),
    [
        (["Logo.", "Green, red and yellow."], ("green", "red", "yellow")),
        (
            ["Numbers.", "Imogen, Priya and player three.", "Five hands."],
            ("Imogen", "Priya", "Player 3"),
        ),
    ],
)
def test_a_game_is_set_up_by_voice_alone(ears, caller_voice, player_voice, answers, players):
    kitchen = Kitchen(ears, caller_voice, None, ())
    kitchen.play.start()
    for answer in ("Let's play bingo.", *answers):
        kitchen.until("waiting")
        kitchen.room.speak(player_voice.render(answer))
    assert kitchen.until("waiting")["for"] == "next_round"
    assert kitchen.caller.state.game.players == players


def test_no_token_is_drawn_during_a_long_shout(ears, caller_voice, player_voice):
    kitchen = Kitchen(ears, caller_voice, "logo", ("green", "red"), pace=2)
    kitchen.play.start()
    kitchen.until("waiting")
    kitchen.press("ready")
    while len(kitchen.all("call")) < 5:
        kitchen.until("waiting")
    kitchen.run_for(1.6)
    shout = player_voice.render("Bingo, bingo, bingo!", 0.8)
    assert shout.seconds > 1.6
    kitchen.room.speak(shout)
    assert kitchen.until("waiting")["for"] == "player"
    assert len(kitchen.all("call")) == 5


def test_a_shout_over_the_next_call_stops_it_and_keeps_its_grace(ears, caller_voice, player_voice):
    kitchen = Kitchen(ears, caller_voice, "logo", ("green", "red"), pace=2, twice=True)
    kitchen.play.start()
    kitchen.until("waiting")
    kitchen.press("ready")
    while kitchen.until("call")["n"] < 6:
        pass
    *line, cut = (call["token"] for call in kitchen.all("call"))
    kitchen.run_for(0.5)
    kitchen.room.speak(player_voice.render("Bingo!"))
    assert kitchen.until("waiting")["for"] == "player"
    assert sum(cut in said["text"] for said in kitchen.all("said")) == 1
    kitchen.press(", ".join(["green", "top row", *line]))
    kitchen.until("waiting")
    assert [verdict["result"] for verdict in kitchen.all("verdict")] == ["valid"]
    assert kitchen.all("said")[-1]["text"].startswith(cut)
    assert kitchen.until("call")["n"] == 7


def test_a_verdict_cut_short_by_a_pause_is_heard_after_it(ears, caller_voice):
    kitchen = Kitchen(ears, caller_voice, "logo", ("green", "red"))
    kitchen.play.start()
    kitchen.press("ready", *["next"] * 4)
    line = [call["token"] for call in kitchen.all("call")]
    kitchen.press(", ".join(["bingo, green, top row", *line]), "pause")
    paused = kitchen.until("waiting")
    kitchen.press("carry on")
    verdict = caller_voice.render("Top row, 100 points.").seconds
    carrying_on = kitchen.until("said")
    assert paused["t"] < 3
    assert carrying_on["text"] == "Carrying on."
    assert carrying_on["t"] - paused["t"] > verdict


def test_the_caller_never_obeys_its_own_words(ears, caller_voice):
    kitchen = Kitchen(ears, caller_voice, None, ())
    kitchen.play.start()
    lines = [
        "help",
        "let's play logo bingo",
        "green and red",
        "ready",
        "help",
        "what wins",
        "pause",
    ]
    for line in lines:
        kitchen.until("waiting")
        kitchen.run_for(1)
        kitchen.press(line)
    kitchen.run_for(5)
    assert [heard["text"] for heard in kitchen.all("heard") if heard["intent"]] == lines
