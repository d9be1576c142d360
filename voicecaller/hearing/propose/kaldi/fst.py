"""OpenFst's "const" file format: a header, a table of states, then their arcs in order."""

import struct
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

_SIGNATURE = struct.pack("<ii5si8s", 0x7EB2FDD6, 5, b"const", 8, b"standard")
_HEADER = struct.Struct("<iiQqqq")  # Version, flags, properties, start, states, arcs.
_VERSION = 2
_EXPANDED, _OUTPUT_SORTED = 0x1, 0x4000_0000
_STATE = np.dtype(
    [("final", "<f4"), ("first", "<u4"), ("arcs", "<u4"), ("no_in", "<u4"), ("no_out", "<u4")]
)
_ARC = np.dtype([("in", "<i4"), ("out", "<i4"), ("cost", "<f4"), ("to", "<i4")])


@dataclass(frozen=True)
class Arcs:
    """Every arc of a graph, as parallel arrays. State 0 is the start."""

    source: NDArray[np.intp]
    label: NDArray[np.int32]
    target: NDArray[np.int32]
    states: int


def read_arcs(data: bytes) -> Arcs:
    """The input side of a const graph, bare or wrapped for look-ahead. Else ValueError."""
    offset = data.index(_SIGNATURE, 0, 1024) + len(_SIGNATURE)
    version, flags, _, start, states, arcs = _HEADER.unpack_from(data, offset)
    if (version, flags, start) != (_VERSION, 0, 0):
        raise ValueError("an unfamiliar kind of graph")
    offset += _HEADER.size
    state_table = np.frombuffer(data, _STATE, states, offset)
    arc_table = np.frombuffer(data, _ARC, arcs, offset + state_table.nbytes)
    source = np.repeat(np.arange(states), state_table["arcs"])
    return Arcs(source, arc_table["in"], arc_table["to"], states)


@dataclass
class Graph:
    """A graph being built. The first state added is the start; label 0 is the empty label."""

    _finals: list[float] = field(default_factory=list)
    _sources: list[int] = field(default_factory=list)
    _arcs: list[tuple[int, int, float, int]] = field(default_factory=list)

    def state(self, final: bool = False) -> int:
        self._finals.append(0.0 if final else np.inf)
        return len(self._finals) - 1

    def arc(self, source: int, target: int, label: int, word: int = 0, cost: float = 0.0) -> None:
        self._sources.append(source)
        self._arcs.append((label, word, cost, target))

    def to_bytes(self) -> bytes:
        arcs, sources = np.array(self._arcs, _ARC), np.array(self._sources, np.intp)
        states = np.zeros(len(self._finals), _STATE)
        states["final"] = self._finals
        states["arcs"] = np.bincount(sources, minlength=len(states))
        states["first"] = np.cumsum(states["arcs"]) - states["arcs"]
        states["no_in"] = np.bincount(sources[arcs["in"] == 0], minlength=len(states))
        states["no_out"] = np.bincount(sources[arcs["out"] == 0], minlength=len(states))
        header = _HEADER.pack(_VERSION, 0, _EXPANDED | _OUTPUT_SORTED, 0, len(states), len(arcs))
        in_order = arcs[np.lexsort((arcs["out"], sources))]
        return _SIGNATURE + header + states.tobytes() + in_order.tobytes()
