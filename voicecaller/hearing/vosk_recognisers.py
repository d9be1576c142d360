"""Vosk, in two forms: taught our terms by their sounds, or given sound-alike words of its own."""

import functools
import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import vosk

from voicecaller.hearing.kaldi import models
from voicecaller.hearing.kaldi.lexicon import Lexicon
from voicecaller.hearing.kaldi.units import Units
from voicecaller.hearing.pronouncing import Saying, sayings
from voicecaller.hearing.recogniser import UNKNOWN, Decoder, Guess, Term, Terms, Vocabulary
from voicecaller.hearing.soundalikes import SoundAlikes, Words
from voicecaller.sound import HEARING_RATE, Samples

_GUESSES = 24
_DECODERS_KEPT = 6
_MOST_TERMS = 6000  # Past this, terms of decks long put away are forgotten.
_SPELLINGS_PER_SAYING = 2
_LOOSE_PHONES = range(3, 25)  # Shorter names have too little to spare; longer ones need no help.


class TaughtVosk:
    """Hears each term by its own sounds. A new term costs a reload of about half a second."""

    name = "vosk"

    def __init__(self, folder: Path, units: Units) -> None:
        self._folder, self._units = folder, units
        self._sayings: dict[Term, tuple[Saying, ...]] = {}
        self._model = models.load(folder, Lexicon(units).to_bytes())
        self._decoder = functools.lru_cache(_DECODERS_KEPT)(self._new_decoder)

    def learn(self, terms: Terms) -> None:
        if all(term in self._sayings for term in terms):
            return
        if len(self._sayings) > _MOST_TERMS:
            self._sayings.clear()
        self._sayings |= sayings([term for term in terms if term not in self._sayings])
        lexicon = Lexicon(self._units)
        lexicon.add_anything(1)
        for number, (term, ways) in enumerate(self._sayings.items(), 2):
            for parts in ways:
                lexicon.add(number, parts, _is_loose(term, parts))
        self._decoder.cache_clear()
        del self._model
        words = [f"w{number}" for number in range(len(self._sayings) + 1)]
        self._model = models.load(self._folder, lexicon.to_bytes(), words)

    def decoder(self, vocabulary: Vocabulary) -> Decoder:
        return self._decoder(vocabulary)

    def _new_decoder(self, vocabulary: Vocabulary) -> Decoder:
        self.learn(vocabulary.terms)
        words = {term: f"w{number}" for number, term in enumerate((UNKNOWN, *self._sayings))}
        terms = {word: term for term, word in words.items()}
        sentences = {" ".join(map(words.__getitem__, run)): n for run, n in vocabulary.runs.items()}
        return _VoskDecoder(self._model, sentences, lambda heard: tuple(terms[w] for w in heard))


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
        for term, ways in sayings(new).items():
            written = tuple(term.text.split())
            found = [written] if all(map(self._knows, written)) else []
            if term.token or not found:
                for parts in ways:
                    found += alikes.spell(sum(parts, ()), _SPELLINGS_PER_SAYING)
            self._spellings[term] = list(dict.fromkeys(found))

    def decoder(self, vocabulary: Vocabulary) -> Decoder:
        return self._decoder(vocabulary)

    def _knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)

    def _new_decoder(self, vocabulary: Vocabulary) -> Decoder:
        self.learn(vocabulary.terms)
        sentences = {}
        for run, count in vocabulary.runs.items():
            spellings = [self._spellings[term] for term in run]
            ways = max(map(len, spellings)) if all(spellings) else 0
            for way in range(ways):
                words = (word for options in spellings for word in options[way % len(options)])
                sentences[" ".join(words)] = -(-count // ways)
        by_words = {
            words: term
            for term in sorted(vocabulary.terms, key=lambda term: term.token is not None)
            for words in self._spellings[term]
        }
        return _VoskDecoder(self._model, sentences, functools.partial(_respell, by_words))


def _is_loose(term: Term, parts: Saying) -> bool:
    """Names are said many ways, so near sounds will do. A near miss of a number is another."""
    is_name = term.token is not None and not any(map(str.isdigit, term.token))
    return is_name and sum(map(len, parts)) in _LOOSE_PHONES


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
