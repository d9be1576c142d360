"""Adapts the small English acoustic model to kitchens, by adding corrections to its weights.

The corrections were learned by scripts/bench/training. They fit one model only, which is
known by its checksum; any other is used as it is.
"""

import hashlib
import re
import struct
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

CORRECTIONS = Path(__file__).with_name("adaptation.npz")
_IVECTOR = 30


class Network:
    """The weights in a Kaldi nnet3 file, named "component/field", to be read or changed."""

    def __init__(self, data: bytes) -> None:
        self.data = bytearray(data)
        self.weights: dict[str, NDArray[np.float32]] = {}
        self.spans: dict[str, tuple[int, int]] = {}
        tags = re.compile(rb"<ComponentName> (\S+) |<(\w+)> F([MV]) ")
        component, at = "", data.index(b"<NumComponents>")
        while tag := tags.search(data, at):
            at = tag.end()
            if tag[1]:
                component = tag[1].decode()
                continue
            layout = struct.Struct("<xixi" if tag[3] == b"M" else "<xi")
            shape = layout.unpack_from(data, at)
            values = np.frombuffer(self.data, "<f4", int(np.prod(shape)), at + layout.size)
            name, end = f"{component}/{tag[2].decode()}", at + layout.size + values.nbytes
            self.weights[name], self.spans[name], at = values.reshape(shape), (at, end), end


def fits(model: Path) -> bool:
    """Whether the corrections were made for the Vosk model in this folder."""
    with np.load(CORRECTIONS) as corrections, (model / "am" / "final.mdl").open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == str(corrections["fits"])


def adapt(model: Path) -> bytes | None:
    """The adapted acoustic model, or None if the corrections were not made for this one."""
    if not fits(model):
        return None
    network = Network((model / "am" / "final.mdl").read_bytes())
    with np.load(CORRECTIONS) as file:
        for name, step in zip(file["names"].tolist(), file["steps"], strict=True):
            network.weights[name] += file[name] * step
    return _without_ivector(network)


def _without_ivector(network: Network) -> bytes:
    """The network without its speaker vector, which is slow and needs more than a word."""
    first = "tdnn1.affine/LinearParams"
    kept = network.weights[first][:, :-_IVECTOR]
    start, end = network.spans[first]
    matrix = struct.pack("<bibi", 4, len(kept), 4, kept.shape[1]) + kept.tobytes()
    head = bytes(network.data[:start])
    head = re.sub(rb"(input-node name=ivector|component-node name=input2) .*\n", b"", head)
    return head.replace(b"input=input2\n", b"input=delta\n") + matrix + network.data[end:]
