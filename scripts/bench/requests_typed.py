"""Typed requests and table talk, in sentences that the intent model was not trained on."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from intents import examples

from bench.report import Row, share_of
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.intents import Intent
from voicecaller.language.phrasebook import phrasebook_for
from voicecaller.language.understanding import Understanding
from voicecaller.storage.models import intent_model
from voicecaller.words import normalise

HELD_OUT = Path(__file__).with_name("data") / "requests-held-out.tsv"

_TALK = "-"
# States go by their names in the `waiting` event.
_TOPICS = {"idle": Topic.LOBBY, "setup": Topic.PLAYERS}


@dataclass(frozen=True)
class Reading:
    words: str
    meant: tuple[str, ...]
    intent: Intent | None

    @property
    def is_acted_on(self) -> bool:
        return self.intent is not None and self.intent.sure

    @property
    def is_right(self) -> bool:
        return self.intent is not None and self.intent.sure and self.intent.act in self.meant


def readings(file: Path) -> Iterator[Reading]:
    understanding = Understanding(intent_model())
    lines = [line for line in file.read_text("utf-8").splitlines() if not line.startswith("#")]
    for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
        topic = _TOPICS.get(row["state"]) or Topic(row["state"])
        intent = understanding.intent_of(row["words"], phrasebook_for(examples.table(topic)))
        yield Reading(row["words"], tuple(row["meant"].split("|")), intent)


def rows(file: Path = HELD_OUT) -> Iterator[Row]:
    read = list(readings(file))
    requests = [each for each in read if _TALK not in each.meant]
    talk = [each for each in read if each.meant == (_TALK,)]
    taught = {normalise(example.text) for example in examples.written()}
    fresh = [each for each in requests if normalise(each.words) not in taught]
    yield Row("Typed requests understood", share_of(r.is_right for r in requests), "85%")
    yield Row("... of those that no training sentence matches", share_of(r.is_right for r in fresh))
    mistaken = share_of(r.is_acted_on and not r.is_right for r in requests)
    yield Row("... taken for another", mistaken, "3%")
    yield Row("... met with silence", share_of(r.intent is None for r in requests))
    yield Row("Typed table talk acted on, hard cases", share_of(r.is_acted_on for r in talk), "3%")
    yield Row("... asked about", share_of(bool(r.intent) and not r.is_acted_on for r in talk))
