import pytest

from tests.support.table import Table
from voicecaller.dialogue.answers import Tokens, Yes
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.parts import Mention
from voicecaller.rules.deck import Deck, Token

THREE, FOUR = "purple,green,red", "purple,green,yellow,red"


def claim(table, player="green", place="top row", tokens=None):
    return table.say("bingo", player, place, tokens or table.called[-5:])


def false_call(table, player):
    return claim(table, player, tokens=[*table.called[-4:], table.game.box[0]]), table.say("yes")


def test_l1_a_name_or_a_colour_identifies_a_player():
    table = Table(players="Ann,purple,Bob")
    assert "Ann is green. Bob is yellow." in table.reply
    table.call(5)
    claim(table, "yellow")
    assert table.verdicts == [("Bob", "line", "valid", 100)]


@pytest.mark.parametrize("answer", ["five players", "one player"])
def test_l1_takes_two_to_four_players(answer):
    table = Table(players=None)
    assert "2 to 4 players" in table.say(answer)
    assert table.game is None


def test_l2_the_box_is_drawn_without_replacement_and_refilled_each_round():
    table = Table()
    first = table.call(39)
    table.win_full_house("red")
    second = table.call(39)
    assert sorted(first) == sorted(second) == sorted(table.game.deck.names)
    assert first != second


def test_l3_a_call_is_brand_tagline_brand_unless_taglines_are_off():
    table = Table()
    table.say("ready", "next")
    token = table.game.deck.token(table.called[-1])
    assert table.reply == f"{token.name}. {token.tagline}. {token.name}."
    assert table.say("taglines off", "next") == f"{table.called[-1]}."


@pytest.mark.parametrize(("players", "rounds"), [("green,red", 4), (THREE, 3), (FOUR, 4)])
def test_l4_the_number_of_rounds_follows_the_number_of_players(players, rounds):
    table = Table(players=players)
    while not table.game.is_over:
        table.win_full_house("red")
    assert len(table.all("round_over")) == rounds
    assert table.all("game_over")[0]["winners"] == ("red",)


def test_l4_equal_totals_are_joint_winners():
    table = Table(rounds=2)
    table.win_full_house("green")
    assert "Green and red are joint winners!" in table.win_full_house("red")


@pytest.mark.parametrize(
    ("place", "combination", "points"),
    [
        ("top row", "line", 100),
        ("second column", "line", 100),
        ("row five", "line", 100),
        ("middle row", "centre_line", 110),
        ("column 3", "centre_line", 110),
        ("diagonal", "centre_line", 110),
        ("through the centre", "centre_line", 110),
        ("four corners", "corners", 110),
    ],
)
def test_l5_l6_the_declared_place_sets_the_score(place, combination, points):
    table = Table()
    called = table.call(5)
    claim(table, place=place, tokens=called[1:] if combination == "corners" else called)
    assert table.verdicts == [("green", combination, "valid", points)]


@pytest.mark.parametrize("place", ["Second column", "Diagonal"])
def test_a_verdict_repeats_what_was_declared(place):
    table = Table()
    table.call(5)
    assert f"{table.called[-1]}. {place}, 1" in claim(table, place=place)


@pytest.mark.parametrize(("answer", "points"), [("yes", 110), ("no", 100), ("top row", 100)])
def test_l6_a_bare_line_is_asked_about(answer, points):
    table = Table()
    called = table.call(5)
    assert table.say("bingo", "green", "a line") == "Does it go through the centre?"
    assert table.waiting == "claim_type"
    table.say(answer, called)
    assert table.game.totals["green"] == points


def test_l6_corners_are_never_inferred_from_four_brands():
    table = Table()
    table.say(["bingo", "green", *table.call(5)[1:]])
    assert table.waiting == "claim_type"
    assert table.say("top row").endswith("One more?")


def test_l7_the_five_brands_must_be_different():
    table = Table()
    called = table.call(6)
    claim(table, tokens=[*called[-4:], called[-1]])
    assert (table.waiting, table.verdicts) == ("readback", [])


def test_l8_a_line_without_the_latest_token_is_late_and_unpunished():
    table = Table()
    called = table.call(6)
    claim(table, tokens=called[:5])
    assert (table.waiting, table.asked_about) == ("confirm", called[-1:])
    table.say("no")
    assert table.verdicts == [("green", "line", "late", 0)]
    claim(table)
    assert table.game.totals["green"] == 100


def test_l8_yes_to_the_latest_token_takes_the_read_back_again():
    table = Table()
    called = table.call(6)
    claim(table, tokens=called[:5])
    table.say("yes")
    assert table.waiting == "readback"
    table.say(called[1:])
    assert table.verdicts == [("green", "line", "valid", 100)]


def test_l8_a_latest_token_that_is_always_misheard_is_settled_by_yes_and_no():
    table = Table()
    called = table.call(6)
    claim(table, tokens=called[:5])
    table.say("yes", called[:5], "yes")
    while not table.verdicts:
        table.say("yes" if table.asked_about[0] in called[1:] else "no")
    assert set(table.all("verdict")[0]["tokens"]) == set(called[1:])


def test_l9_a_shout_that_cuts_a_call_claims_on_the_one_before_and_the_call_is_repeated():
    table = Table(aloud=True)
    called = table.call(5)
    table.finishes_calls = False
    table.wait()
    reply = claim(table, tokens=called)
    assert table.verdicts == [("green", "line", "valid", 100)]
    assert reply.endswith(f"{table.called[-1]}.")
    assert [event["n"] for event in table.all("call")] == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize(("offset", "waiting"), [(-0.1, "play"), (0.1, "confirm")])
def test_l9_grace_goes_by_when_the_shout_began_not_when_it_was_recognised(offset, waiting):
    table = Table(aloud=True)
    called = table.call(6)
    table.say("bingo", began=table.now + offset)
    table.say("green", "top row", called[:5])
    assert table.waiting == waiting


def test_l10_a_second_bingo_gets_a_reminder_and_no_penalty():
    table = Table()
    table.call(5)
    claim(table)
    assert "playing for the full house" in table.say("bingo")
    assert (table.waiting, table.game.out, len(table.verdicts)) == ("play", (), 1)


@pytest.mark.parametrize("opening", [["bingo", "green and red"], ["bingo", "green", "me too"]])
def test_l11_the_table_says_who_was_first(opening):
    table = Table()
    called = table.call(5)
    table.say(*opening)
    assert table.waiting == "first"
    table.say("red was first", "top row", called)
    assert (table.verdicts, table.waiting) == ([("red", "line", "valid", 100)], "play")


def test_l11_me_too_at_a_bigger_table_is_asked_for_a_name():
    table = Table(players=FOUR)
    table.call(5)
    assert table.say("bingo", "green", "me too") == "And who else?"
    assert table.say("yellow") == "Who was first: yellow or green?"


def test_l11_a_coin_is_tossed_aloud_and_favours_nobody():
    firsts = []
    for seed in range(40):
        table = Table(seed=seed)
        table.call(5)
        assert "tossed a coin" in table.say("bingo, green, red", "we don't know")
        firsts.append("green goes first" in table.reply)
    assert 10 < sum(firsts) < 30


def test_l11_if_the_first_claim_fails_the_next_is_checked():
    table = Table()
    called = table.call(5)
    table.say("bingo, green and red", "green", "top row", [*called[1:], table.game.box[0]], "yes")
    assert table.reply.endswith("Which line, red?")
    table.say("diagonal", called)
    assert table.verdicts == [("green", "line", "false", 0), ("red", "centre_line", "valid", 110)]


@pytest.mark.parametrize(("winners", "share"), [(1, 120), (2, 60), (3, 40), (4, 30)])
def test_l12_verified_winners_divide_the_full_house(winners, share):
    table = Table(players=FOUR)
    table.call(38)
    players = FOUR.split(",")[:winners]
    table.say("full house")
    for player in players:
        assert table.verdicts == []
        table.say(player, "no")
    if winners < 4:
        assert table.reply.endswith("Anyone else?")
        table.say("no")
    assert table.verdicts == [(player, "full_house", "valid", share) for player in players]
    assert table.waiting == "next_round"


def test_l12_a_false_sharer_takes_nothing_from_the_winner():
    table = Table(players=THREE)
    table.call(38)
    table.say("full house", "green", "no", "me too", "red", "yes", "yes", "no")
    assert table.verdicts == [
        ("red", "full_house", "false", 0),
        ("green", "full_house", "valid", 120),
    ]


def test_l13_a_full_house_is_checked_through_the_box_three_at_a_time():
    table = Table()
    table.call(32)
    table.say("full house", "green")
    asked = []
    while table.waiting == "spares":
        asked.append(table.asked_about)
        table.say("no")
    assert [len(group) for group in asked] == [3, 3, 1]
    assert {token for group in asked for token in group} == set(table.game.box)
    assert table.waiting == "others"


def test_l13_yes_is_followed_by_finding_out_which():
    table = Table()
    table.call(36)
    table.say("full house", "green", "yes", "no")
    assert (table.waiting, table.asked_about) == ("confirm", [table.game.box[1]])
    table.say("yes")
    assert table.game.out == ("green",)


def test_l13_a_player_may_read_all_25_instead():
    table = Table()
    called = table.call(30)
    table.say("full house", "green", "I'll read them", called[:12], called[12:25], "no")
    assert table.all("verdict")[0]["tokens"] == tuple(called[:25])
    assert table.game.totals["green"] == 120


def test_l13_with_a_big_deck_the_board_is_read_out():
    deck = Deck(
        "big",
        tuple(Token(f"Word {letter}{other}") for letter in "bcdfghjk" for other in "aeiouxyz"),
    )
    table = Table(deck=deck)
    table.call(30)
    assert table.say("full house", "green") == "Read out all 25, green."


def test_l14_a_false_call_needs_confirming_with_the_consequence_stated():
    table = Table()
    called, wrong = table.call(6), table.game.box[0]
    reply = claim(table, tokens=[*called[-4:], wrong])
    assert wrong in reply
    assert "green, so it would put you out" in reply
    assert (table.waiting, table.asked_about, table.game.out) == ("confirm", [wrong], ())
    table.say("yes")
    assert table.game.out == ("green",)
    assert "you're out" in table.say("bingo", "green")


@pytest.mark.parametrize(
    "correction", ["no|{right}", "no, {right}", "{right}", "{right}, not {wrong}"]
)
def test_l14_a_single_mishearing_never_puts_anybody_out(correction):
    table = Table()
    called, wrong = table.call(6), table.game.box[0]
    claim(table, tokens=[wrong, *called[-4:]])
    table.say(*correction.format(right=called[0], wrong=wrong).split("|"))
    assert table.verdicts == [("green", "line", "valid", 100)]


def test_l14_a_no_misheard_as_yes_over_the_spares_puts_nobody_out():
    table = Table()
    table.call(38)
    table.say("full house", "green", "yes", "no", "no")
    assert table.verdicts == [("green", "full_house", "valid", 120)]


def test_l14_a_yes_spoken_before_the_consequence_does_not_count():
    table = Table(aloud=True)
    table.call(38)
    table.say("full house", "green", "yes")
    table.say("yes", before_question=True, over_caller=True)
    assert (table.waiting, table.game.out) == ("confirm", ())


def test_l14_an_unsure_yes_is_asked_for_again():
    table = Table(aloud=True)
    table.call(38)
    table.say("full house", "green", "yes")
    assert table.mean(Intent((Yes(),), sure=False)).startswith("Sorry?")
    assert table.game.out == ()


def test_l14_a_misheard_name_can_be_corrected_up_to_the_last_question():
    table = Table()
    table.call(6)
    claim(table, tokens=[*table.called[-4:], table.game.box[0]])
    table.say("no, red", "yes")
    assert table.game.out == ("red",)


def test_l14_points_already_won_stay_and_the_player_is_back_next_round():
    table = Table()
    table.call(5)
    claim(table)
    table.call(38)
    table.say("full house", "green", "yes", "yes")
    table.win_full_house("red")
    table.call(1)
    assert (table.game.totals, table.game.out) == ({"green": 100, "red": 120}, ())


@pytest.mark.parametrize(
    ("calls", "shout", "needed"),
    [(3, "bingo", 4), (4, "bingo, green, top row", 5), (24, "full house", 25)],
)
def test_l15_a_claim_that_cannot_be_true_yet_is_explained(calls, shout, needed):
    table = Table()
    table.call(calls)
    assert f"takes {needed} calls" in table.say(shout)
    assert (table.waiting, table.verdicts) == ("play", [])


def test_l15_a_claim_may_be_withdrawn_even_at_the_last_question():
    table = Table()
    table.call(6)
    claim(table, tokens=[*table.called[-4:], table.game.box[0]])
    table.say("only joking")
    assert (table.verdicts, table.game.out) == ([("green", "line", "withdrawn", 0)], ())


def test_l16_with_everyone_out_the_round_ends_with_no_full_house():
    table = Table()
    table.call(6)
    false_call(table, "green")
    assert "Everyone's out" in false_call(table, "red")[1]
    assert (table.waiting, table.game.totals) == ("next_round", {"green": 0, "red": 0})


def test_l16_an_empty_box_is_announced_and_the_caller_waits():
    table = Table(aloud=True)
    table.call(39)
    assert "The box is empty. Everyone still in has a full house." in table.reply
    assert table.listen.patience is None
    assert table.say("next").startswith("The box is empty.")
    table.say("full house", "green", "red")
    assert table.game.totals == {"green": 60, "red": 60}


def test_house_rule_caller_rotate_sits_the_caller_out_at_a_table_of_three():
    table = Table(players=THREE, rules=["caller=rotate"])
    assert "Purple is Caller and sits this one out." in table.reply
    table.call(5)
    assert "you're Caller this round" in table.say("bingo", "purple")
    assert table.say("bingo, green, red").startswith("Purple, you're Caller. Who was first")
    table.say("cancel", "cancel")
    assert "Green is Caller" in table.win_full_house("red")


def test_house_rule_caller_rotate_lets_the_caller_play_at_a_table_of_two():
    table = Table(rules=["caller=rotate"])
    assert "Green is Caller, and plays too." in table.reply
    table.call(5)
    claim(table, "green")
    assert table.game.totals["green"] == 100


def test_house_rule_bingos_each_pays_every_player_once():
    table = Table(players=THREE, rules=["bingos=each"])
    called = table.call(5)
    table.say("bingo, green and red", "top row", called, "diagonal", called)
    assert "you've had your bingo" in table.say("bingo, green")
    assert table.game.totals == {"purple": 0, "green": 100, "red": 110}


def test_house_rule_late_allow_pays_an_old_line():
    table = Table()
    table.say("allow late claims")
    claim(table, tokens=table.call(8)[:5])
    assert table.game.totals["green"] == 100
    assert table.state.settings.rules.late == "allow"


def test_house_rule_false_call_warn_leaves_the_player_in():
    table = Table(rules=["false-call=warn"])
    table.call(6)
    question, _ = false_call(table, "green")
    assert "put you out" not in question
    assert (table.verdicts, table.game.out) == ([("green", "line", "false", 0)], ())


def test_tokens_that_sound_alike_are_told_apart_by_a_question():
    table = Table()
    called = table.call(6)
    table.say("bingo, green, top row")
    doubt = Mention(table.game.box[0], sure=False, rivals=(called[0],))
    assert (
        table.mean(Intent.of(Tokens(tokens=(doubt, *map(Mention, called[-4:])))))
        == f"Was that {doubt.token}?"
    )
    assert table.say("no") == f"Was that {called[0]}?"
    table.say("yes")
    assert table.game.totals["green"] == 100
