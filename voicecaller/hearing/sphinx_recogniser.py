"""PocketSphinx, the stand-in when there is no Vosk model. It hears less well and never doubts."""

import functools
import tempfile
from math import log10
from pathlib import Path

import numpy as np
import pocketsphinx

from voicecaller.hearing.pronouncing import flattened, sayings
from voicecaller.hearing.recogniser import UNKNOWN, Decoder, Guess, Term, Terms, Vocabulary
from voicecaller.sound import Samples

_DECODERS_KEPT = 4
_SEARCH = {"loglevel": "FATAL", "fwdflat": False, "bestpath": False, "maxhmmpf": 3000}


class Sphinx:
    name = "pocketsphinx"

    def __init__(self) -> None:
        self._phones: dict[Term, list[str]] = {}
        self._decoder = functools.lru_cache(_DECODERS_KEPT)(self._new_decoder)

    def learn(self, terms: Terms) -> None:
        if new := [term for term in terms if term not in self._phones]:
            for term, options in sayings(new).items():
                self._phones[term] = [" ".join(phones) for phones in flattened(options)]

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
        counts = {word: vocabulary.counts[term] for term, word in words.items()}
        with tempfile.TemporaryDirectory(prefix="voicecaller-") as folder:
            dictionary, language = Path(folder, "dictionary"), Path(folder, "language.arpa")
            dictionary.write_text("".join(entries))
            language.write_text(_language_model(counts))
            sphinx = pocketsphinx.Decoder(dict=str(dictionary), lm=str(language), **_SEARCH)
        return _SphinxDecoder(sphinx, {word: term for term, word in words.items()})


def _language_model(counts: dict[str, int]) -> str:
    """In ARPA's format. Any word may follow any other, and half of them end the utterance."""
    total = 2 * sum(counts.values())
    words = [f"{log10(count / total):.4f} {word} 0" for word, count in counts.items()]
    head = ["\\data\\", f"ngram 1={len(words) + 2}", "ngram 2=1", "", "\\1-grams:"]
    ends = ["-99 <s> 0", "-0.301 </s> 0", "", "\\2-grams:", "-0.301 <s> </s>", "", "\\end\\", ""]
    return "\n".join([*head, *words, *ends])


class _SphinxDecoder:
    """Decodes each utterance whole, as PocketSphinx is far better once it knows the mean level."""

    _PARTIAL_SAMPLES = range(
        11_000, 24_000
    )  # Only an utterance as short as a shout is worth a look.
    _PARTIAL_STEP = 4_800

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
