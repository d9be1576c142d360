"""Train the intent model, or measure it on styles of speaking that are kept out of training."""

import argparse
import random
import re
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from intents import examples
from intents.examples import Example
from intents.fitting import Case, fit
from intents.measuring import outcomes, summary
from intents.varying import Varier
from voicecaller.dialogue.expectation import Topic
from voicecaller.language.inference.classifier import WEIGHTS, Classifier
from voicecaller.language.inference.deciding import SPOKEN, TYPED
from voicecaller.language.inference.encoder import Encoder
from voicecaller.language.inference.sentence import Sentence
from voicecaller.storage.models import intent_model, minilm
from voicecaller.words import normalise

_VARIATIONS = 2
_CAPITALISED = re.compile(r"\b[A-Z][\w']+")


def main() -> None:
    parser = argparse.ArgumentParser("python -m intents", description=__doc__)
    parser.add_argument("--measure", nargs="+", metavar="STYLE", help="hold out; save nothing")
    held_out = parser.parse_args().measure
    chance = random.Random(0)
    everything = [*examples.written(), *examples.listed(chance)]
    if unknown := set(held_out or ()) - {example.style for example in everything}:
        parser.error(f"there is no style called {unknown.pop()}")
    taught = [example for example in everything if example.style not in (held_out or ())]
    everyday = _everyday_words(taught)
    cases = _cases(taught, Varier(everyday, chance), _VARIATIONS)
    vocabulary = {"everyday_words": np.array(" ".join(sorted(everyday)))}
    if not held_out:
        np.savez_compressed(WEIGHTS, **fit(cases), **vocabulary)
        print(f"Trained on {len(taught)} sentences, and saved {WEIGHTS.name}.")
        return
    unseen = _cases([e for e in everything if e.style in held_out], Varier((), chance), 0)
    for name, uses in {
        "n-grams": (False, True),
        "MiniLM": (True, False),
        "both": (True, True),
    }.items():
        classifier = Classifier(fit(cases, *uses) | vocabulary)
        for manner, caution in {"typed": TYPED, "spoken": SPOKEN}.items():
            print(f"{name}, {manner}: {summary(outcomes(classifier, unseen, caution))}", flush=True)


def _everyday_words(taught: Iterable[Example]) -> set[str]:
    """The sentences keep their capitals for names, which are left out."""
    texts = (_CAPITALISED.sub("", example.text) for example in taught)
    return {word for text in texts for word in normalise(text)}


def _cases(taught: Sequence[Example], varier: Varier, variations: int) -> list[Case]:
    cases = []
    for example in taught:
        words = Sentence(example.text, examples.table(Topic.PLAY)).masked
        for each in (words, *(varier.vary(words) for _ in range(variations))):
            cases.append(Case(example, each, _encoder().encode(" ".join(each))))
    return cases


@cache
def _encoder() -> Encoder:
    minilm.fetch()
    files = intent_model()
    assert files is not None
    return Encoder(*files)


if __name__ == "__main__":
    main()
