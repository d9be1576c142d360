"""The clips of the benchmark, each with its right answer."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

import numpy as np

from bench.recordings import Half, read
from bench.stage import Setting, Stage
from bench.store import Wave
from voicecaller.cli.hear import expectation_for
from voicecaller.decks.catalogue import completed
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.intents import Act
from voicecaller.language.grammar import fixed_list
from voicecaller.rules import numbers
from voicecaller.rules.deck import Deck, Token
from voicecaller.sound import HEARING_RATE, Samples

ALLISON = Path("/usr/share/asterisk/sounds/en_US_f_Allison")
SHOUTS = {"Bingo!": Act.BINGO, "Full house!": Act.FULL_HOUSE}
_LULL_SAMPLES = 5 * HEARING_RATE
_SPELLED = ("zappy", "quib", "joxel", "wendt", "frugh", "mcvisk")  # Every letter.
_PLAYERS = ("Oluwaseun", "Priya", "Grandad", "Zofia", "Tom", "Auntie Bev", "Kwame", "Player 8")
_COMMANDS = {
    "Next.": Act.NEXT,
    "Pause.": Act.PAUSE,
    "Hang on.": Act.PAUSE,
    "Pardon?": Act.REPEAT,
    "What was that?": Act.REPEAT,
    "Help.": Act.HELP,
    "Who's winning?": Act.SCORES,
    "Louder.": Act.LOUDER,
    "Call slower.": Act.CALL_SLOWER,
    "Last three.": Act.LAST_CALLS,
    "Have we had Marmite?": Act.HAVE_WE_HAD,
    "What do I need?": Act.WHAT_DO_I_NEED,
    "Read my top row.": Act.READ_BOARD,
    "I've got a line!": Act.BINGO,
}


@dataclass(frozen=True)
class Trial:
    expectation: Expectation
    samples: Samples
    voice: str
    said: str
    act: Act | None
    """None if the caller should not act on it."""
    tokens: tuple[str, ...] = ()


def lines(name: str) -> list[str]:
    return (Path(__file__).parent / "data" / name).read_text(encoding="utf-8").splitlines()


def plain_deck(name: str) -> Deck:
    """A list of bare names, as a player would supply it."""
    return Deck(name, tuple(map(Token, lines(f"{name}.txt"))))


def own_deck(stage: Stage) -> Deck:
    """The held-out half has a deck that nothing was tuned on."""
    return plain_deck("unseen-deck" if stage.half is Half.HELD_OUT else "tuning-deck")


def tokens(stage: Stage, setting: Setting, deck: Deck, takes: int = 1) -> Iterator[Trial]:
    """One token a clip. A name with no respelling is left to each synthesiser's own rules."""
    game = "numbers" if deck is numbers.DECK else "logo"
    expectation = expectation_for(Topic.READBACK, game, completed(deck))
    for voice, token, take in product(stage.voices, deck.tokens, range(takes)):
        text = token.say or token.name
        samples = _spoken(stage, setting, voice, text, take)
        yield Trial(expectation, samples, voice, text, Act.TOKENS, (token.name,))


def read_backs(stage: Stage, setting: Setting, deck: Deck, takes: int) -> Iterator[Trial]:
    """Five tokens in one breath. Numbers make a row, and half are read without their letters."""
    is_numbers = deck is numbers.DECK
    expectation = expectation_for(
        Topic.READBACK, "numbers" if is_numbers else "logo", completed(deck)
    )
    for voice, take in product(stage.voices, range(takes)):
        random = stage.chance("read-back", deck.name, voice, take)
        places = np.arange(0, 75, 15) + random.integers(15, size=5)
        five = [deck.tokens[i] for i in (places if is_numbers else random.permutation(39)[:5])]
        text = ", ".join(t.name[2 * (take % 2) :] if is_numbers else t.say or t.name for t in five)
        samples = _spoken(stage, setting, voice, text, take)
        yield Trial(expectation, samples, voice, text, Act.TOKENS, tuple(t.name for t in five))


def human_numbers(stage: Stage, setting: Setting) -> Iterator[Trial]:
    """Joined from one speaker's separate recordings of letters and numbers, sampled at 8 kHz."""
    expectation = expectation_for(Topic.READBACK, "numbers", numbers.DECK)
    for name in numbers.DECK.names:
        number = numbers.number_of(name)
        parts = [number] if number <= 20 or number % 10 == 0 else [number // 10 * 10, number % 10]
        files = [f"letters/{name[0].lower()}", *(f"digits/{part}" for part in parts)]
        speech = np.concatenate([_trimmed(read(ALLISON / f"{file}.wav")) for file in files])
        samples = stage.place(speech, setting, "allison", name)
        yield Trial(expectation, samples, "human", name, Act.TOKENS, (name,))


def human_answers(stage: Stage, setting: Setting, deck: Deck, takes: int) -> Iterator[Trial]:
    expectation = expectation_for(Topic.CONFIRM, "logo", deck)
    for act in (Act.YES, Act.NO):
        for (number, speech), take in product(enumerate(stage.recordings.words(act)), range(takes)):
            samples = stage.place(speech, setting, act.value, number, take)
            yield Trial(expectation, samples, "human", act.value, act)


def human_talk(stage: Stage, setting: Setting, expectation: Expectation) -> Iterator[Trial]:
    for number, speech in enumerate(stage.recordings.talk()):
        yield Trial(expectation, stage.place(speech, setting, "talk", number), "human", "", None)


def shouts(stage: Stage, setting: Setting, deck: Deck, takes: int) -> Iterator[Trial]:
    return _in_play(stage, setting, deck, SHOUTS, takes)


def after_a_lull(stage: Stage, setting: Setting, trials: Iterable[Trial]) -> Iterator[Trial]:
    """The same words, once the room's noise has gone on long enough for the enhancer to rest."""
    for take, trial in enumerate(trials):
        speech = np.pad(stage.speaker(trial.voice, take % 4).say(trial.said), (_LULL_SAMPLES, 0))
        yield replace(trial, samples=stage.place(speech, setting, "lull", trial.said, take))


def commands(stage: Stage, setting: Setting, deck: Deck) -> Iterator[Trial]:
    return _in_play(stage, setting, deck, _COMMANDS, 1)


def near_misses(stage: Stage, setting: Setting, deck: Deck) -> Iterator[Trial]:
    return _in_play(stage, setting, deck, dict.fromkeys(lines("near-misses.txt")), 1)


def echoed_calls(stage: Stage, setting: Setting, deck: Deck) -> Iterator[Trial]:
    """Players repeating a call to themselves."""
    return _in_play(stage, setting, deck, dict.fromkeys(t.say or t.name for t in deck.tokens), 1)


def wake_phrases(stage: Stage, setting: Setting, takes: int) -> Iterator[Trial]:
    text = "Let's play bingo."
    for voice, take in product(stage.voices, range(takes)):
        samples = _spoken(stage, setting, voice, text, take)
        yield Trial(Expectation(Topic.IDLE), samples, voice, text, Act.START)


def spellings(stage: Stage, nato: bool) -> Iterator[Trial]:
    for voice, word in product(stage.voices, _SPELLED):
        text = in_nato(word) if nato else ", ".join(word.upper()).replace("A", "eigh")
        samples = _spoken(stage, Setting.QUIET, voice, text, 0)
        yield Trial(Expectation(Topic.SPELL), samples, voice, word, Act.LETTERS)


def in_nato(name: str) -> str:
    spoken: dict[str, str] = {}
    for words, letter in fixed_list("letter").items():
        if len(spoken.get(letter, "")) < 2:
            spoken[letter] = " ".join(words)
    return ", ".join(spoken[letter] for letter in name.lower() if letter in spoken)


def players(stage: Stage, setting: Setting) -> Iterator[Trial]:
    expectation = Expectation(Topic.PLAYER, "numbers", numbers.DECK.tokens, _PLAYERS)
    for voice, name in product(stage.voices, _PLAYERS):
        yield Trial(expectation, _spoken(stage, setting, voice, name, 0), voice, name, Act.PLAYERS)


def _in_play(
    stage: Stage, setting: Setting, deck: Deck, acts: dict[str, Act | None], takes: int
) -> Iterator[Trial]:
    expectation = expectation_for(Topic.PLAY, "logo", deck)
    for voice, (text, act), take in product(stage.voices, acts.items(), range(takes)):
        yield Trial(expectation, _spoken(stage, setting, voice, text, take), voice, text, act)


def _spoken(stage: Stage, setting: Setting, voice: str, text: str, take: int) -> Samples:
    return stage.place(stage.speaker(voice, text, take).say(text), setting, voice, text, take)


def _trimmed(wave: Wave) -> Wave:
    loud = np.flatnonzero(np.abs(wave) > 0.02 * np.abs(wave).max())
    return np.pad(wave[loud[0] : loud[-1]], 400)
