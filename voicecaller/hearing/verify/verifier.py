"""The second opinion, worked out on a thread of its own so that it cannot stall the sound."""

import functools
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from voicecaller.hearing.segment.spectra import Floats
from voicecaller.hearing.terms import UNKNOWN, Guess, Term, Terms, Vocabulary
from voicecaller.hearing.verify import spotting
from voicecaller.hearing.verify.moonshine import DETECTED, Impression, Moonshine
from voicecaller.hearing.verify.spellings import Spelling, spellings_of
from voicecaller.sound import HEARING_RATE

_SIZES = ("base", "tiny")
_OWN_GUESSES = 16
_SPOTTERS_KEPT = 6
_MOST_TERMS = 6000  # Past this, terms of decks long put away are forgotten.
_TRIAL_SOUND = np.ones(HEARING_RATE, np.float32)
_SLOWEST = 0.12  # Seconds for each second of sound. Slower, and a read-back would be late.
_MOST_LATE = 3

_Result = TypeVar("_Result")


class Opinion(NamedTuple):
    guesses: list[Guess]
    """Moonshine's guesses and Vosk's, all with Moonshine's scores."""
    shouts: Mapping[str | None, float]
    """The log probability that the whole is each shout or, under None, neither."""


class Verifier:
    """Its work is done in the order in which it is asked for. A failure gives None."""

    def __init__(
        self, models: Mapping[str, Path], notify: Callable[[str], None], is_live: bool
    ) -> None:
        """Only if it `is_live` does the choice of model depend on the machine's speed."""
        self._untried = [(size, models[size]) for size in _SIZES if size in models]
        self._notify = functools.cache(notify)  # Each notice is given once.
        self._model: Moonshine | None = None
        self._spellings: dict[Term, list[Spelling]] = {}
        self._spotter = functools.lru_cache(_SPOTTERS_KEPT)(self._new_spotter)
        self._times_late = 0
        self._worker = ThreadPoolExecutor(1, "second opinion")
        self._worker.submit(self._load, is_live)

    def size(self) -> str | None:
        """The size of the model in use. It waits for the model to load."""
        return self._worker.submit(lambda: self._model.size if self._model else None).result()

    def prepare(self, terms: Terms, vocabulary: Vocabulary) -> None:
        """Work out these terms' phones and build the search now, as both are slow."""
        self._worker.submit(self._learn, terms)
        self._worker.submit(self._spotter, vocabulary)

    def listen(self, sound: Floats) -> Future[Impression | None]:
        """Run the encoder. It is slow, so start it before the utterance is known to be over."""
        return self._worker.submit(self._or_none, lambda: self._hear(sound))

    def weigh(
        self, heard: Future[Impression | None], vocabulary: Vocabulary, guesses: Sequence[Guess]
    ) -> Future[Opinion | None]:
        return self._worker.submit(self._or_none, lambda: self._weigh(heard, vocabulary, guesses))

    def was_late(self) -> None:
        self._notify("The second hearing model was too slow, so the first one's answer stood.")
        self._times_late += 1
        if self._times_late == _MOST_LATE:
            self._worker.submit(self._load, False)

    def _load(self, is_timed: bool) -> None:
        """Load the largest untried model that works and, if timed, is fast enough."""
        while self._untried:
            size, path = self._untried.pop(0)
            try:
                self._model = Moonshine(size, path)
            except Exception as error:  # ONNX Runtime's errors share no narrower base.
                self._notify(
                    f"{path} will not load ({error}), so the caller may hear less well. "
                    "Delete it, then run 'voicecaller models download'."
                )
                continue
            if not (is_timed and self._untried and _seconds_a_second(self._model) > _SLOWEST):
                return

    def _or_none(self, work: Callable[[], _Result]) -> _Result | None:
        try:
            return work()
        except Exception as error:
            self._notify(f"The second hearing model failed ({error}), so it may hear less well.")
            return None

    def _hear(self, sound: Floats) -> Impression | None:
        return self._model.hear(sound) if self._model else None

    def _weigh(
        self, heard: Future[Impression | None], vocabulary: Vocabulary, guesses: Sequence[Guess]
    ) -> Opinion | None:
        if heard.cancelled() or (impression := heard.result()) is None:
            return None
        chances = spotting.chances_of(impression.phones)
        own = self._spotter(vocabulary).search(chances, _OWN_GUESSES)
        strings = list(dict.fromkeys([*(guess.terms for guess in guesses), *own, (UNKNOWN,)]))
        scores = spotting.likelihoods(chances, strings, self._spellings)
        shouts = dict(zip((*DETECTED, None), impression.shouts.tolist(), strict=True))
        return Opinion(list(map(Guess, strings, scores)), shouts)

    def _learn(self, terms: Terms) -> None:
        if len(self._spellings) > _MOST_TERMS:
            self._spellings.clear()
            self._spotter.cache_clear()
        if new := [term for term in dict.fromkeys(terms) if term not in self._spellings]:
            self._spellings |= spellings_of(new)

    def _new_spotter(self, vocabulary: Vocabulary) -> spotting.Spotter:
        self._learn(vocabulary.terms)
        return spotting.Spotter(vocabulary, self._spellings)


def _seconds_a_second(model: Moonshine) -> float:
    """The best of a few tries, as start-up keeps the machine busy."""
    times = []
    for _ in range(3):
        began = time.perf_counter()
        model.hear(_TRIAL_SOUND)
        times.append(time.perf_counter() - began)
    return min(times)
