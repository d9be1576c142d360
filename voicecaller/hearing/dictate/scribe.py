"""Transcripts and their meanings, worked out on a thread of their own."""

import functools
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from voicecaller.dialogue.expectation import Expectation
from voicecaller.hearing.interpret.transcripts import Transcript
from voicecaller.hearing.segment.spectra import Floats
from voicecaller.hearing.verify.moonshine import Impression
from voicecaller.language.phrasebook import Phrasebook
from voicecaller.language.understanding import Understanding
from voicecaller.sound import Samples

if TYPE_CHECKING:
    from voicecaller.hearing.dictate.desk import Desk
    from voicecaller.hearing.dictate.transcriber import Draft

_Result = TypeVar("_Result")


class Sources(NamedTuple):
    """It needs one of the first two, and does best with both."""

    vosk: Path | None
    moonshine: tuple[Path, ...]
    """What a Transcriber takes, or nothing."""
    understanding: Understanding


class Scribe:
    """Its work is done in the order in which it is asked for. A failure gives None."""

    def __init__(self, sources: Sources, notify: Callable[[str], None]) -> None:
        self._sources = sources
        self._notify = functools.cache(notify)  # Each notice is given once.
        self._worker = ThreadPoolExecutor(1, "dictation")

    def prepare(self, expectation: Expectation) -> None:
        self._submit(lambda: self._desk.prepare(expectation))

    def feed(self, samples: Samples, expectation: Expectation) -> None:
        self._submit(lambda: self._desk.feed(samples, expectation))

    def draft(self, sound: Floats) -> Future["Draft | None"]:
        """The slow part, which can start before an utterance is known to be over."""
        return self._submit(lambda: self._desk.draft(sound))

    def finish(
        self,
        draft: Future["Draft | None"],
        impression: Future[Impression | None] | None,
        phrasebook: Phrasebook,
        lead_in: str,
    ) -> Future[list[Transcript] | None]:
        return self._submit(
            lambda: self._desk.finish(
                draft.result(), impression.result() if impression else None, phrasebook, lead_in
            )
        )

    def abandon(self) -> None:
        self._submit(lambda: self._desk.abandon())

    @functools.cached_property
    def _desk(self) -> "Desk":
        from voicecaller.hearing.dictate.desk import Desk  # It would slow the launch.

        return Desk(*self._sources, self._notify)

    def _submit(self, work: Callable[[], _Result]) -> Future[_Result | None]:
        def or_none() -> _Result | None:
            try:
                return work()
            except Exception as error:  # ONNX Runtime's errors share no narrower base.
                self._notify(f"Dictation failed ({error}), so it may know only listed sentences.")
                return None

        return self._worker.submit(or_none)
