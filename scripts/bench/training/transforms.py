"""Batches of sound in PyTorch: their levels, and the spectra that the listener takes of them."""

import torch
from torch.nn.functional import fold, pad

from voicecaller.hearing.segment import spectra
from voicecaller.hearing.segment.spectra import FFT_SAMPLES, HOP_SAMPLES, WINDOW_SAMPLES
from voicecaller.sound import FRAME_SAMPLES

_OVERLAP = WINDOW_SAMPLES - HOP_SAMPLES
_WINDOW = torch.as_tensor(spectra.WINDOW)
_SYNTHESIS_WINDOW = torch.as_tensor(spectra.SYNTHESIS_WINDOW)
_TO_BANDS = torch.as_tensor(spectra.TO_BANDS)


def level(sound: torch.Tensor) -> torch.Tensor:
    """[clip, 1]: the RMS of the part that is sounding, or 1 for silence."""
    power = sound.unfold(1, FRAME_SAMPLES, FRAME_SAMPLES).square().mean(-1)
    sounding = power >= power.amax(1, keepdim=True) / 100
    rms = ((power * sounding).sum(1) / sounding.sum(1)).sqrt()[:, None]
    return torch.where(rms > 1e-6, rms, 1.0)


def spectrum(sound: torch.Tensor) -> torch.Tensor:
    windows = pad(sound, (_OVERLAP, 0)).unfold(1, WINDOW_SAMPLES, HOP_SAMPLES)
    return torch.fft.rfft(windows * _WINDOW, FFT_SAMPLES)


def sound_of(spectrum: torch.Tensor) -> torch.Tensor:
    windows = torch.fft.irfft(spectrum)[..., :WINDOW_SAMPLES] * _SYNTHESIS_WINDOW
    size = (1, windows.shape[1] * HOP_SAMPLES + _OVERLAP)
    return fold(windows.mT, size, (1, WINDOW_SAMPLES), stride=HOP_SAMPLES)[:, 0, 0, _OVERLAP:]


def features(power: torch.Tensor, echo_power: torch.Tensor) -> torch.Tensor:
    """The twin of spectra.features."""
    bands = (power @ _TO_BANDS + spectra.FLOOR).log()
    pitch = (power[..., spectra.PITCH_BINS] + spectra.FLOOR).log()
    echo = (echo_power @ _TO_BANDS * (3 - bands).exp()).log1p()
    mean = bands.mean(-1, keepdim=True)
    parts = (bands - mean, pitch - mean, echo, mean - 14, pitch.mean(-1, keepdim=True) - 14)
    return torch.cat(parts, -1) / 3
