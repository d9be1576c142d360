"""Train the intent model, or measure it on styles of speaking that are kept out of training."""

import argparse
import random
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from intents import examples
from intents.examples import Example
from intents.fitting import Case, fit
from intents.measuring import outcomes, summary
from intents.varying import Varier
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.intents import SHOUTS, Act
from voicecaller.language.inference.classifier import WEIGHTS, Classifier
from voicecaller.language.inference.corpus import SENTENCES
from voicecaller.language.inference.encoder import Encoder
from voicecaller.language.inference.labels import TALK
from voicecaller.language.inference.newcomers import SETTING_UP, with_newcomers_seated
from voicecaller.language.inference.sentence import Sentence
from voicecaller.storage.models import intent_model, minilm
from voicecaller.words import Words, normalise

_VARIATIONS = 2
_BABBLE_ONE_IN = 4
_OFF_THE_SUBJECT = "small-talk"
_SPOILT_ONE_IN = 8
_PUT_TO_PEOPLE_TOO = (
    *(Act.REPEAT, Act.SCORES, Act.LOUDER, Act.QUIETER, Act.HELP, Act.WHAT_DO_I_NEED),
    *(Act.CALL_SLOWER, Act.CALL_FASTER, Act.PAUSE, Act.NEXT, Act.END_GAME),
)
_CAPITALISED = re.compile(r"\b[A-Z]\w[\w']*")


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
    cases = _varied(taught, everyday, chance)
    vocabulary = {"everyday_words": np.array(" ".join(sorted(everyday)))}
    if not held_out:
        np.savez_compressed(WEIGHTS, **fit(cases), **vocabulary)
        save_corpus(taught, everyday)
        print(f"Trained on {len(taught)} sentences, and saved {WEIGHTS.name} and {SENTENCES.name}.")
        return
    unseen = [_case(each, _masked(each, everyday)) for each in everything if each.style in held_out]
    for name, uses in {
        "n-grams": (False, True),
        "MiniLM": (True, False),
        "both": (True, True),
    }.items():
        classifier = Classifier(fit(cases, *uses) | vocabulary)
        print(f"{name}: {summary(outcomes(classifier, unseen))}", flush=True)


def save_corpus(taught: Sequence[Example], everyday: frozenset[str]) -> None:
    """For dictation. A request is listened for only where it means something."""
    labels = sorted({label for example in taught for label in example.labels})

    def meaning(example: Example, topic: Topic) -> int:
        label = example.label_in(topic)
        return labels.index(label) if topic in example.topics and label in example.labels else -1

    soften = Varier(everyday, random.Random(0)).soften
    lines = "\n".join(" ".join(soften(_masked(example, everyday))) for example in taught)
    np.savez_compressed(
        SENTENCES,
        lines=np.frombuffer(lines.encode(), np.uint8),
        labels=labels,
        topics=[topic.value for topic in Topic],
        meanings=np.array([[meaning(each, topic) for each in taught] for topic in Topic], np.int16),
    )


def _everyday_words(taught: Iterable[Example]) -> frozenset[str]:
    """The sentences keep their capitals for names, which are left out."""
    texts = (_CAPITALISED.sub("", example.text) for example in taught)
    return frozenset(word for text in texts for word in normalise(text))


def _varied(
    taught: Sequence[Example], everyday: frozenset[str], chance: random.Random
) -> list[Case]:
    """Each sentence, its variations, and now and then a version spoilt into table talk."""
    varier = Varier(everyday, chance)
    talk = [_masked(each, everyday) for each in taught if each.style == _OFF_THE_SUBJECT]
    sentences = [_masked(example, everyday) for example in taught]
    cases = []
    for at, (example, words) in enumerate(zip(taught, sentences, strict=True)):
        cases.append(_case(example, words))
        cases += (_case(example, varier.vary(words)) for _ in range(_VARIATIONS))
        if (blurred := varier.blur(words, sentences)) != words and at % 2:
            cases.append(_case(example, blurred))
        as_talk = replace(example, labels=(TALK,))
        if at % _BABBLE_ONE_IN == 0:
            cases.append(_case(as_talk, varier.babble(sentences)))
        if at % _SPOILT_ONE_IN == 0:
            cases.append(_case(as_talk, varier.quote(words)))
        elif at % _SPOILT_ONE_IN == 1 and example.labels[0] in _PUT_TO_PEOPLE_TOO:
            cases.append(_case(as_talk, varier.readdress(words)))
        elif at % 2 and talk and len(words) > 2 and example.labels[0] not in SHOUTS:
            cases.append(_case(as_talk, varier.splice(words, chance.choice(talk))))
    return cases


def _masked(example: Example, everyday: frozenset[str]) -> Words:
    is_set_up = set(example.topics) <= {*SETTING_UP, Topic.NEXT_ROUND}
    sentence = Sentence(example.text, examples.table(Topic.LOBBY if is_set_up else Topic.PLAY))
    return with_newcomers_seated(sentence, everyday).masked


def _case(example: Example, words: Words) -> Case:
    return Case(example, words, _encoder().encode(" ".join(words)).astype(np.float16))


@cache
def _encoder() -> Encoder:
    minilm.fetch()
    files = intent_model()
    assert files is not None
    return Encoder(*files)


if __name__ == "__main__":
    main()
