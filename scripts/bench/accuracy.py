"""What is heard right, one clip at a time."""

import statistics
from collections.abc import Iterator
from itertools import product

from bench import barge_in, trials
from bench.listening import Outcome, listen
from bench.report import Row, share, share_of
from bench.stage import Setting, Stage
from bench.voices import UNHEARD_VOICES
from voicecaller.cli.hear import expectation_for
from voicecaller.decks.catalogue import builtin_deck
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.intents import Act
from voicecaller.hearing.recogniser import Recogniser
from voicecaller.rules import numbers
from voicecaller.sound import HEARING_RATE

QUIET, KITCHEN = Setting.QUIET, Setting.KITCHEN
_ECHOES = {
    "10 dB below its echo": (barge_in.Acoustics(), 14),
    "as loud as its echo": (barge_in.Acoustics(shout_db=0), 4),
    "20 dB below its echo": (barge_in.Acoustics(shout_db=-20), 4),
    "echo 0.8 s late": (barge_in.Acoustics(delay=(0.8, 0.8)), 4),
    "speaker moved": (barge_in.Acoustics(moved=True), 4),
    "delay jumping by 30 samples": (barge_in.Acoustics(jump=30), 4),
    "clocks 100 ppm apart": (barge_in.Acoustics(clock_error=1e-4), 4),
}


def brands(recogniser: Recogniser, stage: Stage) -> Iterator[Row]:
    own = trials.own_deck(stage)
    for deck, setting in product((builtin_deck(), own), Setting):
        outcomes = listen(recogniser, trials.tokens(stage, setting, deck))
        target = "98%" if setting is QUIET else "92%"
        yield Row(f"Brand, {deck.name}, {setting}", _tokens(outcomes), f"{target}; 2% wrong")
    outcomes = listen(recogniser, trials.read_backs(stage, KITCHEN, own, 4))
    yield Row(f"Five brands in a breath, {own.name}, kitchen", _lists(outcomes))


def number_calls(recogniser: Recogniser, stage: Stage) -> Iterator[Row]:
    for setting, target in ((QUIET, "99%"), (KITCHEN, "94%")):
        outcomes = listen(recogniser, trials.tokens(stage, setting, numbers.DECK))
        yield Row(f"Number, {setting}", _tokens(outcomes), target)
        outcomes = listen(recogniser, trials.human_numbers(stage, setting))
        yield Row(f"Number, one human at 8 kHz, {setting}", _tokens(outcomes), target)
    outcomes = listen(recogniser, trials.read_backs(stage, KITCHEN, numbers.DECK, 4))
    yield Row("Five numbers in a breath, kitchen", _lists(outcomes))


def answers(recogniser: Recogniser, stage: Stage) -> Iterator[Row]:
    if stage.recordings:
        outcomes = listen(recogniser, trials.human_answers(stage, KITCHEN, builtin_deck(), 4))
        reversals = sum(o.act in (Act.YES, Act.NO) and not o.right for o in outcomes)
        result = f"{share_of(o.right for o in outcomes)}; {reversals} reversed"
        yield Row("Human yes or no, kitchen", result, "95%; 0.5% reversed")


def shouts(recogniser: Recogniser, stage: Stage) -> Iterator[Row]:
    deck = builtin_deck()
    for setting, takes in ((QUIET, 4), (KITCHEN, 15)):
        outcomes = listen(recogniser, trials.shouts(stage, setting, deck, takes))
        yield Row(f"Shout between calls, {setting}", _right(outcomes), "97%")
    lulled = trials.after_a_lull(stage, KITCHEN, trials.shouts(stage, KITCHEN, deck, 8))
    yield Row("Shout after a lull, kitchen", _right(listen(recogniser, lulled)), "97%")
    outcomes = listen(recogniser, trials.commands(stage, KITCHEN, deck))
    yield Row("Commands and questions in play, kitchen", _right(outcomes))
    lulled = trials.after_a_lull(stage, KITCHEN, trials.wake_phrases(stage, KITCHEN, 6))
    yield Row('"Let\'s play bingo" after a lull, kitchen', _right(listen(recogniser, lulled)))


def echoes(recogniser: Recogniser, stage: Stage) -> Iterator[Row]:
    for number, (name, (acoustics, sessions)) in enumerate(_ECHOES.items()):
        tally = barge_in.run(recogniser, stage, builtin_deck(), acoustics, sessions)
        result = (
            f"{share(tally.heard, tally.shouts)}; acted on {tally.self_triggers} of its own "
            f"{tally.own_sentences} lines; "
            f"took turns in {tally.sessions_taking_turns} of {sessions} sessions"
        )
        yield Row(f"Shout over the caller, kitchen, {name}", result, "" if number else "90%")
        if not number:
            median = 1000 * statistics.median(tally.stir_delays)
            yield Row(
                "End of that shout to hushing the caller", f"{median:.0f} ms median", "300 ms"
            )


def false_alarms(recogniser: Recogniser, stage: Stage) -> Iterator[Row]:
    deck = builtin_deck()
    for setting in Setting:
        outcomes = listen(recogniser, trials.near_misses(stage, setting, deck))
        yield Row(f"Near-miss sentences acted on, {setting}", _alarms(outcomes), "2%")
    outcomes = listen(recogniser, trials.echoed_calls(stage, KITCHEN, deck))
    yield Row("Players echoing a call acted on, kitchen", _alarms(outcomes))
    if not stage.recordings:
        return
    for name, expectation, target in (
        ("in play", expectation_for(Topic.PLAY, "logo", deck), "1 an hour"),
        ("between games", Expectation(Topic.IDLE), "none"),
    ):
        talk = [t for setting in Setting for t in trials.human_talk(stage, setting, expectation)]
        outcomes = listen(recogniser, talk)
        minutes = sum(len(trial.samples) for trial in talk) / HEARING_RATE / 60
        result = f"{sum(o.acted_on for o in outcomes)} in {minutes:.0f} minutes"
        yield Row(f"Human talk acted on {name}, quiet and kitchen", result, target)


def spelling(recogniser: Recogniser, stage: Stage) -> Iterator[Row]:
    for style in ("letters", "NATO"):
        clips = list(trials.spellings(stage, nato=style == "NATO"))
        heard = [outcome.intent for outcome in listen(recogniser, clips)]
        right = [bool(i) and i.value == clip.said for i, clip in zip(heard, clips, strict=True)]
        yield Row(f"Names spelled in {style}, wholly right, quiet", share_of(right))


def names(recogniser: Recogniser, stage: Stage) -> Iterator[Row]:
    for setting in Setting:
        clips = list(trials.players(stage, setting))
        heard = [outcome.intent for outcome in listen(recogniser, clips)]
        right = [bool(i) and i.players == (c.said,) for i, c in zip(heard, clips, strict=True)]
        yield Row(f"Players' names, one of eight, {setting}", share_of(right))


def _right(outcomes: list[Outcome]) -> str:
    result = share_of(outcome.right for outcome in outcomes)
    unheard = [outcome.right for outcome in outcomes if outcome.trial.voice in UNHEARD_VOICES]
    return f"{result}; unheard voices {sum(unheard) / len(unheard):.1%}" if unheard else result


def _tokens(outcomes: list[Outcome]) -> str:
    wrong = sum(outcome.wrong_token for outcome in outcomes) / len(outcomes)
    return f"{_right(outcomes)}; {wrong:.1%} wrong"


def _lists(outcomes: list[Outcome]) -> str:
    right = share_of(token in o.tokens for o in outcomes for token in o.trial.tokens)
    wrong = sum(token not in o.trial.tokens for o in outcomes for token in o.tokens)
    return f"{right} of tokens; {wrong} wrong"


def _alarms(outcomes: list[Outcome]) -> str:
    stirred = sum(outcome.stirred and not outcome.acted_on for outcome in outcomes)
    return f"{share_of(bool(o.acted_on) for o in outcomes)}; {stirred} more hushed it briefly"
