"""`draws=table`, and skipping the columns that a pattern does not use."""

from dataclasses import replace

import pytest

from tests.support.powers import ask
from tests.support.table import Table
from voicecaller.dialogue.drawing import Drawn
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.parts import Mention
from voicecaller.dialogue.tailoring import Pattern
from voicecaller.rules import opponents
from voicecaller.rules.claims import live_tokens
from voicecaller.rules.game import Game

LINE = ["Twix", "Oxo", "Haribo", "Flumps", "Babybel"]


def drawing(*tokens, game="logo", players="green,red", rules=(), **options):
    table = Table(game, players, rules=("draws=table", *rules), **options)
    table.say("ready", *(f"we've drawn {token}" for token in tokens))
    return table


def calls(table):
    return [(e["event"], e["n"], e["token"]) for e in table.events if e["event"].endswith("call")]


def test_the_caller_draws_nothing_and_times_nothing():
    table = drawing(aloud=True)
    assert table.reply.endswith("Draw one, and tell me what it is.")
    assert table.say("next") == "Draw one, and tell me what it is."
    assert (table.waiting, table.called, table.listen.patience) == ("play", [], None)


@pytest.mark.parametrize(
    ("game", "words", "token"),
    [
        ("logo", "we've drawn Twix", "Twix"),
        ("logo", "red bull", "Red Bull"),
        ("numbers", "N thirty six", "N 36"),
        ("numbers", "number 7", "B 7"),
        ("ninety", "forty two", "42"),
        ("ninety", "two little ducks, twenty-two", "22"),
        ("theme", "I drew lion", "lion"),
    ],
)
def test_a_named_token_is_saved_reported_and_announced_as_a_draw_is(game, words, token):
    table = drawing(game=game)
    table.say(words)
    assert [(n, name.lower()) for _, n, name in calls(table)] == [(1, token.lower())]
    assert table.saves[-1].game.called == table.game.called
    assert table.reply == table.game.variant.tokens.call(table.game.deck.token(table.called[0]), 1)


def test_naming_a_token_begins_the_round():
    table = Table(rules=["draws=table"])
    table.say("we've drawn Twix")
    assert (table.game.round, table.called) == (1, ["Twix"])


def test_a_token_already_called_is_refused():
    table = drawing("Twix", "Oxo")
    assert table.say("Twix") == "We've had Twix already, at call 1."
    assert table.called == ["Twix", "Oxo"]


def test_a_player_who_echoes_the_call_does_not_interrupt_it():
    table = drawing("Twix", aloud=True)
    assert (table.say("Twix"), table.all("heard")[-1]["intent"]) == ("", None)


def test_the_listener_is_told_the_whole_deck_and_nothing_of_the_calls():
    table = drawing()
    before = table.listen.expectation
    table.say("Twix", "Oxo", "no, Haribo")
    assert table.listen.expectation == before
    assert before.tokens == table.game.deck.tokens


def test_a_token_is_table_talk_while_the_speaker_draws():
    table = Table()
    called = table.call(1)
    token = table.game.box[0]
    assert table.say(token) == ""
    guess = Intent((Drawn((Mention(token),)),), sure=False, inferred=True)
    assert table.mean(guess) == "Did you want to draw from your own box?"
    assert "we'll draw" in ask(table, Drawn((Mention(token),)))
    assert table.called == called


def test_no_mends_the_latest_call():
    table = drawing("Haribo", "Oxo")
    assert table.say("no, Twix").startswith("Sorry, not Oxo. Twix.")
    assert calls(table)[2:] == [("uncall", 2, "Oxo"), ("call", 2, "Twix")]
    assert "Oxo" in table.game.box
    assert Game.begin(table.game.setup).after(*table.game.facts).called == ("Haribo", "Twix")


def test_a_mending_that_is_refused_keeps_the_call():
    table = drawing("Haribo", "Oxo")
    assert "already" in table.say("no, Haribo")
    assert table.called == ["Haribo", "Oxo"]


def test_an_earlier_call_is_mended_aloud_only_after_a_yes():
    table = drawing("Oxo", "Haribo", aloud=True)
    assert table.say("Twix, not Oxo") == "Take back Oxo, and call Twix?"
    assert table.called == ["Oxo", "Haribo"]
    table.say("yes")
    assert table.called == ["Haribo", "Twix"]


@pytest.mark.parametrize(
    "mending",
    [
        ["Skittles, not Vimto"],
        ["take back Vimto", "yes", "Skittles"],
        ["Lego, not Vimto", "no, Skittles"],
    ],
    ids=["at once", "in two steps", "twice"],
)
@pytest.mark.parametrize("last", ["Babybel", "Skittles"])
def test_l8_mending_an_earlier_call_makes_no_bingo_late(mending, last):
    table = drawing("Vimto", *LINE)
    table.say(*mending)
    table.say("bingo, red, top row", [*LINE[:4], last])
    assert table.verdicts == [("red", "line", "valid", 100)]


@pytest.mark.parametrize(
    ("lines", "live", "with_grace"),
    [
        (["Twix, not Oxo"], ("Lego", "Twix"), ("Lego", "Twix")),
        (["Twix, not Oxo", "Vimto"], ("Vimto",), ("Lego", "Twix", "Vimto")),
        (["no, Twix"], ("Twix",), ("Haribo", "Twix")),
    ],
)
def test_l8_only_a_new_draw_ends_the_time_for_a_bingo(lines, live, with_grace):
    table = drawing("Oxo", "Haribo", "Lego")
    table.say(*lines)
    assert (live_tokens(table.game, False), live_tokens(table.game, True)) == (live, with_grace)


def test_l8_the_speakers_own_draw_mends_no_call():
    table = drawing("Oxo", "Haribo", "Lego")
    table.say("take back Oxo", "yes", "you draw", "next")
    assert table.called[:2] == ["Haribo", "Lego"]
    assert live_tokens(table.game, False) == (table.called[2],)


def test_undo_takes_back_calls_and_changes_in_the_order_they_were_made():
    table = drawing("Twix")
    table.say("give red ten points", "yes", "Oxo", "undo", "yes")
    assert (table.called, table.game.totals["red"]) == (["Twix"], 10)
    table.say("undo", "yes")
    assert (table.called, table.game.totals["red"]) == (["Twix"], 0)
    table.say("undo", "yes")
    assert (table.called, table.waiting) == ([], "play")


def test_claims_are_checked_against_what_was_named_and_a_win_keeps_its_calls():
    table = drawing(*LINE)
    table.say("bingo, red, top row", LINE)
    assert table.verdicts == [("red", "line", "valid", 100)]
    assert table.say("take back Oxo") == "Red won with Oxo. Take that win back first."
    assert table.say("no, Skittles").startswith("Red won with Babybel.")
    assert table.called == LINE


def doubting(**how):
    table = drawing("Haribo", aloud=True)
    doubt = Drawn((Mention("Oxo", sure=False, rivals=("Twix",)),), **how)
    assert ask(table, doubt) == "Was that Oxo?"
    assert (table.called, table.asked_about) == (["Haribo"], ["Oxo"])
    return table


@pytest.mark.parametrize(
    ("answers", "added"),
    [
        (["yes"], ["Oxo"]),
        (["no", "yes"], ["Twix"]),
        (["no", "no"], []),
        (["no, Flumps"], ["Flumps"]),
        (["we've drawn Flumps"], ["Flumps"]),
        (["cancel"], []),
    ],
)
def test_a_doubtful_token_is_recorded_only_once_it_is_confirmed(answers, added):
    table = doubting()
    table.say(*answers)
    assert (table.called, table.waiting) == (["Haribo", *added], "play")


def test_a_doubtful_mending_replaces_the_call_only_once_it_is_confirmed():
    table = doubting(corrects=True)
    table.say("yes")
    assert table.called == ["Oxo"]


def test_a_doubt_that_nobody_answers_is_dropped():
    table = doubting()
    assert table.wait() == "I haven't counted that. What did you draw?"
    assert (table.called, table.waiting) == (["Haribo"], "play")


def test_no_to_a_guessed_draw_leaves_the_call_before_it_alone():
    table = drawing("Haribo", aloud=True)
    guess = replace(Intent.of(Drawn((Mention("Oxo"),))), sure=False, inferred=True)
    assert table.mean(guess) == "Was that Oxo?"
    table.say("no, Twix")
    assert table.called == ["Haribo", "Twix"]


def test_a_number_cut_in_two_by_a_pause_is_offered_whole():
    table = drawing(game="ninety", aloud=True)
    table.finishes_calls = False
    assert table.say("forty", "two") == "Was that 42?"
    table.say("yes")
    assert table.called == ["42"]


def test_a_draw_ends_a_pause_but_not_a_claim():
    table = drawing(*LINE)
    table.say("hang on", "we've drawn Skittles")
    assert (table.waiting, len(table.called)) == ("play", 6)
    table.say("bingo")
    ask(table, Drawn((Mention("Vimto"),)))
    assert (table.waiting, len(table.called)) == ("player", 6)


def test_an_opponent_claims_when_the_next_token_is_named_which_is_then_called():
    table = drawing(game="ninety", players="Ann", opponents=1)
    (ticket,) = table.game.boards["Mabel"]
    table.say(*filter(None, ticket.rows[0]))
    assert opponents.claimants(table.game) == ("Mabel",)
    following = table.game.box[0]
    table.say(following)
    assert (table.waiting, len(table.called)) == ("others", 5)
    table.say("no")
    assert (table.verdicts, table.called[5:]) == ([("Mabel", "line", "valid", 1)], [following])


def skipping(*patterns, rules=()):
    table = Table("numbers", "Ann,Bob", rules=("columns=used", *rules))
    ask(table, Pattern(patterns))
    table.say("ready")
    return table


@pytest.mark.parametrize(
    ("patterns", "letters"),
    [(["corners"], "BO"), (["x"], "BIGO"), (["line"], "BINGO"), (["corners", "x"], "BIGO")],
)
def test_only_the_columns_that_the_hands_patterns_use_are_called(patterns, letters):
    table = skipping(*patterns)
    whole_order = table.game.draws(1)
    assert table.call(15 * len(letters)) == [token for token in whole_order if token[0] in letters]
    assert table.say("next") == "The box is empty."


def test_skipped_columns_are_announced_and_refused_from_the_real_box():
    table = skipping("corners", rules=["draws=table"])
    assert "Nothing under I, N or G will be called." in table.reply
    assert table.say("N 33") == "N 33 is in a column that we're skipping. Draw again."
    table.say("call every column", "N 33")
    assert table.called == ["N 33"]
