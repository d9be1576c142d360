"""What is heard right, one clip at a time."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from bench import people, splicing, trials
from bench.listening import Outcome, listen, load
from bench.report import Row, share_of
from bench.stage import BOTH, Setting, Stage
from bench.trials import Trial
from bench.voices import FLITE
from voicecaller.cli.hear import expectation_for
from voicecaller.decks.catalogue import builtin_deck
from voicecaller.dialogue.expectation import Topic
from voicecaller.hearing.ears import Ears
from voicecaller.rules import numbers
from voicecaller.sound import HEARING_RATE

_SHOUT_TAKES = 6
_GAMES = {
    "Logo Bingo": people.IN_PLAY,
    "number bingo": expectation_for(Topic.PLAY, "numbers", numbers.DECK),
}


def real_people(ears: Ears, stage: Stage) -> Iterator[Row]:
    callers = splicing.callers(stage.corpora)
    voices = [
        ("two callers", callers, 50),
        ("AN4, with letters", splicing.voices(stage.corpora), 30),
    ]
    for setting in (*BOTH, Setting.HARSH):
        first = listen(ears, people.shouts(stage, setting, _SHOUT_TAKES))
        yield Row(f"First shout, {setting}", _right(first))
        missed = [at for at, outcome in enumerate(first) if not outcome.right]
        twice = list(people.shouts(stage, setting, _SHOUT_TAKES, times=2))
        late = sum(outcome.right for outcome in listen(ears, (twice[at] for at in missed)))
        yield Row("... within two", share_of(at >= len(missed) - late for at in range(len(first))))
        for name, who, count in voices[: 1 + (setting in BOTH)]:
            lines = listen(ears, people.calls(stage, setting, who, count, length=5))
            yield Row(f"Five numbers, {name}, {setting}", _tokens(lines))
        words = list(people.words(stage, setting))[::3]
        yield Row(f"Words as tokens, {setting}", _tokens(listen(ears, words)))
    outcomes = listen(ears, people.excited(stage, Setting.ACROSS, 150))
    reversals = share_of(o.act in ("yes", "no") and not o.right for o in outcomes)
    yield Row("An excited yes or no, across the room", f"{_right(outcomes)}; {reversals} reversed")
    sounds = listen(ears, people.household(stage, Setting.ACROSS))
    yield Row("Household sounds acted on", _alarms(sounds))
    clips = people.calls(stage, Setting.ACROSS, callers, 100)
    yield Row("Numbers with no Vosk model, across the room", _tokens(listen(load(False), clips)))


def real_talk(ears: Ears, stage: Stage, hours: float) -> Iterator[Row]:
    """Each clip has a new listener, which cannot tell that the talk has been running."""
    acts, asked, seconds = {game: [] for game in _GAMES}, Counter(), Counter()
    turns = list(product(BOTH, _GAMES))
    for at, speech in enumerate(people.talk(stage)):
        setting, game = turns[at // 5 % len(turns)]
        samples = stage.place(speech, setting, "talk", at)
        (outcome,) = listen(ears, [Trial(_GAMES[game], samples, "human", "talk", None)])
        acts[game] += outcome.acts
        asked[game] += sum(bool(each.intent and not each.intent.sure) for each in outcome.heard)
        seconds[game] += len(samples) / HEARING_RATE
        if seconds.total() >= 3600 * hours:
            break
    for game, found in acts.items():
        result = (
            f"{len(found)} in {seconds[game] / 3600:.2f} hours {found}; {asked[game]} asked about"
        )
        yield Row(f"Real talk acted on, {game}", result, "1 an hour")


def synthetic(ears: Ears, stage: Stage) -> Iterator[Row]:
    flite = replace(stage, voices=FLITE)
    brands = trials.tokens(
        replace(flite, is_sparing=False), Setting.KITCHEN, trials.own_deck(stage)
    )
    yield Row("Brands from flite's voices, simulated kitchen", _tokens(listen(ears, brands)))
    for setting in BOTH:
        near_misses = trials.near_misses(flite, setting, builtin_deck())
        yield Row(f"Near misses acted on, {setting}", _alarms(listen(ears, near_misses)))


def _right(outcomes: list[Outcome]) -> str:
    return share_of(outcome.right for outcome in outcomes)


def _tokens(outcomes: list[Outcome]) -> str:
    return f"{_right(outcomes)}; {share_of(outcome.wrong_token for outcome in outcomes)} wrong"


def _alarms(outcomes: list[Outcome]) -> str:
    return share_of(bool(outcome.acts) for outcome in outcomes)
