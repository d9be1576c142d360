"""The one thread for the slower model and the intent model, so that they never stall the sound."""

import functools
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple, TypeVar

from voicecaller.hearing.score import candidates
from voicecaller.hearing.score.candidates import Candidate, Reading
from voicecaller.hearing.score.diction import Diction, corpus_terms
from voicecaller.hearing.score.model import Impression, SlowModel
from voicecaller.hearing.score.transcripts import Transcript, transcribe
from voicecaller.hearing.segment.spectra import Floats
from voicecaller.hearing.terms import Guess
from voicecaller.hearing.vocabulary import everyday_terms, vocabulary_for
from voicecaller.language.phrasebook import Phrasebook
from voicecaller.language.understanding import Understanding

_Result = TypeVar("_Result")


class Written(NamedTuple):
    impression: Impression
    readings: list[Reading]
    unguided: Transcript


class Scored(NamedTuple):
    candidates: list[Candidate]
    unguided: Transcript | None = None
    """As in `Transcripts`. None if the slower model had no say."""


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
        self._was_late_before = False

    @property
    def is_working(self) -> bool:
        """It waits for the model to load."""
        return bool(self._submit(lambda model: True).result())

    @property
    def is_stuck(self) -> bool:
        """Whether it is still at work on something that has missed its deadline."""
        return self._overdue is not None and not self._overdue.done()

    def prepare(self, phrasebook: Phrasebook) -> None:
        def work(model: SlowModel) -> None:
            model.learn(everyday_terms())
            model.learn(corpus_terms())
            model.prepare(vocabulary_for(phrasebook))
            model.prepare(Diction(phrasebook.expectation).vocabulary)
            self._understanding.load()

        self._submit(work)

    def listen(
        self, sound: Floats, phrasebook: Phrasebook, hint: str, lead_in: str
    ) -> Future[Written | None]:
        """The slowest part, which can start before an utterance is known to be over.

        `lead_in` is the talk just before it, if that may be the start of the same sentence.
        """

        def read(transcript: Transcript) -> Reading:
            text = transcript.text
            wordings = [text, f"{lead_in}, {text}"] if lead_in and text else [text]
            found = filter(None, (self._understanding.inference(w, phrasebook) for w in wordings))
            return Reading(transcript, max(found, key=lambda each: each.chance, default=None))

        def work(model: SlowModel) -> Written:
            impression = model.hear(sound)
            likeliest, unguided = transcribe(impression, Diction(phrasebook.expectation), hint)
            return Written(impression, [*map(read, likeliest)], unguided)

        return self._submit(work)

    def score(
        self, heard: Future[Written | None], guesses: Sequence[Guess], phrasebook: Phrasebook
    ) -> Future[Scored | None]:
        def work(_: SlowModel) -> Scored | None:
            if (written := heard.result()) is None:
                return None
            return Scored(candidates.scored(guesses, *written, phrasebook), written.unguided)

        return self._submit(work)

    def was_late(self, work: Future[Scored | None] | None = None) -> None:
        """Once is no news, as the first words of a game may come while it is still loading."""
        self._overdue = work or self._overdue
        if self._was_late_before:
            self._notify("The slower hearing model was too slow, so Vosk's answer stood.")
        self._was_late_before = True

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
