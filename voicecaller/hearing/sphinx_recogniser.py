"""PocketSphinx, the stand-in when there is no Vosk model. It hears less well and never doubts."""

import functools
import tempfile
from collections import Counter, defaultdict
from itertools import pairwise
from math import log10
from pathlib import Path

import numpy as np
import pocketsphinx

from voicecaller.hearing.pronouncing import sayings
from voicecaller.hearing.recogniser import UNKNOWN, Decoder, Guess, Term, Terms, Vocabulary
from voicecaller.sound import Samples

_DECODERS_KEPT = 4
_BACK_OFF = 0.3  # The share of probability left for pairs of words that no run holds.


class Sphinx:
    name = "pocketsphinx"

    def __init__(self) -> None:
        self._phones: dict[Term, list[str]] = {}
        self._decoder = functools.lru_cache(_DECODERS_KEPT)(self._new_decoder)

    def learn(self, terms: Terms) -> None:
        if new := [term for term in terms if term not in self._phones]:
            for term, ways in sayings(new).items():
                self._phones[term] = [" ".join(sum(parts, ())) for parts in ways]

    def decoder(self, vocabulary: Vocabulary) -> Decoder:
        return self._decoder(vocabulary)

    def _new_decoder(self, vocabulary: Vocabulary) -> Decoder:
        self.learn(vocabulary.terms)
        words = {term: f"w{n}" for n, term in enumerate(vocabulary.terms) if self._phones[term]}
        entries = [
            f"{word}{f'({way})' * (way > 1)} {phones}\n"
            for term, word in words.items()
            for way, phones in enumerate(self._phones[term], 1)
        ]
        runs = {
            tuple(words[term] for term in run): count
            for run, count in vocabulary.runs.items()
            if all(term in words for term in run)
        }
        with tempfile.TemporaryDirectory(prefix="voicecaller-") as folder:
            dictionary, language = Path(folder, "dictionary"), Path(folder, "language.arpa")
            dictionary.write_text("".join(entries))
            language.write_text(_bigrams(runs))
            sphinx = pocketsphinx.Decoder(dict=str(dictionary), lm=str(language), loglevel="FATAL")
        return _SphinxDecoder(sphinx, {word: term for term, word in words.items()})


def _bigrams(runs: dict[tuple[str, ...], int]) -> str:
    """A language model in ARPA's format."""
    singles: Counter[str] = Counter()
    pairs: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for run, count in runs.items():
        for first, second in pairwise(("<s>", *run, "</s>")):
            singles[second] += count
            pairs[first][second] += count
    total, back_off = singles.total(), f"{log10(_BACK_OFF):.4f}"
    ones = [f"{log10(count / total):.4f} {word} {back_off}" for word, count in singles.items()]
    ones.append(f"-99 <s> {back_off}")
    twos = [
        f"{log10((1 - _BACK_OFF) * count / following.total()):.4f} {first} {second}"
        for first, following in pairs.items()
        for second, count in following.items()
    ]
    head = ["\\data\\", f"ngram 1={len(ones)}", f"ngram 2={len(twos)}"]
    return "\n".join([*head, "", "\\1-grams:", *ones, "", "\\2-grams:", *twos, "", "\\end\\", ""])


class _SphinxDecoder:
    """Decodes each utterance whole, as PocketSphinx is far better once it knows the mean level."""

    _PARTIAL_SAMPLES = range(
        8_000, 32_000
    )  # Only an utterance as short as a shout is worth a look.
    _PARTIAL_STEP = 3_200

    def __init__(self, sphinx: pocketsphinx.Decoder, terms: dict[str, Term]) -> None:
        self._sphinx, self._terms = sphinx, terms
        self._fed: list[Samples] = []
        self._partial: tuple[int, Terms] = (0, ())

    def feed(self, samples: Samples) -> None:
        self._fed.append(samples)

    def partial(self) -> Terms:
        fed = sum(map(len, self._fed))
        if fed in self._PARTIAL_SAMPLES and fed >= self._partial[0] + self._PARTIAL_STEP:
            self._partial = (fed, self._decode())
        return self._partial[1]

    def finish(self) -> list[Guess]:
        guesses = [Guess(self._decode(), 0.0)] if self._fed else []
        self._fed, self._partial = [], (0, ())
        return guesses

    def _decode(self) -> Terms:
        self._sphinx.start_utt()
        self._sphinx.process_raw(np.concatenate(self._fed).tobytes(), full_utt=True)
        self._sphinx.end_utt()
        best = self._sphinx.hyp()
        return tuple(self._terms.get(word, UNKNOWN) for word in best.hypstr.split()) if best else ()
