"""Teaches Moonshine's encoder to give phones, and to detect the shouts, in a ringing room."""

from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import cross_entropy, ctc_loss, pad

from bench.training.descent import descend
from bench.training.enhancer_network import EnhancerNetwork
from bench.training.moonshine_network import MoonshineNetwork
from bench.training.scenes import Batch, Scenes
from bench.training.takes import LONGEST_SECONDS, Take
from bench.training.transforms import features, level, sound_of, spectrum
from voicecaller.hearing.phones import PHONES
from voicecaller.hearing.segment.enhancer import RAW_SHARE
from voicecaller.hearing.verify.moonshine import BLANK, SPEECH_LEVEL

_LENGTHS = (0, 0.5, 0.7, 1.0, 1.4, 2.0, 3.0, 4.5, LONGEST_SECONDS)  # Seconds of speech.
_SLACK_SECONDS = (0.24, 0.36, 0.6)
_FRAME_STEPS, _FIRST_MIDDLE_STEP = 2.4, 2.8  # Moonshine's frames, in steps of 10 ms.
_FIRST_PHONES = ("B", "F")  # Of each shout that is detected, in order.


def train(
    scenes: Scenes,
    enhancer: EnhancerNetwork,
    network: MoonshineNetwork,
    seconds_a_step: int,
    steps: int,
    checkpoint: Path,
) -> None:
    random = np.random.default_rng(torch.initial_seed())
    groups = [scenes.lasting(*bounds) for bounds in pairwise(_LENGTHS)]
    odds = np.array([len(group) for group in groups]) * (np.array(_LENGTHS[1:]) + 0.4) ** 0.8

    def losses() -> dict[str, torch.Tensor]:
        at = random.choice(len(groups), p=odds / odds.sum())
        seconds = _LENGTHS[at + 1] + random.choice(_SLACK_SECONDS)
        batch = scenes.draw(
            groups[at], max(2, round(seconds_a_step / seconds)), seconds, empty=0.04
        )
        return _losses(network, batch, _heard(batch, enhancer))

    corrections = [*network.left, *network.right]
    heads = [*network.head.parameters(), *network.timing.parameters()]
    descend([(1.5e-3, corrections), (7e-4, heads)], losses, steps, checkpoint)


@torch.no_grad()
def _heard(batch: Batch, enhancer: EnhancerNetwork) -> torch.Tensor:
    mixture, echo = (spectrum(sound * batch.level) for sound in (batch.mixture, batch.echo))
    gains, _ = enhancer(features(mixture.abs().square(), echo.abs().square()))
    gains = pad(gains, (0, 0, 0, mixture.shape[1] - gains.shape[1]))
    heard = sound_of(mixture * (gains + RAW_SHARE))
    return heard / level(heard) * torch.empty(len(heard), 1).uniform_(-0.2, 0.2).exp()


def _losses(
    network: MoonshineNetwork, batch: Batch, heard: torch.Tensor
) -> dict[str, torch.Tensor]:
    phones, sounding, shouts = network(heard * SPEECH_LEVEL)
    middles = (torch.arange(sounding.shape[1]) * _FRAME_STEPS + _FIRST_MIDDLE_STEP).long()
    said = [
        [PHONES.index(phone) for word in take.words for phone in word] if take else []
        for take in batch.takes
    ]
    spelling = ctc_loss(
        phones.log_softmax(-1).swapdims(0, 1),
        torch.tensor([phone for each in said for phone in each], dtype=torch.long),
        [phones.shape[1]] * len(said),
        [len(each) for each in said],
        BLANK,
        reduction="sum",
        zero_infinity=True,
    )
    return {
        "phones": spelling / max(1, sum(map(len, said))),
        "shouts": 0.5 * cross_entropy(shouts, torch.tensor([*map(_shout, batch.takes)])),
        "timing": 0.5 * cross_entropy(sounding.mT, batch.phones[:, middles]),
    }


def _shout(take: Take | None) -> int:
    is_shout = take is not None and take.group == "shouts"
    return _FIRST_PHONES.index(take.words[0][0]) if is_shout else len(_FIRST_PHONES)
