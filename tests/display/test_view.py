from dataclasses import replace

import pytest

from tests.display.games import Watched
from voicecaller.display.moment import Moment
from voicecaller.display.view import view


def shown(table):
    return view(table.moment)


def labels(table):
    return [answer["label"] for answer in shown(table)["question"]["answers"]]


def squares(table, state):
    boards = (board for held in shown(table)["held"] for board in held["boards"])
    rows = (row for board in boards for row in board["rows"])
    return {square["text"] for row in rows for square in row if square and square.get(state)}


def verdicts(table):
    return [f"{verdict['who']} {verdict['what']}" for verdict in shown(table)["verdicts"]]


@pytest.fixture
def table():
    table = Watched("logo", "Nana,green,yellow,red")
    table.say("deal Nana a board")
    table.call(20)
    return table


def win_a_line(table, player="red"):
    table.say(f"bingo, {player}, top row", table.called[-5:])


@pytest.mark.parametrize("game", ["logo", "numbers"])
@pytest.mark.parametrize("line", ["scores", "bingo, red, top row", "full house, red"])
def test_nothing_shown_depends_on_the_seed_or_the_draws_to_come(game, line):
    table = Watched(game)
    table.say("deal green a board")
    table.call(30)
    table.say(line)
    twin = replace(table.game, setup=replace(table.game.setup, seed=6))
    assert twin.next_token != table.game.next_token
    other = replace(table.state, game=twin, seed=7)
    assert view(Moment().then(other)) == view(Moment().then(table.state))


def test_the_latest_call_leads_the_last_five(table):
    page, latest = shown(table), table.game.deck.token(table.called[-1])
    assert page["stage"] == {"headline": latest.name, "note": latest.tagline, "status": None}
    assert list(page["recent"]) == table.called[:-6:-1]
    assert page["progress"] == ["Round 1 of 4", "Call 20 of 39"]


def test_numbers_called_are_marked_among_all_the_numbers():
    table = Watched("numbers")
    called = table.call(20)
    rows = shown(table)["called"]["rows"]
    assert [len(row["numbers"]) for row in rows] == [15] * 5
    marked = {f"{r['letter']} {n['text']}" for r in rows for n in r["numbers"] if n["marked"]}
    assert marked == set(called)


def test_once_the_bingo_is_paid_only_the_full_house_wins(table):
    assert len(shown(table)["wins"]) == 4
    win_a_line(table)
    assert [(w["name"], w["worth"]) for w in shown(table)["wins"]] == [("Full house", "120 points")]


def test_scores_lead_with_the_leader_and_put_colours_and_standing_into_words(table):
    table.say("bingo, green, top row", [table.game.box[0], *table.called[-4:]], "yes")
    win_a_line(table)
    assert [(row["player"], row["points"], row["notes"]) for row in shown(table)["scores"]] == [
        ("Red", 100, ["bingo"]),
        ("Nana", 0, ["purple"]),
        ("Green", 0, ["out this round"]),
        ("Yellow", 0, []),
    ]


def test_verdicts_say_who_what_and_why_until_they_are_undone_or_play_goes_on(table):
    uncalled = table.game.box[0]
    table.say("bingo, green, top row", [uncalled, *table.called[-4:]], "yes")
    win_a_line(table)
    out = f"Green is out this round. {uncalled} has not been called."
    assert verdicts(table) == [out, "Red wins 100 points for the top row"]
    table.say("undo", "yes")
    assert verdicts(table) == [out]
    table.say("next")
    assert verdicts(table) == []


def test_a_winning_board_keeps_its_marks_and_one_dealt_afterwards_has_none(table):
    (board,) = table.game.boards["Nana"]
    assert squares(table, "marked") == set(table.called) & set(board.tokens())
    table.win_full_house("Nana")
    assert squares(table, "marked") == squares(table, "winning") == set(board.tokens())
    table.say("deal Nana a board")
    assert squares(table, "marked") == squares(table, "winning") == set()


def test_a_game_ended_early_shows_its_winner_until_another_is_set_up(table):
    win_a_line(table)
    table.say("end the game", "yes", "help")
    assert shown(table)["stage"]["headline"] == "Red wins"
    assert shown(table)["scores"][0]["notes"] == ["winner"]
    assert view(Moment().then(table.state))["stage"]["headline"] == "Bingo"
    table.say("play again")
    assert shown(table)["stage"]["headline"] == "Round 1"


def test_only_the_real_choices_are_offered(table):
    table.say("bingo, red and yellow")
    assert shown(table)["question"]["prompt"] == "Who was first: red or yellow?"
    assert labels(table) == ["Yellow", "Red", "Don't know"]
    table.say("red", "cancel", "cancel")
    table.call(39)
    table.say("full house, green")
    assert labels(table) == ["No", "Nana", "Yellow", "Red"]


def test_nobody_can_answer_for_another_player_from_their_own_screen(table):
    def on_the_screen_of(player):
        answers = shown(table)["question"]["answers"]
        return [answer["label"] for answer in answers if answer["whose"] in (None, player)]

    table.say("bingo")
    assert on_the_screen_of("green") == ["Green", "Cancel"]
    for line in ("red", "top row"):
        table.say(line)
        assert on_the_screen_of("green") == ["Me too"]
        assert on_the_screen_of("red") == labels(table)


def test_a_read_back_offers_the_whole_deck_and_not_just_the_calls(table):
    table.say("bingo, red, top row")
    assert shown(table)["question"]["picking"]["choices"] == table.game.deck.names


def test_a_saved_game_can_still_be_carried_on_after_a_no(table):
    later = Watched(None, None, unfinished=table.game)
    later.say("no")
    assert "Carry on the saved game" in labels(later)


def test_a_clues_answer_is_nowhere_but_unmarked_on_a_board_until_it_is_told():
    table = Watched("theme", "Ann", rules=["calls=clue"])
    table.say("deal Ann a board", "ready")
    while not table.game.boards["Ann"][0].find(table.called[-1]):
        table.say("next")
    answer, page = table.game.deck.token(table.called[-1]), shown(table)
    assert page["stage"]["headline"] == page["recent"][0] == answer.tagline
    assert answer.name not in str({**page, "held": None, "more": None})  # That lists the deck.
    assert answer.name not in squares(table, "marked")

    table.say("what's the answer")
    assert shown(table)["stage"]["headline"] == answer.name
    assert squares(table, "latest") == {answer.name}


def test_patterns_are_drawn_in_turn_and_outlined_on_a_board():
    table = Watched("numbers", "Ann")
    table.say("four corners then the X", "deal Ann a board", "ready")
    now, later = shown(table)["wins"]
    assert (now["is_later"], later["is_later"]) == (False, True)
    assert later["pictures"] == [[[c in (r, 4 - r) for c in range(5)] for r in range(5)]]
    corners = table.game.boards["Ann"][0].tokens(table.game.layout.corners)
    assert squares(table, "wanted") == {token[2:] for token in corners}


def test_a_verdict_keeps_its_pattern_when_the_next_round_has_another():
    table = Watched("theme", "Ann", rules=["check=host"])
    table.say("play for the four corners")
    table.call(20)
    table.say("bingo", "yes", "blackout next time")
    assert verdicts(table) == ["Ann wins 1 point for the four corners"]


def test_a_class_is_listed_by_the_alphabet_and_is_not_dealt_to_one_by_one():
    table = Watched("theme", "Zara,Émile,Player 10,ben,Player 9,Eve")
    answers = shown(table)["question"]["answers"]
    assert sum(not answer["is_only_own"] for answer in answers) == 4
    table.call(9)
    table.say("bingo")
    assert labels(table) == ["ben", "Émile", "Eve", "Player 9", "Player 10", "Zara", "Cancel"]


def test_next_is_on_only_when_it_would_draw():
    table, states = Watched(), []
    for line in ("help", "ready", "pause", "carry on"):
        table.say(line)
        states += [each["enabled"] for each in shown(table)["controls"] if each["label"] == "Next"]
    assert states == [False, True, False, True]


def test_a_choice_in_force_is_chosen_and_not_off(table):
    (rules,) = (group for group in shown(table)["more"] if group["heading"] == "House rules")
    late = [each for each in rules["buttons"] if each["label"].startswith("Late")]
    assert [(each["is_chosen"], each["enabled"]) for each in late] == [(True, True), (False, True)]


def test_a_shared_wins_banner_has_the_points(table):
    table.call(39)
    table.say("full house, green", "red", "yellow", "no")
    assert verdicts(table) == ["Green, Red and Yellow win 40 points each for the full house"]


def test_giving_the_win_says_the_points_that_are_then_paid():
    table = Watched("numbers", "Ann")
    table.say("play for the blackout")
    table.call(40)
    table.say("bingo, Ann")
    label = labels(table)[-1]
    table.say("give Ann the win", "yes")
    assert label == f"Give the win: {table.game.totals['Ann']} points"


def test_opponents_are_shown_as_the_callers_own_and_never_offered():
    table = Watched("numbers", "Ann,Bob", opponents=1)
    table.call(9)
    table.say("bingo")
    assert labels(table) == ["Ann", "Bob", "Cancel"]
    assert [row["notes"] for row in shown(table)["scores"]] == [[], [], ["caller's own"]]
