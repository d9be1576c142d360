"""Which calls play a recording, and what is said round it."""

from dataclasses import replace

import pytest

from tests.support.recordings import ANIMALS
from tests.support.table import Table
from voicecaller.dialogue.editing import RenameToken
from voicecaller.dialogue.effects import Play, SaveDeck
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.parts import Mention
from voicecaller.language.wording import written
from voicecaller.rules.deck import Deck, Recording, Token
from voicecaller.rules.settings import Settings
from voicecaller.rules.variants import VARIANTS

FARM = Deck("farm", tuple(Token(a, "Noisy", sound=Recording(f"{a}.wav", a)) for a in ANIMALS))


def plays(table):
    return [effect for effect in table.effects if isinstance(effect, Play)]


def quiz(deck=FARM, **options):
    return Table("theme", "Ann", deck=deck, rules=["calls=clue"], **options)


def test_a_recording_takes_the_taglines_place_between_the_names():
    table = Table("theme", "Ann", deck=FARM)
    (token,) = table.call(1)
    (play,) = plays(table)
    assert (play.before, play.recording.copy, play.after) == (f"{token}.", token, f"{token}.")
    assert written(play.instead) == f"{token}. Noisy. {token}."


@pytest.mark.parametrize("settings", [Settings(taglines=False), Settings(brief=True)])
def test_what_leaves_out_a_tagline_leaves_out_a_recording_but_never_a_clue(settings):
    named = Table("theme", "Ann", deck=FARM, settings=settings)
    clued = quiz(settings=settings.with_rule("calls=clue", None))
    for table in (named, clued):
        table.call(1)
    assert (len(plays(named)), len(plays(clued))) == (0, 1)


@pytest.mark.parametrize("asked", ["next", "repeat", "what was the last one", "last three"])
def test_a_clue_is_only_its_recording_however_it_is_asked_for(asked):
    table = quiz()
    table.call(3)
    reply = table.say(asked)
    assert plays(table)[-1].recording.copy == table.called[-1]
    assert table.called[-1] in written(plays(table)[-1].instead)
    assert not any(word in reply for word in (*ANIMALS, "Noisy"))
    assert table.called[-1] in table.say("what's the answer")


def test_a_list_of_past_clues_plays_only_the_start_of_each():
    table = quiz()
    called = table.call(3)
    table.say("last three")
    assert [(play.recording.copy, play.seconds) for play in plays(table)] == [
        (t, 4) for t in called
    ]


def test_a_token_whose_file_could_not_be_read_is_called_by_name():
    table = quiz(Deck("farm", tuple(replace(t, sound=Recording("gone.wav")) for t in FARM.tokens)))
    (token,) = table.call(1)
    assert table.reply.endswith(f"{token}.")
    assert plays(table) == []


@pytest.mark.parametrize("game", ["ninety", "numbers"])
def test_a_numbers_recording_is_followed_by_the_number_and_is_that_games_alone(game):
    names = VARIANTS[game].fixed_deck.names
    settings = Settings().with_number_recordings(game, {n: Recording("n.wav", n) for n in names})
    table = Table(game, "Ann", settings=settings)
    (token,) = table.call(1)
    (play,) = plays(table)
    assert (play.before, play.recording.copy) == ("", token)
    nickname = table.game.deck.token(token).tagline
    assert written(play.instead) == (f"{nickname}. " if nickname else "") + play.after
    other = Table({"ninety": "numbers", "numbers": "ninety"}[game], "Ann", settings=settings)
    other.call(1)
    assert plays(other) == []


def test_editing_a_deck_by_voice_keeps_its_recordings():
    jingle = Recording("babybel.wav", "jingle")
    deck = Deck("farm", (*FARM.tokens, Token("Babybel", sound=jingle)))
    table = Table("theme", "Ann", deck=deck, stored=(deck,))
    table.mean(Intent.of(RenameToken(tokens=(Mention("Twix"),), wrong=("cow",))))
    saved = next(save.deck for save in table.saves if isinstance(save, SaveDeck))
    assert (saved.recordings["Twix"].copy, saved.recordings["Babybel"]) == ("cow", jingle)


def test_a_title_that_two_songs_share_is_never_taken_for_either():
    songs = (Token("Hello by Adele"), Token("Hello by Lionel Richie"))
    table = Table("theme", "Ann", deck=Deck("songs", (*FARM.tokens[:7], *songs)))
    table.call(9)
    table.say("bingo", "cow, duck, hello")
    assert (table.verdicts, table.waiting) == ([], "readback")
    table.say("hello by Adele")
    assert table.all("verdict")[0]["tokens"] == ("cow", "duck", "Hello by Adele")
