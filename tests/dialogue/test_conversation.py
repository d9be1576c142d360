import pytest

from tests.support.table import Table
from voicecaller.dialogue import events
from voicecaller.dialogue.answers import Bingo
from voicecaller.dialogue.effects import Listen, Report, SaveGame, Say
from voicecaller.dialogue.intents import Intent
from voicecaller.rules.facts import Abandoned
from voicecaller.rules.settings import Settings


@pytest.fixture
def table():
    table = Table()
    table.call(6)
    return table


@pytest.fixture
def aloud():
    table = Table(aloud=True)
    table.call(6)
    return table


def win_bingo(table):
    return table.say(["bingo", "green", "top row", *table.called[-5:]])


def test_a_game_is_set_up_by_voice_alone():
    table = Table(None, None)
    assert table.waiting == "idle"
    table.say("let's play bingo", "logo", "green", "red and yellow")
    assert (table.game.players, table.waiting) == (("green", "red", "yellow"), "next_round")


def test_a_speaking_table_may_name_its_colours_one_at_a_time():
    table = Table(None, None, aloud=True)
    table.say("let's play logo bingo", "green", "red", "yellow")
    assert "green, red and yellow: 3 rounds" in table.wait()


def test_a_missed_colour_can_be_added_before_the_first_call():
    table = Table()
    table.say("add yellow")
    assert (table.game.players, table.game.setup.rounds) == (("green", "red", "yellow"), 3)


def test_stand_ins_are_mentioned_on_first_use_only():
    table = Table(settings=Settings())
    assert "stand-ins" in table.reply
    assert "stand-ins" not in Table(settings=table.state.settings).reply


@pytest.mark.parametrize(
    "talk",
    [
        "I only need one more for bingo",
        "pass the Haribo",
        "Haribo",
        "green",
        "yes",
        "next week",
        "",
    ],
)
def test_table_talk_and_echoed_calls_are_ignored(aloud, talk):
    before = aloud.state
    aloud.say(talk)
    assert aloud.state == before
    assert aloud.effects == [Report("heard", {"text": talk, "intent": None})]


def test_a_claim_may_come_in_one_breath(table):
    reply = table.say(["bingo", "green", "four corners", *table.called[-4:]])
    assert all(token in reply for token in table.called[-4:])
    assert "Well done, green!" in reply
    assert "Four corners, 110 points. Green 110. Now" in reply


def test_a_claim_may_come_in_pieces_with_fillers_and_corrections(table):
    a, b, c, d, e, f = table.called
    table.say("I've got a line", "it's green", "um, top row", f"er {a} and {b}")
    table.say(f"no, {c}, not {a}", f"{a}, sorry, {d}", f"then {a}", f"no, {e}", f"and {f}")
    assert table.all("verdict")[0]["tokens"] == (b, c, d, e, f)


def test_only_what_is_missing_is_asked_for(table):
    assert table.say(["bingo", "top row", *table.called[-5:]]) == "Who's that?"
    table.say("red")
    assert table.game.totals["red"] == 100


def test_an_unfinished_read_back_is_given_time_before_the_caller_speaks(aloud):
    assert aloud.say("bingo, green, top row", aloud.called[1:4]) == ""
    assert 1 < aloud.listen.patience <= 2
    assert aloud.wait().endswith("Two more?")


def test_a_full_repeat_is_always_accepted(table):
    table.say("bingo, green, top row", [table.game.box[0], table.called[0]], table.called[1:])
    assert table.game.totals["green"] == 100


def test_six_tokens_for_a_line_are_asked_for_again(table):
    assert "I heard six" in table.say("bingo, green, top row", table.called)


def test_a_misspelt_brand_is_matched_against_the_whole_deck_not_just_those_called(table):
    uncalled = max(table.game.box, key=len)
    table.say("bingo, green, top row", [*table.called[-4:], uncalled[:-1]])
    assert table.asked_about == [uncalled]


def test_after_two_failures_yes_and_no_are_enough_to_win(table):
    mine = table.called[1:]
    table.say("bingo", "mumble", "mumble")
    assert table.reply.endswith("Was it green?")
    table.say("no", "yes", "mumble", "mumble", "no", "no", "mumble", "mumble")
    while not table.verdicts:
        table.say("yes" if table.asked_about[0] in mine else "no")
    assert table.verdicts == [("red", "line", "valid", 100)]


def test_a_player_who_turns_down_every_called_token_is_neither_paid_nor_put_out(table):
    table.say("bingo, green, top row", "mumble", "mumble", *["no"] * 6)
    assert table.verdicts == [("green", "line", "withdrawn", 0)]


def test_bingo_may_be_corrected_to_full_house(table):
    table.call(38)
    table.say("bingo", "green", "I mean full house", "no", "no")
    assert table.verdicts == [("green", "full_house", "valid", 120)]


def test_a_full_house_shouted_over_a_bingo_is_heard_after_it(table):
    called = table.call(38)
    table.say("bingo, green, top row", "full house, red", called[-5:], "no", "no")
    assert table.game.totals == {"green": 100, "red": 120}


def test_silence_gets_a_reminder_then_a_pause_and_the_claim_survives(aloud):
    aloud.say("bingo, green, top row")
    assert aloud.wait() == "Read them out, green."
    aloud.wait()
    assert aloud.wait() == ""
    assert (aloud.waiting, aloud.listen.patience) == ("paused", None)
    aloud.say("carry on", aloud.called[-5:])
    assert aloud.game.totals["green"] == 100


def test_if_nobody_owns_up_to_a_shout_play_resumes(aloud):
    aloud.say("bingo")
    assert aloud.listen.patience <= 5
    aloud.wait()
    assert (aloud.waiting, aloud.listen.patience, aloud.verdicts) == ("play", 6, [])


def test_endless_table_talk_after_a_false_alarm_does_not_stall_the_game(aloud):
    aloud.say("bingo")
    for _ in range(4):
        aloud.say("lovely weather")
        aloud.wait()
    assert aloud.waiting == "play"


def test_typed_questions_never_time_out(table):
    table.say("bingo")
    assert table.listen.patience is None


def test_a_claim_made_with_buttons_in_a_spoken_game_is_never_hurried(aloud):
    aloud.happen(events.Uttered("bingo", Intent.of(Bingo()), aloud.now + 1, typed=True))
    aloud.say("lovely weather")
    assert (aloud.waiting, aloud.listen.patience) == ("player", None)


def test_calls_are_timed_and_only_next_draws_early(aloud):
    aloud.say("go on", "carry on", "ready")
    assert len(aloud.called) == 6
    aloud.wait()
    aloud.say("next")
    assert len(aloud.called) == 8


@pytest.mark.parametrize("opening", [[], ["bingo"], ["bingo, green, top row"], ["end the game"]])
def test_pause_holds_any_state_until_carry_on(aloud, opening):
    aloud.say("louder", *opening)
    before = aloud.listen
    aloud.say("hang on", "next")
    if opening:
        aloud.wait()  # For a minute it would still take the answer to its question.
    assert (aloud.waiting, aloud.listen.patience, len(aloud.called)) == ("paused", None, 6)
    aloud.say("go on")
    assert aloud.listen == before


def test_a_shout_is_heard_during_a_pause(aloud):
    aloud.say("pause")
    win_bingo(aloud)
    assert aloud.game.totals["green"] == 100


def test_repeat_passes_over_a_change_of_volume(table):
    call = table.reply
    assert table.say("louder", "pardon?") == call


def test_a_question_is_put_again_after_an_aside(table):
    assert table.say("bingo", "who's winning?") == "No points yet. Who's that?"


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("have we had {2}?", "Yes, call 3: {2}."),
        ("last three", "The last three: {3}, {4}, {5}."),
        ("what was the last call", "The last call was {5}."),
        ("everything called", "6 calls: {0}, {1}, {2}, {3}, {4}, {5}."),
        ("what's left", "33 left: "),
        ("where are we", "Round 1 of 4, call 6."),
        ("what wins", "A row or column scores 100; a diagonal, any line through the centre"),
        ("what are the rules", "I call, so everyone plays every round. One bingo a round."),
    ],
)
def test_questions_in_play_are_answered(table, question, answer):
    assert table.say(question.format(*table.called)).startswith(answer.format(*table.called))


def test_an_uncalled_token_has_not_been_had(table):
    assert table.say(f"have we had {table.game.box[0]}").startswith("No")


def test_undo_is_confirmed_and_leaves_the_draw_alone(table):
    win_bingo(table)
    upcoming = table.game.next_token
    assert table.say("undo") == "Take back the line for green, in round 1?"
    table.say("no")
    assert table.game.totals["green"] == 100
    table.say("undo", "yes", "next")
    assert table.all("undo") == [{"event": "undo", "player": "green"}]
    assert (table.game.totals["green"], table.called[-1]) == (0, upcoming)


def test_undo_lets_a_player_back_in(table):
    table.say(
        ["bingo, green, top row", *table.called[-4:], table.game.box[0]], "yes", "undo", "yes"
    )
    win_bingo(table)
    assert table.game.totals["green"] == 100


def test_undo_reopens_a_finished_game():
    table = Table(rounds=1)
    table.win_full_house("red")
    table.say("undo", "yes", "full house, green and red", "no")
    assert table.all("game_over")[-1]["winners"] == ("green", "red")


def test_the_host_may_give_a_bingo_after_confirming(table):
    table.say("bingo, green, diagonal", table.called[:5], "no", "give green the bingo")
    assert table.game.totals["green"] == 0
    table.say("yes")
    assert table.verdicts[-1] == ("green", "centre_line", "valid", 110)
    assert table.say("give red the bingo") == "Move the bingo from green to red?"


def test_the_hosts_override_ends_a_claim_that_is_going_badly(table):
    table.say("bingo, green", "give green four corners", "yes")
    assert (table.game.totals["green"], table.waiting) == (110, "play")


def test_p3_an_override_in_numbers_scores_the_average_line_and_says_so():
    table = Table("numbers", "Ann,Bob")
    assert "average" in table.say("ready", "give Ann the bingo", "yes", "no")
    assert table.game.totals["Ann"] == 177  # Eight lines of five 38s, and four of four.


def test_ending_a_game_is_confirmed_and_names_the_leader(table):
    win_bingo(table)
    table.say("end the game")
    assert not table.game.is_over
    assert "Green wins the game!" in table.say("yes")
    assert table.waiting == "idle"
    assert table.say("who won last time?") == "Green won Logo Bingo, with 100 points."


def test_restarting_keeps_the_old_game_stored_and_draws_afresh(table):
    before = table.called
    table.say("start again", "yes")
    assert table.saves[-2].game.facts[-1] == Abandoned()
    assert table.call(6) != before


def test_another_game_is_offered_with_the_same_players():
    table = Table(rounds=1)
    assert table.win_full_house("red").endswith("Play again?")
    table.say("yes")
    assert (table.game.totals, table.waiting) == ({"green": 0, "red": 0}, "next_round")
    assert table.say("who won last time").startswith("Red won")


@pytest.mark.parametrize("talk", ["bingo", "help", "louder", "yes", "learn my box", "next"])
def test_between_games_it_comes_to_wait_for_the_wake_phrase_alone(talk):
    table = Table(None, None, aloud=True)
    assert table.wait() == ""
    assert (table.say(talk), table.waiting) == ("", "idle")
    assert table.say("let's play bingo") == "Logo Bingo, numbers, ninety ball or a theme?"


def test_a_saved_game_resumes_where_it_stood_with_timed_calls(table):
    win_bingo(table)
    again = Table(aloud=True, unfinished=table.game, seed=99)
    assert again.waiting == "resume"
    reply = again.say("yes")
    assert "Green 100. Round 1 of 4, call 6." in reply
    assert reply.endswith(f"The last call was {table.called[-1]}.")
    again.wait()
    assert [(call["n"], call["token"]) for call in again.all("call")] == [
        (7, table.game.next_token)
    ]


def test_an_unanswered_offer_to_resume_cannot_be_declined_by_table_talk(table):
    again = Table(None, None, aloud=True, unfinished=table.game)
    again.wait()
    again.wait()
    again.say("no", "let's play bingo")
    assert again.waiting == "resume"


def test_a_call_is_saved_before_it_is_reported_or_said(table):
    table.say("next")
    kinds = [type(effect) for effect in table.effects]
    assert kinds[0] is SaveGame
    assert Say in kinds
    assert kinds[-1] is Listen


def test_losing_the_sound_pauses_and_its_return_repeats_the_cut_call(aloud):
    aloud.finishes_calls = False
    call = aloud.wait()
    aloud.happen(events.SoundLost())
    assert (aloud.waiting, aloud.listen.patience) == ("paused", None)
    assert aloud.happen(events.SoundRestored()).endswith(call)
    assert aloud.listen.patience == 6


@pytest.mark.parametrize("flags", [{}, {"game": None, "players": None}], ids=["set up", "idle"])
def test_a_speaker_that_comes_late_is_asked_for_and_then_hears_the_opening(flags):
    table = Table(aloud=True, **flags)
    opening, waiting = table.reply, table.waiting
    assert table.happen(events.SoundLost("Tap the page.", at_launch=True)) == "Tap the page."
    assert table.happen(events.SoundRestored(at_launch=True)) == opening
    assert table.waiting == waiting


def test_the_sound_returning_does_not_end_a_pause_that_was_asked_for(aloud):
    aloud.say("pause")
    aloud.happen(events.SoundLost())
    aloud.happen(events.SoundRestored())
    assert aloud.waiting == "paused"


def test_a_pause_asked_for_while_the_sound_is_lost_outlasts_its_return(aloud):
    aloud.happen(events.SoundLost())
    aloud.say("pause")
    aloud.happen(events.SoundRestored())
    assert aloud.waiting == "paused"


def test_a_dead_microphone_is_mentioned_once_and_only_for_an_unanswered_question(aloud):
    assert "microphone" not in aloud.wait(microphone_dead=True)
    aloud.say("bingo, green")
    assert "microphone" in aloud.wait(microphone_dead=True)
    assert "microphone" not in aloud.wait(microphone_dead=True)


@pytest.mark.parametrize(
    ("request_", "setting", "value"),
    [
        ("louder", "volume", 9),
        ("quieter", "volume", 7),
        ("talk slower", "speed", 90),
        ("talk faster", "speed", 110),
        ("call faster", "gap", 5),
        ("call slower", "gap", 8),
        ("call every 60 seconds", "gap", 60),
        ("two seconds between calls", "gap", 2),
        ("wait for next", "timed", False),
        ("say each call twice", "twice", True),
        ("short wording", "brief", True),
    ],
)
def test_pace_is_set_by_voice_and_remembered(aloud, request_, setting, value):
    aloud.say(request_)
    assert getattr(aloud.saves[-1].settings, setting) == value


@pytest.mark.parametrize("seconds", ["1", "61"])
def test_a_gap_out_of_range_is_refused(aloud, seconds):
    assert aloud.say(f"call every {seconds} seconds") == "Choose from 2 to 60 seconds."
    assert aloud.listen.patience == 6


def test_volume_stops_at_its_limits(table):
    table.say(*["quieter"] * 12)
    assert table.state.settings.volume == 1


def test_a_call_can_be_short_and_said_twice(table):
    reply = table.say("short wording", "say each call twice", "next")
    assert reply == f"{table.called[-1]}. {table.called[-1]}."
