"""Lines of the replayed evenings, each spoken at the moment at which it was typed."""

import contextlib
import io
import os
import sys
import tempfile
from collections.abc import Iterator
from unittest.mock import patch

from bench import trials
from bench.listening import listen
from bench.report import Row, share_of
from bench.stage import BOTH, Stage
from bench.trials import Trial
from tests.evenings.test_replays import EVENINGS, sittings
from voicecaller import cli
from voicecaller.dialogue.expectation import Expectation
from voicecaller.dialogue.intents import Intent
from voicecaller.hearing.ears import Ears
from voicecaller.runtime.caller import Caller

_LINES = 90

Typed = tuple[str, Expectation, Intent]


def rows(ears: Ears, stage: Stage) -> Iterator[Row]:
    """Only lines that were acted on when typed, so that typing scores 100%."""
    typed = [line for file in EVENINGS for line in _replayed(file.read_text(encoding="utf-8"))]
    chosen = [typed[at] for at in stage.chance("evenings").permutation(len(typed))[:_LINES]]
    for setting, target in zip(BOTH, ("95%", "85%"), strict=True):
        clips = (
            Trial(moment, trials.said(stage, setting, voice, text), voice, text, intent.act)
            for voice, (text, moment, intent) in stage.cast(chosen, 1)
        )
        outcomes = listen(ears, clips)
        mistaken = share_of(bool(o.acts) and o.trial.act not in o.acts for o in outcomes)
        result = (
            f"{share_of(o.trial.act in o.acts for o in outcomes)}; {mistaken} taken for another"
        )
        yield Row(f"Evenings' lines understood as when typed, {setting}", result, target)


def _replayed(evening: str) -> list[Typed]:
    found, typed = [], Caller.typed

    def note(caller: Caller, line: str, now: float) -> object:
        uttered = typed(caller, line, now)
        if uttered.intent and uttered.intent.sure and line != "next":
            found.append((line, caller.phrasebook.expectation, uttered.intent))
        return uttered

    with (
        tempfile.TemporaryDirectory() as home,
        patch.dict(os.environ, VOICECALLER_HOME=home),
        patch.object(Caller, "typed", note),
        contextlib.redirect_stdout(io.StringIO()),
    ):
        for flags, lines in sittings(evening.splitlines()):
            text = "".join(f"{line}\n" for line in lines).encode()
            with patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(text))):
                cli.main(["play", "--text", *flags])
    return found
