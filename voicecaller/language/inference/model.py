"""The intent model, put together."""

from pathlib import Path

from voicecaller.dialogue.expectation import Expectation
from voicecaller.language.inference.classifier import Classifier
from voicecaller.language.inference.deciding import Inference, infer
from voicecaller.language.inference.encoder import Encoder
from voicecaller.language.inference.newcomers import with_newcomers_seated
from voicecaller.language.inference.sentence import Sentence
from voicecaller.words import Words


class IntentModel:
    def __init__(self, network: Path, tokeniser: Path) -> None:
        self._encoder = Encoder(network, tokeniser)
        self._classifier = Classifier.load()

    def infer(self, text: str, expectation: Expectation) -> Inference:
        words = self.masked(text, expectation)
        pieces = self._encoder.encode(" ".join(words))
        odds = self._classifier.odds(words, pieces, expectation.topic)
        return infer(odds, Sentence(text, expectation), self._classifier.everyday_words)

    def masked(self, text: str, expectation: Expectation) -> Words:
        sentence = Sentence(text, expectation)
        return with_newcomers_seated(sentence, self._classifier.everyday_words).masked
