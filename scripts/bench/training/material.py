"""From the training split to what scenes are made of."""

import multiprocessing
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from bench.corpora import Corpora
from bench.recordings import Recordings, as_response, read
from bench.training import corpus, surroundings
from bench.training.acoustic_model import AcousticModel
from bench.training.alignment import align
from bench.training.phone_loop import PhoneLoop
from bench.training.scenes import Material
from bench.training.takes import Aligned, Studio

_SAMPLES = Path("/usr/share/sonic-pi/samples")
_TAKES_FOR_EACH_PLACE = 20
_work: Callable[[Any], Any]


def prepare(
    recordings: Recordings,
    corpora: Corpora,
    vosk: tuple[AcousticModel, PhoneLoop],
    label: corpus.Labeller,
    takes: int,
) -> Material:
    speech = [each for each in corpus.speech(corpora, label) if each.words]
    transcripts = [tuple(word.phones for word in each.words) for each in speech]
    places = align([each.wave for each in speech], transcripts, *vosk)
    groups = defaultdict(list)
    for each, found in zip(speech, places, strict=True):
        groups[each.group].append(Aligned(each.wave, each.words, found))
    rooms = [*recordings.rooms, *(as_response(read(path)) for path in corpora.houses())]
    sounds = [*sorted(_SAMPLES.glob("*.flac")), *corpora.household()]
    noises, numbers = (
        [*recordings.noises, *map(read, sounds)],
        range(takes // _TAKES_FOR_EACH_PLACE),
    )
    return Material(
        _in_parallel(Studio(groups).take, range(takes)),
        np.array(_in_parallel(partial(surroundings.room, rooms), numbers)),
        np.array(_in_parallel(partial(surroundings.noise, noises), numbers)),
    )


def _in_parallel(work: Callable[[Any], Any], items: Sequence[Any]) -> list[Any]:
    """The workers inherit `work`, which may be far too big to send."""
    global _work
    _work = work
    with multiprocessing.get_context("fork").Pool() as pool:
        return pool.map(_do, items, chunksize=50)


def _do(item: Any) -> Any:
    return _work(item)
