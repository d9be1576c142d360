"""The intent model: it finds the requests in a line, labels each, and marks its words' roles."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.language.inference.encoder import Encoder, Vectors
from voicecaller.language.inference.labels import TALK
from voicecaller.language.inference.reading import Clause, Role, Span
from voicecaller.language.inference.sentence import (
    BREAK,
    CLITIC,
    MARKS,
    Word,
    masked_words,
)

WEIGHTS = Path(__file__).with_name("weights.npz")
ROLES = (None, *Role)

_HEADS = ("labels", "roles", "edges", "weight")
_SHARPENING = 1.2
"""Dwelling on hard sentences leaves it too unsure. This was fitted on 500 lines of evenings."""
_PEOPLE = (Role.PLAYER, Role.SOURCE, Role.COLOUR)


class IntentModel:
    def __init__(self, network: Path, tokeniser: Path, weights: Path = WEIGHTS) -> None:
        with np.load(weights) as file:
            self._encoder = Encoder(network, tokeniser, file)
            self._heads = {head: (file[f"to_{head}"], file[f"{head}_bias"]) for head in _HEADS}
            self._labels: list[str] = file["labels"].tolist()
            self._live = dict(zip(file["topics"].tolist(), file["live"], strict=True))

    def read(self, text: str, expectation: Expectation) -> tuple[Clause, ...]:
        words = tidied(masked_words(text, expectation))
        if not words:
            return (Clause({TALK: 1}, (), text),)
        vectors = self._encoder.encode(words, expectation.topic, expectation.has_numbers)
        roles = _shares(self._scores("roles", vectors))
        begins_span, begins_request = (self._scores("edges", vectors) > 0).T
        is_free = [not word.is_tied and word.text not in MARKS for word in words]
        starts = [at for at in range(1, len(words)) if begins_request[at] and is_free[at]]
        edges = [0, *(words[at].start for at in starts), len(text)]
        return tuple(
            Clause(
                self._odds(vectors[a:b], expectation.topic),
                tuple(_spans(text, words[a:b], roles[a:b], begins_span[a:b].tolist())),
                text[start:end].strip(),
            )
            for (a, b), (start, end) in zip(
                pairwise((0, *starts, len(words))), pairwise(edges), strict=True
            )
        )

    def _odds(self, vectors: Vectors, topic: Topic) -> dict[str, float]:
        live = np.flatnonzero(self._live[topic])
        # A few words may hold the request, in a line that is mostly chatter.
        weights = 1 / (1 + np.exp(-self._scores("weight", vectors)[:, 0]))
        shares = _shares(
            _SHARPENING * self._scores("labels", np.average(vectors, 0, weights))[live]
        )
        return {self._labels[at]: float(share) for at, share in zip(live, shares, strict=True)}

    def _scores(self, head: str, vectors: Vectors) -> Vectors:
        weights, bias = self._heads[head]
        scores: Vectors = vectors @ weights + bias
        return scores


def tidied(words: Sequence[Word]) -> list[Word]:
    """Without the marks that part nothing from anything."""
    kept = [
        word
        for before, word in pairwise((Word(BREAK), *words))
        if word.text not in MARKS or before.text not in MARKS
    ]
    return kept[:-1] if kept and kept[-1].text == BREAK else kept


def _shares(scores: Vectors) -> Vectors:
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Vectors = raised / raised.sum(axis=-1, keepdims=True)
    return shares


def _spans(text: str, words: list[Word], roles: Vectors, begins: list[bool]) -> Iterator[Span]:
    for run in _runs(words, roles, begins):
        shares = roles[run].mean(axis=0)
        if role := ROLES[shares.argmax()]:
            written = text[words[run[0]].start : words[run[-1]].end]
            named = next((words[at] for at in run if words[at].known), words[run[0]])
            yield Span(
                role,
                CLITIC.sub("", written) if role in _PEOPLE else written,
                float(shares.max()),
                named.known,
                named.is_exact,
                bool(named.known) and len(run) > 1,
            )


def _runs(words: list[Word], roles: Vectors, begins: list[bool]) -> list[list[int]]:
    """The positions of the words that go together. No run names two known things."""
    runs: list[list[int]] = []
    for at, word in enumerate(words):
        if word.text in MARKS:
            continue
        before = runs[-1] if runs else []
        is_another = word.known and any(words[each].known for each in before)
        has_role = before and roles[before[-1]].argmax() and roles[at].argmax()
        if before and not is_another and (word.is_tied or (has_role and not begins[at])):
            before.append(at)
        else:
            runs.append([at])
    return runs
