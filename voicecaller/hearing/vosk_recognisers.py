"""Vosk, in two forms: taught our terms by their sounds, or given sound-alike words of its own."""

import functools
import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import vosk

from voicecaller.hearing.kaldi import models
from voicecaller.hearing.kaldi.adaptation import fits
from voicecaller.hearing.kaldi.lexicon import Lexicon
from voicecaller.hearing.kaldi.shelf import shelved
from voicecaller.hearing.kaldi.units import Units
from voicecaller.hearing.pronouncing import Saying, flattened, sayings
from voicecaller.hearing.recogniser import UNKNOWN, Decoder, Guess, Term, Terms, Vocabulary
from voicecaller.hearing.soundalikes import SoundAlikes, Words
from voicecaller.sound import HEARING_RATE, Samples

_GUESSES = 16
_DECODERS_KEPT = 6
_MOST_TERMS = 6000  # Past this, terms of decks long put away are forgotten.
_SPELLINGS_PER_SAYING = 2
_LOOSE_PHONES = range(3, 25)  # Shorter names have too little to spare; longer ones need no help.


class TaughtVosk:
    """Hears each term by its own sounds. New terms cost a reload, so it learns many at once."""

    name = "vosk"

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

    def decoder(self, vocabulary: Vocabulary) -> Decoder:
        return self._decoder(vocabulary)

    def _build(self, terms: list[Term]) -> bytes:
        lexicon = Lexicon(self._units)
        lexicon.add_anything(1)
        for number, (term, options) in enumerate(sayings(terms[1:]).items(), 2):
            for saying in options:
                lexicon.add(number, saying, _is_loose(term, saying))
        return lexicon.to_bytes()

    def _new_decoder(self, vocabulary: Vocabulary) -> Decoder:
        self.learn(vocabulary.terms)
        counts = {self._words[term]: count for term, count in vocabulary.counts.items()}
        terms = {self._words[term]: term for term in vocabulary.counts}
        return _VoskDecoder(self._model, counts, lambda heard: tuple(terms[w] for w in heard))


class RespeltVosk:
    """For a model that cannot be taught: a term it lacks is spelled in words that it has."""

    name = "vosk"

    def __init__(self, folder: Path) -> None:
        self._model = models.load(folder)
        self._spellings: dict[Term, list[Words]] = {UNKNOWN: [(UNKNOWN.text,)]}
        self._decoder = functools.lru_cache(_DECODERS_KEPT)(self._new_decoder)

    def learn(self, terms: Terms) -> None:
        new = [term for term in terms if term not in self._spellings]
        if not new:
            return
        alikes = SoundAlikes(self._knows)
        for term, options in sayings(new).items():
            written = tuple(term.text.split())
            found = [written] if all(map(self._knows, written)) else []
            if term.token or not found:
                for phones in flattened(options):
                    found += alikes.spell(phones, _SPELLINGS_PER_SAYING)
            self._spellings[term] = list(dict.fromkeys(found))

    def decoder(self, vocabulary: Vocabulary) -> Decoder:
        return self._decoder(vocabulary)

    def _knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)

    def _new_decoder(self, vocabulary: Vocabulary) -> Decoder:
        self.learn(vocabulary.terms)
        sentences = {
            " ".join(words): -(-count // len(self._spellings[term]))
            for term, count in vocabulary.counts.items()
            for words in self._spellings[term]
        }
        by_words = {
            words: term
            for term in sorted(vocabulary.terms, key=lambda term: term.token is not None)
            for words in self._spellings[term]
        }
        return _VoskDecoder(self._model, sentences, functools.partial(_respell, by_words))


def _is_loose(term: Term, saying: Saying) -> bool:
    """Names are said many ways, so near sounds will do. A near miss of a number is another."""
    is_name = term.token is not None and not any(map(str.isdigit, term.token))
    return is_name and sum(len(ways[0]) for ways in saying) in _LOOSE_PHONES


def _respell(by_words: Mapping[Words, Term], heard: Sequence[str]) -> Terms:
    """Back from spellings to terms, longest first."""
    terms, at = [], 0
    while at < len(heard):
        ends = range(len(heard), at, -1)
        end = next((end for end in ends if tuple(heard[at:end]) in by_words), at + 1)
        terms.append(by_words.get(tuple(heard[at:end]), UNKNOWN))
        at = end
    return tuple(terms)


class _VoskDecoder:
    def __init__(
        self,
        model: vosk.Model,
        sentences: Mapping[str, int],
        to_terms: Callable[[Sequence[str]], Terms],
    ) -> None:
        # Vosk has no weights: it counts word pairs, so a likelier sentence is listed more often.
        listed = [sentence for sentence, count in sentences.items() for _ in range(count)]
        self._vosk = vosk.KaldiRecognizer(model, HEARING_RATE, json.dumps(listed))
        self._vosk.SetMaxAlternatives(_GUESSES)
        self._to_terms = to_terms

    def feed(self, samples: Samples) -> None:
        self._vosk.AcceptWaveform(samples.tobytes())

    def partial(self) -> Terms:
        return self._to_terms(json.loads(self._vosk.PartialResult()).get("partial", "").split())

    def finish(self) -> list[Guess]:
        guesses = json.loads(self._vosk.FinalResult()).get("alternatives", ())
        return [Guess(self._to_terms(g["text"].split()), g["confidence"]) for g in guesses]
