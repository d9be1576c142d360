"""From a bundle to what scenes are made of. It takes every core, and the GPU for aligning."""

import multiprocessing
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from bench.training import surroundings
from bench.training.acoustic_model import AcousticModel
from bench.training.alignment import align
from bench.training.bundle import Bundle, unpacked
from bench.training.phone_loop import PhoneLoop
from bench.training.scenes import Material
from bench.training.takes import Aligned, Studio

_TAKES_FOR_EACH_PLACE = 20
_work: Callable[[Any], Any]


def prepare(bundle: Bundle, takes: int) -> Material:
    spoken = [speech for speech in bundle.speech if speech.words]
    waves = _in_parallel(unpacked, [speech.sound for speech in spoken])
    model, loop = AcousticModel(bundle.acoustic_model), PhoneLoop(bundle.outputs)
    places = align(waves, [speech.words for speech in spoken], model, loop)
    groups = defaultdict(list)
    for speech, wave, found in zip(spoken, waves, places, strict=True):
        groups[speech.group].append(Aligned(wave, speech.words, found))
    numbers, recorded = range(takes // _TAKES_FOR_EACH_PLACE), [*map(unpacked, bundle.noises)]
    return Material(
        _in_parallel(Studio(groups).take, range(takes)),
        np.array(_in_parallel(partial(surroundings.room, bundle.rooms), numbers)),
        np.array(_in_parallel(partial(surroundings.noise, recorded), numbers)),
    )


def _in_parallel(work: Callable[[Any], Any], items: Sequence[Any]) -> list[Any]:
    """The workers inherit `work`, which may be far too big to send."""
    global _work
    _work = work
    with multiprocessing.get_context("fork").Pool() as pool:
        return pool.map(_do, items, chunksize=50)


def _do(item: Any) -> Any:
    return _work(item)
