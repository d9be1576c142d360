"""Finds how long the loudspeaker's sound takes to come back through the microphone."""

import numpy as np

from voicecaller.hearing.spectra import Floats
from voicecaller.sound import HEARING_RATE

LONGEST_SAMPLES = 20_000  # 1.25 s: a network speaker can take 0.8 s.
STRETCH_SAMPLES = 8_000

_FFT_SAMPLES = 32_768
_MEMORY = 0.75  # Of the evidence so far, at each new stretch.
_CLEAR_PEAK = 9.0  # Standard deviations. Unrelated speech reached 7.
_SPEECH_BAND = slice(200 * _FFT_SAMPLES // HEARING_RATE, 4000 * _FFT_SAMPLES // HEARING_RATE)
_TAPER = np.hanning(STRETCH_SAMPLES) ** 0.5


class DelayFinder:
    """Cross-correlation with the phase transform, which reverberation hardly blurs."""

    def __init__(self) -> None:
        self._evidence = np.zeros(_FFT_SAMPLES // 2 + 1, np.complex128)

    def find(self, microphone: Floats, loudspeaker: Floats) -> int | None:
        """The delay in samples, if it is clear. Both histories end at the same moment."""
        heard = np.fft.rfft(microphone[-STRETCH_SAMPLES:] * _TAPER, _FFT_SAMPLES)
        played = np.fft.rfft(loudspeaker[-STRETCH_SAMPLES - LONGEST_SAMPLES :], _FFT_SAMPLES)
        cross = (played * heard.conj())[_SPEECH_BAND]
        self._evidence *= _MEMORY
        self._evidence[_SPEECH_BAND] += cross / (np.abs(cross) + 1e-3)
        by_delay = np.abs(np.fft.irfft(self._evidence)[LONGEST_SAMPLES::-1])
        peak = int(by_delay.argmax())
        return peak if by_delay[peak] > _CLEAR_PEAK * np.sqrt(np.mean(by_delay**2)) else None
