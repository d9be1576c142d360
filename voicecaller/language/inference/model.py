"""The intent model, put together."""

from pathlib import Path

from voicecaller.dialogue.expectation import Expectation
from voicecaller.dialogue.intents import Intent
from voicecaller.language.inference.classifier import Classifier
from voicecaller.language.inference.deciding import TYPED, decide
from voicecaller.language.inference.encoder import Encoder
from voicecaller.language.inference.newcomers import with_newcomers_seated
from voicecaller.language.inference.sentence import Sentence


class IntentModel:
    def __init__(self, network: Path, tokeniser: Path) -> None:
        self._encoder = Encoder(network, tokeniser)
        self._classifier = Classifier.load()

    def infer(self, text: str, expectation: Expectation) -> Intent | None:
        sentence = Sentence(text, expectation)
        everyday = self._classifier.everyday_words
        words = with_newcomers_seated(sentence, everyday).masked
        pieces = self._encoder.encode(" ".join(words))
        odds = self._classifier.odds(words, pieces, expectation.topic)
        return decide(odds, sentence, everyday, TYPED)
