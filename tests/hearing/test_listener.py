from dataclasses import replace

import numpy as np
import pytest
from bench import barge_in, noises
from bench.splits import Split
from bench.stage import Stage

from tests.hearing.scenery import book, events_of, listening, names, numbers_book, speech
from voicecaller.decks.catalogue import builtin_deck
from voicecaller.dialogue.expectation import Topic
from voicecaller.hearing.events import FalseStir, Heard, Stir
from voicecaller.language.phrasebook import phrasebook_for
from voicecaller.simulation.clips import first_acted_on, overhear
from voicecaller.sound import FRAME_SAMPLES, HEARING_RATE, Clip, Frame

SILENCE = np.zeros(FRAME_SAMPLES, np.int16)


def feed(listener, microphone, loudspeaker=None):
    """Each event, with the time at which it came."""
    loudspeaker = np.zeros_like(microphone) if loudspeaker is None else loudspeaker
    starts = range(0, len(microphone) - FRAME_SAMPLES, FRAME_SAMPLES)
    frames = (
        Frame(*(s[at : at + FRAME_SAMPLES] for s in (microphone, loudspeaker))) for at in starts
    )
    return [(event, listener.now) for frame in frames for event in listener.hear(frame)]


def acts(events):
    return [e.intent.act for e, _ in events if isinstance(e, Heard) and e.intent]


def test_a_shout_stirs_the_caller_before_it_is_known_to_be_over(ears):
    (stir, stirred), (heard, ended) = feed(
        listening(ears, book(Topic.PLAY)), speech(1, "Full house!", 1)
    )
    assert (stir, heard.intent.act) == (Stir(), "full_house")
    assert stirred < ended
    assert heard.began == pytest.approx(1, abs=0.2)
    assert heard.ended == pytest.approx(1 + len(speech("Full house!")) / HEARING_RATE, abs=0.2)


def test_a_stir_that_turns_into_talk_is_called_off_while_the_talk_goes_on(ears):
    talk = speech("Bingo!", 0.2, "is what my mother used to play every week in the town", 1)
    events = feed(listening(ears, book(Topic.PLAY)), talk)
    assert [type(event) for event, _ in events] == [Stir, FalseStir, Heard]
    assert acts(events) == []
    assert events[1][1] < events[2][0].ended


def test_a_shout_is_picked_out_of_quieter_talk_that_never_pauses(ears):
    room = speech("and then we went along to the shops and bought some eggs for tea", 1, gain=0.04)
    shout = speech(2, "Bingo!", voice="awb", gain=0.9)
    room[: len(shout)] += shout
    assert acts(feed(listening(ears, book(Topic.PLAY)), room)) == ["bingo"]


@pytest.mark.parametrize("gain", [0.01, 0.1, 1.5])
def test_a_murmur_is_heard_as_well_as_a_roar(ears, gain):
    events = events_of(ears, book(Topic.READBACK), speech("Weetabix", gain=gain))
    assert names(events[-1].intent) == ["Weetabix"]


def test_household_noise_is_not_taken_for_anything(ears):
    noise = noises.household(np.random.default_rng(1), 20 * HEARING_RATE) * 800
    assert acts(feed(listening(ears, book(Topic.CONFIRM)), noise.astype(np.int16))) == []


def test_a_complete_answer_is_reported_sooner_than_part_of_one(ears):
    waits = []
    for wanted in (1, 5):
        phrasebook = phrasebook_for(replace(book(Topic.READBACK).expectation, wanted=wanted))
        ((heard, at),) = feed(listening(ears, phrasebook), speech("Marmite", 2))
        waits.append(at - heard.ended)
    assert waits[0] < 0.5 < waits[1]


def test_speech_under_way_survives_a_change_of_question(ears):
    listener, answer = listening(ears, book(Topic.IDLE)), speech("Jelly Belly, Red Bull")
    cut = 40 * FRAME_SAMPLES
    assert feed(listener, answer[: cut + 1]) == []
    assert listener.in_speech
    listener.expect(book(Topic.READBACK))
    (heard,) = overhear(listener, answer[cut:])
    assert names(heard.intent) == ["Jelly Belly", "Red Bull"]


@pytest.mark.parametrize("wording", ["{}.", "Sorry, {}.", "No, it's {}."])
def test_a_name_that_was_said_back_wrongly_can_be_put_right_in_a_read_back(ears, wording):
    players = ("Ruth", "Peter", "Helen")
    phrasebook = phrasebook_for(replace(numbers_book().expectation, players=players))
    for name in players:
        heard = first_acted_on(events_of(ears, phrasebook, speech(wording.format(name))))
        assert (heard.intent.players, heard.intent.tokens) == ((name,), ())


def test_the_pieces_of_a_hesitant_read_back_are_joined(ears):
    said = speech("Twix, Oxo", 1.8, "Marmite", 1.5, "no, Lego")
    heard = first_acted_on(events_of(ears, book(Topic.READBACK), said))
    assert names(heard.intent) == ["Twix", "Oxo", "Lego"]


@pytest.mark.parametrize("seconds_late", [0.02, 0.3, 0.8])
def test_its_very_first_word_is_not_taken_for_a_shout(ears, seconds_late):
    listener, played = listening(ears, book(Topic.PLAY)), speech("Bingo!", 3)
    listener.caller_says("Bingo!", Clip(speech("Bingo!"), HEARING_RATE))
    assert feed(listener, np.roll(played, int(seconds_late * HEARING_RATE)), played) == []


def test_with_no_echo_a_player_may_say_the_callers_own_word_over_it(ears):
    question = "Here is a long question for you. Is Twix on your board? Say yes or no."
    listener, played = listening(ears, book(Topic.CONFIRM)), speech(question, 2, voice="slt")
    listener.caller_says(question, Clip(played, HEARING_RATE))
    answer = np.zeros_like(played)
    answer[48_000 : 48_000 + len(speech("Yes"))] = speech("Yes")
    assert acts(feed(listener, answer, played)) == ["yes"]


@pytest.mark.parametrize("clock_error", [0, 1e-4])
def test_shouts_are_heard_over_the_caller_with_one_clock_or_two(ears, clock_error):
    acoustics = barge_in.Acoustics(shout_db=-5, clock_error=clock_error)
    stage = Stage(Split.HELD_OUT, voices=("rms", "awb"))
    tally = barge_in.run(ears, stage, builtin_deck(), acoustics, sessions=1, shouts=3)
    assert (tally.heard, tally.sessions_taking_turns, tally.self_triggers) == (3, 0, 0)


def test_the_transcript_does_not_overrule_a_shout_that_cancelling_has_garbled(ears):
    """Its words differ with each inaudible change of the sound."""
    stage, tally = Stage(Split.HELD_OUT, voices=("rms", "awb")), barge_in.Tally()
    session = barge_in.record(stage, builtin_deck(), barge_in.Acoustics(shout_db=-5), 0, shouts=3)
    for hiss in np.random.default_rng(0).normal(0, 1, (3, len(session.microphone))):
        changed = replace(session, microphone=session.microphone + hiss)
        barge_in.play(ears, builtin_deck(), changed, tally)
    assert (tally.heard, tally.self_triggers) == (9, 0)


def test_a_microphone_of_pure_zeros_is_timed(ears):
    listener = listening(ears, book(Topic.PLAY))
    for microphone in [SILENCE + 1] + [SILENCE] * 50:
        listener.hear(Frame(microphone, SILENCE))
    assert listener.microphone_silent_for == pytest.approx(1)


@pytest.mark.parametrize("jump", [1, 30, 600])
def test_it_does_not_obey_itself_when_the_delay_jumps(ears, jump):
    warm_up = speech("Eyes down, and here is the first call of the game.", 1, voice="slt")
    played = np.concatenate([warm_up, warm_up, speech("Bingo!", 1, "Full house!", 2, voice="slt")])
    microphone, moment = np.roll(played, 2880), 2 * len(warm_up) + 3500
    microphone[moment:] = np.roll(played, 2880 + jump)[moment:]
    assert acts(feed(listening(ears, book(Topic.PLAY)), microphone, played)) == []


@pytest.mark.parametrize("echo", [0, 1])
def test_every_prompt_answer_is_heard_with_or_without_an_echo(ears, echo):
    listener, heard = listening(ears, book(Topic.CONFIRM)), []
    for answer in ("Yes", "No") * 3:
        question = speech("Is that right? Say yes or no.", voice="slt")
        listener.caller_says("Is that right? Say yes or no.", Clip(question, HEARING_RATE))
        reply = np.concatenate([0 * question, speech(0.3, answer, 1)])
        played = np.pad(question, (0, len(reply) - len(question)))
        heard += acts(feed(listener, reply + echo * np.roll(played, 2880), played))
    assert heard == ["yes", "no"] * 3
    assert not listener.taking_turns


def test_a_noise_that_starts_suddenly_is_soon_known_not_to_be_speech(ears):
    random, listener, busy = np.random.default_rng(2), listening(ears, book(Topic.PLAY)), []
    for slope, level in [(2, 100), (0, 500), (1.5, 900), (0.3, 200), (1, 700)]:
        noise = noises.coloured(random, 3 * HEARING_RATE, slope) * level
        assert acts(feed(listener, noise.astype(np.int16))) == []
        busy.append(listener.in_speech)
    assert not any(busy)
