import re
from dataclasses import replace

import pytest

from tests.decks.samples import read
from voicecaller.decks.catalogue import builtin_deck, catalogue, completed, entries, with_catalogue
from voicecaller.decks.export import as_csv
from voicecaller.espeak import phonemes
from voicecaller.hearing.phones import from_ipa
from voicecaller.rules.deck import Deck, Token
from voicecaller.words import normalise


def test_the_built_in_deck_has_39_brands_with_the_five_known_to_be_in_the_box():
    known = [entry["name"] for entry in entries() if entry["deck"] == "box"]
    assert known == ["Babybel", "Haribo", "Flumps", "Jelly Belly", "Red Bull"]
    assert len(builtin_deck().tokens) == 39
    assert set(known) < set(builtin_deck().names)
    assert builtin_deck().token("Babybel").tagline == "Ba-Ba-Ba, Ba-Babybel"


def test_the_catalogue_has_300_brands_that_could_all_be_in_one_deck():
    assert len(catalogue()) >= 300
    assert read(as_csv(Deck("all", catalogue()))).deck.tokens == catalogue()


def test_every_tagline_is_short_and_marked_as_a_slogan_or_an_original():
    assert {entry["source"] for entry in entries()} == {"slogan", "original"}
    assert all(1 <= len(token.tagline.split()) <= 9 for token in catalogue())


def test_no_tagline_holds_a_shout_or_another_brand():
    def spaced(text):
        return f" {' '.join(normalise(text))} "

    risky = {*map(spaced, ("bingo", "house", "line", "next", *(t.name for t in catalogue())))}
    for token in catalogue():
        tagline = spaced(token.tagline)
        assert not [word for word in risky - {spaced(token.name)} if word in tagline]


def test_respellings_are_plain_words():
    assert all(re.fullmatch(r"[A-Za-z' -]+", token.say) for token in catalogue() if token.say)


@pytest.mark.parametrize(
    ("name", "sounds"),
    [
        ("Babybel", "B EY B IY B EH L"),
        ("Haribo", "HH AE R IY B OW"),
        ("Hovis", "HH OW V IH S"),
        ("Maltesers", "M AO L T IY Z AH Z"),
        ("Dairylea", "D EH R IY L IY"),
        ("M&M's", "EH M AE N D EH M Z"),
        ("7UP", "S EH V AH N AH P"),
        ("Nescafé", "N EH S K AE F EY"),
        ("IRN BRU", "AY AH N B R UW"),
    ],
)
def test_awkward_names_are_said_as_a_british_family_says_them(name, sounds):
    token = with_catalogue(Token(name))
    (sentence,) = phonemes(token.say or token.name, "en")
    assert " ".join(from_ipa("".join(sentence))) == sounds


def test_gaps_are_filled_however_the_name_is_written():
    filled = Token("coca cola", "It's the real thing", "Coca-Cola", ("Coke",))
    assert with_catalogue(Token("coca cola")) == filled


def test_what_the_owner_wrote_is_kept():
    own = Token("Irn-Bru", "Dad's favourite", "Urn Broo", ("Ginger",))
    assert with_catalogue(own) == own
    assert with_catalogue(Token("Tinsel")) == Token("Tinsel")


def test_a_brand_under_another_name_gets_its_tagline_but_is_said_as_written():
    assert with_catalogue(Token("Coke")) == Token("Coke", "It's the real thing")


def test_the_catalogue_adds_no_alias_that_is_another_token_of_the_deck():
    deck = completed(Deck("fizzy", (Token("Coca-Cola"), Token("Coke"), Token("Cadbury"))))
    assert deck.token("Coca-Cola") == replace(with_catalogue(Token("Coca-Cola")), aliases=())
    assert deck.token("Cadbury").aliases == ("Cadbury's",)
