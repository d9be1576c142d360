"""Names, colours and length, in any order, and putting them right."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.table import Table
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.seat import Seat
from voicecaller.rules.settings import Settings

GAMES = ("logo", "numbers", "ninety", "theme")


def seated(game, *lines, **how):
    table = Table(game, None, rounds=2, **how)
    table.say(*lines)
    return table


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("line", "players"),
    [
        ("Priya, Kwame and Grandad", ("Priya", "Kwame", "Grandad")),
        ("I'm Auntie Bev, and Zoë is playing", ("Auntie Bev", "Zoë")),
        ("Mary-Jane O'Brien & Mr. T", ("Mary-Jane O'Brien", "Mr. T")),
        ("Will, Long, R2D2, 李明", ("Will", "Long", "R2D2", "李明")),
        ("Table 3 and The Smiths", ("Table 3", "The Smiths")),
        ("it's just auntie bev and big dave", ("Auntie Bev", "Big Dave")),
        ("Ana de Armas and Mr Chips.", ("Ana de Armas", "Mr Chips")),
        ("priya patel, kwame", ("Priya Patel", "Kwame")),
        ("sam nana george", ("Sam", "Nana", "George")),
        ("{zed} and %d", ("{zed}", "%d")),
    ],
)
def test_names_are_taken_as_written_and_known_in_a_claim(game, line, players):
    table = seated(game, line)
    assert table.game.players == players
    table.call(6)
    for player in players:
        assert table.say("bingo", player).endswith((f", {player}?", f", {player}."))
        table.say("cancel")


@pytest.mark.parametrize(
    "talk",
    [
        "can you speak up dear",
        "put the kettle on",
        "Thanks",
        "Lovely gravy, Mum",
        "Eh?",
        "and another please",
        "Everybody.",
        "the children",
        "[unk]",
        "x" * 41,
    ],
)
def test_other_talk_is_not_taken_for_a_name(talk):
    assert seated("numbers", talk).reply.startswith("Sorry? Who's playing?")


@pytest.mark.parametrize(
    "talk", ["let's play bingo tomorrow", "my mum and Jean play bingo on Tuesdays", "Sam and Nana"]
)
def test_talk_of_bingo_does_not_set_up_a_game(talk):
    assert seated(None, talk).waiting == "idle"


@pytest.mark.parametrize("line", ["Priya, Bingo and Sam", "priya [unk] sam"])
def test_a_name_that_cannot_be_used_costs_only_itself(line):
    table = seated("logo", line)
    assert table.reply == "Priya and Sam. I may have missed one. Who else?"
    table.say("Kwame")
    assert table.game.players == ("Priya", "Sam", "Kwame")


@pytest.mark.parametrize("choice", ["Siobhán is green", "Siobhán's green", "green is Siobhán"])
def test_names_with_no_colour_take_the_free_ones(choice):
    table = seated("logo", f"{choice}, Bev, purple and Kwame")
    assert table.game.colours == {
        "Siobhán": "green",
        "Bev": "yellow",
        "purple": "purple",
        "Kwame": "red",
    }
    table.call(6)
    assert table.say("bingo, green") == "Which line, Siobhán?"


def test_changing_one_colour_leaves_the_others_as_announced():
    table = seated("logo", "Priya, Kwame and Grandad", "Kwame is red")
    assert table.game.colours == {"Priya": "purple", "Kwame": "red", "Grandad": "yellow"}


def test_a_colour_can_be_given_a_name():
    table = seated("logo", "green and red", "Siobhán is green")
    assert table.game.colours == {"Siobhán": "green", "red": "red"}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("has_begun", [False, True])
@pytest.mark.parametrize(
    "correction",
    [
        ["no, Priya"],
        ["Priya, not Pria"],
        ["not Pria, it's Priya"],
        ["change Pria to Priya"],
        ["P-R-I-Y-A"],
        ["Pria is spelled p r i y a"],
        ["spell Pria", "p r i y a", "done"],
        ["spell it", "papa romeo india yankee alpha", "done"],
    ],
    ids=str,
)
def test_a_correction_changes_just_the_wrong_name(game, has_begun, correction):
    table = seated(game, "Pria, Kwame and Grandad", aloud=True)
    if has_begun:
        table.wait()
    table.say(*correction)
    if table.game is None:
        table.wait()
    assert "Priya, Kwame and Grandad" in table.reply
    assert table.game.players == ("Priya", "Kwame", "Grandad")


def test_no_to_the_names_keeps_them_and_says_how_to_put_one_right():
    table = Table("numbers", None)
    assert "spell Sam" in table.say("Priya and Sam", "no")
    assert table.say("not Sam").startswith("Priya. To 1000 points")


def test_a_spelled_name_still_answers_to_what_it_sounded_like():
    table = seated("numbers", "Neve and Kwame", aloud=True)
    table.say("spell Neve", "n i a m h", "done")
    table.wait()
    table.say("ready", *["next"] * 5, "bingo", "Neve")
    assert "Niamh" in table.reply
    assert table.state.settings.heard_as == (("Niamh", "Neve"),)


def test_a_title_and_a_name_are_one_person_in_any_letter_case():
    assert seated("numbers", "auntie jean and uncle adam", "ready").game.players == (
        "Auntie Jean",
        "Uncle Adam",
    )


def test_a_name_that_was_not_heard_can_be_spelled():
    table = seated("numbers", "[unk]", aloud=True)
    assert "spell it" in table.wait()
    table.say("spell it", "k w a m e", "done")
    table.wait()
    assert table.game.players == ("Kwame",)


def test_a_no_said_to_somebody_renames_nobody_once_the_game_is_set_up():
    assert seated("logo", "Priya and Kwame", "no, George").game.players == ("Priya", "Kwame")


def test_names_are_fixed_by_the_first_call():
    table = seated("logo", "Pria and Kwame")
    table.win_full_house("Pria")
    table.say("change Pria to Priya")
    assert table.game.totals == {"Pria": 120, "Kwame": 0}


@pytest.mark.parametrize(
    "lines",
    [
        ["number bingo for Sam and Nana, three hands"],
        ["three hands, Sam and Nana, let's play number bingo"],
        ["let's play bingo with Sam and Nana", "three hands", "numbers"],
        ["let's play bingo", "three hands", "numbers for sam and nana"],
        ["number bingo", "three hands", "Sam and Nana"],
        ["logo bingo", "Sam", "number bingo", "Nana, three hands"],
    ],
    ids=str,
)
def test_set_up_comes_in_any_order(lines):
    table = Table(None, None)
    assert table.say(*lines) == "Number bingo for Sam and Nana: 3 hands. Say ready."


def test_a_number_of_players_may_come_before_the_game():
    table = Table(None, None)
    table.say("let's play bingo", "three players, two rounds", "logo")
    assert (table.game.players, table.game.setup.rounds) == (("purple", "green", "yellow"), 2)


@pytest.mark.parametrize(("answer", "name"), [("I'm Bev", "Bev"), ("just me", "Player 3")])
def test_me_is_asked_for_a_name(answer, name):
    table = Table(None, None)
    reply = table.say("number bingo for me, Sam and Nana, three hands")
    assert reply == "Sam and Nana. And what's your name?"
    table.say(answer)
    assert (table.game.players, table.game.setup.rounds) == (("Sam", "Nana", name), 3)


@given(
    st.lists(
        st.sampled_from(
            [
                *("logo bingo", "number bingo", "logo bingo for me", "let's play bingo"),
                *("me", "Ann", "Ann is red", "red", "Bo, Cy, Di, Ed and Flo", "no, Anne", "no"),
                *("change Ann to red", "not Ann", "six players", "same players", "that's all"),
            ]
        )
    )
)
def test_no_two_players_ever_share_a_name_or_a_colour(lines):
    table = Table(None, None)
    for line in lines:
        table.say(line)
        if game := table.game:
            assert len(set(game.players)) == len(game.players) <= game.variant.most_players
            assert len(set(game.colours.values())) == len(game.colours)


@pytest.mark.parametrize(
    "lines",
    [
        ["logo bingo", "same players as last time"],
        ["logo bingo with the same players"],
        ["same players as last time", "logo"],
    ],
    ids=str,
)
def test_the_household_is_remembered(lines):
    first = seated("logo", "Siobhán is red and Auntie Bev")
    later = Table(None, None, settings=first.state.settings)
    later.say(*lines)
    assert later.game.colours == {"Siobhán": "red", "Auntie Bev": "purple"}


def test_the_household_of_an_older_home_comes_from_its_saved_game():
    table = Table(None, None, unfinished=Table(players="Ann,Bob").game)
    assert table.say("no", "number bingo", "same players").startswith("Ann and Bob.")


def test_with_no_household_it_says_so():
    assert seated("logo", "same players").reply.startswith("I don't know who played last. Who's")


@pytest.mark.parametrize(
    ("game", "points"), [("logo", ["100", "110", "120"]), ("numbers", ["its total"])]
)
def test_the_rules_come_a_few_sentences_at_a_time(game, points):
    table = Table(game)
    parts = [table.say("how do you play?")]
    while table.reply.endswith("More?"):
        parts.append(table.say("go on"))
    assert len(parts) > 1
    assert all(len(part.split()) <= 40 for part in parts)
    assert all(each in " ".join(parts) for each in points)
    assert (table.waiting, table.called) == ("next_round", [])


def test_the_rules_can_be_had_before_a_game_is_chosen_and_cut_short():
    table = Table(None, None)
    assert "shout bingo" in table.say("how do I play?")
    assert "full house" in table.say("how do you play logo bingo", "yes", "more")
    assert (
        table.say("let's play bingo", "how do we play", "no")
        == "Okay. Logo Bingo, numbers, ninety ball or a theme?"
    )


def test_the_rules_give_way_to_a_game():
    assert (
        Table(None, None).say("how do I play", "let's play bingo")
        == "Logo Bingo, numbers, ninety ball or a theme?"
    )
    assert Table().say("how do I play", "ready").startswith("Eyes down.")


def test_stand_ins_are_owned_up_to_once_before_the_first_call_and_nothing_is_asked():
    table = seated("logo", "Priya and Kwame", settings=Settings())
    assert table.reply.endswith("stand-ins. To teach me yours, say: learn my box. Say ready.")
    assert "?" not in table.reply
    assert "stand-ins" not in table.say("add Sam")


def test_an_everyday_word_is_a_name_once_it_is_written_as_one():
    assert seated("ninety", "Ann and Super").game.players == ("Ann", "Super")


@pytest.mark.parametrize("game", GAMES)
def test_a_colour_may_be_given_in_any_game_and_is_no_player(game):
    table = seated(game, "Siobhán is green, Kwame is red")
    assert table.game.players == ("Siobhán", "Kwame")


def test_a_whole_list_given_again_replaces_one_that_was_half_heard():
    table = Table("logo", None)
    table.mean(Intent.of(Seat(("Mary",), missed_a_name=True)))
    table.mean(Intent.of(Seat(("Tom", "Marie"))))
    assert table.game.players == ("Tom", "Marie")
