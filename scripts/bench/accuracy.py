"""What is heard right, one clip at a time."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from bench import people, trials
from bench.listening import Outcome, listen
from bench.report import Row, share_of
from bench.stage import Setting, Stage
from bench.trials import Trial
from bench.voices import PLAIN_VOICES, UNTRAINED_VOICES
from voicecaller.decks.catalogue import builtin_deck
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.hearing.ears import Ears
from voicecaller.rules import numbers
from voicecaller.sound import HEARING_RATE

KITCHEN, MEASURED = Setting.KITCHEN, Setting.MEASURED
_IDLE_EVERY = 10


def real_people(ears: Ears, stage: Stage) -> Iterator[Row]:
    """In a measured kitchen."""
    if shouted := listen(ears, people.shouts(stage, MEASURED, 6)):
        yield Row('People: "bingo" and "full house"', _right(shouted), "90%")
    for name, said in (("two callers", people.called_numbers), ("AN4", people.spelled_numbers)):
        if outcomes := listen(ears, people.number_calls(stage, MEASURED, said(stage))):
            yield Row(f"People: numbers, {name}", _tokens(outcomes), "90%; 3% wrong")
    outcomes = listen(ears, people.words(stage, MEASURED))
    yield Row("People: single words as tokens", _tokens(outcomes), "90%; 3% wrong")
    outcomes = listen(ears, people.answers(stage, MEASURED, 2))
    reversals = sum(o.act in ("yes", "no") and not o.right for o in outcomes)
    yield Row("People: yes or no", f"{_right(outcomes)}; {reversals} reversed", "95%")
    yield Row('People: "stop" in play', _right(listen(ears, people.stops(stage, MEASURED, 2))))
    outcomes = listen(ears, people.commands(stage, MEASURED, 4))
    yield Row('People: "stop", "repeat" and "help" in play, AN4', _right(outcomes))


def real_talk(ears: Ears, stage: Stage) -> Iterator[Row]:
    idle = islice(people.talk(stage, KITCHEN, Expectation(Topic.IDLE)), 0, None, _IDLE_EVERY)
    for name, talk, target in (
        ("in play", people.talk(stage, KITCHEN, people.IN_PLAY), "1 an hour"),
        ("between games", idle, "none"),
    ):
        yield Row(f"People: talk acted on {name}, {KITCHEN}", _an_hour(ears, talk), target)


def new_voices(ears: Ears, stage: Stage) -> Iterator[Row]:
    """In a measured kitchen."""
    deck = builtin_deck()
    yield from brands(ears, stage)
    yield Row(
        "Kokoro: listed commands",
        _right(listen(ears, trials.commands(stage, MEASURED, deck, 3))),
        "95%",
    )
    yield Row("Kokoro: plain shouts", _right(listen(ears, trials.shouts(stage, MEASURED, deck, 3))))
    outcomes = listen(ears, trials.lively_shouts(stage, MEASURED, deck, 4))
    for manner in dict.fromkeys(outcome.trial.said for outcome in outcomes):
        alike = [outcome for outcome in outcomes if outcome.trial.said == manner]
        yield Row(f"Kokoro: shouts, {manner}", _right(alike))
    for setting in (MEASURED, KITCHEN):
        outcomes = listen(ears, trials.near_misses(stage, setting, deck))
        yield Row(f"Kokoro: near misses acted on, {setting}", _alarms(outcomes), "2%")


def brands(ears: Ears, stage: Stage) -> Iterator[Row]:
    outcomes = listen(ears, trials.tokens(stage, MEASURED, trials.own_deck(stage)))
    yield Row("Kokoro: brands of an unseen deck", _tokens(outcomes), "95%; 2% wrong")


def simulated(ears: Ears, stage: Stage) -> Iterator[Row]:
    """Piper's and flite's voices in the simulated kitchen, as a check that nothing gets worse."""
    stage, deck, own = replace(stage, voices=PLAIN_VOICES), builtin_deck(), trials.own_deck(stage)
    plain = replace(stage, voices=UNTRAINED_VOICES, is_sparing=False)
    for name, describe, clips in (
        ("brands of an unseen deck", _tokens, trials.tokens(stage, KITCHEN, own)),
        ("numbers", _tokens, trials.tokens(stage, KITCHEN, numbers.DECK, 2)),
        ("five brands in a breath", _lists, trials.read_backs(stage, KITCHEN, own, 2)),
        ("five numbers in a breath", _lists, trials.read_backs(stage, KITCHEN, numbers.DECK, 2)),
        ("commands", _right, trials.commands(stage, KITCHEN, deck)),
        ("players' names, one of eight", _right, trials.players(stage, KITCHEN)),
        ("shouts", _right, trials.shouts(stage, KITCHEN, deck, 4)),
        ("shouts after a lull", _right, _lulled(stage, trials.shouts(stage, KITCHEN, deck, 2))),
        ("waking it after a lull", _right, _lulled(stage, trials.wake_phrases(stage, KITCHEN, 3))),
        ("echoed calls acted on", _alarms, trials.echoed_calls(stage, KITCHEN, deck)),
        ("names spelled in letters, quiet", _right, trials.spellings(plain, nato=False)),
        ("names spelled in NATO, quiet", _right, trials.spellings(plain, nato=True)),
    ):
        yield Row(f"Simulated: {name}", describe(listen(ears, clips)))


def stand_in(ears: Ears, stage: Stage) -> Iterator[Row]:
    outcomes = listen(ears, trials.tokens(stage, KITCHEN, trials.own_deck(stage)))
    yield Row("Simulated: brands with no Vosk model", _tokens(outcomes), "85%")


def _lulled(stage: Stage, clips: Iterable[Trial]) -> Iterator[Trial]:
    return trials.after_a_lull(stage, KITCHEN, clips)


def _an_hour(ears: Ears, talk: Iterable[Trial]) -> str:
    acts, minutes = defaultdict(list), Counter()
    for trial in talk:  # One at a time, as hours of it would fill the memory.
        acts[trial.voice] += listen(ears, [trial])[0].acts
        minutes[trial.voice] += len(trial.samples) / HEARING_RATE / 60
    kinds = (f"{kind}, {minutes[kind]:.0f} min: {', '.join(acts[kind]) or 0}" for kind in acts)
    total = sum(map(len, acts.values()))
    return f"{total} in {minutes.total() / 60:.2f} hours ({'; '.join(kinds)})"


def _right(outcomes: list[Outcome]) -> str:
    return share_of(outcome.right for outcome in outcomes)


def _tokens(outcomes: list[Outcome]) -> str:
    wrong = sum(outcome.wrong_token for outcome in outcomes) / len(outcomes)
    return f"{_right(outcomes)}; {wrong:.1%} wrong"


def _lists(outcomes: list[Outcome]) -> str:
    right = share_of(token in o.tokens for o in outcomes for token in o.trial.tokens)
    wrong = sum(token not in o.trial.tokens for o in outcomes for token in o.tokens)
    return f"{right} of tokens; {wrong} wrong"


def _alarms(outcomes: list[Outcome]) -> str:
    stirred = sum(outcome.stirred and not outcome.acts for outcome in outcomes)
    return f"{share_of(bool(o.acts) for o in outcomes)}; {stirred} more hushed it briefly"
