"""Fitting the corrections and the heads."""

import itertools
import math
import random
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from intents.examples import Example, is_live
from intents.network import Network, Published
from intents.showing import Shower, Showing
from voicecaller.dialogue.expectation import Topic
from voicecaller.language.inference.encoder import Cutter, Pieces
from voicecaller.language.inference.labels import TALK
from voicecaller.language.inference.model import ROLES

_ROWS = 12
_PIECES_PER_ROW = 64
_MOST_LEFT_OVER = 6
_LEARNING_RATE = 1.1e-3
_HEADS_LEARNING_RATE = 4e-3
_WARMING_SHARE = 0.02
_WEIGHT_DECAY = 0.05
_DROPOUT = 0.1
_SMOOTHING = 0.03
_STEPS_PER_SAVE = 200
_UNMARKED = -100


class Batch(NamedTuple):
    showings: list[Showing]
    inputs: Tensor
    """The ids, capitals and positions of the pieces, in rows."""
    firsts: list[int]
    """Where each word's first piece is, counting through the rows."""


def fit(
    examples: Sequence[Example],
    files: tuple[Path, Path],
    steps: int,
    earlier: Path | None,
    rate: float,
) -> Iterator[dict[str, Any]]:
    """The arrays that `IntentModel` loads, now and then. It can go on from an `earlier` file."""
    stored = dict(np.load(earlier)) if earlier else {}
    done = int(stored.get("steps", 0))
    torch.manual_seed(done)
    chance, cutter = random.Random(done), Cutter(files[1])
    labels = sorted({label for each in examples for r in each.requests for label in r.labels})
    live = torch.tensor([[is_live(label, topic) for label in labels] for topic in Topic])
    network = Network(Published(files[0]), cutter, labels)
    if stored:
        network.resume(stored)
    optimiser = _optimiser(network, rate)
    warming = steps * _WARMING_SHARE
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / warming, (steps - step) / (steps - warming))
    )
    shower = Shower(examples, chance)
    about = {"labels": labels, "topics": [topic.value for topic in Topic], "live": live.numpy()}
    began, losses = time.monotonic(), []
    for step, batch in enumerate(itertools.islice(_batches(shower, cutter), steps), start=1):
        losses.append(_losses(network, batch, labels, live, shower))
        optimiser.zero_grad()
        losses[-1].sum().backward()
        losses[-1] = losses[-1].detach()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1, foreach=True)
        optimiser.step()
        schedule.step()
        if step % _STEPS_PER_SAVE == 0 or step == steps:
            means = ", ".join(f"{loss:.3f}" for loss in torch.stack(losses).mean(0))
            seconds, losses = time.monotonic() - began, []
            print(f"{step}/{steps} in {seconds:.0f} s; losses {means}", file=sys.stderr)
            yield network.stored() | about | {"steps": done + step}


def _optimiser(network: Network, rate: float) -> torch.optim.Optimizer:
    """The heads are slowed less by a low `rate`, as a new label starts from nothing."""
    heads, corrections, rest = [], [], []
    for name, weights in network.named_parameters():
        is_correction = name.endswith((".down", ".up"))
        (heads if name.startswith("heads") else corrections if is_correction else rest).append(
            weights
        )
    groups = [
        {"params": heads, "lr": _HEADS_LEARNING_RATE * rate**0.4},
        {"params": corrections, "lr": _LEARNING_RATE * rate},
        {"params": rest, "lr": _LEARNING_RATE * rate / 2, "weight_decay": 0},
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=_WEIGHT_DECAY, fused=True)


def _batches(shower: Shower, cutter: Cutter) -> Iterator[Batch]:
    """Without end, and all of one shape, as each new shape has its arithmetic compiled afresh."""
    cut = (
        (showing, cutter.cut([w.word for r in showing.requests for w in r.words], *showing.moment))
        for showing in iter(shower.next, None)
    )
    fitting = (each for each in cut if len(each[1].ids) <= _PIECES_PER_ROW)
    left_over: list[tuple[Showing, Pieces]] = []
    while True:
        inputs = np.zeros((3, _ROWS * _PIECES_PER_ROW), np.int64)
        showings, firsts, used = [], [], [0] * _ROWS
        waiting, left_over = itertools.chain(left_over, fitting), []
        while len(left_over) < _MOST_LEFT_OVER:
            showing, pieces = next(waiting)
            size = len(pieces.ids)
            row = next((r for r in range(_ROWS) if used[r] + size <= _PIECES_PER_ROW), None)
            if row is None:
                left_over.append((showing, pieces))
                continue
            at = row * _PIECES_PER_ROW + used[row]
            inputs[:, at : at + size] = pieces.ids, pieces.capitals, range(size)
            used[row] += size
            showings.append(showing)
            firsts += (at + first for first in pieces.firsts)
        yield Batch(showings, torch.from_numpy(inputs).view(3, _ROWS, -1), firsts)


def _losses(
    network: Network, batch: Batch, labels: list[str], live: Tensor, shower: Shower
) -> Tensor:
    """Of the labels, the roles and the edges. The shower is told which sentences are hard."""
    vectors = network(*batch.inputs)[batch.firsts]
    requests = [(showing, request) for showing in batch.showings for request in showing.requests]

    lengths = torch.tensor([len(request.words) for _, request in requests])
    weights = network.heads["weight"](vectors).sigmoid()
    total, of_weights = (
        torch.segment_reduce(each, "sum", lengths=lengths) for each in (weights * vectors, weights)
    )
    gists = functional.dropout(total / of_weights, _DROPOUT)
    is_live_here = live[[list(Topic).index(showing.moment.topic) for showing, _ in requests]]
    odds = network.heads["labels"](gists).masked_fill(~is_live_here, -1e4).log_softmax(-1)
    meant = torch.tensor([labels.index(request.label) for _, request in requests])
    spread = -((odds * is_live_here).sum(-1) / is_live_here.sum(-1)).sum()
    surprises = functional.nll_loss(odds, meant, reduction="none")
    of_labels = (1 - _SMOOTHING) * surprises.sum()
    each_showing = surprises.detach().split([len(each.requests) for each in batch.showings])
    for showing, surprise in zip(batch.showings, each_showing, strict=True):
        shower.note(showing.example, 1 - math.exp(-surprise.max()))

    # Roles are not taught in table talk, so that they are those of the request if it is one.
    roles, begins_span, begins_request = torch.tensor(
        [
            (
                _UNMARKED if request.label == TALK else ROLES.index(each.role),
                each.begins if each.role else _UNMARKED,
                not at and request is not showing.requests[0],
            )
            for showing, request in requests
            for at, each in enumerate(request.words)
        ]
    ).T
    of_roles = functional.cross_entropy(network.heads["roles"](vectors), roles, reduction="sum")
    edges = torch.stack([begins_span, begins_request], 1).float()
    of_edges = functional.binary_cross_entropy_with_logits(
        network.heads["edges"](vectors), edges.clamp(min=0), edges >= 0, reduction="sum"
    )
    losses = [of_labels + _SMOOTHING * spread, of_roles / 2, of_edges / 2]
    return torch.stack(losses) / len(batch.showings)
