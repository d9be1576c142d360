"""When each phone of a transcript is said, by Vosk's acoustic model."""

from collections.abc import Sequence

import numpy as np
import torch

from bench.store import Wave
from bench.training.acoustic_model import FRAME_STEP, AcousticModel, log_mel
from bench.training.phone_loop import PAUSE, PhoneLoop
from bench.training.transforms import level, spectrum
from voicecaller.hearing.phones import PHONES, Phones
from voicecaller.hearing.segment.enhancer import SPEECH_RMS
from voicecaller.hearing.segment.spectra import HOP_SAMPLES

_BATCH = 16
_MARGIN = 10 * HOP_SAMPLES
_QUIET = 1e-3  # Of the loudest power.
_QUIET_IS_PAUSE = 2.0  # Nats a frame. A phone is scored by the best of many units, a pause by few.
_NEVER = -1e9


def states_of(words: Sequence[Phones]) -> list[int]:
    """Its phones, with room for a pause around each word."""
    return [PAUSE, *(state for word in words for state in (*map(PHONES.index, word), PAUSE))]


@torch.no_grad()
def align(
    waves: list[Wave], transcripts: list[tuple[Phones, ...]], model: AcousticModel, loop: PhoneLoop
) -> list[np.ndarray]:
    """For each 10 ms of each wave, its place in `states_of`."""
    order, found = np.argsort([len(wave) for wave in waves]), {}
    for batch in np.array_split(order, 1 + len(order) // _BATCH):
        sound = torch.zeros(len(batch), len(waves[batch[-1]]) + 3 * _MARGIN)
        for row, at in enumerate(batch):
            sound[row, _MARGIN : _MARGIN + len(waves[at])] = torch.as_tensor(waves[at])
        power = spectrum(sound * (SPEECH_RMS / level(sound))).abs().square()
        scores = loop.by_phone(model.scores(log_mel(power), corrected=False)).cpu().numpy()
        loudness = power.sum(-1)[:, ::FRAME_STEP][:, : scores.shape[1]]
        is_quiet = loudness < _QUIET * loudness.amax(1, keepdim=True)
        scores[..., PAUSE] += _QUIET_IS_PAUSE * (0.5 + is_quiet.cpu().numpy())
        paths = _best_paths(scores, [states_of(transcripts[at]) for at in batch])
        for at, path in zip(batch, paths, strict=True):
            steps = path.repeat(FRAME_STEP)[_MARGIN // HOP_SAMPLES + 1 :]
            found[at] = steps[: len(waves[at]) // HOP_SAMPLES]
    return [found[at] for at in range(len(waves))]


def _best_paths(scores: np.ndarray, transcripts: list[list[int]]) -> np.ndarray:
    """Viterbi. At each frame a path stays, moves on, or skips a pause."""
    longest, rows = max(map(len, transcripts)), np.arange(len(scores))
    states = np.array([np.pad(each, (0, longest - len(each))) for each in transcripts])
    skipping = np.where(np.roll(states, 1, axis=1) == PAUSE, 0, _NEVER)
    best = np.full((len(scores), longest + 2), _NEVER)
    best[:, 2], moves = 0, []
    for frame in scores.transpose(1, 0, 2):
        options = np.stack([best[:, 2:], best[:, 1:-1], best[:, :-2] + skipping])
        moves.append(options.argmax(axis=0))
        best[:, 2:] = options.max(axis=0) + frame[rows[:, None], states]
    path = [np.array([len(each) - 1 for each in transcripts])]
    for move in moves[:0:-1]:
        path.append(path[-1] - move[rows, path[-1]])
    return np.array(path[::-1]).T
