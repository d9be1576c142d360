"""The one thread for the slower model and the intent model, so that they never stall the sound."""

import functools
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple, TypeVar

from voicecaller.hearing.score import candidates
from voicecaller.hearing.score.candidates import Candidate
from voicecaller.hearing.score.model import Impression, SlowModel
from voicecaller.hearing.score.respelling import heard_within, names_like, respelled
from voicecaller.hearing.segment.spectra import Floats
from voicecaller.hearing.terms import Guess, Terms, Vocabulary
from voicecaller.language.phrasebook import Phrasebook
from voicecaller.language.understanding import Understanding

_Result = TypeVar("_Result")


class Scored(NamedTuple):
    candidates: list[Candidate]
    clarity: float | None = None
    """The transcript's own score, in nats a word. None if the slower model had no say."""


class Worker:
    """Work is done in the order in which it is asked for. A failure gives None, and a notice."""

    def __init__(
        self,
        load: Callable[[], SlowModel],
        understanding: Understanding,
        notify: Callable[[str], None],
    ) -> None:
        self._load, self._understanding = load, understanding
        self._notify = functools.cache(notify)  # Each notice is given once.
        self._thread = ThreadPoolExecutor(1, "slower model")
        self._overdue: Future[Scored | None] | None = None

    @property
    def is_working(self) -> bool:
        """It waits for the model to load."""
        return bool(self._submit(lambda model: True).result())

    @property
    def is_stuck(self) -> bool:
        """Whether it is still at work on something that has missed its deadline."""
        return self._overdue is not None and not self._overdue.done()

    def prepare(self, terms: Terms, vocabulary: Vocabulary) -> None:
        self._submit(lambda model: model.prepare(terms, vocabulary))
        self._submit(lambda model: self._understanding.load())

    def listen(self, sound: Floats) -> Future[Impression | None]:
        """The slowest part, which can start before an utterance is known to be over."""
        return self._submit(lambda model: model.hear(sound))

    def score(
        self,
        heard: Future[Impression | None],
        guesses: Sequence[Guess],
        phrasebook: Phrasebook,
        lead_in: str,
    ) -> Future[Scored | None]:
        """`lead_in` is the talk just before it, if that may be the start of the same sentence."""

        def work(_: SlowModel) -> Scored | None:
            if (impression := heard.result()) is None:
                return None
            text, score = impression.transcript()
            takes_names = phrasebook.expectation.takes_names
            known = heard_within(text, guesses) | (names_like(text) if takes_names else set())
            text = respelled(text, known, impression)
            wordings = [text, f"{lead_in}, {text}"] if lead_in and text else [text]
            read = filter(None, (self._understanding.inference(w, phrasebook) for w in wordings))
            inference = max(read, key=lambda each: each.chance, default=None)
            found = candidates.scored(guesses, impression, text, inference, phrasebook)
            return Scored(found, score / (len(text.split()) + 1))

        return self._submit(work)

    def was_late(self, work: Future[Scored | None]) -> None:
        self._overdue = work
        self._notify("The slower hearing model was too slow, so Vosk's answer stood.")

    @functools.cached_property
    def _model(self) -> SlowModel | None:
        try:
            return self._load()
        except Exception as error:  # ONNX Runtime's errors share no narrower base.
            self._notify(
                f"The slower hearing model will not load ({error}), so the caller may hear less "
                "well. Run 'voicecaller models download'."
            )
            return None

    def _submit(self, work: Callable[[SlowModel], _Result]) -> Future[_Result | None]:
        def or_none() -> _Result | None:
            try:
                return work(self._model) if self._model else None
            except Exception as error:
                self._notify(
                    f"The slower hearing model failed ({error}), so it may hear less well."
                )
                return None

        return self._thread.submit(or_none)
