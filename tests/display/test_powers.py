"""Each of the table's powers, by the host's buttons alone."""

import pytest

from tests.display.games import Watched
from tests.display.pressing import every_button, press, refusal


def do(table, words, **values):
    """With a yes to the question that names its effect, if there is one."""
    reply = press(table, words, **values)
    return press(table, "yes") if table.listen.waiting_for.name == "GO_AHEAD" else reply


@pytest.fixture
def logo():
    table = Watched("logo", "Nana,Sam,red")
    table.call(20)
    return table


@pytest.fixture
def won(logo):
    logo.say("bingo, Nana, top row", logo.called[-5:])
    return logo


@pytest.fixture
def hall():
    table = Watched("ninety", "Jack,Jack B,Mary T")
    table.call(60)
    return table


def scores(table):
    return list(table.game.totals.values())


@pytest.mark.parametrize(
    ("words", "values", "expected"),
    [
        ("move a win", {"win": "Nana: line", "players": "Red"}, [0, 0, 100]),
        ("add a winner", {"prizes": "Line", "players": "Sam"}, [50, 50, 0]),
        ("take back a win", {"win": "Nana: line"}, [0, 0, 0]),
        ("give points", {"players": "Sam", "number": "1,000"}, [100, 1000, 0]),
        ("take points away", {"players": "Nana", "number": "30"}, [70, 0, 0]),
        ("set a score", {"players": "Nana", "number": "0"}, [0, 0, 0]),
    ],
)
def test_h1_h3_wins_and_points_are_put_right_and_that_can_be_undone(won, words, values, expected):
    do(won, words, **values)
    assert scores(won) == expected
    do(won, "undo")
    assert scores(won) == [100, 0, 0]


def test_h1_the_win_that_is_picked_is_the_one_moved(hall):
    for prize in ("Line", "Two lines"):
        do(hall, "give a win", players="Jack", award=prize)
        press(hall, "no")
    do(hall, "move a win", win="Jack: line", players="Jack B")
    assert scores(hall) == [2, 1, 0]


@pytest.mark.parametrize(
    ("prize", "points"),
    [("Line", 100), ("Centre line", 110), ("Four corners", 110), ("Full house", 120)],
)
def test_a_win_that_is_given_says_its_points_first(logo, prize, points):
    asked = press(logo, "give a win", players="Sam", award=prize)
    assert asked == f"Give Sam the {prize.lower()}, for {points} points?"


@pytest.mark.parametrize("has_verdict", [False, True])
def test_h2_a_false_call_is_let_off_before_or_after_the_verdict(logo, has_verdict):
    logo.say("bingo, Sam, top row", [logo.game.box[0], *logo.called[-4:]])
    if has_verdict:
        press(logo, "yes")
        do(logo, "let a player off", players="Sam")
    else:
        press(logo, "let them off")
    assert (logo.game.out, logo.waiting) == ((), "play")


def test_h2_a_late_claim_is_allowed(logo):
    logo.say("bingo, Sam, top row", logo.called[:5], "no")
    do(logo, "allow a late claim", players="Sam")
    assert scores(logo) == [0, 100, 0]


@pytest.mark.parametrize(
    ("words", "values", "rounds"),
    [
        ("make this the last round", {}, 1),
        ("one more round", {}, 4),
        ("set the number of rounds", {"number": "7"}, 7),
    ],
)
def test_h4_the_length_is_changed(logo, words, values, rounds):
    do(logo, words, **values)
    assert logo.game.rounds == rounds


def test_h5_a_round_is_played_again(won):
    do(won, "play the round again")
    assert (scores(won), won.game.is_replaying) == ([0, 0, 0], True)


def test_h6_h7_a_game_is_stopped_or_ended_and_gone_back_to(won):
    called = won.called
    assert "saved" in press(won, "stop for now")
    press(won, "carry on the saved game")
    do(won, "end the game")
    press(won, "start the game", game="90-ball bingo")
    do(won, "go back to an earlier game")
    assert (won.called, scores(won)) == (called, [100, 0, 0])


def test_h8_players_are_added_renamed_removed_brought_back_and_replaced(hall):
    do(hall, "give points", players="Jack B", number="2")
    do(hall, "add a player", names="Tom & Ann")
    do(hall, "rename a player", source="Jack", names="Jack A")
    do(hall, "remove a player", players="Jack B")
    assert hall.game.players == ("Jack A", "Mary T", "Tom & Ann")
    do(hall, "bring a player back", names="Jack B")
    do(hall, "hand over to someone new", source="Jack B", names="Mary")
    assert hall.game.totals == {"Jack A": 0, "Mary T": 0, "Tom & Ann": 0, "Mary": 2}


@pytest.mark.parametrize(
    ("words", "values", "reason"),
    [
        ("add a player", {"names": "jack"}, "already one “Jack”"),
        ("add a player", {"names": "Mary"}, "That could be Mary T, who left."),
        ("add a player", {"names": "Ann, Bob"}, "has a comma"),
        ("add a player", {"names": " "}, "Fill in “Name”."),
        ("rename a player", {"source": "Jack", "names": "Mary T"}, "already one “Mary T”"),
        ("rename a player", {"names": "Jo"}, "Choose something for “Player”."),
        ("give points", {"players": "Mary T", "number": "1"}, "no longer on offer"),
        ("give points", {"players": "Jack", "number": "-1"}, "whole number from 1"),
    ],
)
def test_h8_a_form_that_would_merge_or_lose_a_player_is_refused(hall, words, values, reason):
    do(hall, "remove a player", players="Mary T")
    assert reason in refusal(hall, words, **values).reasons[0]


def test_h8_a_name_can_be_put_right_in_its_capitals_or_accents_alone():
    table = Watched("ninety", "zoe,Ann")
    table.call(1)
    do(table, "rename a player", source="zoe", names="Zoë")
    assert table.game.players == ("Zoë", "Ann")
    assert refusal(table, "rename a player", source="Ann", names="zoe").field == "names"


def test_h9_prizes_are_played_on_for_skipped_and_chosen(hall):
    do(hall, "give a win", players="Jack", award="Line")
    press(hall, "no")
    do(hall, "play on for more winners")
    assert hall.game.stage.name == "line"
    do(hall, "skip a prize", prizes="Two lines")
    assert [stage.name for stage in hall.game.stages_left] == ["line", "full_house"]
    do(hall, "choose the prizes", prizes=["Line", "Full house"])
    assert hall.game.prizes == ("line", "full-house")


def test_h9_patterns_are_chosen_in_turn():
    table = Watched("numbers", "Ann")
    do(table, "choose the prizes", patterns=["Letter X", "Four corners"])
    assert [stage.name for stage in table.game.stages] == ["x", "corners"]


def test_h10_printed_cards_are_given_out_and_several_are_claimed_at_once(hall):
    do(hall, "say who has a printed ticket", players="Jack B", cards="4, 5")
    do(hall, "say who has a printed ticket", players="Jack", cards="6")
    assert hall.game.given == {"Jack B": (4, 5), "Jack": (6,)}
    hall.call(90)
    press(hall, "bingo")
    press(hall, "check ticket", cards="4 and 6")
    press(hall, "no")
    assert scores(hall) == [1, 1, 0]


def test_h11_a_token_is_added_renamed_and_removed_and_the_deck_is_read(logo):
    do(logo, "add a token", tokens="Salt, pepper and stop")
    do(logo, "rename a token", wrong="Twix", tokens="Raider")
    do(logo, "remove a token", tokens="Oxo")
    read = press(logo, "read the deck")
    names = ("Salt, pepper and stop", "Raider", "Twix", "Oxo")
    assert [name in read for name in names] == [True, True, False, False]


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("who's playing?", "Nana is purple"),
        ("who's out?", "Nobody's out."),
        ("how many rounds are left?", "2 more"),
        ("who's won what?", "line to Nana"),
        ("is the game saved?", "Yes"),
        ("how do we lay out the boards?", "Lay any 25"),
    ],
)
def test_h12_questions_are_answered(won, words, answer):
    assert answer in press(won, words)


def test_the_host_overrules_a_dealt_board():
    table = Watched("theme", "Ann,Bob", rules=["check=host"])
    table.say("deal Ann a board")
    table.call(5)
    assert "still needs" in table.say("bingo, Ann")
    press(table, "yes")
    press(table, "no")
    assert scores(table) == [1, 0]


def test_a_power_with_nothing_to_act_on_is_off(logo):
    off = {button.words for button in every_button(logo) if not button.enabled}
    assert off >= {"move a win", "let a player off", "bring a player back", "deal a new board"}
