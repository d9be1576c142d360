"""The enhancer in PyTorch."""

from pathlib import Path

import numpy as np
import torch

from voicecaller.hearing.segment import spectra
from voicecaller.hearing.segment.enhancer import LOOK_AHEAD_FRAMES, MOST_GAIN

_WIDTH = 256
_TO_BINS = torch.tensor(spectra.TO_BINS)


class EnhancerNetwork(torch.nn.Module):
    """The twin of the listener's Enhancer. A step is one frame, which is two spectra."""

    def __init__(self) -> None:
        super().__init__()
        self.first = torch.nn.Linear(2 * spectra.FEATURES, _WIDTH)
        self.lower = torch.nn.LSTM(_WIDTH, _WIDTH, batch_first=True)
        self.upper = torch.nn.LSTM(_WIDTH, _WIDTH, batch_first=True)
        self.joint = torch.nn.Linear(2 * _WIDTH, _WIDTH)
        self.last = torch.nn.Linear(_WIDTH, 2 * spectra.BANDS + 1)

    def forward(self, features: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """Each bin's gain, and speech logits, for all but the last LOOK_AHEAD_FRAMES."""
        seen = self.first(features.reshape(len(features), -1, 2 * spectra.FEATURES)).relu()
        state = seen + self.lower(seen)[0]
        state = state + self.upper(state)[0]
        both = torch.cat([state[:, LOOK_AHEAD_FRAMES:], seen[:, :-LOOK_AHEAD_FRAMES]], -1)
        out = self.last(self.joint(both).relu())
        gains = MOST_GAIN * out[..., 1:].sigmoid() ** 2
        return gains.reshape(len(features), -1, spectra.BANDS) @ _TO_BINS, out[..., 0]

    def save(self, path: Path) -> None:
        np.savez(path, **{name: w.half().cpu().numpy() for name, w in self.state_dict().items()})

    def load(self, file: Path) -> None:
        with np.load(file) as saved:
            self.load_state_dict({name: torch.tensor(saved[name]) for name in saved})
