"""Vosk, listening for the kinds of sentence that the intent model learned from."""

import itertools
import random
from collections.abc import Iterator, Mapping
from pathlib import Path

import vosk

from voicecaller.dialogue.expectation import Topic
from voicecaller.hearing.dictate.wordlist import Wordlist
from voicecaller.hearing.phones import PHONES
from voicecaller.hearing.recognise.kaldi import models
from voicecaller.hearing.recognise.kaldi.lexicon import Lexicon
from voicecaller.hearing.recognise.vosk_recogniser import Decoder
from voicecaller.hearing.shelf import shelved
from voicecaller.hearing.terms import Term
from voicecaller.hearing.vocabulary import is_asked_for, is_prompted
from voicecaller.language.inference.corpus import Corpus
from voicecaller.language.inference.labels import TALK, act_and_value
from voicecaller.language.inference.sentence import ANY_PLAYER, ANY_TOKEN
from voicecaller.rules.variants import COLOURS

# A decoder keeps every path that it has tried, which is about 1 MB for each second of speech.
_WORN_SECONDS = 8
_COPIES_OF_AN_ANSWER = 6
_COPIES_OF_A_FORM = 30
_NAMING = (Topic.PLAYERS, Topic.LENGTH)
_INTRODUCTIONS = (["i'm", ANY_PLAYER], [ANY_PLAYER, ANY_PLAYER, "and", ANY_PLAYER])
_FORMS_OF_ADDRESS = (
    *([title, ANY_PLAYER] for title in ("Auntie", "Uncle")),
    *([ANY_PLAYER, "is", colour] for colour in COLOURS),
    *([one, "and", other] for one, other in itertools.permutations(COLOURS, 2)),
    *(["i'm", colour] for colour in COLOURS),
    *([colour] for colour in COLOURS),
)


class Sentences:
    """Vosk counts the pairs of words in the sentences that it is given, and allows any others."""

    def __init__(self, folder: Path, corpus: Corpus, wordlist: Wordlist) -> None:
        self._corpus, self._wordlist = corpus, wordlist
        self._words = {term: f"w{n}" for n, term in enumerate(wordlist.spellings)}
        units = models.units_of(folder)

        def build() -> bytes:
            lexicon = Lexicon(units)
            for number, ways in enumerate(wordlist.spellings.values(), 1):
                said = tuple(tuple(PHONES[phone] for phone in way) for way in ways)
                lexicon.add(number, (said,), loosely=False)
            return lexicon.to_bytes()

        lexicon = shelved(repr(("sentences", units.fingerprint, *self._words)), build)
        self._model: vosk.Model = models.load(folder, lexicon, list(self._words.values()))
        self._topic: Topic | None = None
        self._decoder: Decoder | None = None

    def decoder(self, topic: Topic) -> Decoder:
        if not self._decoder or topic is not self._topic or self._decoder.seconds > _WORN_SECONDS:
            self._decoder = None  # Two at once would raise the peak of memory.
            self._topic, self._decoder = topic, self._new_decoder(topic)
        return self._decoder

    def _new_decoder(self, topic: Topic) -> Decoder:
        chance, masks = random.Random(0), self._wordlist.masks
        turns = {
            mask: itertools.cycle(chance.sample(terms, len(terms)))
            for mask, terms in masks.items()
            if terms
        }
        listed = [self._written(sentence, turns) for sentence in self._sentences(topic)]
        return Decoder(self._model, [each for each in listed if each], self._words)

    def _sentences(self, topic: Topic) -> Iterator[list[str]]:
        for words, label in self._corpus.said_in(topic):
            act = None if label == TALK else act_and_value(label)[0]
            is_answer = act and is_prompted(topic) and is_asked_for(act, topic)
            yield from [words] * (_COPIES_OF_AN_ANSWER if is_answer else 1)
        for mask in (ANY_TOKEN, ANY_PLAYER):
            yield from [[mask]] * len(self._wordlist.masks[mask])
        for words in _INTRODUCTIONS if topic in _NAMING else ():
            yield from [words] * (len(self._wordlist.masks[ANY_PLAYER]) // words.count(ANY_PLAYER))
        for words in _FORMS_OF_ADDRESS if topic in _NAMING else ():
            yield from [words] * _COPIES_OF_A_FORM

    def _written(self, sentence: list[str], turns: Mapping[str, Iterator[Term]]) -> str:
        """With each mask's terms taking turns in its place."""
        terms = (
            next(turns[part]) if part in turns else Term(part)
            for word in sentence
            for part in self._wordlist.parts_of(word)
        )
        return " ".join(self._words[term] for term in terms if term in self._words)
