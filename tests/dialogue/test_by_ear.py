"""A player who cannot watch a board is looked after, and is never the slower for it."""

import pytest

from tests.support.table import Table, digits
from voicecaller.dialogue.answers import Tokens
from voicecaller.dialogue.assisting import LookAfter
from voicecaller.dialogue.boards import Deal
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.marking import WhatIsMarked
from voicecaller.dialogue.parts import Mention, Place
from voicecaller.dialogue.preferences import Nudges
from voicecaller.dialogue.renaming import Rename, TakeOver
from voicecaller.rules.assistance import Assistance, Hits
from voicecaller.rules.board import Shape
from voicecaller.rules.settings import Settings

REMEMBERED = Settings(
    warned_of_stand_ins=True, assistance=(Assistance("Nana", True, True, Hits.YES),)
)


def read_in(table, tokens):
    return table.say(*(tokens[at : at + 5] for at in range(0, 25, 5)), "yes")


def logo(*holders, **options):
    """Nana is blind. Her board, and any holder's, has the first 25 draws in reading order."""
    table = Table("logo", "Nana,Sam", **options)
    table.say("Nana is blind")
    for player in ("Nana", *holders):
        table.say(f"dictate {player}'s board")
        read_in(table, table.game.draws(1)[:25])
    return table


def cut_short(table):
    """Draw, but let the caller get no further than the token's name."""
    table.finishes_calls = False
    table.say("next")
    table.finishes_calls = True


def looked_after(table):
    return [player for player in table.game.people if table.state.settings.looks_after(player)]


@pytest.mark.parametrize("words", ["I'm blind", "I can't see my card", "can you look after mine?"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ((), ("ninety ball", "Nana and Sam")),
        (("let's play bingo",), ("ninety ball", "Nana and Sam")),
        (("let's play ninety ball",), ("Nana and Sam",)),
        (("let's play number bingo", "Nana and Sam"), ("two hands",)),
        (("let's play ninety ball", "Nana and Sam"), ()),
        (("let's play ninety ball", "Nana and Sam", "ready"), ()),
        (("let's play ninety ball", "Nana and Sam", "ready", "hang on"), ()),
    ],
)
def test_asking_at_any_point_leads_to_a_held_board(words, before, after):
    table = Table(None, None)
    table.say(*before, words, *after, "Nana")
    assert table.game.players == ("Nana", "Sam")
    assert table.game.held_for == ("Nana",)
    assert looked_after(table) == ["Nana"]


@pytest.mark.parametrize("answer", [("yes",), ("no", "logo", "Nana and Sam", "ready")])
def test_asking_during_the_offer_of_a_saved_game_holds_whatever_the_answer(answer):
    saved = Table("logo", "Nana,Sam")
    saved.call(2)
    table = Table(None, None, unfinished=saved.game)
    table.say("I'm blind", *answer[:3], "Nana")
    assert table.game.held_for == ("Nana",)


def test_asking_after_a_game_is_for_the_next_and_leaves_the_last_alone():
    table = Table("logo", "Nana,Sam", rounds=1)
    table.win_full_house("Sam")
    finished = table.game
    table.say("Nana is blind")
    assert table.game is finished
    table.say("yes")
    assert table.game.held_for == ("Nana",)


def test_a_claim_under_way_is_not_checked_against_a_board_dealt_in_the_middle_of_it():
    table = Table("logo", "Nana,Sam")
    line = table.call(5)
    table.say("bingo, Nana, top row")
    table.mean(Intent.of(LookAfter(("Nana",))))
    table.say(line)
    assert table.verdicts == [("Nana", "line", "valid", 100)]
    assert table.game.held_for == ("Nana",)


def test_the_rest_of_the_sentence_is_for_the_same_player():
    table = Table("ninety", "Nana,Sam")
    table.mean(Intent((LookAfter(), Deal(number=6))))
    table.say("Nana")
    assert len(table.game.boards["Nana"]) == 6


def test_their_own_board_can_be_dictated_in_the_middle_of_a_round():
    table = Table("logo", "Nana,Sam")
    table.call(5)
    table.say("Nana is blind", "dictate my board")
    assert read_in(table, table.game.draws(1)[:25]).endswith("Nana, you have a line. Shout!")
    assert "before a round's first call" in table.say("dictate Sam's board")


def test_a_printed_card_takes_the_place_of_the_dealt_one_and_is_marked():
    table = Table("logo", "Nana,Sam")
    table.say("Nana is blind", "Nana has card four")
    card = table.game.card(4)
    assert table.game.known_boards("Nana") == (card,)
    for count in range(1, 8):
        token = table.call(count)[-1]
        assert ("Nana has it" in table.reply) == bool(card.find(token))


@pytest.mark.parametrize("game", ["logo", "numbers", "ninety", "theme"])
def test_a_later_game_has_a_board_for_them_unasked(game):
    table = Table(game, "nana,Sam", settings=REMEMBERED)
    assert table.game.held_for == ("nana",)
    assert "for nana, and I'll mark it" in table.reply
    assert table.reply.endswith("Say ready.")


@pytest.mark.parametrize("calls", [0, 3])
def test_they_have_a_board_on_joining(calls):
    table = Table("ninety", "Sam", settings=REMEMBERED)
    if calls:
        table.call(calls)
    table.say("Nana joins")
    assert table.game.held_for == ("Nana",)


def test_one_who_asked_too_late_for_a_fair_board_has_one_in_the_next_round():
    table = Table("logo", "Nana,Sam")
    table.call(39)
    table.say("Nana is blind")
    assert table.game.held_for == ()
    table.say("full house, Sam", "no")
    assert table.game.held_for == ("Nana",)


def test_going_back_to_cardboard_ends_it_even_in_the_middle_of_a_round():
    table = logo()
    table.call(2)
    table.say("Nana is on cardboard", "next")
    assert (table.game.held_for, table.state.settings.assistance) == ((), ())


def test_help_follows_a_new_name_but_not_a_new_player():
    table = logo()
    table.say("Nana is on cardboard", "Nana is blind", "Pauline not Nana")
    assert table.game.held_for == ("Pauline",)
    table.call(1)
    table.mean(Intent.of(Rename("Pauline", ("Gran",))))
    assert looked_after(table) == ["Gran"]
    table.mean(Intent.of(TakeOver("Gran", ("Tom",))))
    table.say("yes")
    assert (table.game.people, looked_after(table)) == (("Tom", "Sam"), [])


def test_each_change_is_reported_with_its_player():
    table = logo()
    table.say("just beep")
    changes = [(each["player"], each["name"], each["value"]) for each in table.all("setting")]
    assert changes == [
        ("Nana", "looked_after", True),
        ("Nana", "nudge", True),
        ("Nana", "hits", "sound"),
    ]


def test_a_nudge_says_what_they_have_and_is_for_them_alone():
    table = logo("Sam")
    table.call(5)
    assert table.reply.endswith("Nana, that's a line. Shout!")
    assert table.reply.count("Shout!") == 1


def test_everyone_who_is_looked_after_hears_their_own_news_at_a_big_table():
    names = [f"Player {n}" for n in range(1, 13)]
    table = Table("numbers", ",".join(names))
    table.say("deal everyone a board")
    table.mean(Intent.of(LookAfter(tuple(names[6:]))))
    for count in range(1, 76):
        token = table.call(count)[-1]
        for player in names[6:]:
            has_it = bool(table.game.boards[player][0].find(token))
            assert (f"{player} has it" in table.reply) == has_it
    assert table.reply.count("Shout!") == 6


def test_one_player_turning_nudges_off_leaves_anothers_on():
    table = logo("Sam")
    table.say("Sam is blind")
    assert table.say("don't nudge me") == "Who do you mean?"
    table.say("Sam")
    table.call(5)
    assert "Nana, that's" in table.reply
    assert "Sam, that's" not in table.reply
    assert "Sam, you have a line" in table.mean(Intent.of(Nudges("nudge=on", ("Sam",))))


@pytest.mark.parametrize(
    ("choice", "after_calls"),
    [
        ("tell me the place", [f"Nana has it: row one, column {n}." for n in ("three", "four")]),
        ("just say yes", ["Yes.", "Yes."]),
        ("just beep", ["Ding.", "Ding."]),
        ("only when I'm one away", ["", "Nana is one away: {4}."]),
    ],
)
def test_a_player_chooses_how_much_is_said_for_a_hit(choice, after_calls):
    table = logo()
    table.say("taglines off", choice)
    draws = table.game.draws(1)
    for count, words in enumerate(after_calls, start=3):
        table.call(count)
        assert table.reply == f"{draws[count - 1]}. {words.format(*draws)}".strip()
    assert table.say("next").endswith("Nana, that's a line. Shout!")


@pytest.mark.parametrize(
    ("choices", "ending"),
    [
        (("just say yes for Sam",), "Nana has it: row one, column one. Sam, yes."),
        (("just beep for Nana", "just beep for Sam"), "Ding. Ding, ding."),
    ],
)
def test_two_players_can_tell_their_hits_apart(choices, ending):
    table = logo("Sam")
    assert table.say("Sam is blind", *choices, "ready").endswith(ending)


def test_six_tickets_are_not_talked_through_but_no_win_goes_untold():
    table = Table("ninety", "Ann,Bob")
    table.say("deal Ann a strip", "ready")
    while "Ann" not in table.reply:
        table.say("next")
    assert "Ann is one away" in table.reply
    while "has it" not in table.reply:
        table.say("next")
    table.say("line, Ann", "no")
    assert table.verdicts == [("Ann", "line", "valid", 1)]


def test_a_draw_waits_until_the_nudge_has_been_heard():
    table = logo(aloud=True)
    table.call(4)
    cut_short(table)
    assert table.say("next").endswith("Nana, that's a line. Shout!")
    assert len(table.called) == 5
    table.say("next")
    assert len(table.called) == 6


def test_a_next_that_began_over_the_end_of_the_nudge_draws_nothing():
    table = logo(aloud=True)
    table.call(5)
    assert table.say("next", began=table.now - 1) == "Nana, you have a line. Shout!"
    assert len(table.called) == 5


def test_a_call_with_no_nudge_can_still_be_cut_short():
    table = logo(aloud=True)
    table.call(1)
    cut_short(table)
    table.say("next")
    assert len(table.called) == 3


def test_a_bingo_shouted_before_the_nudge_is_a_dead_heat():
    winners = set()
    for seed in range(1, 9):
        table = logo(aloud=True, seed=seed)
        table.call(4)
        cut_short(table)
        assert "tossed a coin" in table.say(["bingo, Sam, top row", *table.called])
        ((winner, _, result, _),) = table.verdicts
        assert result == "valid"
        assert f"{winner} goes first" in table.reply
        winners.add(winner)
    assert winners == {"Nana", "Sam"}


def test_a_bingo_shouted_after_the_nudge_is_simply_first():
    table = logo(aloud=True)
    assert "coin" not in table.say(["bingo, Sam, top row", *table.call(5)])
    assert table.verdicts == [("Sam", "line", "valid", 100)]


def test_a_bingo_on_the_call_before_is_no_dead_heat():
    table = logo(aloud=True)
    corners = table.call(4)
    cut_short(table)
    table.say(["bingo, Sam, four corners", *corners])
    assert table.verdicts == [("Sam", "corners", "valid", 110)]


def test_anyone_else_is_not_asked_without_telling_a_player_who_has_won_too():
    table = logo("Sam")
    table.call(25)
    assert table.say("full house, Sam").endswith(
        "Nana, you have the full house. Shout! Anyone else?"
    )


def test_a_win_that_comes_with_the_next_prize_is_told_before_the_next_draw():
    table = Table("ninety", "Nana")
    table.say("I'm blind")
    table.call(90)
    assert table.say("line").endswith("Now for two lines. Nana, you have two lines. Shout!")
    assert "Shout!" not in table.say("scores")


def test_a_win_is_told_again_when_the_game_is_taken_up():
    before = logo()
    before.call(5)
    table = Table(None, None, unfinished=before.game, settings=before.state.settings)
    assert table.say("yes").endswith("Nana, you have a line. Shout!")


@pytest.mark.parametrize(("column", "letter"), list(enumerate("BINGO")))
def test_only_the_column_that_was_asked_for_is_read(column, letter):
    table = Table("numbers", "Nana")
    table.say("I'm blind")
    squares = [row[column] for row in table.game.boards["Nana"][0].rows]
    names = [digits([square])[0] if square else "free" for square in squares]
    assert table.say(f"what's in my {letter} column?") == f"{letter} column: {', '.join(names)}."


def test_what_is_marked_passes_over_bare_tickets_and_can_be_narrowed():
    table = Table("ninety", "Nana")
    table.say("deal me a strip", "ready")
    assert table.say("what have I marked?").endswith(f"ticket has 1 marked: {table.called[0]}.")
    assert table.reply.count("Nana") == 1
    table = logo()
    called = table.call(7)
    reply = table.mean(Intent.of(WhatIsMarked(place=Place(Shape.ROW, 1))))
    assert reply == f"Nana has 2 marked: {called[5]}, {called[6]}."


@pytest.fixture
def quiz():
    """The answers to the first clues fill Nana's top row."""
    table = Table("theme", "Nana", rules=["calls=clue"])
    table.say("I'm blind", "dictate my board")
    draws = table.game.draws(1)
    for at in range(0, 25, 5):
        table.mean(Intent.of(Tokens(tokens=tuple(map(Mention, draws[at : at + 5])))))
    table.say("yes")
    assert all(table.game.deck.token(name).tagline for name in table.call(4))
    return table


@pytest.mark.parametrize(
    "question",
    [
        "repeat",
        "have I got that one?",
        "how am I doing?",
        "what have I marked?",
        "what did I miss?",
    ],
)
def test_a_held_board_does_not_give_a_clue_away(quiz, question):
    assert quiz.reply.endswith("Nana has it.")
    reply = quiz.say(question)
    assert reply
    assert quiz.called[-1] not in reply
    assert " row" not in reply


def test_a_clues_answer_is_read_as_marked_once_it_has_been_told(quiz):
    marked = f"{quiz.called[-1]} marked"
    assert marked not in quiz.say("read my top row")
    assert marked in quiz.say("what's the answer?", "read my top row")
    assert quiz.say("have I got that one?") == "Yes. Nana: row one, column four."
