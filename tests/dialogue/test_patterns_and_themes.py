import pytest

from tests.support.table import Table
from voicecaller.rules.deck import Deck, Token
from voicecaller.rules.variant import Grid

SMALL = Deck("shapes", (Token("Blob"), *(Token(f"Shape {n}", f"Clue {n}") for n in range(11))))
CORNERS, X = "1, 2, 61, 62", "1, 2, 16, 17, 46, 47, 61, 62"


def numbers(request, calls=75, players="Ann,Bob"):
    table = Table("numbers", players)
    table.say(request)
    table.call(calls)
    return table


def test_p2_patterns_are_prizes_in_turn_and_each_is_described():
    table = Table("numbers", "Ann,Bob")
    assert "first and last squares" in table.say("four corners then the X")
    table.call(75)
    assert "Letter X: both diagonals" in table.say("four corners", "Ann", CORNERS, "no")
    assert "both diagonals" in table.say("what wins")
    table.say("bingo, Bob", X, "no")
    assert table.verdicts == [("Ann", "corners", "valid", 126), ("Bob", "x", "valid", 252)]
    assert [prize["name"] for prize in table.all("prize")] == ["corners", "x"]
    assert table.waiting == "next_round"


def test_p2_a_surprise_is_described_before_each_round_and_played_for():
    table = Table("theme", "Ann", rules=["check=host"])
    described = [table.say("surprise us")]
    for _ in range(2):
        table.call(30)
        described.append(table.say("bingo", "yes"))
    played = [table.state.shelf.programme(claim).patterns[0] for _, claim, *_ in table.verdicts]
    assert played[0] != played[1]
    assert all(p.description in said for p, said in zip(played, described, strict=False))


def test_a_pattern_asked_for_during_a_hand_waits_for_the_next():
    table = numbers("play for the four corners")
    assert table.say("blackout next time") == "Okay, from the next hand."
    assert "every square" in table.say("bingo, Ann", CORNERS, "no")
    table.say("undo", "yes", "bingo, Bob", CORNERS, "no")
    assert table.verdicts[-1][:2] == ("Bob", "corners")


def test_p3_a_read_back_must_have_the_right_count_for_each_letter():
    table = numbers("four corners this time")
    table.say("bingo, Ann", "1, 2, 3, 62")
    assert (table.waiting, table.verdicts) == ("confirm", [])


def test_p3_two_lines_that_cross_have_nine_squares_so_the_caller_asks_if_that_is_all():
    table = numbers("two lines this time")
    assert table.say("bingo, Ann", "1, 2, 3, 4, 5, 16, 31, 46, 61") == "Is that all of them?"
    table.say("yes", "no")
    assert table.verdicts == [("Ann", "two-lines", "valid", 169)]


def test_p3_a_held_board_scores_its_best_completed_way():
    table = Table("numbers", "Ann")
    table.say("postage stamp this time", "deal me a board")
    (board,), ways = table.game.boards["Ann"], table.game.stage.ways
    table.call(75)
    table.say("bingo")
    assert table.game.totals["Ann"] == max(sum(int(t[2:]) for t in board.tokens(w)) for w in ways)


def test_needs_and_nudges_follow_the_pattern():
    table = Table("numbers", "Ann")
    table.say("four corners this time", "deal me a board", "nudges on", "ready")
    corners = set(table.game.boards["Ann"][0].tokens(table.game.layout.corners))
    assert table.say("what do I need").endswith("for the four corners.")
    while not corners <= set(table.called):
        assert "Shout!" not in table.reply
        table.say("next")
    assert "Shout!" in table.reply


def test_p4_a_long_read_back_mentions_the_quick_ways():
    table = numbers("blackout this time", calls=60)
    assert "card's number. Or the host can say: give Ann the win" in table.say("house, Ann")
    assert table.waiting == "readback"
    table.say("give Ann the win", "yes", "no")
    assert table.verdicts == [("Ann", "blackout", "valid", 24 * 38)]


def test_p4_with_few_tokens_left_it_asks_about_those():
    table = numbers("play for the frame", calls=73)
    assert table.say("bingo, Ann").endswith("in your pattern?")
    assert (table.waiting, table.asked_about) == ("spares", list(table.game.box))
    table.say("no", "no")
    assert table.verdicts == [("Ann", "frame", "valid", 16 * 38)]


@pytest.mark.parametrize(
    ("game", "request_", "reply"),
    [
        ("ninety", "four corners this time", "90-ball bingo has its own prizes."),
        ("theme", "play for the pyramid", "The pyramid doesn't fit this board."),
        ("theme", "four by four", "Shapes has only 12 tokens, too few for that board."),
        ("theme", "six by six", "Boards can be three, four or five wide."),
        ("theme", "four opponents", "I can run 3 players at most."),
        ("numbers", "three by three", "Number bingo has its own board."),
        ("logo", "use the first words deck", "First words is too small for Logo Bingo."),
    ],
)
def test_what_cannot_be_had_gets_a_sentence_and_changes_nothing(game, request_, reply):
    table = Table(game, "Ann,Bob", deck=SMALL if game == "theme" else None)
    before = table.game
    assert table.say(request_).startswith(reply)
    assert table.game is before


def test_t1_a_theme_is_set_up_in_one_breath():
    table = Table(None, None)
    table.say("Christmas bingo for thirty players, three by three, with a free centre, two rounds")
    setup = table.game.setup
    assert (setup.deck.name, len(setup.players), setup.grid) == ("Christmas", 30, Grid(3, True))
    assert setup.rounds == 2


def test_t3_a_line_wins_one_point_for_each_winner_and_a_game_is_three_rounds():
    table = Table("theme", "Ann,Bob", deck=SMALL)
    for _ in range(3):
        called = table.call(8)
        table.say("bingo, Ann", [*called[:2], table.game.box[0]], "yes")
        table.say("bingo, Ann", called[:3], "Bob", called[3:6])
    assert table.game.totals == {"Ann": 3, "Bob": 3}
    assert table.game.winners == ("Ann", "Bob")


def test_t4_a_clue_is_called_and_its_answer_is_kept_back_until_it_is_asked_for():
    table = Table("theme", "Ann", deck=SMALL, rules=["calls=clue"])
    said = [table.say("ready"), *(table.say("next") for _ in range(11))]
    said += map(table.say, ["repeat", "last three", "everything called", "pause", "carry on"])
    assert "Shape" not in " ".join(said)
    assert "Blob." in " ".join(said[:12])
    latest = table.called[-1]
    assert not table.state.may_show(latest)
    assert table.say("what's the answer") == f"The answer is {latest}."
    assert table.state.may_show(latest)


def test_a_theme_chosen_by_voice_leaves_logo_bingos_deck_alone():
    table = Table("theme", "Ann,Bob")
    table.say("use the Christmas deck", "let's play logo bingo")
    assert (table.game.deck.name, table.state.settings.theme_deck) == ("built-in", "Christmas")


def test_another_theme_before_the_first_call_keeps_the_players():
    table = Table("theme", "Ann,Bob")
    table.say("first words bingo")
    assert (table.game.title, table.game.layout.width) == ("First words bingo", 4)
    assert table.game.players == ("Ann", "Bob")


def test_a_pattern_can_be_described_without_being_chosen():
    table = Table("numbers", "Ann")
    assert table.say("what's a kite").startswith("Kite: a block of four in any corner")
    assert not table.game.programme.patterns


def test_a_card_that_was_shown_for_one_prize_can_be_claimed_on_as_the_same_card():
    table = numbers("corners then X")
    table.say("bingo, Ann, card five", "yes", "no")
    assert table.say("bingo, Bob", "same card") == "Read out all 8, Bob."
    table.say("cancel", "bingo, Ann", "the same card", "no")
    assert table.verdicts[-1][:3] == ("Ann", "x", "valid")


def test_t4_spelling_does_not_give_an_answer_away():
    table = Table("theme", "Ann", rules=["calls=clue"])
    assert table.say("ready", "spell that").startswith("That would give it away.")
    assert table.say("what's the answer", "spell that").startswith(f"{table.called[-1]}: ")
