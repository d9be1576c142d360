"""Vosk's acoustic model in PyTorch, with corrections to its weights that can be trained."""

import hashlib
from pathlib import Path

import numpy as np
import scipy.fft
import torch

from voicecaller.hearing.propose.kaldi.adaptation import Network
from voicecaller.hearing.segment import spectra

FRAME_STEP = 3  # The model scores every third spectrum.
_LAYERS = range(2, 13)
_LAST_AT_FULL_RATE = 4  # Later layers look only at every third frame.
_PRECISION = torch.bfloat16 if torch.cuda.is_available() else torch.float32
_LIFTER = 22
_PRE_EMPHASIS = 0.97
_IVECTOR = 30
_PADDING = (22, 6)  # Frames added at each end, as the network eats context.
_CORRECTION_STEP = 0.02  # Of a matrix's RMS. Coarse steps keep the file small.

_EMPHASIS = np.abs(1 - _PRE_EMPHASIS * np.exp(-1j * np.linspace(0, np.pi, spectra.BINS))) ** 2
_TO_MEL = torch.tensor(_EMPHASIS[:, None] * spectra.TO_BANDS, dtype=torch.float32)
_HISS = _TO_MEL.sum(0) * float(np.square(spectra.WINDOW).sum()) * 3**2


def log_mel(power: torch.Tensor) -> torch.Tensor:
    """What Vosk makes of power spectra, with the hiss that the listener adds."""
    return (power @ _TO_MEL + _HISS).log()


class AcousticModel:
    """The small English model's TDNN-F, with no speaker adaptation."""

    def __init__(self, data: bytes) -> None:
        self._checksum = hashlib.sha256(data).hexdigest()
        self._given = {n: torch.tensor(w) for n, w in Network(data).weights.items() if w.size}
        self._scales = {n: float(w.square().mean().sqrt()) for n, w in self._given.items()}
        self.corrections = {
            name: torch.zeros_like(weights, requires_grad=True)
            for name, weights in self._given.items()
            if name.endswith("Params") and not any(part in name for part in ("xent", "output"))
        }
        lifter = 1 + _LIFTER / 2 * np.sin(np.pi * np.arange(spectra.BANDS) / _LIFTER)
        cosines = scipy.fft.dct(np.eye(spectra.BANDS), norm="ortho") * lifter
        self._to_cepstra = torch.tensor(cosines, dtype=torch.float32)

    def scores(self, log_mel: torch.Tensor, corrected: bool) -> torch.Tensor:
        """From [clip, frame, band] to [clip, every third frame, unit]."""

        def affine(name: str, x: torch.Tensor) -> torch.Tensor:
            field = "Params" if f"{name}/Params" in self._given else "LinearParams"
            weights, bias = (self._weights(f"{name}/{f}", corrected) for f in (field, "BiasParams"))
            if weights.shape[1] > x.shape[-1]:  # It looks at two neighbouring frames.
                x = torch.cat([x[:, :-1], x[:, 1:]], -1)
            return torch.nn.functional.linear(x, weights, bias)

        before, after = _PADDING
        edges = log_mel[:, :1].expand(-1, before, -1), log_mel[:, -1:].expand(-1, after, -1)
        c = torch.cat([edges[0], log_mel, edges[1]], 1) @ self._to_cepstra
        deltas = [c[:, 2:-2], c[:, 3:-1] - c[:, 1:-3], c[:, :-4] + c[:, 4:] - 2 * c[:, 2:-2]]
        x = self._norm("delta", torch.cat(deltas, -1)).to(_PRECISION)
        x = affine("tdnn1.affine", torch.nn.functional.pad(x, (0, _IVECTOR)))
        x = self._norm("tdnn1.batchnorm", x.relu())
        for layer in _LAYERS:
            y = affine(f"tdnnf{layer}.affine", affine(f"tdnnf{layer}.linear", x))
            y = self._norm(f"tdnnf{layer}.batchnorm", y.relu())
            skipped = int(y.shape[1] < x.shape[1])
            x = torch.add(y, x[:, skipped : skipped + y.shape[1]], alpha=0.75)
            if layer == _LAST_AT_FULL_RATE:
                x = x[:, ::FRAME_STEP].contiguous()
        x = affine("prefinal-chain.affine", affine("prefinal-l", x))
        x = affine("prefinal-chain.linear", self._norm("prefinal-chain.batchnorm1", x.relu()))
        return affine("output.affine", self._norm("prefinal-chain.batchnorm2", x)).float()

    def save(self, path: Path) -> None:
        counts = {
            name: (change.detach() / _CORRECTION_STEP).round().clamp(-127, 127).char().cpu().numpy()
            for name, change in self.corrections.items()
        }
        steps = np.array([self._scales[name] * _CORRECTION_STEP for name in counts], np.float32)
        np.savez_compressed(path, fits=self._checksum, names=list(counts), steps=steps, **counts)

    def load(self, file: Path) -> None:
        with np.load(file) as saved:
            for name, change in self.corrections.items():
                change.data = torch.tensor(saved[name]).float() * _CORRECTION_STEP

    def _weights(self, name: str, corrected: bool) -> torch.Tensor | None:
        weights = self._given.get(name)
        if corrected and name in self.corrections:
            weights = torch.add(weights, self.corrections[name], alpha=self._scales[name])
        return None if weights is None else weights.to(_PRECISION)

    def _norm(self, name: str, x: torch.Tensor) -> torch.Tensor:
        scale = (self._given[f"{name}/StatsVar"] + 0.001).rsqrt()
        shift = -self._given[f"{name}/StatsMean"] * scale
        return torch.addcmul(shift.to(x.dtype), x, scale.to(x.dtype))
