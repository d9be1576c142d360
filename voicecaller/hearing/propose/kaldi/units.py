"""Which acoustic unit a Vosk model uses for each sound after each other sound."""

import struct
import zlib
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voicecaller.hearing.phones import PHONES, Phones
from voicecaller.hearing.propose.kaldi.fst import Arcs, read_arcs

SILENCE = 1
_FIRST_SPEECH = 11  # Kaldi numbers silence and noise first, then each phone in its four places.
_SOUNDS = _FIRST_SPEECH + 4 * len(PHONES)
_BIGGEST_GRAPH_BYTES = 100_000_000
# Only a graph whose sounds are numbered as we assume has a path for each of these words.
_PROOF = (
    "R AH F R IH JH ER EY T ER",
    "T EH L AH V IH ZH AH N",
    "TH AE NG K S G IH V IH NG",
    "CH AY L D HH UH D",
    "N EY B ER HH UH D",
    "IH M P L OY M AH N T",
    "N EH V ER DH AH L EH S",
    "N UW Z P EY P ER",
    "SH AW T IH NG",
    "W AO T ER M EH L AH N",
)


class Position(IntEnum):
    """Where in its word a phone falls."""

    FIRST = 0
    LAST = 1
    INSIDE = 2
    ALONE = 3

    @classmethod
    def of(cls, index: int, length: int) -> "Position":
        if length == 1:
            return cls.ALONE
        return {0: cls.FIRST, length - 1: cls.LAST}.get(index, cls.INSIDE)


def sound(phone: str, place: Position) -> int:
    """The model's number for a phone in a place."""
    return _FIRST_SPEECH + 4 * PHONES.index(phone) + place


@dataclass(frozen=True)
class Units:
    """Kaldi's transition ids, indexed by [previous sound][sound]."""

    entering: list[list[int]]
    staying: list[list[int]]
    fingerprint: int

    @classmethod
    def from_bytes(cls, table: bytes) -> "Units":
        entering, staying = np.frombuffer(table, np.int32).reshape(2, _SOUNDS, _SOUNDS).tolist()
        return cls(entering, staying, zlib.crc32(table))


def read_table(model: Path) -> NDArray[np.int32]:
    """The table behind Units. ValueError unless the model is built like the small English one."""
    graph = model / "graph" / "HCLr.fst"
    if graph.stat().st_size > _BIGGEST_GRAPH_BYTES:
        raise ValueError("too big a graph to study")
    states = read_states(model / "am" / "final.mdl")
    arcs = read_arcs(graph.read_bytes())
    entering = _fill_gaps(_entering(arcs, states[:, 0]))
    if not all(_has_path(arcs, entering, tuple(word.split()), len(states)) for word in _PROOF):
        raise ValueError("an unfamiliar set of sounds")
    # States that stay on the same output score alike, so one stands for all and the search shrinks.
    _, first, kind = np.unique(states[:, [0, 3]], axis=0, return_index=True, return_inverse=True)
    staying = 2 * first[kind.ravel()][entering // 2 - 1] + 1
    return np.stack([entering, staying]).astype(np.int32)


def read_states(path: Path) -> NDArray[np.int32]:
    """Rows of (sound, step, entering output, staying output). Row n owns ids 2n+1 and 2n+2."""
    with path.open("rb") as file:
        data = file.read(2_000_000)
    offset = data.index(b"<Tuples> ") + len(b"<Tuples> ")
    (count,) = struct.unpack_from("<xi", data, offset)
    sized = np.dtype([("size", "u1"), ("value", "<i4")])
    states = np.frombuffer(data, sized, 4 * count, offset + 5)["value"].reshape(count, 4)
    if states[:, 0].max() != _SOUNDS - 1 or states[:, 1].any():
        raise ValueError("an unfamiliar set of sounds")
    return states


def _entering(arcs: Arcs, sound_of_state: NDArray[np.int32]) -> NDArray[np.int32]:
    """Every pairing of sounds that the graph holds. The rest are 0."""
    silent = (arcs.label == 0) | (arcs.label > 2 * len(sound_of_state))
    enters = ~silent & (arcs.label % 2 == 0)
    ids = arcs.label[enters]
    sounds = sound_of_state[ids // 2 - 1]
    table = np.zeros((_SOUNDS, _SOUNDS), np.int32)
    sources, targets = arcs.source[enters], arcs.target[enters]
    skip_from, skip_to = arcs.source[silent], arcs.target[silent]
    for previous in range(1, _SOUNDS):
        reached = np.zeros(arcs.states, bool)
        reached[targets[sounds == previous]] = True
        reached[skip_to[reached[skip_from]]] = True
        onward = np.flatnonzero(reached[sources])
        table[previous, sounds[onward]] = ids[onward]
        if (table[previous, sounds[onward]] != ids[onward]).any():
            raise ValueError("sounds depend on more than the one before")
    return table


def _fill_gaps(table: NDArray[np.int32]) -> NDArray[np.int32]:
    """Give each pairing that no English word has the unit of its nearest relative."""
    filled = table.copy()
    for previous in range(1, _SOUNDS):
        first = previous - (previous - _FIRST_SPEECH) % 4
        same_phone = range(first, first + 4) if previous >= _FIRST_SPEECH else ()
        for relative in (*same_phone, *range(1, _SOUNDS)):
            filled[previous] = np.where(filled[previous], filled[previous], table[relative])
    # A sound that is never in some place takes the unit it has inside a word.
    for unseen in np.flatnonzero(filled[SILENCE] == 0):
        if unseen >= _FIRST_SPEECH:
            filled[:, unseen] = filled[:, unseen - (unseen - _FIRST_SPEECH) % 4 + Position.INSIDE]
    return filled


def _has_path(arcs: Arcs, entering: NDArray[np.int32], word: Phones, states: int) -> bool:
    sounds = [sound(phone, Position.of(i, len(word))) for i, phone in enumerate(word)]
    reached = np.ones(arcs.states, bool)
    silent = np.flatnonzero((arcs.label == 0) | (arcs.label > 2 * states))
    for previous, current in pairwise([SILENCE, *sounds]):
        taken = np.flatnonzero(arcs.label == entering[previous, current])
        targets = arcs.target[taken[reached[arcs.source[taken]]]]
        reached = np.zeros(arcs.states, bool)
        reached[targets] = True
        reached[arcs.target[silent[reached[arcs.source[silent]]]]] = True
    return bool(reached.any())
