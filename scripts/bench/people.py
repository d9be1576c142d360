"""The benchmark's clips of real people, each with its right answer."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from bench import cutting
from bench.corpora import Recording
from bench.recordings import read, trimmed
from bench.stage import Setting, Stage
from bench.store import Wave, cached
from bench.trials import Trial
from voicecaller.cli.hear import expectation_for
from voicecaller.decks.catalogue import builtin_deck, completed
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.rules import numbers
from voicecaller.rules.deck import Deck, Token
from voicecaller.words import spell

_SPELLED = {spell(number): number for number in range(1, len(numbers.DECK.tokens) + 1)}
_WORDS_THAT_ANSWER = ("yes", "no", "stop")
_OTHER_TOKENS = ("apple", "garden", "pillow", "rabbit", "window", "yellow")
# Said to a computer, so they are not talk. "Start" has no right answer in play.
_COMMANDS = {"stop": "pause", "repeat": "repeat", "help": "help", "start": None}
IN_PLAY = expectation_for(Topic.PLAY, "logo", builtin_deck())


def shouted(stage: Stage) -> list[tuple[Wave, str]]:
    return [(trimmed(read(each.path)), each.text) for each in stage.corpora.shouts()]


def shouts(stage: Stage, setting: Setting, takes: int) -> Iterator[Trial]:
    for (number, (speech, act)), take in product(enumerate(shouted(stage)), range(takes)):
        samples = stage.place(speech, setting, "shout", number, take)
        yield Trial(IN_PLAY, samples, str(number), act, act)


def called_numbers(stage: Stage) -> Iterator[tuple[str, int, Wave]]:
    """Who said it, the number, and its sound without the nickname before it."""
    for each in stage.corpora.callers():
        if (number := int(each.text)) in _SPELLED.values():
            yield from _cut(each, number, ())


def spelled_numbers(stage: Stage) -> Iterator[tuple[str, int, Wave]]:
    """The numbers with which people end a string of letters or a date."""
    for each in stage.corpora.spellers():
        words = tuple(each.text.split())
        if said := next((words[-n:] for n in (2, 1) if words[-n:] in _SPELLED), None):
            yield from _cut(each, _SPELLED[said], words[: -len(said)])


def number_calls(
    stage: Stage, setting: Setting, said: Iterator[tuple[str, int, Wave]], takes: int = 1
) -> Iterator[Trial]:
    expectation = expectation_for(Topic.READBACK, "numbers", numbers.DECK)
    for (at, (speaker, number, speech)), take in product(enumerate(said), range(takes)):
        name, samples = (
            numbers.BALLS.token(number).name,
            stage.place(speech, setting, speaker, at, take),
        )
        yield Trial(expectation, samples, speaker, name, "tokens", (name,))


def words(stage: Stage, setting: Setting) -> Iterator[Trial]:
    """A deck of single words, many of them a sound apart, such as "on", "off" and "up"."""
    said = [word for word in stage.recordings.vocabulary if word not in _WORDS_THAT_ANSWER]
    deck = completed(Deck("words", tuple(Token(word) for word in (*said, *_OTHER_TOKENS))))
    expectation = expectation_for(Topic.READBACK, "logo", deck)
    for word in said:
        for samples in _takes(stage, setting, word, 1):
            yield Trial(expectation, samples, "human", word, "tokens", (word,))


def answers(stage: Stage, setting: Setting, takes: int) -> Iterator[Trial]:
    expectation = expectation_for(Topic.CONFIRM, "logo", builtin_deck())
    for act in ("yes", "no"):
        for samples in _takes(stage, setting, act, takes):
            yield Trial(expectation, samples, "human", act, act)


def stops(stage: Stage, setting: Setting, takes: int) -> Iterator[Trial]:
    for samples in _takes(stage, setting, "stop", takes):
        yield Trial(IN_PLAY, samples, "human", "stop", "pause")


def commands(stage: Stage, setting: Setting, takes: int) -> Iterator[Trial]:
    """Some of AN4's recordings are a command and nothing else."""
    for each, take in product(stage.corpora.spellers(), range(takes)):
        if act := _COMMANDS.get(each.text):
            samples = stage.place(trimmed(read(each.path)), setting, each.path.name, take)
            yield Trial(IN_PLAY, samples, each.speaker, each.text, act)


def stray_words(stage: Stage, setting: Setting) -> Iterator[Trial]:
    """Single words that mean nothing in play."""
    for word in stage.recordings.vocabulary:
        for samples in _takes(stage, setting, word, word not in ("stop", "house")):
            yield Trial(IN_PLAY, samples, "human", word, None)


def talk(stage: Stage, setting: Setting, expectation: Expectation) -> Iterator[Trial]:
    """Each trial's voice says what kind of talk it is."""
    corpora = stage.corpora
    kinds = dict.fromkeys(stage.recordings.talk(), "coffee orders and a meeting")
    kinds |= {each.path: "children" if each.is_child else "learners" for each in corpora.learners()}
    kinds |= {each.path: "books read aloud" for each in corpora.readers()}
    kinds |= {each.path: "spellings" for each in corpora.spellers() if each.text not in _COMMANDS}
    for path, kind in kinds.items():
        samples = stage.place(trimmed(read(path)), setting, "talk", path.name)
        yield Trial(expectation, samples, kind, path.name, None)


def _takes(stage: Stage, setting: Setting, word: str, takes: int) -> Iterator:
    for (number, speech), take in product(enumerate(stage.recordings.words(word)), range(takes)):
        yield stage.place(speech, setting, word, number, take)


def _cut(each: Recording, number: int, before: tuple[str, ...]) -> Iterator[tuple[str, int, Wave]]:
    cut = partial(cutting.cut_out, read(each.path), spell(number), before)
    if len(speech := cached(("number", *each.path.parts[-2:]), cut)):
        yield each.speaker, number, speech
