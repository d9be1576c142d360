"""Finds terms in the slower model's phones, and says how likely any string of terms is.

The phones come as in connectionist temporal classification: each shows for a frame or more, in
order, with blank frames anywhere between.
"""

import functools
import heapq
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from voicecaller.hearing.phones import PHONES
from voicecaller.hearing.score.spellings import Spelling
from voicecaller.hearing.segment.spectra import Floats
from voicecaller.hearing.terms import Following, Term, Terms, Vocabulary

Spellings = Mapping[Term, Sequence[Spelling]]
Chances = NDArray[np.float64]
"""[frame, label]"""

BLANK = len(PHONES)
"""The label of a frame in which no new phone begins."""

_BEAM = 50
_FAINTEST = 1e-6  # Of the best path: anything less likely is dropped.
_FAINTEST_PHONE = 2e-4  # Of the likeliest label in its frame.
_FOR_EACH_TERM = 2.5  # Or a short word would be dropped sooner than paid for.
_PRIOR_POWER = 0.75  # Below 1, so that rare terms reach the stage that weighs them properly.
_SURELY_BLANK = 0.995
_ANY_PHONE = BLANK + 1
_ANY_PHONE_SHARE = 0.3  # Of the likeliest phone's chance.
_LEAST = 1e-300


@dataclass(eq=False, slots=True)
class _Node:
    phone: int = BLANK
    onward: dict[int, "_Node"] = field(default_factory=dict)
    ends: Terms = ()
    hope: float = 0.0
    """The odds of the likeliest term that passes this way."""


_Paths = dict[tuple[Terms, _Node], list[float]]
"""For each string so far and place in the next term: its odds in a blank, and in a phone."""


class Spotter:
    """A beam search through every term of a vocabulary."""

    def __init__(self, vocabulary: Vocabulary, spellings: Spellings) -> None:
        self._vocabulary, self._root = vocabulary, _Node(hope=1.0)
        for term in vocabulary.terms:
            odds = math.exp(_PRIOR_POWER * vocabulary.prior(term))
            for spelling in spellings[term]:
                node = self._root
                for phone in spelling:
                    node = node.onward.get(phone) or node.onward.setdefault(phone, _Node(phone))
                    node.hope = max(node.hope, odds)
                node.ends += (term,)

    def search(
        self, chances: Chances, most: int, following: Following | None = None
    ) -> list[Terms]:
        """The likeliest strings of terms, best first."""
        chance = following or self._in_any_order
        odds = functools.cache(lambda *pair: _FOR_EACH_TERM * chance(*pair) ** _PRIOR_POWER)
        paths: _Paths = {((), self._root): [1.0, 0.0]}
        for frame in chances[:, :_ANY_PHONE].tolist():
            paths = self._advanced(paths, frame, odds)
        whole: defaultdict[Terms, float] = defaultdict(float)
        for (terms, node), each in paths.items():
            for term in node.ends:
                whole[(*terms, term)] += sum(each) * odds(_last(terms), term) * odds(term, None)
        return heapq.nlargest(most, whole, whole.__getitem__)

    def _advanced(self, paths: _Paths, frame: list[float], odds: Following) -> _Paths:
        ranked = heapq.nlargest(_BEAM, paths.items(), lambda p: sum(p[1]) * p[0][1].hope)
        best, faint = sum(ranked[0][1]) * ranked[0][0][1].hope, _FAINTEST_PHONE * max(frame)
        phones = [(phone, chance) for phone, chance in enumerate(frame[:BLANK]) if chance > faint]
        paths = defaultdict(lambda: [0.0, 0.0])
        for (terms, node), (in_blank, in_phone) in ranked:
            either = (in_blank + in_phone) / best
            staying = paths[terms, node]
            staying[0] += either * frame[BLANK]
            staying[1] += in_phone / best * frame[node.phone]
            ended = (((*terms, each), self._root, odds(_last(terms), each)) for each in node.ends)
            for said, start, share in ((terms, node, 1.0), *ended):
                for phone, chance in phones:
                    if child := start.onward.get(phone):
                        is_repeat = start is node and phone == node.phone
                        onward = (in_blank / best if is_repeat else either) * share * chance
                        if onward * child.hope > _FAINTEST:
                            paths[said, child][1] += onward
        return paths

    def _in_any_order(self, before: Term | None, term: Term | None) -> float:
        return math.exp(self._vocabulary.prior(term)) if term else 1


def _last(terms: Terms) -> Term | None:
    return terms[-1] if terms else None


def chances_of(phones: Floats) -> Chances:
    """From log probabilities. Each run of blanks becomes one frame, which saves much work."""
    chances = np.exp(phones.astype(np.float64))
    is_blank = chances[:, BLANK] > _SURELY_BLANK
    kept = chances[~(is_blank & np.concatenate([[False], is_blank[:-1]]))]
    anything = kept[:, BLANK] + _ANY_PHONE_SHARE * kept[:, :BLANK].max(axis=1)
    return np.column_stack([kept, anything])


def likelihoods(chances: Chances, strings: Sequence[Terms], spellings: Spellings) -> list[float]:
    """Each string's log likelihood, less that of the best phones. An unspelt term matches any."""
    best = chances[:, :_ANY_PHONE].argmax(axis=1)
    heard = best[(best != BLANK) & (best != np.concatenate([[BLANK], best[:-1]]))]
    free = Term("")
    ways = {term: spellings.get(term) or [(_ANY_PHONE,)] for terms in strings for term in terms}
    ways[free] = [tuple(heard.tolist())]
    *found, ceiling = _forward(chances, [*strings, (free,) * bool(len(heard))], ways)
    return [min(0.0, each - ceiling) for each in found]


def _forward(chances: Chances, strings: Sequence[Terms], spellings: Spellings) -> list[float]:
    """The CTC forward algorithm for all the strings at once, sharing their common prefixes."""
    prefixes = {(): 0} | {terms[:n]: 0 for terms in strings for n in range(1, len(terms) + 1)}
    number = {prefix: at for at, prefix in enumerate(prefixes)}
    labels, starts, parents, ends, enders = [BLANK], [], [], [0], [0]
    for prefix in list(prefixes)[1:]:
        for spelling in spellings[prefix[-1]]:
            starts.append(len(labels))
            parents.append(number[prefix[:-1]])
            labels += [label for phone in spelling for label in (phone, BLANK)]
            ends += [len(labels) - 2, len(labels) - 1]
            enders += [number[prefix]] * 2
    label, start, parent, end = (
        np.array(each, np.intp) for each in (labels, starts, parents, ends)
    )
    steps, skips = np.ones(len(label)), np.where(label != np.roll(label, 2), 1.0, 0.0)
    steps[start] = skips[start] = 0
    held, ended = np.zeros(len(label)), np.zeros(len(number))
    held[0] = ended[0] = 1
    for frame in chances / chances[:, :_ANY_PHONE].max(axis=1, keepdims=True):
        before, held = held, held.copy()
        held[1:] += before[:-1] * steps[1:]
        held[2:] += before[:-2] * skips[2:]
        held[start] += ended[parent]
        held *= frame[label]
        ended = np.bincount(enders, held[end], len(number)).astype(np.float64)
    return [math.log(max(ended[number[terms]], _LEAST)) for terms in strings]
