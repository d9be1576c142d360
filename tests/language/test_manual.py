import re

import pytest

from voicecaller import paths
from voicecaller.decks.catalogue import builtin_deck
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.language.phrasebook import phrasebook_for
from voicecaller.rules.variants import VARIANTS
from voicecaller.storage.patterns import builtin_patterns

PAGE = paths.bundled("docs/what-to-say.md").read_text()
ITEMS = re.findall(r"^(?:- |  ).*", PAGE, re.MULTILINE)
GAMES = {name: (v.fixed_deck or builtin_deck()).tokens for name, v in VARIANTS.items()}
PLAYERS, DECKS = ("green", "red", "Pria"), ("Christmas", "animals")


@pytest.mark.parametrize("example", re.findall(r'"(.+?)"', " ".join(ITEMS)))
def test_every_example_in_the_manual_is_understood(example):
    books = (
        phrasebook_for(
            Expectation(topic, game, tokens, PLAYERS, DECKS, patterns=builtin_patterns())
        )
        for topic in Topic
        for game, tokens in GAMES.items()
    )
    assert any(book.parse(example) for book in books)
