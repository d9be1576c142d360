"""Trains the enhancer together with Vosk's acoustic model.

The corrected model, hearing a room through the enhancer, learns to believe
what the original believes of the dry speech when it is told roughly which phones are said.
"""

from pathlib import Path

import torch
from torch.nn.functional import binary_cross_entropy_with_logits, max_pool1d, one_hot

from bench.training.acoustic_model import FRAME_STEP, AcousticModel, log_mel
from bench.training.descent import descend
from bench.training.enhancer_network import EnhancerNetwork
from bench.training.phone_loop import PAUSE, PhoneLoop
from bench.training.scenes import Scenes
from bench.training.transforms import features, spectrum
from voicecaller.hearing.segment import spectra
from voicecaller.hearing.segment.enhancer import RAW_SHARE, SPEECH_RMS

_SECONDS = 1.8
_CLIPS = 12
_SOUNDING = SPEECH_RMS**2 * float((spectra.WINDOW**2).sum()) * spectra.BINS / 300  # 25 dB down.
_TOLERANCE_STEPS = 5  # Of 10 ms, either side of where a phone was aligned.
_WRONG_PHONE = -4.0  # Nats a frame. It is not ruled out, as transcripts have mistakes.


def train(
    scenes: Scenes,
    enhancer: EnhancerNetwork,
    model: AcousticModel,
    loop: PhoneLoop,
    steps: int,
    checkpoint: Path,
) -> None:
    lesson = _Lesson(scenes, enhancer, _CLIPS)
    rates = [(8e-4, [*enhancer.parameters()]), (2e-3, [*model.corrections.values()])]
    descend(rates, lambda: lesson.hearing(model, loop), steps, checkpoint)


class _Lesson:
    def __init__(self, scenes: Scenes, enhancer: EnhancerNetwork, clips: int) -> None:
        self._scenes, self._enhancer, self._clips = scenes, enhancer, clips
        self._among = scenes.lasting(0, _SECONDS - 0.3)

    def cleaning(self) -> tuple[dict[str, torch.Tensor], tuple[torch.Tensor, ...]]:
        """The losses; then the power that Vosk would be given, the dry power, and the phones."""
        batch = self._scenes.draw(self._among, self._clips, _SECONDS, empty=0.12)
        mixture, echo, dry = (spectrum(sound).abs().square() for sound in batch[:3])
        loudness = batch.level[..., None] ** 2
        gains, speech = self._enhancer(features(mixture * loudness, echo * loudness))
        mixture, dry = (power[:, : gains.shape[1]] * SPEECH_RMS**2 for power in (mixture, dry))
        got, wanted = ((0.15 * log_mel(power)).exp() for power in (mixture * gains**2, dry))
        sounding = dry.sum(-1).unflatten(1, (-1, 2)).mean(-1) > _SOUNDING
        is_known = sounding | (not batch.has_others)
        losses = {
            "spectra": ((got - wanted) / 4).square().mean(),
            "speech": binary_cross_entropy_with_logits(speech, sounding.float(), is_known.float()),
        }
        return losses, (mixture * (gains + RAW_SHARE) ** 2, dry, batch.phones)

    def hearing(self, model: AcousticModel, loop: PhoneLoop) -> dict[str, torch.Tensor]:
        cleaning, (heard, dry, phones) = self.cleaning()
        misjudged = torch.empty(len(heard), 1, 1).uniform_(-1.2, 1.2).exp()
        with torch.no_grad():
            taught = model.scores(log_mel(dry), corrected=False)
        scores = model.scores(log_mel(heard * misjudged), corrected=True)
        said = one_hot(phones, PAUSE + 1).mT.float()
        nearby = max_pool1d(said, 2 * _TOLERANCE_STEPS + 1, FRAME_STEP, _TOLERANCE_STEPS).mT
        told = taught + _WRONG_PHONE * ~loop.by_unit(nearby[:, : taught.shape[1]], taught.shape[2])
        beliefs, totals = loop.beliefs(torch.cat([told, scores]))
        (right, held), (right_total, held_total) = beliefs.chunk(2), totals.chunk(2)
        # The divergence between the two models' strings of phones, with its gradient attached.
        value = (right * (told - scores.detach())).sum() + (held_total - right_total).sum()
        slope = ((held - right) * scores).sum()
        return {
            "spectra": 0.1 * cleaning["spectra"],
            "speech": cleaning["speech"],
            "phones": (value + slope - slope.detach()) / scores[..., 0].numel(),
            "scores": 0.02 * (scores - taught).square().mean(),
        }
