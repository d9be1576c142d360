"""What a press comes to by the time that the conversation takes it."""

import random

import pytest

from tests.display.games import Watched
from tests.display.pressing import every_button
from voicecaller.display import setting_up
from voicecaller.display.forms import RefusedError
from voicecaller.display.presses import LATE_SECONDS, Press, Presses
from voicecaller.display.view import view
from voicecaller.rules.variants import VARIANTS


def on_offer(table):
    return {each.words: each for each in every_button(table) if each.enabled and not each.opens}


def pressing(table, words, made=100.0, **more):
    return Press(on_offer(table)[words].id, table.moment.name, made, **more)


def take(table, *presses, now=100.0):
    reader = Presses()
    for press in presses:
        if meaning := reader.meaning(press, table.moment, now):
            table.mean(meaning[1], meaning[0])


@pytest.fixture
def table():
    table = Watched("logo", "green,yellow,red")
    table.call(9)
    return table


def test_presses_that_waited_together_draw_once(table):
    take(table, *(pressing(table, "next", made) for made in (97.0, 98.0, 99.0)))
    assert len(table.called) == 10


def test_a_next_that_is_seconds_old_draws_nothing_but_a_bingo_still_counts(table):
    presses = pressing(table, "next"), pressing(table, "bingo")
    take(table, *presses, now=101 + LATE_SECONDS)
    assert (len(table.called), table.waiting) == (9, "player")


def test_two_people_who_press_next_together_get_one_call():
    table, reader = Watched(), Presses()
    table.call(1)
    for made, calls in ((100.0, 2), (100.07, 2), (101.0, 3)):
        if meaning := reader.meaning(pressing(table, "next", made), table.moment, made):
            table.mean(meaning[1])
        assert len(table.called) == calls


def test_a_bingo_outlives_the_call_on_which_it_was_pressed(table):
    press = pressing(table, "bingo", player="red")
    table.say("next")
    take(table, press)
    assert table.reply == "Which line, red?"


@pytest.mark.parametrize(("screen", "waiting"), [("green", "first"), ("red", "player")])
def test_me_too_is_in_a_players_own_name_unless_theirs_is_the_claim(table, screen, waiting):
    table.say("bingo, red")
    take(table, pressing(table, "me too", player=screen))
    assert table.waiting == waiting


def test_only_the_claimants_own_screen_can_put_them_out(table):
    table.say("bingo, red, top row", [*table.called[-4:], table.game.box[0]])
    take(table, pressing(table, "yes", player="green"))
    assert not table.game.out
    take(table, pressing(table, "yes", player="red"))
    assert table.game.out == ("red",)


@pytest.mark.parametrize(
    ("player", "claimed"), [("red", "full house, red"), ("green", "bingo, green")]
)
def test_bingo_on_a_players_own_screen_claims_the_full_house_on_their_held_board(player, claimed):
    table = Watched()
    table.say("deal red a board")
    table.call(39)
    take(table, pressing(table, "bingo", player=player))
    assert table.all("heard")[-1]["text"] == claimed


def test_a_player_who_has_left_claims_for_nobody(table):
    press = pressing(table, "bingo", player="red")
    table.say("red is leaving")
    take(table, press)
    assert table.waiting == "play"


def test_only_the_host_rules_on_a_claim_that_is_the_hosts_to_check():
    table = Watched("theme", "Ann,Bob", rules=["check=host"])
    table.call(9)
    table.say("bingo, Ann")
    take(table, pressing(table, "no", player="Bob"), pressing(table, "yes", player="Ann"))
    assert (table.waiting, table.verdicts) == ("confirm", [])
    take(table, pressing(table, "yes"))
    assert table.waiting == "others"


@pytest.mark.parametrize(
    "words", ["deal everyone a board", "deal green a board", "end the game", "undo"]
)
def test_a_players_own_screen_does_nothing_for_others(words):
    table = Watched()
    assert Presses().meaning(pressing(table, words), table.moment, 100)
    assert Presses().meaning(pressing(table, words, player="red"), table.moment, 100) is None


def test_a_player_picks_squares_only_for_their_own_claim(table):
    table.say("bingo, red, top row")
    for player, counts in (("green", False), ("red", True)):
        press = Press("picked", table.moment.name, 100, (1, 2), player)
        assert bool(Presses().meaning(press, table.moment, 100)) == counts


def test_a_board_dictated_on_a_players_own_screen_is_theirs():
    table = Watched()
    take(table, pressing(table, "dictate a board", player="red"))
    assert table.moment.question.whose == "red"


def test_a_yes_to_one_question_does_not_answer_the_next(table):
    table.say("end the game")
    press = pressing(table, "yes")
    table.say("no", "restart the game")
    take(table, press)
    assert (table.waiting, len(table.called)) == ("confirm", 9)


@pytest.mark.parametrize("picked", [(39,), (-1,), (0, 10**30)])
def test_a_square_that_was_not_offered_is_not_taken(table, picked):
    table.say("bingo, red, top row")
    assert Presses().meaning(Press("picked", table.moment.name, 0, picked), table.moment, 0) is None


def test_the_free_space_can_be_picked():
    table = Watched("numbers", "Ann,Bob")
    table.call(75)
    table.say("bingo, Ann")
    take(table, Press("picked", table.moment.name, 100, (3, 21, 75, 49, 60)))
    assert (table.all("heard")[-1]["text"], table.waiting) == ("4, 22, free, 50, 61", "others")


def filled_in(fields, chance):
    def anything(field):
        choices = field.get("choices") or ["Ann", "Bob", "Cy", "Di"]
        return {
            "text": chance.choice(choices),
            "number": chance.choice("1234"),
            "list": chance.choice(choices),
            "colours": dict.fromkeys(chance.sample(choices, min(2, len(choices))), ""),
        }.get(field["kind"]) or chance.sample(choices, min(2, len(choices)))

    return {field.name: anything(field.as_json()) for field in fields}


@pytest.mark.parametrize("seed", range(10))
def test_whatever_is_pressed_the_caller_takes_it_and_offers_a_way_on(seed):
    game = (None, *VARIANTS)[seed % 5]
    table, chance = Watched(game, None, seed=seed), random.Random(seed)
    for _ in range(250):
        asked, offered = table.moment.question, on_offer(table)
        assert asked.answers or {"next", "carry on"} & offered.keys()
        if asked.picking and chance.random() < 0.8:
            places = chance.sample(range(len(asked.picking.tokens)), chance.randint(1, 5))
            press = Press("picked", table.moment.name, 100, tuple(places))
        elif table.game is None and chance.random() < 0.5:
            values = {"game": chance.choice(list(VARIANTS.values())).title}
            values |= filled_in(setting_up.form(table.state, values).fields[1:], chance)
            press = Press("start the game", table.moment.name, 100, values=values)
        else:
            likely = [each.words for each in asked.answers if each.words in offered] or ["next"]
            words = chance.choice([*offered, *(each for each in likely * 20 if each in offered)])
            form = offered[words].form
            values = filled_in(form.fields if form else (), chance)
            press = Press(offered[words].id, table.moment.name, 100, values=values)
        try:
            take(table, press)
        except RefusedError:
            continue
        assert table.all("heard")[-1]["intent"], table.events[-6:]
        assert view(table.moment)["stage"]["headline"]
