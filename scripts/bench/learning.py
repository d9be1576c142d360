"""An owner teaches the caller a box aloud in a quiet room, correcting what it gets wrong."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench.report import Row, share, share_of
from bench.stage import Setting, Stage
from bench.table import Acoustics, Table, callers_voice, from_a_seat
from bench.trials import in_nato
from voicecaller.decks.catalogue import catalogue
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.state import Options
from voicecaller.hearing.ears import Ears
from voicecaller.rules.deck import BOX_TOKENS, Token
from voicecaller.runtime.keeper import Keeper
from voicecaller.simulation.room import Room

_TRIES_BEFORE_SPELLING = 3
_MOST_TURNS = 14


def rows(ears: Ears, stage: Stage) -> Iterator[Row]:
    turns, boxes = [], []
    with callers_voice() as caller:
        for voice in stage.voices:
            chosen = stage.chance("box", voice).permutation(len(catalogue()))[:BOX_TOKENS]
            box = [catalogue()[index] for index in chosen]
            with tempfile.TemporaryDirectory() as home:
                room = Room(Acoustics(stage, Setting.QUIET, voice))
                table = Table(room, ears, caller, Keeper(Path(home)))
                table.set(Options(learn=True), 0)
                table.play.start()
                table.await_a_turn()
                turns += [_teach(table, stage, voice, token) for token in box]
                boxes.append(set(_learned(table)) == {token.name for token in box})
    measure = f"Learning against {len(catalogue())} brands"
    yield Row(f"{measure}: right first time", share(turns.count(1), len(turns)), "90%")
    yield Row(f"{measure}: boxes all right after corrections", share_of(boxes), "all")


def _teach(table: Table, stage: Stage, voice: str, token: Token) -> int:
    """How many times the owner had to speak."""
    before, tries, spelled = _learned(table), 0, False
    for turn in range(_MOST_TURNS):
        added = [name for name in _learned(table) if name not in before]
        if added == [token.name]:
            return turn
        if table.caller.phrasebook.expectation.topic is Topic.SPELL:
            text, spelled = ("done" if spelled else in_nato(token.name)), not spelled
        elif doubted := table.all("waiting")[-1].get("tokens"):
            text = "yes" if token.name in doubted else "no"
        elif added:
            text = "remove that"
        else:
            tries += 1
            text = token.say or token.name if tries <= _TRIES_BEFORE_SPELLING else "spell it"
        speech = stage.speaker(voice, "owner", turn).say(f"{text}.")
        table.room.speak(from_a_seat(speech, stage, Setting.QUIET))
        table.await_a_turn()
    return _MOST_TURNS


def _learned(table: Table) -> tuple[str, ...]:
    return table.caller.state.settings.learning or ()
