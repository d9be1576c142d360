"""Typed requests and table talk, in sentences that the intent model was not trained on."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass

from intents import examples

from bench import trials
from bench.report import Row, share_of
from bench.splits import Split
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.intents import Intent
from voicecaller.language.phrasebook import phrasebook_for
from voicecaller.language.understanding import Understanding
from voicecaller.storage.models import intent_model
from voicecaller.words import normalise

_TALK = "-"
# States go by their names in the `waiting` event.
_TOPICS = {"idle": Topic.LOBBY, "setup": Topic.PLAYERS}


@dataclass(frozen=True)
class Request:
    topic: Topic
    words: str
    meant: tuple[str, ...]

    @property
    def may_be_talk(self) -> bool:
        return _TALK in self.meant


@dataclass(frozen=True)
class Reading:
    request: Request
    intent: Intent | None

    @property
    def is_acted_on(self) -> bool:
        return self.intent is not None and self.intent.sure

    @property
    def is_right(self) -> bool:
        return (
            self.intent is not None and self.intent.sure and self.intent.act in self.request.meant
        )


def requests(split: Split) -> list[Request]:
    lines = [line for line in trials.lines(f"requests-{split}.tsv") if not line.startswith("#")]
    return [
        Request(
            _TOPICS.get(row["state"]) or Topic(row["state"]),
            row["words"],
            tuple(row["meant"].split("|")),
        )
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    ]


def readings(split: Split) -> Iterator[Reading]:
    understanding = Understanding(intent_model())
    for request in requests(split):
        phrasebook = phrasebook_for(examples.table(request.topic))
        yield Reading(request, understanding.intent_of(request.words, phrasebook))


def rows(split: Split) -> Iterator[Row]:
    read = list(readings(split))
    requests = [each for each in read if not each.request.may_be_talk]
    talk = [each for each in read if each.request.meant == (_TALK,)]
    taught = {normalise(example.text) for example in examples.written()}
    fresh = [each for each in requests if normalise(each.request.words) not in taught]
    yield Row("Typed requests understood", share_of(r.is_right for r in requests), "85%")
    yield Row("... of those that no training sentence matches", share_of(r.is_right for r in fresh))
    mistaken = share_of(r.is_acted_on and not r.is_right for r in requests)
    yield Row("... taken for another", mistaken, "3%")
    yield Row("... met with silence", share_of(r.intent is None for r in requests))
    yield Row("Typed table talk acted on, hard cases", share_of(r.is_acted_on for r in talk), "3%")
    yield Row("... asked about", share_of(bool(r.intent) and not r.is_acted_on for r in talk))
