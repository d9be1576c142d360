import shutil
from dataclasses import replace

import pytest

from tests.hearing.scenery import book, ears_from, events_of, names, speech
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.errors import UserError
from voicecaller.hearing import shelf
from voicecaller.hearing.propose.kaldi import adaptation, units
from voicecaller.language.phrasebook import phrasebook_for

AWKWARD = {
    "M&M's": "em and ems",
    "7UP": "seven up",
    "Nescafé": "nescafay",
    "Irn-Bru": "earn brew",
    "Flumps": "flumps",
    "Zorblatt": "zorblatt",
}


@pytest.fixture(params=[{}, {"worker": None}, {"vosk": None}], ids=["both", "Vosk", "Moonshine"])
def any_ears(request, ears):
    return replace(ears, **request.param)


def test_the_small_english_model_is_adapted(vosk_model):
    assert adaptation.adapt(vosk_model)


def test_names_that_no_dictionary_has_are_heard(any_ears):
    phrasebook = book(Topic.READBACK, *AWKWARD)
    heard = [events_of(any_ears, phrasebook, speech(text)) for text in AWKWARD.values()]
    assert [names(events[-1].intent) for events in heard] == [[name] for name in AWKWARD]


def test_every_recogniser_tells_a_shout_from_talk(any_ears):
    heard = [
        events_of(any_ears, book(Topic.PLAY), speech(text))[-1].intent
        for text in ("Bingo!", "Full house!", "Would you put the kettle on?")
    ]
    assert [intent and intent.act for intent in heard] == ["bingo", "full_house", None]


def test_players_are_heard_by_name(ears):
    players = ("Oluwaseun", "Zofia", "Auntie Bev")
    phrasebook = phrasebook_for(Expectation(Topic.PLAYER, "numbers", players=players))
    heard = [events_of(ears, phrasebook, speech(name))[-1].intent for name in players]
    assert tuple(intent.players[0] for intent in heard) == players


def test_names_that_cannot_be_said_do_not_stop_the_rest(any_ears):
    phrasebook = book(Topic.READBACK, "Twix", "★", "日本", 'a "b" \\ [[c', "w1", "x" * 200)
    assert names(events_of(any_ears, phrasebook, speech("Twix"))[-1].intent) == ["Twix"]


@pytest.fixture
def model_copy(vosk_model, tmp_path):
    return shutil.copytree(vosk_model, tmp_path / "model")


def test_a_model_that_the_corrections_do_not_fit_is_used_as_it_is(model_copy):
    with (model_copy / "am" / "final.mdl").open("ab") as file:
        file.write(b"\n")
    assert adaptation.adapt(model_copy) is None
    events = events_of(ears_from(model_copy), book(Topic.READBACK), speech("Flumps"))
    assert names(events[-1].intent) == ["Flumps"]


def test_moonshine_stands_in_for_a_vosk_that_cannot_be_taught(models, model_copy, monkeypatch):
    notices = []
    monkeypatch.setattr(units, "PHONES", units.PHONES[::-1])
    assert ears_from(model_copy, models.moonshine, notices.append).name == "moonshine"
    assert ["Unpack vosk-model" in notice for notice in notices] == [True]


def test_moonshine_stands_in_for_a_vosk_that_fails_to_learn_new_words(models, model_copy):
    notices = []
    ears = ears_from(model_copy, models.moonshine, notices.append)
    (model_copy / "conf" / "model.conf").unlink()
    for phrasebook in (book(Topic.READBACK), book(Topic.READBACK, "Twix", "Oxo", "Lego")):
        assert names(events_of(ears, phrasebook, speech("Twix"))[-1].intent) == ["Twix"]
    assert ["Unpack vosk-model" in notice for notice in notices] == [True]


def test_a_missing_or_truncated_model_is_refused_with_a_remedy(model_copy, tmp_path):
    acoustic = model_copy / "am" / "final.mdl"
    acoustic.write_bytes(acoustic.read_bytes()[:1_000_000])
    for folder in (model_copy, tmp_path / "nothing"):
        with pytest.raises(UserError, match="Unpack vosk-model"):
            ears_from(folder)


def test_the_shelf_makes_a_thing_once_and_again_if_it_is_damaged(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICECALLER_MODELS", str(tmp_path))
    assert shelf.shelved("key", lambda: b"first") == b"first"
    assert shelf.shelved("key", lambda: b"second") == b"first"
    (kept,) = (tmp_path / "hearing").iterdir()
    kept.write_bytes(kept.read_bytes()[:-2])
    assert shelf.shelved("key", lambda: b"third") == b"third"


def test_the_shelf_is_bounded_and_need_not_be_writable(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICECALLER_MODELS", str(tmp_path))
    for key in range(120):
        shelf.shelved(str(key), bytes)
    assert len(list((tmp_path / "hearing").iterdir())) < 60
    monkeypatch.setenv("VOICECALLER_MODELS", str(next((tmp_path / "hearing").iterdir())))
    assert shelf.shelved("key", lambda: b"made") == b"made"
