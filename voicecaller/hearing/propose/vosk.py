"""Vosk, taught our terms by their sounds."""

import functools
import json
from collections.abc import Mapping
from pathlib import Path

import vosk

from voicecaller.hearing.pronouncing import Saying, sayings
from voicecaller.hearing.propose.kaldi import models
from voicecaller.hearing.propose.kaldi.adaptation import fits
from voicecaller.hearing.propose.kaldi.lexicon import Lexicon
from voicecaller.hearing.propose.kaldi.units import Units
from voicecaller.hearing.shelf import shelved
from voicecaller.hearing.terms import UNKNOWN, Guess, Term, Terms, Vocabulary
from voicecaller.sound import HEARING_RATE, Samples

_GUESSES = 16
_DECODERS_KEPT = 6
_MOST_TERMS = 6000  # Past this, terms of decks long put away are forgotten.
_LOOSE_PHONES = range(3, 25)  # Shorter names would be confused; longer ones need no help.


class Vosk:
    """Hears each term by its own sounds. New terms cost a reload, so it learns many at once."""

    def __init__(self, folder: Path, units: Units) -> None:
        self._folder, self._units = folder, units
        self._words: dict[Term, str] = {}
        self._model: vosk.Model | None = None
        if not fits(folder):
            models.load(folder)  # Only loading will tell whether it is sound.
        self._decoder = functools.lru_cache(_DECODERS_KEPT)(self._new_decoder)

    def learn(self, terms: Terms) -> None:
        if all(term in self._words for term in terms):
            return
        kept = self._words if len(self._words) < _MOST_TERMS else {}
        words = {term: f"w{n}" for n, term in enumerate(dict.fromkeys((UNKNOWN, *kept, *terms)))}
        lexicon = shelved(repr((self._units.fingerprint, *words)), lambda: self._build(list(words)))
        self._decoder.cache_clear()
        self._words, self._model = {}, None  # Two models at once would raise the peak of memory.
        self._model = models.load(self._folder, lexicon, list(words.values()))
        self._words = words

    def decoder(self, vocabulary: Vocabulary) -> "Decoder":
        """It hears only this vocabulary. It may be shared, so finish each use."""
        return self._decoder(vocabulary)

    def _build(self, terms: list[Term]) -> bytes:
        lexicon = Lexicon(self._units)
        lexicon.add_anything(1)
        for number, (term, options) in enumerate(sayings(terms[1:]).items(), 2):
            for saying in options:
                lexicon.add(number, saying, _is_loose(term, saying))
        return lexicon.to_bytes()

    def _new_decoder(self, vocabulary: Vocabulary) -> "Decoder":
        self.learn(vocabulary.terms)
        words = {term: self._words[term] for term in vocabulary.counts}
        # Vosk has no weights: it counts word pairs, so a likelier term is listed more often.
        listed = [
            words[term] for term, count in vocabulary.counts.items() for _ in range(int(count))
        ]
        return Decoder(self._model, listed, words)


def _is_loose(term: Term, saying: Saying) -> bool:
    """Whether similar sounds may stand in. They may in a name, but would change a number."""
    return term.is_name and sum(len(ways[0]) for ways in saying) in _LOOSE_PHONES


class Decoder:
    """Hears one utterance after another."""

    def __init__(self, model: vosk.Model, listed: list[str], words: Mapping[Term, str]) -> None:
        self._vosk = vosk.KaldiRecognizer(model, HEARING_RATE, json.dumps(listed))
        self._vosk.SetMaxAlternatives(_GUESSES)
        self._terms = {word: term for term, word in words.items()}

    def feed(self, samples: Samples) -> None:
        self._vosk.AcceptWaveform(samples.tobytes())

    def partial(self) -> Terms:
        return self._to_terms(json.loads(self._vosk.PartialResult()).get("partial", ""))

    def finish(self) -> list[Guess]:
        """End the utterance. The best guess comes first, and there may be none."""
        guesses = json.loads(self._vosk.FinalResult()).get("alternatives", ())
        return [Guess(self._to_terms(g["text"]), g["confidence"]) for g in guesses]

    def _to_terms(self, heard: str) -> Terms:
        return tuple(self._terms[word] for word in heard.split())
