"""The benchmark's clips of real people, each with its right answer."""

from collections.abc import Iterator, Sequence
from itertools import chain, cycle, islice, product, zip_longest

import numpy as np
from scipy.signal import find_peaks

from bench.recordings import read, trimmed
from bench.splicing import Voice, in_one_breath
from bench.stage import Setting, Stage, speech_level
from bench.store import Wave
from bench.trials import Trial
from voicecaller.cli.hear import expectation_for
from voicecaller.decks.catalogue import builtin_deck, completed
from voicecaller.dialogue.expectation import Topic
from voicecaller.rules import numbers
from voicecaller.rules.deck import Deck, Token

_STEP, _UNANSWERED = 480, 32_000  # Samples.
_WORDS_THAT_ANSWER = ("yes", "no", "stop")
_OTHER_TOKENS = ("apple", "garden", "pillow", "rabbit", "window", "yellow")
# Said to a computer, so they are not talk. "Start" has no right answer in play.
_COMMANDS = {"stop": "pause", "repeat": "repeat", "help": "help", "start": None}
IN_PLAY = expectation_for(Topic.PLAY, "logo", builtin_deck())


def shouted(stage: Stage) -> list[tuple[Wave, str]]:
    return [(trimmed(read(each.path)), each.text) for each in stage.corpora.shouts()]


def shouts(stage: Stage, setting: Setting, takes: int, times: int = 1) -> Iterator[Trial]:
    """With more `times`, the same recording comes again after two seconds."""
    for (number, (speech, act)), take in product(enumerate(shouted(stage)), range(takes)):
        repeated = np.tile(np.pad(speech, (0, _UNANSWERED)), times)[:-_UNANSWERED]
        samples = stage.place(repeated, setting, "shout", number, take)
        yield Trial(IN_PLAY, samples, str(number), act, act)


def calls(
    stage: Stage, setting: Setting, voices: Sequence[Voice], count: int, length: int = 1
) -> Iterator[Trial]:
    """Numbers from `length` columns in one breath, with their letters if the voices have those.

    One person says them all if anyone can, and otherwise several take turns.
    """
    expectation = expectation_for(Topic.READBACK, "numbers", numbers.DECK)
    has_letters = any("b" in voice.words for voice in voices)
    for take in range(count):
        random = stage.chance("calls", voices[0].name, length, take)
        lettered = has_letters and take % 3 > 0
        sayable = [n for n in range(1, 76) if any(v.can_say(n, lettered) for v in voices)]
        columns = np.sort(random.permutation(5)[:length]) if take % 5 else [take // 5 % 5] * length
        line: list[int] = []
        for column in columns:
            options = [n for n in sayable if (n - 1) // 15 == column and n not in line]
            line += random.choice(options, 1).tolist() if options else []
        shuffled = (voices[at] for at in random.permutation(len(voices)))
        ablest = sorted(shuffled, key=lambda v: -sum(v.can_say(n, lettered) for n in line))
        said = [
            next(v for v in ablest if v.can_say(n, lettered)).call(n, lettered, random)
            for n in line
        ]
        samples = stage.place(in_one_breath(said, random), setting, "calls", length, take)
        names = tuple(numbers.BALLS.token(number).name for number in line)
        yield Trial(expectation, samples, ablest[0].name, ", ".join(names), "tokens", names)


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


def excited(stage: Stage, setting: Setting, count: int) -> Iterator[Trial]:
    expectation, said = (
        expectation_for(Topic.CONFIRM, "logo", builtin_deck()),
        stage.corpora.excited(),
    )
    for at in stage.chance("excited").permutation(len(said))[:count]:
        samples = stage.place(trimmed(read(said[at].path)), setting, said[at].path.name)
        yield Trial(expectation, samples, "human", said[at].text, said[at].text)


def household(stage: Stage, setting: Setting) -> Iterator[Trial]:
    for path in stage.corpora.household():
        yield Trial(
            IN_PLAY, stage.place(read(path), setting, path.name), "", path.parent.name, None
        )


def talk(stage: Stage) -> Iterator[Wave]:
    """All of the split's, with its kinds taking turns for as long as each lasts."""
    corpora = stage.corpora
    spellings = [each for each in corpora.spellers() if each.text not in _COMMANDS]
    kinds = (corpora.conversation(), corpora.learners(), corpora.readers(), spellings)
    paths = [stage.recordings.talk(), *([each.path for each in kind] for kind in kinds)]
    shuffled = ([kind[at] for at in stage.chance("talk").permutation(len(kind))] for kind in paths)
    for path in filter(None, chain.from_iterable(zip_longest(*shuffled))):
        yield trimmed(read(path))


def snatches(stage: Stage, setting: Setting, count: int) -> Iterator[Trial]:
    """A word or a few of talk, which are far likelier than a sentence to pass for a command."""
    for take, speech in enumerate(islice(cycle(talk(stage)), count)):
        random = stage.chance("snatch", take)
        power = np.square(speech[: len(speech) // _STEP * _STEP]).reshape(-1, _STEP).mean(axis=1)
        lulls = np.array([0, *find_peaks(-power, distance=6)[0], len(power)]) * _STEP
        first = random.integers(len(lulls) - 1)
        last = min(first + random.choice((1, 2, 2, 3, 3, 4, 6, 9)), len(lulls) - 1)
        if speech_level(snatch := speech[lulls[first] : lulls[last]]) > speech_level(speech) / 3:
            yield Trial(
                IN_PLAY, stage.place(snatch, setting, "snatch", take), "human", "talk", None
            )


def _takes(stage: Stage, setting: Setting, word: str, takes: int) -> Iterator:
    for (number, speech), take in product(enumerate(stage.recordings.words(word)), range(takes)):
        yield stage.place(speech, setting, word, number, take)
