"""Fitting the classifier's weights."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from intents.examples import Example
from voicecaller.dialogue.expectation import Topic
from voicecaller.language.inference.classifier import grams_of
from voicecaller.language.inference.encoder import Vectors
from voicecaller.language.inference.labels import TALK, is_live
from voicecaller.words import Words

_HIDDEN = 192
_CUES = 256
_EPOCHS = 14
_BATCH = 256
_LEARNING_RATE = 4e-3
_GRAM_DROPOUT = 0.5
_DROPOUT = 0.35
_MOST_GRAMS = 48
_OUT_OF_PLACE_SHARE = 0.15
"""Of a request's showings, those in a topic where it is only table talk."""


@dataclass(frozen=True)
class Case:
    example: Example
    words: Words
    pieces: Vectors


def fit(cases: Sequence[Case], use_gist: bool = True, use_grams: bool = True) -> dict[str, Any]:
    """The arrays that `Classifier` takes, but for its everyday words."""
    torch.manual_seed(0)
    torch.set_num_threads(1)
    labels = sorted({TALK, *(label for case in cases for label in case.example.labels)})
    grams = _shared_grams(cases) if use_grams else []
    rows = _gram_rows(cases, grams)
    pieces = [torch.from_numpy(case.pieces) for case in cases]
    width = pieces[0].shape[1]
    live = torch.tensor([[is_live(label, topic) for label in labels] for topic in Topic])
    targets = torch.tensor([[labels.index(c.example.label_in(t)) for t in Topic] for c in cases])
    topic_odds = torch.tensor([_topic_odds(case.example) for case in cases])

    to_cues = torch.nn.Linear(width, _CUES, bias=False)
    from_gist = torch.nn.Linear(width + _CUES, _HIDDEN, bias=False)
    from_grams = torch.nn.EmbeddingBag(len(grams) + 1, _HIDDEN, mode="sum", padding_idx=len(grams))
    from_topic = torch.nn.Embedding(len(Topic), _HIDDEN)
    to_labels = torch.nn.Linear(_HIDDEN, len(labels), bias=False)
    torch.nn.init.zeros_(from_grams.weight)
    torch.nn.init.normal_(from_topic.weight, std=0.1)
    layers = torch.nn.ModuleList([to_cues, from_gist, from_grams, from_topic, to_labels])
    optimiser = torch.optim.AdamW(layers.parameters(), weight_decay=0.1, fused=True)
    steps = _EPOCHS * math.ceil(len(cases) / _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _LEARNING_RATE, total_steps=steps)
    for _ in range(_EPOCHS):
        for batch in torch.randperm(len(cases)).split(_BATCH):
            gists = _gists([pieces[at] for at in batch.tolist()], to_cues) * use_gist
            topics = torch.multinomial(topic_odds[batch], 1)[:, 0]
            kept = functional.dropout(torch.ones(rows[batch].shape), _GRAM_DROPOUT)
            hidden = (
                from_gist(functional.dropout(gists, _DROPOUT))
                + from_grams(rows[batch], per_sample_weights=kept)
                + from_topic(topics)
            )
            scores = to_labels(functional.dropout(hidden.relu(), _DROPOUT))
            scores = scores.masked_fill(~live[topics], -torch.inf)
            optimiser.zero_grad()
            functional.cross_entropy(scores, targets[batch, topics]).backward()
            optimiser.step()
            schedule.step()
    return {
        "labels": np.array(labels),
        "topics": np.array([topic.value for topic in Topic]),
        "grams": np.array("\n".join(grams)),
        "live": live.numpy(),
        "to_cues": _stored(to_cues.weight.T),
        "from_gist": _stored(from_gist.weight.T * use_gist),
        "from_grams": _stored(from_grams.weight),
        "from_topic": _stored(from_topic.weight),
        "to_labels": _stored(to_labels.weight.T),
    }


def _gists(pieces: list[torch.Tensor], to_cues: torch.nn.Linear) -> torch.Tensor:
    """Each sentence's mean vector and strongest cues."""
    lengths = torch.tensor([len(each) for each in pieces])
    joined = torch.cat(pieces).float()
    cues = to_cues(joined * functional.dropout(torch.ones(joined.shape[1]), _DROPOUT))
    means = torch.segment_reduce(joined, "mean", lengths=lengths)
    return torch.cat([means, torch.segment_reduce(cues, "max", lengths=lengths)], 1)


def _shared_grams(cases: Sequence[Case]) -> list[str]:
    """What only a sentence or two has would be learnt by heart."""
    uses = {(gram, case.example.text) for case in cases for gram in grams_of(case.words)}
    counts = Counter(gram for gram, _ in uses)
    return sorted(gram for gram, count in counts.items() if count >= (4 if " " in gram else 2))


def _gram_rows(cases: Sequence[Case], grams: list[str]) -> torch.Tensor:
    row_of = {gram: row for row, gram in enumerate(grams)}
    known = ([row_of[gram] for gram in grams_of(case.words) if gram in row_of] for case in cases)
    return torch.tensor([(rows + [len(grams)] * _MOST_GRAMS)[:_MOST_GRAMS] for rows in known])


def _topic_odds(example: Example) -> list[float]:
    """How often to show an example in each topic. Most of an evening is spent in play."""
    is_talk = {topic: example.label_in(topic) == TALK for topic in example.topics}
    weights = {topic: 5 if topic is Topic.PLAY else 1 for topic in is_talk}
    totals: Counter[bool] = Counter()
    for topic, weight in weights.items():
        totals[is_talk[topic]] += weight
    shares = {True: _OUT_OF_PLACE_SHARE, False: 1 - _OUT_OF_PLACE_SHARE}
    return [
        shares[is_talk[topic]] * weights[topic] / totals[is_talk[topic]] if topic in weights else 0
        for topic in Topic
    ]


def _stored(weights: torch.Tensor) -> Any:
    return weights.detach().numpy().astype(np.float16)
