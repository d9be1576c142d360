import shutil

import pytest

from tests.hearing.scenery import book, events_of, names, speech
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.intents import Act
from voicecaller.errors import UserError
from voicecaller.hearing.kaldi import adaptation, shelf, units
from voicecaller.hearing.loading import load_recogniser
from voicecaller.hearing.vosk_recognisers import RespeltVosk, TaughtVosk
from voicecaller.language.phrasebook import phrasebook_for

AWKWARD = {
    "M&M's": "em and ems",
    "7UP": "seven up",
    "Nescafé": "nescafay",
    "Irn-Bru": "earn brew",
    "Flumps": "flumps",
    "Zorblatt": "zorblatt",
}


@pytest.fixture(scope="module", params=["taught", "respelt", "pocketsphinx"])
def each_recogniser(request, recogniser, vosk_model):
    if request.param == "taught":
        return recogniser
    return RespeltVosk(vosk_model) if request.param == "respelt" else load_recogniser(None)


def test_the_small_english_model_is_taught_and_adapted(recogniser, vosk_model):
    assert isinstance(recogniser, TaughtVosk)
    assert adaptation.adapt(vosk_model)


def test_names_that_no_dictionary_has_are_heard(each_recogniser):
    phrasebook = book(Topic.READBACK, *AWKWARD)
    heard = [events_of(each_recogniser, phrasebook, speech(text)) for text in AWKWARD.values()]
    assert [names(events[-1].intent) for events in heard] == [[name] for name in AWKWARD]


def test_every_recogniser_tells_a_shout_from_talk(each_recogniser):
    heard = [
        events_of(each_recogniser, book(Topic.PLAY), speech(text))[-1].intent
        for text in ("Bingo!", "Full house!", "Would you put the kettle on?")
    ]
    assert [intent and intent.act for intent in heard] == [Act.BINGO, Act.FULL_HOUSE, None]


def test_players_are_heard_by_name(recogniser):
    players = ("Oluwaseun", "Zofia", "Auntie Bev")
    phrasebook = phrasebook_for(Expectation(Topic.PLAYER, "numbers", players=players))
    heard = [events_of(recogniser, phrasebook, speech(name))[-1].intent for name in players]
    assert tuple(intent.players[0] for intent in heard) == players


def test_names_that_cannot_be_said_do_not_stop_the_rest(each_recogniser):
    phrasebook = book(Topic.READBACK, "Twix", "★", "日本", 'a "b" \\ [[c', "w1", "x" * 200)
    assert names(events_of(each_recogniser, phrasebook, speech("Twix"))[-1].intent) == ["Twix"]


@pytest.fixture
def model_copy(vosk_model, tmp_path):
    return shutil.copytree(vosk_model, tmp_path / "model")


def test_a_model_that_the_corrections_do_not_fit_is_used_as_it_is(model_copy):
    with (model_copy / "am" / "final.mdl").open("ab") as file:
        file.write(b"\n")
    assert adaptation.adapt(model_copy) is None
    events = events_of(load_recogniser(model_copy), book(Topic.READBACK), speech("Flumps"))
    assert names(events[-1].intent) == ["Flumps"]


def test_a_model_whose_sounds_are_numbered_otherwise_gets_sound_alikes(model_copy, monkeypatch):
    monkeypatch.setattr(units, "PHONES", units.PHONES[::-1])
    assert isinstance(load_recogniser(model_copy), RespeltVosk)


def test_a_missing_or_truncated_model_is_refused_with_a_remedy(model_copy, tmp_path):
    acoustic = model_copy / "am" / "final.mdl"
    acoustic.write_bytes(acoustic.read_bytes()[:1_000_000])
    for folder in (model_copy, tmp_path / "nothing"):
        with pytest.raises(UserError, match="Unpack vosk-model"):
            load_recogniser(folder)


def test_the_shelf_makes_a_thing_once_and_again_if_it_is_damaged(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICECALLER_MODELS", str(tmp_path))
    assert shelf.shelved("key", lambda: b"first") == b"first"
    assert shelf.shelved("key", lambda: b"second") == b"first"
    (kept,) = (tmp_path / "hearing").iterdir()
    kept.write_bytes(kept.read_bytes()[:-2])
    assert shelf.shelved("key", lambda: b"third") == b"third"


def test_the_shelf_is_bounded_and_need_not_be_writable(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICECALLER_MODELS", str(tmp_path))
    for key in range(60):
        shelf.shelved(str(key), bytes)
    assert len(list((tmp_path / "hearing").iterdir())) < 30
    monkeypatch.setenv("VOICECALLER_MODELS", str(next((tmp_path / "hearing").iterdir())))
    assert shelf.shelved("key", lambda: b"made") == b"made"
