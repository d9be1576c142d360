import pytest

from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.intents import Mention
from voicecaller.dialogue.naming import way_name
from voicecaller.language.aloud import aloud
from voicecaller.language.inference.sentence import masked_words
from voicecaller.language.phrasebook import phrasebook_for
from voicecaller.language.wording import sentences
from voicecaller.rules.deck import Token
from voicecaller.rules.variants import LOGO

READINGS = {
    "Rocky II": "Rocky two",
    "Henry VIII": "Henry the eighth",
    "World War I": "World War one",
    "$20": "twenty dollars",
    "£1.50": "one pound fifty",
    "$1,000,000": "one million dollars",
    "$6 million": "6 million dollars",
    "1984": "nineteen eighty-four",
    "The 1980s": "The nineteen eighties",
    "Dr. No": "Doctor No",
    "St. Ives": "Saint Ives",
    "Elm St.": "Elm Street",
    "Kramer vs. Kramer": "Kramer versus Kramer",
    "7 x 8": "7 times 8",
    "9 - 4": "9 minus 4",
    "4x4": "four by four",
    "Web 2.0": "Web two point zero",
    "v3.11": "v three point one one",
    "21st Century": "twenty-first Century",
    "Chanel No. 5": "Chanel number 5",
    "50% off": "50 percent off",
    "1/2 price": "a half price",
    "007": "double oh seven",
    "E=mc2": "E equals mc2",
    "a² + b²": "a squared + b squared",
    "C#": "C sharp",
    "B♭ minor": "B flat minor",
    "20°C": "20 degrees C",
    "Tea @ Ten": "Tea at Ten",
    "Node.js": "Node dot js",
    ".NET": "dot NET",
}
DECK = tuple(map(Token, READINGS))


@pytest.mark.parametrize(("text", "said"), READINGS.items())
def test_text_is_said_as_a_person_would(text, said):
    assert aloud(text) == said


@pytest.mark.parametrize(
    "text", ["Malcolm X", "Am I Blue", "The X-Files", "M&Ms", "MS Paint", "7UP", "10,000 Maniacs"]
)
def test_text_that_the_voice_reads_well_is_left_alone(text):
    assert aloud(text) == text


@pytest.mark.parametrize("name", READINGS)
def test_a_token_is_understood_as_printed_and_as_said(name):
    phrasebook = phrasebook_for(Expectation(Topic.READBACK, "logo", DECK))
    for way in (name, *sentences(name, DECK)):
        assert phrasebook.parse(way).tokens == (Mention(name),)


def test_a_token_is_understood_in_its_respelling_and_with_oh_for_zero():
    tokens = (Token("Siobhán", say="Shiv awn"), Token("Web 2.0"))
    phrasebook = phrasebook_for(Expectation(Topic.READBACK, "logo", tokens))
    heard = phrasebook.parse("shiv awn, web two point oh").tokens
    assert heard == (Mention("Siobhán"), Mention("Web 2.0"))


@pytest.mark.parametrize(
    ("name", "way"),
    [
        ("Python 3.11", "Python three point eleven"),
        ("E=mc2", "E equals m c two"),
        ("E=mc2", "E equals m c squared"),
        ("E = mc²", "E equals m c two"),
    ],
)
def test_a_token_is_understood_as_others_would_read_it(name, way):
    tokens = tuple(map(Token, (name, "C#", "Python 3.1")))
    phrasebook = phrasebook_for(Expectation(Topic.READBACK, "logo", tokens))
    assert phrasebook.parse(way).tokens == (Mention(name),)


@pytest.mark.parametrize(
    ("line", "known"),
    [("have we had c# yet", ["C#"]), ("was C sharp out", ["C#"]), ("any vitamin C", [])],
)
def test_a_letter_is_not_taken_for_its_sharp(line, known):
    words = masked_words(line, Expectation(Topic.READBACK, "logo", (Token("C#"),)))
    assert [word.known for word in words if word.known] == known


def test_a_comma_in_a_name_is_not_taken_for_one_between_numbers():
    phrasebook = phrasebook_for(Expectation(Topic.READBACK, "logo", (Token("Dirty, Pretty"),)))
    assert phrasebook.parse("Dirty, Pretty").tokens == (Mention("Dirty, Pretty"),)


def test_a_player_is_understood_as_printed_and_as_said():
    phrasebook = phrasebook_for(Expectation(Topic.PLAYER, "numbers", players=("Dr. Dre 2.0",)))
    for way in ("Dr. Dre 2.0", "doctor dre two point zero"):
        assert phrasebook.parse(way).players == ("Dr. Dre 2.0",)


@pytest.mark.parametrize("way", [*LOGO.layout.lines, LOGO.layout.corners])
def test_a_place_is_understood_as_the_caller_names_it(way):
    phrasebook = phrasebook_for(Expectation(Topic.CLAIM_TYPE, "logo"))
    assert phrasebook.parse(way_name(way, LOGO.layout)).first.place.describes(way, LOGO.layout)


def test_taglines_and_names_are_read_as_text_but_a_score_is_no_year():
    tokens = [Token("Nike", "Nike, since 1964", say="Nigh-kee")]
    assert sentences("Nike, since 1964. Mr. T 1984.", tokens, ["Mr. T"]) == [
        "Nigh-kee, since nineteen sixty-four.",
        "Mister T 1984.",
    ]
