import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicecaller.decks.catalogue import builtin_deck, catalogue
from voicecaller.dialogue import commands
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.language.phrasebook import phrasebook_for
from voicecaller.rules.deck import Token
from voicecaller.rules.variants import VARIANTS


def book(topic, game="logo", names=None, players=("Ann", "red")):
    tokens = ((game and VARIANTS[game].fixed_deck) or builtin_deck()).tokens
    tokens = tuple(map(Token, names)) if names else tokens
    return phrasebook_for(Expectation(topic, game, tokens, players, ("my box",)))


def heard(phrasebook, text):
    return [m.token + ("" if m.sure else "?") for m in phrasebook.parse(text).tokens]


@pytest.mark.parametrize("game", ["logo", "numbers"])
@pytest.mark.parametrize("topic", list(Topic))
def test_every_command_given_to_the_recogniser_parses_back(topic, game):
    phrasebook, chance = book(topic, game), random.Random(0)
    acts_by_words = {}
    for phrase in phrasebook.phrases:
        acts_by_words.setdefault(phrase.words, set()).add(phrase.act)
    for phrase in (phrase for phrase in phrasebook.phrases if not phrase.is_piece):
        parts = (
            chance.choice(phrasebook.fillings[w]).words if "{" in w else [w] for w in phrase.words
        )
        text = " ".join(word for part in parts for word in part)
        assert phrasebook.parse(text).act in acts_by_words[phrase.words], text


def test_every_listed_act_is_a_command():
    acts = {p.act for topic in Topic for game in VARIANTS for p in book(topic, game).phrases}
    assert acts - {None} <= {kind.act for kind in commands.ALL}


@pytest.mark.parametrize(
    ("text", "act"),
    [
        ("BINGO!!", "bingo"),
        ("bingo bingo", "bingo"),
        ("I\u2019ve got a line", "bingo"),
        ("oh, full house", "full_house"),
        ("hang on", "pause"),
        ("pardon?", "repeat"),
        ("what was that?", "repeat"),
        ("go on", "carry_on"),
        ("only joking", "cancel"),
        ("whos winning", "scores"),
        ("next, please", "next"),
    ],
)
def test_people_say_things_many_ways(text, act):
    assert book(Topic.PLAY).parse(text).act == act


@pytest.mark.parametrize(
    "text",
    [
        "I love bingo",
        "is that bingo",
        "not bingo",
        "nearly bingo",
        "I need Twix and Oxo for bingo",
        "the house is full",
        "who's next",
        "Twix",
        "no bingo yet",
        "no bingo",
        "in a line",
        "[unk] bingo",
    ],
)
def test_sentences_that_merely_contain_a_shout_are_ignored(text):
    assert book(Topic.PLAY).parse(text) is None


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("baby bell, kit kat, irn bru", ["Babybel", "KitKat", "Irn-Bru"]),
        ("harribo", ["Haribo"]),
        ("twux", ["Twix?"]),
        ("Haribo, zzzz, Twix", ["Haribo", "Twix"]),
        ("Haribo, Oxo, sorry, Twix", ["Haribo", "Twix"]),
        ("red bull", ["Red Bull"]),
    ],
)
def test_a_read_back_is_matched_loosely_but_never_guessed(text, tokens):
    assert heard(book(Topic.READBACK), text) == tokens


def test_awkward_names_are_matched_as_written_and_as_said():
    phrasebook = book(Topic.READBACK, names=["M&M's", "7UP", "Nescafé"])
    for text in ("M&M's, 7UP, Nescafé", "m and ms seven up nescafe"):
        assert heard(phrasebook, text) == ["M&M's", "7UP", "Nescafé"]


def test_a_near_miss_of_two_names_is_doubtful():
    (mention,) = book(Topic.READBACK, names=["Carolina", "Caroline"]).parse("Carolin").tokens
    assert (mention.sure, {mention.token, *mention.rivals}) == (False, {"Carolina", "Caroline"})


def test_a_token_may_share_its_name_with_a_command_a_filler_or_a_player():
    names = ["Help", "Then", "Ann", "Line", "Next"]
    assert heard(book(Topic.READBACK, names=names), "help") == ["Help"]
    intent = book(Topic.PLAY, names=names).parse("bingo, Ann, top row, Help, Then, Ann, Line, Next")
    assert (intent.players, [m.token for m in intent.tokens]) == (("Ann",), names)


def test_every_catalogue_brand_is_told_from_every_other():
    phrasebook = phrasebook_for(Expectation(Topic.LEARN, tokens=catalogue()))
    assert [heard(phrasebook, t.name) for t in catalogue()] == [[t.name] for t in catalogue()]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("20, 2", ["I 20", "B 2"]),
        ("twenty, two", ["I 20", "B 2"]),
        ("twenty-two", ["I 22"]),
        ("4,22,N31", ["B 4", "I 22", "N 31"]),
        ("b four, oh sixty one", ["B 4", "O 61"]),
        ("4, 22, 76, 50", ["B 4", "I 22", "G 50"]),
        ("B 4, B 22, N 31", ["B 4", "I 22?", "N 31"]),
    ],
)
def test_numbers_are_read_with_or_without_letters(text, tokens):
    assert heard(book(Topic.READBACK, "numbers"), text) == tokens


def test_yes_and_no_together_mean_neither():
    assert book(Topic.CONFIRM).parse("yes, no") is None


@given(st.text(), st.sampled_from(list(Topic)))
def test_any_text_at_all_is_either_understood_or_ignored(text, topic):
    intent = book(topic).parse(text)
    assert intent is None or {m.token for m in intent.tokens} <= set(builtin_deck().names)
