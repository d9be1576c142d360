"""python -m bench.training: learn from spectra first, then from Vosk's own opinion."""

import argparse
import time
from pathlib import Path

import numpy as np
import torch

from bench.recordings import Half, Recordings
from bench.training import corpus
from bench.training.scenes import Scenes
from bench.training.teacher import TO_MEL, Teacher
from voicecaller.hearing import spectra
from voicecaller.hearing.enhancer import LOOK_AHEAD_FRAMES, MOST_GAIN, SPEECH_RMS, WEIGHTS

_WIDTH = 256
_TO_BINS = torch.tensor(spectra.TO_BINS)


class Network(torch.nn.Module):
    """The twin of voicecaller.hearing.enhancer. A step is one frame, which is two spectra."""

    def __init__(self) -> None:
        super().__init__()
        self.first = torch.nn.Linear(2 * spectra.FEATURES, _WIDTH)
        self.lower = torch.nn.LSTM(_WIDTH, _WIDTH, batch_first=True)
        self.upper = torch.nn.LSTM(_WIDTH, _WIDTH, batch_first=True)
        self.joint = torch.nn.Linear(2 * _WIDTH, _WIDTH)
        self.last = torch.nn.Linear(_WIDTH, 2 * spectra.BANDS + 1)

    def forward(self, features: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """Gains and speech logits, for all but the last LOOK_AHEAD_FRAMES."""
        clips = len(features)
        with torch.autocast("cpu", torch.bfloat16):
            seen = self.first(features.reshape(clips, -1, 2 * spectra.FEATURES)).relu()
            state = seen + self.lower(seen)[0]
            state = state + self.upper(state)[0]
            both = torch.cat([state[:, LOOK_AHEAD_FRAMES:], seen[:, :-LOOK_AHEAD_FRAMES]], -1)
            out = self.last(self.joint(both).relu()).float()
        gains = MOST_GAIN * out[..., 1:].sigmoid() ** 2
        return gains.reshape(clips, -1, spectra.BANDS), out[..., 0]


def losses(network: Network, teacher: Teacher | None, scenes: Scenes, clips: int) -> dict:
    mixture, echo, dry, level = map(
        np.array, zip(*(scenes.draw() for _ in range(clips)), strict=True)
    )
    gains, speech = network(torch.tensor(spectra.features(mixture, echo)))
    scale = torch.tensor((SPEECH_RMS / level) ** 2, dtype=torch.float32)[:, None, None]
    frames = gains.shape[1]
    got = (torch.from_numpy(mixture[:, :frames]) * (gains @ _TO_BINS) ** 2) @ TO_MEL * scale
    wanted = torch.from_numpy(dry[:, :frames]) @ TO_MEL * scale
    power = torch.from_numpy(dry[:, :frames].sum(-1)).reshape(clips, -1, 2).mean(-1) * scale[:, 0]
    sounding = power > SPEECH_RMS**2 * float(np.square(spectra.WINDOW).sum()) * spectra.BINS / 300
    floor = TO_MEL.sum(0) * float(np.square(spectra.WINDOW).sum()) * 9  # Hiss of 3 RMS.
    got, wanted = got + floor, wanted + floor
    parts = {
        "spectra": (0.2 if teacher else 1) * ((got**0.15 - wanted**0.15) / 4).square().mean(),
        "speech": 1.0
        * torch.nn.functional.binary_cross_entropy_with_logits(speech, sounding.float()),
    }
    if teacher:
        with torch.no_grad():
            wanted_middle, wanted_units = teacher(wanted.log())
        middle, units = teacher(got.log())
        parts["units"] = (wanted_units.exp() * (wanted_units - units)).sum(-1).mean()
        parts["middle"] = 0.5 * (middle - wanted_middle).float().square().mean()
    return parts


def train(
    network: Network, teacher: Teacher | None, scenes: Scenes, steps: int, rate: float, out: Path
) -> None:
    optimiser = torch.optim.AdamW(network.parameters(), rate, betas=(0.9, 0.98), weight_decay=0.02)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser,
        rate,
        total_steps=steps,
        pct_start=0.05,
        anneal_strategy="linear",
        cycle_momentum=False,
    )
    history = []
    for step in range(1, steps + 1):
        parts = losses(network, teacher, scenes, clips=16)
        optimiser.zero_grad()
        sum(parts.values()).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        history.append([part.item() for part in parts.values()])
        if step % 200 == 0 or step == steps:
            means = dict(zip(parts, np.mean(history[-200:], axis=0).round(3).tolist(), strict=True))
            print(f"step {step}, {time.process_time():.0f} s: {means}", flush=True)
            weights = {name: w.half().numpy() for name, w in network.state_dict().items()}
            np.savez(out, **weights)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--recordings", type=Path, required=True)
    parser.add_argument("--vosk-model", type=Path, required=True)
    parser.add_argument("--share", type=Path, default=Path("/usr/share"))
    parser.add_argument("--steps", type=int, nargs=2, default=(3000, 5000), help="for each stage")
    parser.add_argument("--resume", type=Path, help="weights to start from")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    torch.set_flush_denormal(True)
    recordings = Recordings(options.recordings, Half.TUNING)
    speech = corpus.gather(options.share, recordings)
    print("minutes:", [round(sum(map(len, clips)) / 960_000) for _, clips in speech], flush=True)
    scenes = Scenes(speech, recordings.noises, options.seed)
    network = Network()
    if options.resume:
        network.load_state_dict({k: torch.tensor(w) for k, w in np.load(options.resume).items()})
    stages = ((None, 3e-3), (Teacher(options.vosk_model), 1.5e-3))
    for (teacher, rate), steps in zip(stages, options.steps, strict=True):
        if steps:
            train(network, teacher, scenes, steps, rate, options.out)


if __name__ == "__main__":
    main()
