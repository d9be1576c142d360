"""The caller's voice: speech on demand, rendered ahead where it can be."""

import atexit
import hashlib
import threading
from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from voicecaller.errors import UserError
from voicecaller.sound import Clip
from voicecaller.voice.cache import ClipCache

if TYPE_CHECKING:
    from voicecaller.voice.synthesiser import Synthesiser

_RENDERING_VERSION = 1  # Raise it when the same text would sound different.
_MOST_AHEAD_SENTENCES = 2000
_CLOSE_SECONDS = 10


class _Model(NamedTuple):
    path: Path
    size: int
    modified_ns: int

    @classmethod
    def at(cls, path: Path) -> "_Model":
        try:
            status = path.stat()
        except OSError as error:
            raise UserError(f"Cannot read the voice {path}. Check --voice.") from error
        return cls(path, status.st_size, status.st_mtime_ns)


class _Line(NamedTuple):
    sentence: str
    speed: float
    model: _Model


class Voice:
    """Renders on one background thread, which loads the model when it is first given work.

    Piper varies its delivery at random. A `steady` voice does not, so it is reproducible.
    """

    def __init__(self, model: Path, cache: Path, *, steady: bool = False) -> None:
        self._model = _Model.at(model)
        self._loaded: _Model | None = None
        self._steady = steady
        self._cache = ClipCache(cache)
        self._synthesiser: Synthesiser | None = None
        self._urgent: deque[tuple[_Line, Future[Clip]]] = deque()
        self._ahead: deque[_Line] = deque(maxlen=_MOST_AHEAD_SENTENCES)
        self._preparing: _Line | None = None
        self._closed = False
        self._changed = threading.Condition()
        self._worker = threading.Thread(target=self._work, name="voice", daemon=True)
        self._worker.start()
        atexit.register(self.close)  # Exiting in the middle of a rendering can crash ONNX Runtime.

    @property
    def model(self) -> Path:
        return self._model.path

    def change_to(self, model: Path) -> None:
        """Use another model for what is being prepared, and for every later request."""
        with self._changed:
            self._model = _Model.at(model)
            waiting = [line._replace(model=self._model) for line in self._ahead]
            self._ahead.clear()
            self._ahead.extend(waiting)

    def render(self, sentence: str, speed: float = 1.0) -> Clip:
        """The sentence spoken, with a short pause after it. A `speed` of 2 is twice as fast."""
        return self.request(sentence, speed).result()

    def request(self, sentence: str, speed: float = 1.0) -> Future[Clip]:
        """Render now, breaking off any preparation. Cancelling the future saves the work."""
        line = _Line(sentence, float(speed), self._model)
        future: Future[Clip] = Future()
        if clip := self._cache.get(self._key(line)):
            future.set_result(clip)
            return future
        with self._changed:
            if self._closed:
                future.cancel()
                return future
            self._urgent.append((line, future))
            # Break off rendering ahead, unless it is already on the line that is wanted next.
            if self._synthesiser and self._preparing not in (None, self._urgent[0][0]):
                self._synthesiser.abandon()
            self._changed.notify()
        return future

    def prepare(self, sentences: Iterable[str], speed: float = 1.0) -> None:
        """Render these into the cache when idle, in order, ahead of any that are still waiting."""
        lines = [_Line(sentence, float(speed), self._model) for sentence in sentences]
        with self._changed:
            waiting = list(dict.fromkeys([*lines, *self._ahead]))
            self._ahead.clear()
            self._ahead.extend(waiting[:_MOST_AHEAD_SENTENCES])
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            unwanted = [future for _, future in self._urgent]
            self._urgent.clear()
            if self._synthesiser:
                self._synthesiser.abandon()
            self._changed.notify()
        for future in unwanted:
            future.cancel()
        self._worker.join(_CLOSE_SECONDS)
        atexit.unregister(self.close)

    def _work(self) -> None:
        while job := self._next_job():
            line, future = job
            if not future.set_running_or_notify_cancel():
                continue
            try:
                future.set_result(self._clip(line))
            except Exception as error:
                future.set_exception(_explained(error))
                self._after_failure(line)

    def _next_job(self) -> tuple[_Line, Future[Clip]] | None:
        with self._changed:
            self._preparing = None
            self._changed.wait_for(lambda: self._closed or self._urgent or self._ahead)
            if self._closed:
                return None
            if self._synthesiser:
                self._synthesiser.resume()
            if self._urgent:
                return self._urgent.popleft()
            self._preparing = self._ahead.popleft()
            return self._preparing, Future()

    def _after_failure(self, line: _Line) -> None:
        with self._changed:
            if self._synthesiser is None:  # The model is broken; the next request will say so.
                self._ahead.clear()
            elif self._preparing and self._urgent:
                self._ahead.appendleft(line._replace(model=self._model))

    def _clip(self, line: _Line) -> Clip:
        # Load the model even for a cached line, so that the first uncached one need not wait.
        if self._synthesiser is None or self._loaded != line.model:
            from voicecaller.voice.synthesiser import Synthesiser

            with self._changed:
                self._synthesiser = None  # Two models are never in memory together.
            synthesiser = Synthesiser(line.model.path, self._steady)
            with self._changed:
                self._synthesiser, self._loaded = synthesiser, line.model
                if self._closed or (self._preparing and self._urgent):
                    synthesiser.abandon()
        key = self._key(line)
        clip = self._cache.get(key)
        if clip is None:
            clip = self._synthesiser.speak(line.sentence, line.speed)
            self._cache.put(key, clip)
        return clip

    def _key(self, line: _Line) -> str:
        identity = (line.model.path.name, line.model.size, line.model.modified_ns, self._steady)
        described = ascii((_RENDERING_VERSION, identity, line.sentence, line.speed))
        return hashlib.sha256(described.encode()).hexdigest()[:32]


def _explained(error: Exception) -> UserError:
    if isinstance(error, UserError):
        return error
    return UserError(
        f"The voice failed ({error}). Any game is saved: start again, or try another --voice."
    )
