"""Vosk's acoustic model in PyTorch, so that the enhancer can learn what Vosk needs to hear."""

import re
import struct
from pathlib import Path

import numpy as np
import scipy.fft
import torch

from voicecaller.hearing import spectra

_LAYERS = range(2, 13)
_LAST_AT_FULL_RATE = 4  # Later layers look only at every third frame.
_LIFTER = 22
_PRE_EMPHASIS = 0.97
_IVECTOR = 30
_PADDING = (22, 6)  # Frames added at each end, as the network eats context.

EMPHASIS = np.abs(1 - _PRE_EMPHASIS * np.exp(-1j * np.linspace(0, np.pi, spectra.BINS))) ** 2
TO_MEL = torch.tensor(EMPHASIS[:, None] * spectra.TO_BANDS, dtype=torch.float32)


class Teacher:
    """The small English model's TDNN-F, with no speaker adaptation."""

    def __init__(self, model: Path) -> None:
        pieces = re.split(rb"<ComponentName> (\S+) ", (model / "am" / "final.mdl").read_bytes())
        self._parts = dict(zip(map(bytes.decode, pieces[1::2]), pieces[2::2], strict=True))
        lifter = 1 + _LIFTER / 2 * np.sin(np.pi * np.arange(spectra.BANDS) / _LIFTER)
        cosines = scipy.fft.dct(np.eye(spectra.BANDS), norm="ortho") * lifter
        self._to_cepstra = torch.tensor(cosines, dtype=torch.float32)
        self._affines: dict[str, tuple[torch.Tensor, torch.Tensor | None]] = {}
        self._norms: dict[str, tuple[torch.Tensor, torch.Tensor]] = {}

    def __call__(self, log_mel: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """From [clip, frame, band]: a middle layer, and log probabilities of the units."""
        before, after = _PADDING
        edges = log_mel[:, :1].expand(-1, before, -1), log_mel[:, -1:].expand(-1, after, -1)
        c = torch.cat([edges[0], log_mel, edges[1]], 1) @ self._to_cepstra
        deltas = [c[:, 2:-2], c[:, 3:-1] - c[:, 1:-3], c[:, :-4] + c[:, 4:] - 2 * c[:, 2:-2]]
        x = self._norm("delta", torch.cat(deltas, -1)).bfloat16()
        x = self._affine("tdnn1.affine", torch.nn.functional.pad(x, (0, _IVECTOR)))
        x = self._norm("tdnn1.batchnorm", x.relu())
        for layer in _LAYERS:
            y = self._affine(f"tdnnf{layer}.affine", self._affine(f"tdnnf{layer}.linear", x))
            y = self._norm(f"tdnnf{layer}.batchnorm", y.relu())
            skipped = int(y.shape[1] < x.shape[1])
            x = torch.add(y, x[:, skipped : skipped + y.shape[1]], alpha=0.75)
            if layer == _LAST_AT_FULL_RATE:
                middle = x = x[:, ::3]
        x = self._affine("prefinal-xent.affine", self._affine("prefinal-l", x))
        x = self._affine("prefinal-xent.linear", self._norm("prefinal-xent.batchnorm1", x.relu()))
        x = self._affine("output-xent.affine", self._norm("prefinal-xent.batchnorm2", x))
        return middle, x.log_softmax(-1, dtype=torch.float32)

    def _affine(self, name: str, x: torch.Tensor) -> torch.Tensor:
        if name not in self._affines:
            weights = self._numbers(name, "(?:Linear)?Params").bfloat16()
            bias = self._numbers(name, "BiasParams").bfloat16()
            self._affines[name] = weights, bias if len(bias) else None
        weights, bias = self._affines[name]
        if weights.shape[1] > x.shape[-1]:  # It looks at two neighbouring frames.
            x = torch.cat([x[:, :-1], x[:, 1:]], -1)
        return torch.nn.functional.linear(x, weights, bias)

    def _norm(self, name: str, x: torch.Tensor) -> torch.Tensor:
        if name not in self._norms:
            scale = (self._numbers(name, "StatsVar") + 0.001).rsqrt()
            shift = -self._numbers(name, "StatsMean") * scale
            self._norms[name] = shift.to(x.dtype), scale.to(x.dtype)
        shift, scale = self._norms[name]
        return torch.addcmul(shift, x, scale)

    def _numbers(self, name: str, field: str) -> torch.Tensor:
        part = self._parts[name]
        found = re.search(f"<{field}> F([MV]) ".encode(), part)
        if not found:
            return torch.empty(0)
        layout = struct.Struct("<xixi" if found[1] == b"M" else "<xi")
        shape = layout.unpack_from(part, found.end())
        values = np.frombuffer(part, "<f4", int(np.prod(shape)), found.end() + layout.size)
        return torch.tensor(values.reshape(shape))
