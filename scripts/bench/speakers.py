"""A browser and linux-voice-assistant as the speaker, beside a sound card, in real time."""

import statistics
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from bench.report import Row, share
from bench.rigs import Rig, rig
from bench.stage import Setting, Stage
from bench.table import from_a_seat
from tests.support.waiting import wait_until
from voicecaller.decks.catalogue import builtin_deck
from voicecaller.sound import HEARING_RATE, Samples

_LOGO = ("--game", "logo", "--players", "red,green", "--seed", "1", "--rounds", "1")
# With no pause in them, so that a silence can only be a hush.
_TAGLINES = (
    "the one that your grandmother always kept in the tin on the top shelf of the pantry",
    "you will find it in every lunch box and every corner shop from here to the seaside",
    "nobody ever remembers buying it and yet there is always another one in the cupboard",
)
_CALLS_FOR_A_CLAIM = 4
_STEP = HEARING_RATE // 100
_HUSH_STEPS = 15
_HEARD_WITHIN_SECONDS = 2.5
_SHOUTS, _DROPS = 30, 20


@dataclass
class Shouts:
    made: int = 0
    hushes: list[float] = field(default_factory=list)
    """Seconds from the end of each shout that was heard until the loudspeaker fell silent."""
    lengths: list[float] = field(default_factory=list)
    decisions: list[float] = field(default_factory=list)
    """Seconds from the end of an answer until the reply was sent."""
    replies: list[float] = field(default_factory=list)
    """And until it sounded."""


def rows(stage: Stage, assistant: Path | None) -> Iterator[Row]:
    card = shouts("sound card", stage, None, _SHOUTS)
    yield from _shout_rows("sound card", card, card)
    for kind in ("browser", "ESPHome"):
        if kind == "ESPHome" and not assistant:
            yield Row("ESPHome", "not measured: give --assistant")
            continue
        yield from _shout_rows(kind, shouts(kind, stage, assistant, _SHOUTS), card)
        yield own_voice(kind, stage, assistant, len(builtin_deck().tokens) - 1)
        yield drops(kind, stage, assistant)


def _shout_rows(kind: str, found: Shouts, card: Shouts) -> Iterator[Row]:
    def later(ours: list[float], cards: list[float]) -> str:
        median = statistics.median(ours)
        return f"{median * 1000:.0f} ms median, {(median - statistics.median(cards)) * 1000:+.0f}"

    yield Row(f"Shout over the caller, {kind}", share(len(found.hushes), found.made), "90%")
    if found.replies and card.replies:
        hushes, length = np.array(found.hushes) * 1000, statistics.median(found.lengths) * 1000
        result = f"{np.median(hushes):.0f} ms median, {hushes.max():.0f} at most"
        yield Row(f"End of a {length:.0f} ms shout to silence, {kind}", result, "600 ms")
        sent = later(found.decisions, card.decisions)
        yield Row(f"End of an answer to the reply being sent, {kind}", sent, "+300")
        yield Row(f"And to its sound, {kind}", later(found.replies, card.replies))


def shouts(kind: str, stage: Stage, assistant: Path | None, count: int) -> Shouts:
    """Each comes at a random moment of a long tagline. The player then says who it was."""
    found, random = Shouts(), stage.chance("speakers")
    speakers = [stage.speaker(stage.voices[n % len(stage.voices)], n) for n in range(count)]
    speech = [(speaker.say("Bingo!"), speaker.say("Green.")) for speaker in speakers]
    with tempfile.NamedTemporaryFile("w", suffix=".csv", encoding="utf-8") as deck:
        print("name,tagline", file=deck)
        for at, token in enumerate(builtin_deck().tokens):
            print(f"{token.name},{_TAGLINES[at % len(_TAGLINES)]}", file=deck, flush=True)
        with rig(kind, stage, assistant, *_LOGO, "--pace", "manual", "--deck", deck.name) as table:
            _call_some(table)
            for seat, (shout, answer) in enumerate(speech):
                table.type("next")
                _await_sound(table, table.kitchen.now, random.uniform(1.0, 2.5))
                found.made += 1
                if (ended := _say(table, shout, stage, seat, "bingo")) and _asks_who(table):
                    found.lengths.append(len(shout) / HEARING_RATE)
                    began = ended - len(shout)
                    silence = _until_silence(table.kitchen.played_since(began))
                    found.hushes.append(silence - found.lengths[-1])
                    _time_a_reply(table, answer, stage, seat, found)
                table.type("cancel")
                table.game.waiting_for("play")
    return found


def _asks_who(table: Rig) -> bool:
    table.game.next("heard", intent="bingo")
    return table.game.next("waiting")["for"] == "player"


def _time_a_reply(table: Rig, answer: Samples, stage: Stage, seat: int, found: Shouts) -> None:
    time.sleep(1)  # The question's echo dies away.
    if ended := _say(table, answer, stage, seat, "players"):
        table.game.next("said")
        found.decisions.append((table.kitchen.now - ended) / HEARING_RATE)
        table.game.next("waiting")
        is_loud = np.abs(table.kitchen.played_since(ended)) > 300
        found.replies.append(int(is_loud.argmax()) / HEARING_RATE)


def own_voice(kind: str, stage: Stage, assistant: Path | None, calls: int) -> Row:
    """Nobody speaks. The caller reads out its rules and its help, which name every command."""
    typed = ("how do you play", "no", "help", "ready")
    with rig(kind, stage, assistant, *_LOGO, "--pace", "2") as table:
        for line in typed:
            while table.game.next("waiting")["for"] == "paused":
                pass
            table.type(line)
        for _ in range(calls):
            table.game.next("call")
        events = list(table.game.events)
    acted = [e for e in events if e["event"] == "heard" and e["intent"] and e["text"] not in typed]
    lines, made = (sum(event["event"] == kind for event in events) for kind in ("said", "call"))
    result = f"{len(acted)} in {lines} lines, with {made} calls"
    return Row(f"Actions on its own voice, {kind}", result, "none")


def drops(kind: str, stage: Stage, assistant: Path | None) -> Row:
    """At random moments of timed calls, and at each step of a claim."""
    random = stage.chance("drops")
    with rig(kind, stage, assistant, *_LOGO, "--pace", "2") as table:
        game = table.game

        def drop(longest_wait: float) -> None:
            time.sleep(random.uniform(0, longest_wait))
            table.drop()
            game.waiting_for("paused")
            game.next("said", text="The sound is back.")

        game.waiting_for("next_round")
        table.type("ready")
        game.next("call", n=_CALLS_FOR_A_CLAIM + 1)
        claim = ("bingo", "red", "four corners", ", ".join(game.all("call", "token")[-4:]))
        game.waiting_for("play")
        for line in claim:
            table.type(line)
            drop(1)
        for _ in range(_DROPS - len(claim)):
            drop(9)
        game.waiting_for("play")
        table.type("scores")
        points, events = game.next("scores")["totals"]["red"], list(game.events)
    # A call is heard out if the caller comes to wait in play before it makes the next.
    steps = "".join(
        "c" if event["event"] == "call" else "w" * (event.get("for") == "play") for event in events
    )
    numbers = [event["n"] for event in events if event["event"] == "call"]
    lost = steps.count("cc") + numbers[-1] - len(set(numbers))
    result = f"{lost} of {len(numbers)} calls lost; {points} of 110 points kept"
    return Row(f"{_DROPS} dropped connections, {kind}", result, "none lost")


def _call_some(table: Rig) -> None:
    table.game.waiting_for("next_round")
    table.type("ready")
    for _ in range(_CALLS_FOR_A_CLAIM - 1):
        table.game.waiting_for("play")
        table.type("next")
    table.game.waiting_for("play")


def _say(table: Rig, speech: Samples, stage: Stage, seat: int, intent: str) -> int | None:
    """Where the speech ended, if it was understood."""
    seen, kitchen = len(table.game.events), table.kitchen
    ended = kitchen.speak(from_a_seat(speech, stage, Setting.KITCHEN, seat)) + len(speech)

    def is_understood() -> bool:
        return any(event.get("intent") == intent for event in table.game.events[seen:])

    deadline = ended + _HEARD_WITHIN_SECONDS * HEARING_RATE
    wait_until(lambda: is_understood() or kitchen.now > deadline, "the kitchen's clock")
    return ended if is_understood() else None


def _await_sound(table: Rig, since: int, seconds: float) -> None:
    played = table.kitchen.played_since
    wait_until(lambda: _sounding(played(since)).sum() * _STEP > seconds * HEARING_RATE, "a call")


def _until_silence(played: Samples) -> float:
    quiet = np.convolve(~_sounding(played), np.ones(_HUSH_STEPS), "valid") == _HUSH_STEPS
    return int(np.append(quiet, True).argmax()) * _STEP / HEARING_RATE


def _sounding(played: Samples) -> np.ndarray:
    return np.abs(played.reshape(-1, _STEP)).max(axis=1, initial=0) > 2
