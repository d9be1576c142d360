"""Teaches Moonshine to give phones and written words in a ringing room."""

from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer
from torch.nn.functional import cross_entropy, ctc_loss, pad
from torch.nn.utils.rnn import pad_sequence

from bench.training.descent import descend
from bench.training.enhancer_network import EnhancerNetwork
from bench.training.moonshine_network import MoonshineNetwork
from bench.training.scenes import Batch, Scenes
from bench.training.takes import LONGEST_SECONDS
from bench.training.transforms import features, level, sound_of, spectrum
from voicecaller.hearing.phones import PHONES
from voicecaller.hearing.score.moonshine import END, SPEECH_LEVEL, as_written
from voicecaller.hearing.score.spotting import BLANK
from voicecaller.hearing.segment.enhancer import RAW_SHARE

# Seconds of speech, in whole frames.
_LENGTHS = (0, 0.46, 0.6, 0.8, 1.0, 1.26, 1.56, 1.9, 2.4, 3.0, 3.8, 5.0, LONGEST_SECONDS)
_SLACK_SECONDS = (0.2, 0.3, 0.5)
_SECONDS_A_STEP = 12
_WORDS_SHARE = 0.4  # A piece holds about two and a half phones.
# So little text wears away the decoder's English. Keeping half of its corrections cut the words
# wrong in clean speech from 14% to 10%, and changed nothing in a room.
_KEPT_BY_THE_WRITER = 0.5
_NOT_A_PIECE = -100


def train(
    scenes: Scenes,
    enhancer: EnhancerNetwork,
    network: MoonshineNetwork,
    tokeniser: Tokenizer,
    steps: int,
    checkpoint: Path,
) -> None:
    random = np.random.default_rng(torch.initial_seed())
    groups = [scenes.lasting(*bounds) for bounds in pairwise(_LENGTHS)]
    odds = np.array([len(group) for group in groups]) * (np.array(_LENGTHS[1:]) + 0.4) ** 0.8

    def losses() -> dict[str, torch.Tensor]:
        at = random.choice(len(groups), p=odds / odds.sum())
        seconds = _LENGTHS[at + 1] + random.choice(_SLACK_SECONDS)
        clips = max(2, round(_SECONDS_A_STEP / seconds))
        batch = scenes.draw(groups[at], clips, seconds, empty=0.04)
        return _losses(network, tokeniser, batch, _heard(batch, enhancer))

    rates = {network.encoder: 1e-3, network.writer: 1e-3, network.head: 4e-4}
    descend(
        [(rate, [*part.parameters()]) for part, rate in rates.items()], losses, steps, checkpoint
    )
    for left in network.writer.left:
        left.data *= _KEPT_BY_THE_WRITER


@torch.no_grad()
def _heard(batch: Batch, enhancer: EnhancerNetwork) -> torch.Tensor:
    mixture, echo = (spectrum(sound * batch.level) for sound in (batch.mixture, batch.echo))
    gains, _ = enhancer(features(mixture.abs().square(), echo.abs().square()))
    gains = pad(gains, (0, 0, 0, mixture.shape[1] - gains.shape[1]))
    heard = sound_of(mixture * (gains + RAW_SHARE + 1))  # Cleaned and raw, as the listener gives.
    return heard / level(heard) * torch.empty(len(heard), 1).uniform_(-0.2, 0.2).exp()


def _losses(
    network: MoonshineNetwork, tokeniser: Tokenizer, batch: Batch, heard: torch.Tensor
) -> dict[str, torch.Tensor]:
    words = [take.words if take else () for take in batch.takes]
    said = [[PHONES.index(phone) for word in each for phone in word.phones] for each in words]
    texts = [as_written(" ".join(word.written for word in each)) for each in words]
    ids = [torch.tensor([*tokeniser.encode(text).ids, END]) for text in texts]
    given = pad_sequence([each[:-1] for each in ids], True, END)
    wanted = pad_sequence([each[1:] for each in ids], True, _NOT_A_PIECE)
    phones, pieces = network(heard * SPEECH_LEVEL, given)
    by_sound = ctc_loss(
        phones.log_softmax(-1).swapdims(0, 1),
        torch.tensor([phone for each in said for phone in each], dtype=torch.long),
        [phones.shape[1]] * len(said),
        [len(each) for each in said],
        BLANK,
        reduction="sum",
        zero_infinity=True,
    )
    by_spelling = cross_entropy(pieces.flatten(0, 1), wanted.flatten(), ignore_index=_NOT_A_PIECE)
    return {"phones": by_sound / max(1, sum(map(len, said))), "words": _WORDS_SHARE * by_spelling}
