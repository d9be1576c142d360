"""How a classifier does on styles that it was not trained on."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator

from intents.examples import Example, table
from intents.fitting import Case
from voicecaller.dialogue.expectation import Topic
from voicecaller.language.inference.classifier import Classifier
from voicecaller.language.inference.deciding import decide, infer
from voicecaller.language.inference.labels import OTHER, TALK, act_and_value
from voicecaller.language.inference.sentence import Sentence


def outcomes(classifier: Classifier, cases: Iterable[Case]) -> Iterator[tuple[Example, str]]:
    chance = random.Random(0)
    for case in cases:
        example = case.example
        if OTHER in example.labels:
            continue
        topic = _typical_topic(example, chance)
        odds = classifier.odds(case.words, case.pieces, topic)
        sentence = Sentence(example.text, table(topic))
        intent = decide(infer(odds, sentence, classifier.everyday_words), topic)
        if intent is None or not intent.sure:
            outcome = "asked about" if intent else "ignored"
        elif example.labels == (TALK,):
            outcome = "acted on"
        else:
            meant = [act_and_value(label) for label in example.labels]
            is_right = any(a is intent.act and v in (None, intent.value) for a, v in meant)
            outcome = "understood" if is_right else "taken for another"
        yield example, outcome


def summary(results: Iterable[tuple[Example, str]]) -> str:
    counts: dict[str, Counter[str]] = {"requests": Counter(), "table talk": Counter()}
    for example, outcome in results:
        counts["table talk" if example.labels == (TALK,) else "requests"][outcome] += 1
    return "; ".join(
        f"{tally.total()} {kind}: "
        + ", ".join(
            f"{count / tally.total():.1%} {outcome}" for outcome, count in tally.most_common()
        )
        for kind, tally in counts.items()
    )


def _typical_topic(example: Example, chance: random.Random) -> Topic:
    topics = [t for t in example.topics if example.label_in(t) == example.labels[0]]
    return Topic.PLAY if Topic.PLAY in topics else chance.choice(topics)
