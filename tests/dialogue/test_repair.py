"""What the conversation does for every command, in every scene."""

import pytest

from tests.support.table import Table
from voicecaller.dialogue import commands
from voicecaller.dialogue.answers import Bingo, Card, Done, No, Tokens, Yes
from voicecaller.dialogue.boards import AssignCard, Deal
from voicecaller.dialogue.command import Answer
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.helping import Cant, Refrain
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.pardoning import AllowLate, LetOff
from voicecaller.dialogue.parts import Mention
from voicecaller.dialogue.points import GivePoints
from voicecaller.dialogue.preferences import Louder, SetGap
from voicecaller.dialogue.queries import HaveWeHad
from voicecaller.dialogue.scene import Next
from voicecaller.dialogue.setup import Start


def told(table, *sentence):
    return table.mean(Intent(sentence, inferred=True))


def in_play(calls=6, game="logo", players="Ann,Bob", **options):
    table = Table(game, players, **options)
    table.call(calls)
    return table


def test_two_requests_are_both_carried_out_and_both_reported():
    table = in_play()
    told(table, Louder(), SetGap(2.5))
    assert table.all("heard")[-1]["intents"] == ["louder", "set_gap"]
    changed = {event["name"]: event["value"] for event in table.all("setting")}
    assert changed == {"volume": 9, "gap": 2.5, "timed": True}


@pytest.mark.parametrize(("answer", "points", "calls"), [("yes", 50, 7), ("no", 0, 6)])
def test_the_rest_of_a_sentence_waits_for_its_question(answer, points, calls):
    table = in_play()
    told(table, GivePoints(("Bob",), 50), Next())
    assert len(table.called) == 6
    table.say(answer)
    assert (table.game.totals["Bob"], len(table.called)) == (points, calls)


@pytest.mark.parametrize("lead", [(), (Yes(),)])
def test_asking_again_in_other_words_is_a_yes(lead):
    table = in_play()
    told(table, GivePoints(("Bob",), 50))
    told(table, *lead, GivePoints(("Bob",)))
    assert (table.game.totals["Bob"], table.waiting) == (50, "play")


def test_another_request_lets_a_confirmation_go_but_an_aside_does_not():
    table = in_play()
    question = told(table, GivePoints(("Bob",), 50))
    assert told(table, Louder()).endswith(question)
    told(table, Next())
    assert (table.game.totals["Bob"], table.waiting) == (0, "play")


def test_a_confirmation_is_not_put_for_ever():
    table = in_play()
    table.say("end the game", "mumble", "mumble")
    assert (table.waiting, table.all("game_over")) == ("play", [])


def test_a_stranger_stops_the_whole_sentence():
    table = in_play()
    assert told(table, GivePoints(("Zoe",), 50), Next()) == "Zoe isn't playing."
    assert len(table.called) == 6


def test_a_missing_player_is_asked_for():
    table = in_play()
    told(table, GivePoints(number=50))
    assert table.waiting == "player"
    table.say("Bob", "yes")
    assert table.game.totals == {"Ann": 0, "Bob": 50}


def test_two_marys_get_which_mary():
    table = in_play(40, "ninety", "Mary B,Mary T,Ann")
    assert table.say("line, Mary").startswith("Which Mary")
    assert table.say("Mary T") == "Read them out, Mary T."


def test_a_token_that_the_deck_lacks_is_named_and_the_others_are_answered():
    table = in_play()
    reply = told(table, HaveWeHad((Mention("Zappy"), Mention(table.called[0]))))
    assert "Zappy" in reply
    assert "call 1" in reply


@pytest.mark.parametrize("command", [Refrain(), Cant(), Cant("language")])
def test_dont_and_cant_change_nothing_and_are_answered(command):
    table = in_play()
    before = table.state.game, table.state.settings
    assert told(table, command)
    assert (table.all("heard")[-1]["intent"], table.waiting) == (None, "play")
    assert (table.state.game, table.state.settings) == before


OPENINGS = {
    "lobby": lambda: Table(None, None),
    "set-up": lambda: Table("logo", None),
    "between rounds": Table,
    "in play": in_play,
}


@pytest.mark.parametrize("opening", OPENINGS)
@pytest.mark.parametrize("kind", [k for k in commands.ALL if not issubclass(k, Answer)])
def test_no_request_is_met_with_silence(kind, opening):
    table = OPENINGS[opening]()
    assert told(table, kind())


def test_an_act_means_one_thing_in_each_topic():
    for topic in Topic:
        acts = [kind.act for kind in commands.ALL if topic in kind.topics]
        assert len(acts) == len(set(acts))


def test_a_declaration_names_only_acts_and_fields_that_exist():
    acts = {kind.act for kind in commands.ALL}
    for kind in commands.ALL:
        assert {*kind.alike, *kind.opposite} <= acts
        assert all(map(kind.takes, kind.needs))


def test_a_request_made_during_set_up_waits_for_the_game():
    table = Table(None, None)
    told(table, Start("numbers"), Deal(everyone=True))
    table.say("Ann and Bob", "two hands")
    assert list(table.game.boards) == ["Ann", "Bob"]


def test_an_answer_ends_a_wait():
    table = in_play()
    table.say("bingo, Ann, top row", "hang on")
    assert table.waiting == "paused"
    table.say(table.called[-5:])
    assert table.game.totals["Ann"] == 100


@pytest.mark.parametrize(
    ("words", "claimant"),
    [("Bob, Ann's got bingo", "Ann"), ("bingo, Bob", "Bob"), ("it's Bob, I've got bingo", "Bob")],
)
def test_only_the_claimant_claims(words, claimant):
    assert in_play().say(words) == f"Which line, {claimant}?"


@pytest.mark.parametrize("words", ["Ann, I've got bingo", "I've got bingo, Ann"])
def test_someone_who_may_be_spoken_to_is_not_taken_for_the_claimant(words):
    assert in_play().say(words) == "Who's that?"


def test_h2_a_player_may_be_let_off_before_the_verdict():
    table = in_play()
    table.say("bingo, Ann, top row", [*table.called[-4:], table.game.box[0]])
    told(table, Yes(), LetOff())
    assert table.verdicts == [("Ann", "line", "false", 0)]
    assert (table.game.out, table.waiting) == ((), "play")


def test_h2_a_late_claim_may_be_allowed_before_the_verdict():
    table = in_play()
    table.say("bingo, Ann, top row", table.called[:5])
    told(table, AllowLate())
    table.say("yes")
    assert table.game.totals["Ann"] == 100


def test_h10_each_of_several_cards_is_checked_for_its_own_holder():
    table = Table("theme", ",".join(f"Player {n}" for n in range(1, 25)))
    table.call(len(table.game.deck.names))
    table.say("bingo")
    told(table, Card(cards=(3, 17, 21)))
    table.say("yes", "yes", "yes", "no")
    assert [player for player, *_ in table.verdicts] == ["Player 3", "Player 17", "Player 21"]
    assert table.game.cards == {"Player 3": (3,), "Player 17": (17,), "Player 21": (21,)}


@pytest.mark.parametrize("shout", [Bingo(cards=(2,)), Bingo(players=("Bob",))])
def test_h10_a_given_card_is_checked_with_no_name_or_no_number(shout):
    table = in_play(90, "ninety")
    told(table, AssignCard(("Bob",), (2,)))
    told(table, shout)
    table.say("no")
    assert table.verdicts == [("Bob", "line", "valid", 1)]
    assert set(table.all("verdict")[0]["tokens"]) <= set(table.game.card(2).tokens())


def test_h10_nobody_is_paid_on_another_players_card_without_a_question():
    table = in_play(90, "ninety")
    told(table, AssignCard(("Bob",), (2,)))
    assert "Bob has ticket 2" in table.say("line, Ann, ticket two")
    table.say("yes", "no")
    assert table.game.totals == {"Ann": 0, "Bob": 1}


@pytest.mark.parametrize("closing", [No(), Done()])
def test_nobody_and_thats_all_close_a_list_of_winners(closing):
    table = in_play(39, players="Ann,Bob,Cy,Di")
    table.say("full house, Ann", "yes")
    assert table.waiting == "player"
    told(table, closing)
    assert table.game.totals["Ann"] == 120


def test_the_host_hears_what_the_caller_sees_and_still_decides():
    table = Table("numbers", "Ann,Bob", rules=["check=host"])
    table.say("deal Ann a board")
    table.call(4)
    assert "still needs" in table.say("bingo, Ann")
    table.say("yes", "no")
    assert table.game.totals["Ann"] == 1


def test_a_whole_ticket_read_for_two_lines_is_taken():
    table = in_play(90, "ninety")
    ticket = table.game.card(1)
    table.say("line, Ann", ticket.tokens()[:5], "no", "two lines, Bob")
    told(table, Tokens(tokens=tuple(map(Mention, table.game.card(7).tokens()))))
    table.say("no")
    assert table.game.totals == {"Ann": 1, "Bob": 2}


def test_a_winners_line_read_again_does_not_serve_the_next_claimant():
    table = Table("theme", "Ann,Bob")
    line = table.call(9)[-5:]
    table.say("bingo, Ann", line, line, "Bob")
    assert table.waiting == "readback"


def test_a_bare_row_after_a_place_does_not_blur_it():
    table = Table()
    table.call(9)
    table.say("bingo, green, a line", "no, it's along the top row")
    assert table.waiting == "readback"
