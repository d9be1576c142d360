"""Train the enhancer on spectra alone, then together with Vosk's acoustic model.

In the second stage the adapted model, hearing a kitchen through the enhancer, learns to believe
what the original model believes of the dry speech. No transcripts are needed.
"""

import argparse
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from bench.recordings import Half, Recordings
from bench.training import corpus
from bench.training.acoustic_model import TO_MEL, AcousticModel
from bench.training.enhancer_network import EnhancerNetwork
from bench.training.phone_loop import PhoneLoop
from bench.training.scenes import Scenes
from voicecaller.hearing import spectra
from voicecaller.hearing.enhancer import RAW_SHARE, SPEECH_RMS, WEIGHTS
from voicecaller.hearing.kaldi.adaptation import CORRECTIONS

_CLIPS = 16
_TO_BINS = torch.tensor(spectra.TO_BINS)
_WINDOW_POWER = float(np.square(spectra.WINDOW).sum())
_HISS = TO_MEL.sum(0) * _WINDOW_POWER * 3**2
_SOUNDING = SPEECH_RMS**2 * _WINDOW_POWER * spectra.BINS / 300  # 25 dB below the speech.


@dataclass
class Trainer:
    scenes: Scenes
    enhancer: EnhancerNetwork
    model: AcousticModel
    loop: PhoneLoop
    out: Path | None
    pace: float

    def train(self, steps: int, jointly: bool) -> None:
        groups = [{"params": list(self.enhancer.parameters()), "lr": 2e-3 if jointly else 3e-3}]
        groups += [{"params": list(self.model.corrections.values()), "lr": 4e-3}] * jointly
        optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.03, fused=True)
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimiser, lambda step: self.pace * min((step + 1) / 50, 1 - step / steps)
        )
        history = []
        for step in range(1, steps + 1):
            losses = self._losses(jointly)
            optimiser.zero_grad()
            sum(losses.values()).backward()
            for group in groups:
                torch.nn.utils.clip_grad_norm_(group["params"], 1.0, error_if_nonfinite=True)
            optimiser.step()
            schedule.step()
            history.append([loss.item() for loss in losses.values()])
            if step % 100 == 0 or step == steps:
                means = np.mean(history[-100:], axis=0).round(3).tolist()
                print(
                    step,
                    f"{time.process_time():.0f} s",
                    *zip(losses, means, strict=True),
                    flush=True,
                )
                self._save()

    def _losses(self, jointly: bool) -> dict[str, torch.Tensor]:
        drawn = zip(*(self.scenes.draw() for _ in range(_CLIPS)), strict=True)
        mixture, echo, dry, level = map(np.array, drawn)
        gains, speech = self.enhancer(torch.tensor(spectra.features(mixture, echo)))
        scale = torch.tensor((SPEECH_RMS / level) ** 2, dtype=torch.float32)[:, None, None]
        mixture, dry = (torch.from_numpy(power[:, : gains.shape[1]]) for power in (mixture, dry))
        gains = gains @ _TO_BINS
        got, wanted = (power @ TO_MEL * scale + _HISS for power in (mixture * gains**2, dry))
        sounding = dry.sum(-1).reshape(_CLIPS, -1, 2).mean(-1) * scale[:, 0] > _SOUNDING
        losses = {
            "spectra": ((got**0.15 - wanted**0.15) / 4).square().mean() * (0.1 if jointly else 1),
            "speech": binary_cross_entropy_with_logits(speech, sounding.float())
            * (0.6 if jointly else 1),
        }
        if jointly:
            misjudged = torch.empty_like(scale).uniform_(-1.2, 1.2).exp()
            heard = (mixture * (gains + RAW_SHARE) ** 2) @ TO_MEL * scale * misjudged + _HISS
            losses |= self._disagreement(heard.log(), wanted.log())
        return losses

    def _disagreement(self, heard: torch.Tensor, dry: torch.Tensor) -> dict[str, torch.Tensor]:
        with torch.no_grad():
            taught = self.model.scores(dry, corrected=False)
        scores = self.model.scores(heard, corrected=True)
        beliefs, totals = self.loop.beliefs(torch.cat([taught, scores]))
        frames = scores.shape[0] * scores.shape[1]
        right, held = beliefs.chunk(2)
        # The divergence between the two models' strings of phones, with its gradient attached.
        value = (
            (right * (taught - scores.detach())).sum()
            + totals[_CLIPS:].sum()
            - totals[:_CLIPS].sum()
        )
        slope = ((held - right) * scores).sum()
        return {
            "phones": (value + slope - slope.detach()) / frames,
            "scores": 0.02 * (scores - taught).square().mean(),
        }

    def _save(self) -> None:
        weights = {name: w.half().numpy() for name, w in self.enhancer.state_dict().items()}
        np.savez(self.out / WEIGHTS.name if self.out else WEIGHTS, **weights)
        self.model.save(self.out / CORRECTIONS.name if self.out else CORRECTIONS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--recordings", type=Path, required=True)
    parser.add_argument("--vosk-model", type=Path, required=True)
    parser.add_argument("--share", type=Path, default=Path("/usr/share"))
    parser.add_argument("--steps", type=int, nargs=2, default=(3000, 4000), help="for each stage")
    parser.add_argument("--resume", type=Path, help="a folder of weights to start from")
    parser.add_argument("--pace", type=float, default=1, help="scales the learning rates")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, help="a folder for the weights, if not the package")
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    torch.set_flush_denormal(True)
    recordings = Recordings(options.recordings, Half.TUNING)
    scenes = Scenes(corpus.gather(options.share, recordings), recordings.noises, options.seed)
    enhancer, model = EnhancerNetwork(), AcousticModel(options.vosk_model)
    if options.resume:
        with np.load(options.resume / WEIGHTS.name) as file:
            enhancer.load_state_dict({name: torch.tensor(file[name]) for name in file})
        if (options.resume / CORRECTIONS.name).exists():
            model.resume(options.resume / CORRECTIONS.name)
    trainer = Trainer(
        scenes, enhancer, model, PhoneLoop(options.vosk_model), options.out, options.pace
    )
    for steps, jointly in zip(options.steps, (False, True), strict=True):
        if steps:
            trainer.train(steps, jointly)


if __name__ == "__main__":
    main()
