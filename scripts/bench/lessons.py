"""The clips that hearing is calibrated on, and what the models make of each."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, cycle, islice
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

from bench import barge_in, own_words, people, requests_typed, splicing, trials
from bench.listening import listen, load
from bench.stage import Setting, Stage
from bench.trials import Trial
from bench.voices import FLITE, PLAIN_VOICES, UNTRAINED_VOICES
from voicecaller.cli.hear import expectation_for
from voicecaller.decks.catalogue import builtin_deck, completed
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.hearing.attempt import Attempt
from voicecaller.hearing.decide.calibration import Evidence
from voicecaller.hearing.ears import Ears
from voicecaller.hearing.listener import Listener
from voicecaller.hearing.score import candidates
from voicecaller.hearing.score.candidates import Candidate
from voicecaller.hearing.segment.utterance import Utterance
from voicecaller.rules import numbers
from voicecaller.rules.variants import NINETY

ANY = Setting.ANY
_ASKED = (Topic.CONFIRM, Topic.READBACK, Topic.PLAYER, Topic.OTHERS, Topic.CLAIM_TYPE)
_BETWEEN_GAMES = (Topic.IDLE, Topic.NEXT_ROUND, Topic.PLAYERS, Topic.PAUSED, Topic.LOBBY)
_MOSTLY_REQUESTS = ("own words", "in a quiet room")  # At a table, half of it would be talk.
_SESSIONS_OVER_THE_CALLER = 8


class Case(NamedTuple):
    kind: str
    trial: Trial
    evidence: tuple[Evidence, ...]
    """Of both models, then of each alone."""
    weight: float


def clips(stage: Stage) -> Iterator[tuple[str, Iterable[Trial], float]]:
    """Each kind, with how much one of it counts. Talk is far commoner than its share of clips."""
    deck, own = builtin_deck(), trials.own_deck(stage)
    plain = replace(stage, voices=UNTRAINED_VOICES)
    flite = replace(stage, voices=FLITE)
    every, again = replace(plain, is_sparing=False), replace(stage, retake=(1,))
    voices, requests = splicing.voices(stage.corpora), requests_typed.requests(stage.split)
    names = own_words.names_in(stage)
    yield "brands", chain(*(trials.tokens(s, ANY, own, 2) for s in (stage, again, plain))), 1
    yield "brands", trials.tokens(plain, ANY, deck, 1), 1
    yield "words", people.words(stage, ANY), 1
    yield "numbers", people.calls(stage, ANY, voices, 200), 1
    yield "numbers", _also_in_ninety(trials.tokens(plain, ANY, numbers.DECK, 2)), 1
    yield "no such balls", trials.no_such_balls(every, ANY), 1
    for length, count in ((5, 90), (4, 20), (2, 25)):
        yield "lists of numbers", people.calls(stage, ANY, voices, count, length), 2
    for each, takes in ((stage, 4), (again, 4), (plain, 25)):
        yield (
            "lists of numbers",
            _also_in_ninety(trials.read_backs(each, ANY, numbers.DECK, takes)),
            2,
        )
    yield "lists of brands", trials.read_backs(plain, ANY, own, 25), 2
    yield "whole claims", trials.whole_claims(flite, ANY, 6), 5
    yield "whole claims", trials.shouts_with_more(flite, ANY), 3
    yield "listed", trials.listed(flite, ANY, 12), 2
    for each in (stage, again, plain):
        yield "commands", _in_every_game(trials.commands(each, ANY, deck, 2)), 3
        yield "shouts", _in_every_game(trials.lively_shouts(each, ANY, deck, 1)), 3
        yield "shouts", _in_every_game(trials.shouts(each, ANY, deck, 2)), 3
        yield "waking", trials.wake_phrases(each, ANY, 2), 3
    yield (
        "commands",
        _in_every_game(chain(people.stops(stage, ANY, 3), people.commands(stage, ANY, 2))),
        3,
    )
    yield "answers", chain(trials.answers(stage, ANY, deck), trials.answers(every, ANY, deck)), 4
    yield "yes or no", people.answers(stage, ANY, 3), 1
    yield (
        "players",
        chain(trials.players(plain, ANY), islice(own_words.answering_to(plain, ANY, names), 18)),
        1,
    )
    yield (
        "spellings",
        chain(*(trials.spellings(every, Setting.QUIET, nato) for nato in (False, True))),
        1,
    )
    for wording in ("{}.", "I'm {}."):
        yield "introductions", islice(own_words.introductions(plain, ANY, wording), 30), 5
    guessing = replace(people.IN_PLAY, topic=Topic.GO_AHEAD, beneath=people.IN_PLAY)
    passing = chain(trials.commands(stage, ANY, deck, 2), people.snatches(again, ANY, 40))
    yield "passing over a guess", (replace(each, expectation=guessing) for each in passing), 3
    yield "lists of names", own_words.lists_of_names(flite, ANY, "{}, {} and {}."), 4
    yield from _close_by(replace(stage, voices=PLAIN_VOICES))
    yield "common names", own_words.common_names(flite, ANY, 80), 4
    yield "in a quiet room", own_words.spoken(flite, Setting.QUIET, requests[::2]), 8
    yield "own words", own_words.spoken(flite, Setting.TABLE, requests[1::4]), 6
    yield "own words", own_words.spoken(plain, ANY, requests), 4
    yield "own words", own_words.spoken(stage, ANY, requests[::6]), 4
    for each in (plain, replace(plain, voices=UNTRAINED_VOICES[::-1])):
        yield "near misses", _in_every_game(trials.near_misses(each, ANY, deck)), 3
    yield "echoed calls", trials.echoed_calls(plain, ANY, deck), 3
    yield "talk", _in_every_game(islice(people.stray_words(stage, ANY), 0, None, 2)), 3
    yield "talk", _in_every_game(people.household(stage, ANY)), 3
    yield "talk", _in_every_game(people.snatches(stage, ANY, 700)), 3
    yield "talk", _in_every_game(_whole(stage, 130)), 20
    yield "talk between games", _in_topics(people.snatches(again, ANY, 120), _BETWEEN_GAMES), 2
    yield (
        "talk at a question",
        _in_topics(people.snatches(replace(stage, retake=(2,)), ANY, 150), _ASKED),
        1.5,
    )


def _close_by(stage: Stage) -> Iterator[tuple[str, Iterable[Trial], float]]:
    """Most rooms above are hard ones, in which even a right transcript deserves little trust."""
    for wording, setting in (("{} and {}.", Setting.QUIET), ("We're {} and {}.", Setting.TABLE)):
        yield "lists of names", own_words.lists_of_names(stage, setting, wording), 6
    yield "introductions", own_words.introductions(stage, Setting.QUIET, "This is {}."), 6
    requests = requests_typed.requests(stage.split)[3::4]
    yield "in a quiet room", own_words.spoken(stage, Setting.QUIET, requests), 8


def cases(stage: Stage, parts: int, part: int) -> list[Case]:
    """One of several parts, so that each can have a core."""
    ears, found = load(), []
    for kind, all_of_it, weight in clips(stage):
        for trial in islice(all_of_it, part, None, parts):
            with _overheard() as heard:
                listen(ears, [trial])
            if trial.act is None or len(heard) == 1:  # If it was cut in pieces, none is known.
                answer = replace(trial, samples=trial.samples[:0])
                worth = weight * (2 if kind in _MOSTLY_REQUESTS and trial.act is None else 1)
                found += [Case(kind, answer, evidence, worth) for _, evidence in heard]
    for key in range(part, _SESSIONS_OVER_THE_CALLER, parts):
        found += _over_the_caller(ears, stage, key)
    return found


def _over_the_caller(ears: Ears, stage: Stage, key: int) -> Iterator[Case]:
    acoustics = barge_in.Acoustics(shout_db=(-10, -16)[key // 2 % 2])
    session = barge_in.record(stage, builtin_deck(), acoustics, key, 7)
    with _overheard() as heard:
        barge_in.play(ears, builtin_deck(), session, barge_in.Tally())
    for said, evidence in heard:
        acts = (
            act for began, ended, act in session.shouts if said.began < ended and said.ended > began
        )
        trial = Trial(people.IN_PLAY, np.zeros(0, np.int16), "", "", next(acts, None))
        yield Case("over the caller", trial, evidence, 1.5)


@contextmanager
def _overheard() -> Iterator[list[tuple[Utterance, tuple[Evidence, ...]]]]:
    """Each utterance that the slower model scores meanwhile."""
    heard, decide = [], Listener._decide

    def note(listener: Listener, attempt: Attempt, both: Evidence) -> object:
        if both.unguided is not None:
            by_vosk = candidates.proposed(attempt._guesses, attempt.phrasebook)
            by_slow = [replace(each, by_vosk=None) for each in both.candidates if _is_own(each)]
            alone = both._replace(candidates=by_vosk, unguided=None)
            heard.append(
                (
                    attempt.utterance,
                    (both, alone, both._replace(candidates=by_slow, has_vosk=False, talk="")),
                )
            )
        return decide(listener, attempt, both)

    with patch.object(Listener, "_decide", note):
        yield heard


def _is_own(candidate: Candidate) -> bool:
    """Roughly, whether the slower model would have proposed it with no help from Vosk."""
    return not candidate.terms or candidate.by_sound > candidates.HOPELESS


def _whole(stage: Stage, count: int) -> Iterator[Trial]:
    for take, speech in enumerate(islice(people.talk(stage), count)):
        yield Trial(people.IN_PLAY, stage.place(speech, ANY, "talk", take), "human", "talk", None)


def _in_every_game(said: Iterable[Trial]) -> Iterator[Trial]:
    games = (
        expectation_for(Topic.PLAY, "numbers", numbers.DECK),
        people.IN_PLAY,
        expectation_for(Topic.PLAY, NINETY.name, NINETY.fixed_deck),
        people.IN_PLAY,
        expectation_for(Topic.PLAY, "theme", completed(trials.plain_deck("tuning-deck"))),
    )
    for trial, game in zip(said, cycle(games), strict=False):
        yield trial if trial.act == "have_we_had" else replace(trial, expectation=game)


def _also_in_ninety(said: Iterable[Trial]) -> Iterator[Trial]:
    ninety = expectation_for(Topic.READBACK, NINETY.name, NINETY.fixed_deck)
    for at, trial in enumerate(said):
        tokens = tuple(name[2:] for name in trial.tokens)
        is_bare = trial.said[0].isdigit() and at % 4 == 1
        yield replace(trial, expectation=ninety, tokens=tokens) if is_bare else trial


def _in_topics(said: Iterable[Trial], topics: tuple[Topic, ...]) -> Iterator[Trial]:
    def at(topic: Topic) -> Expectation:
        has_no_game = topic in (Topic.IDLE, Topic.LOBBY)
        return Expectation(topic) if has_no_game else expectation_for(topic, "logo", builtin_deck())

    for trial, topic in zip(said, cycle(topics), strict=False):
        yield replace(trial, expectation=at(topic))
