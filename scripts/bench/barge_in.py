"""Shouts over the caller's own voice, in one unbroken recording as a game would give."""

import statistics
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import soxr

from bench import rooms
from bench.report import Row, share
from bench.stage import Setting, Stage, speech_level, to_samples
from bench.store import Wave
from bench.trials import SHOUTS
from bench.voices import Speaker
from voicecaller.cli.hear import expectation_for
from voicecaller.decks.catalogue import builtin_deck
from voicecaller.dialogue.expectation import Topic
from voicecaller.hearing.ears import Ears
from voicecaller.hearing.events import Heard, Stir
from voicecaller.hearing.listener import Listener
from voicecaller.language.phrasebook import phrasebook_for
from voicecaller.rules.deck import Deck
from voicecaller.sound import FRAME_SAMPLES, HEARING_RATE, Clip, Frame

_CALLER = Speaker("ljspeech")
_PROVOKING = ("Bingo!", "Shout bingo, or full house.", "Green has a full house!", "Next. Pause.")
_ECHO_RMS = 3000
_GAP = HEARING_RATE
_OVERDRIVE = 25_000  # A small loudspeaker's soft clipping: about 2% distortion on speech.


@dataclass(frozen=True)
class Acoustics:
    shout_db: float = -10.0
    """Against the echo. The noise is 10 dB below the shout."""
    delay: tuple[float, float] = (0.02, 0.3)
    clock_error: float = 0.0
    moved: bool = False
    """The speaker is carried to another spot after its second call."""
    jump: int = 0
    """Samples by which the delay grows in the middle of every third line, as after an underrun."""


_TRIED = {
    "10 dB below its echo": (Acoustics(), 6),
    "clocks 100 ppm apart": (Acoustics(clock_error=1e-4), 6),
    "20 dB below its echo": (Acoustics(shout_db=-20), 2),
    "echo 0.8 s late": (Acoustics(delay=(0.8, 0.8)), 2),
    "speaker moved": (Acoustics(moved=True), 2),
    "delay jumping by 30 samples": (Acoustics(jump=30), 2),
}


@dataclass
class Tally:
    shouts: int = 0
    heard: int = 0
    own_sentences: int = 0
    self_triggers: int = 0
    false_stirs: int = 0
    sessions_taking_turns: int = 0
    stir_delays: list[float] = field(default_factory=list)
    """Seconds from the end of each shout that was heard to the signal to hush."""


@dataclass(frozen=True)
class Session:
    microphone: Wave
    loudspeaker: Wave
    sentences: dict[int, tuple[str, Clip]]
    """By the frame on which each starts."""
    shouts: list[tuple[float, float, str]]


def record(stage: Stage, deck: Deck, acoustics: Acoustics, key: int, shouts: int) -> Session:
    """Two calls, a shout inside each later one, and between them words that sound like orders."""
    random = stage.chance("barge-in", key)
    texts = []
    for number, index in enumerate(random.permutation(len(deck.tokens))[: shouts + 1]):
        token = deck.tokens[index]
        name = token.say or token.name
        texts += [(f"{name}. {token.tagline} {name}.", number > 0)]
        texts += [(_PROVOKING[(key + number) % len(_PROVOKING)], False)] * (number % 2 == 0)
    texts[:2] = texts[:2][:: 1 if key % 2 else -1]  # Half the sessions open on a provoking line.
    clips = [_CALLER.say(text) for text, _ in texts]
    frames = np.cumsum([25, *((len(clip) + _GAP) // FRAME_SAMPLES for clip in clips)])
    played, near = np.zeros((2, frames[-1] * FRAME_SAMPLES + _GAP), np.float32)
    delay = int(random.uniform(*acoustics.delay) * HEARING_RATE)
    sentences, made = {}, []
    for (text, interrupted), clip, frame in zip(texts, clips, frames.tolist(), strict=False):
        start = frame * FRAME_SAMPLES
        played[start : start + len(clip)] = clip
        sentences[frame] = (text, Clip(to_samples(clip), HEARING_RATE))
        if interrupted:
            words, act = list(SHOUTS.items())[len(made) % 2]
            voice = stage.voices[(key + len(made)) % len(stage.voices)]
            shout = stage.speaker(voice, words, int(random.integers(8))).say(words)
            at = start + delay + int(random.uniform(0, max(0, len(clip) - len(shout))))
            heard = rooms.through(shout, stage.room(random))
            near[at : at + len(heard)] += heard / speech_level(heard)
            made.append((at / HEARING_RATE, (at + len(shout)) / HEARING_RATE, act))
    echo = _echo(stage, random, played, acoustics)
    if acoustics.moved:
        moment = frames[3] * FRAME_SAMPLES
        echo[moment:] = _echo(stage, stage.chance("moved", key), played, acoustics)[moment:]
    for frame in frames[2:-1:3] if acoustics.jump else ():
        moment = (frame + 15) * FRAME_SAMPLES
        echo[moment:] = np.roll(echo, acoustics.jump)[moment:]
    near += stage.noise(random, len(near)) * Setting.KITCHEN.noise_gain
    mixed = np.roll(echo, delay) + near * 10 ** (acoustics.shout_db / 20)
    return Session(mixed * _ECHO_RMS, played, sentences, made)


def _echo(stage: Stage, random: np.random.Generator, played: Wave, acoustics: Acoustics) -> Wave:
    driven = np.tanh(played / _OVERDRIVE)
    if acoustics.clock_error:
        driven = soxr.resample(driven, HEARING_RATE, HEARING_RATE * (1 + acoustics.clock_error))
    echo = rooms.through(driven, stage.room(random, direct_db=random.uniform(0, 10)))[: len(played)]
    return echo / speech_level(echo)


def play(ears: Ears, deck: Deck, session: Session, tally: Tally) -> None:
    """The caller talks on through every shout, which is harder than in a game."""
    listener = Listener(ears)
    listener.expect(phrasebook_for(expectation_for(Topic.PLAY, "logo", deck)))
    acted_on, stirs = [], []
    sides = (
        to_samples(w).reshape(-1, FRAME_SAMPLES) for w in (session.microphone, session.loudspeaker)
    )
    for number, frame in enumerate(map(Frame, *sides)):
        if number in session.sentences:
            listener.caller_says(*session.sentences[number])
        for event in listener.hear(frame):
            if isinstance(event, Stir):
                stirs.append(listener.now)
            elif isinstance(event, Heard) and event.intent and event.intent.sure:
                acted_on.append((listener.now, event))
    for began, ended, act in session.shouts:
        during = [(at, e) for at, e in acted_on if e.began < ended and e.ended > began]
        stirred = [at for at in stirs if began < at < ended + 1.5]
        acted_on = [each for each in acted_on if each not in during]
        stirs = [at for at in stirs if at not in stirred]
        if right := [at for at, event in during if event.intent.act == act]:
            tally.heard += 1
            tally.stir_delays.append(min(*stirred, *right, right[0]) - ended)
    tally.shouts += len(session.shouts)
    tally.own_sentences += len(session.sentences)
    tally.self_triggers += len(acted_on)
    tally.false_stirs += len(stirs)
    tally.sessions_taking_turns += listener.taking_turns


def run(
    ears: Ears,
    stage: Stage,
    deck: Deck,
    acoustics: Acoustics,
    sessions: int,
    shouts: int = 7,
) -> Tally:
    tally = Tally()
    for key in range(sessions):
        play(ears, deck, record(stage, deck, acoustics, key, shouts), tally)
    return tally


def rows(ears: Ears, stage: Stage) -> Iterator[Row]:
    for number, (name, (acoustics, sessions)) in enumerate(_TRIED.items()):
        tally = run(ears, stage, builtin_deck(), acoustics, sessions)
        result = (
            f"{share(tally.heard, tally.shouts)}; acted on {tally.self_triggers} of its own "
            f"{tally.own_sentences} lines; "
            f"took turns in {tally.sessions_taking_turns} of {sessions} sessions"
        )
        yield Row(f"Shout over the caller, {name}", result, "90%" * (number < 2))
        if not number:
            median = f"{1000 * statistics.median(tally.stir_delays):.0f} ms median"
            yield Row("End of that shout to hushing the caller", median, "300 ms")
