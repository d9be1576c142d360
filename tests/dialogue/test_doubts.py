"""What the dialogue makes of hearing's doubts: rivals, cut numbers, false alarms and distance."""

import pytest

from tests.support.table import Table
from voicecaller.dialogue import events
from voicecaller.dialogue.answers import Bingo, Tokens
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.parts import Mention
from voicecaller.display.questions import question

FAR = "You sound far away. Bring me closer if you can."


def either(token, *rivals):
    return Mention(token, False, rivals, is_among_rivals=True)


def read(table, *tokens):
    mentions = tuple(Mention(each) if isinstance(each, str) else each for each in tokens)
    return table.mean(Intent.of(Tokens(tokens=mentions)))


def claiming(game, calls, **options):
    table = Table(game, "Ann", aloud=True, **options)
    table.call(calls)
    table.say("bingo")
    return table


def paid(table):
    return [list(each["tokens"]) for each in table.all("verdict") if each["result"] == "valid"]


@pytest.fixture
def logo():
    table = Table(aloud=True)
    table.call(12)
    table.say("bingo, green, top row")
    return table


@pytest.fixture
def numbers():
    return claiming("numbers", 75)


@pytest.fixture
def ninety():
    return claiming("ninety", 90)


def test_rivals_that_change_nothing_are_not_asked_about(logo):
    a, b, c, d, *_ = logo.called
    read(logo, either(a, b), either(c, d), *logo.called[-3:])
    assert logo.verdicts == [("green", "line", "valid", 100)]


def test_a_doubt_that_its_rivals_do_not_account_for_is_asked_about(logo):
    a, b, *_ = logo.called
    assert read(logo, Mention(a, False, (b,)), *logo.called[-4:]) == f"Was that {a}?"


def test_an_uncalled_rival_is_asked_about_and_a_harmless_one_is_not(logo):
    a, b, c, *_ = logo.called
    reply = read(logo, either(a, b), either(c, logo.game.box[0]), *logo.called[-3:])
    assert reply == f"Was that {c}?"
    logo.say("yes")
    assert logo.game.totals["green"] == 100


def test_a_rival_that_would_make_the_claim_late_is_asked_about(logo):
    *early, latest = logo.called
    assert read(logo, *early[:4], either(latest, early[4])) == f"Was that {latest}?"


def test_doubts_that_matter_only_together_are_asked_about(logo):
    a, b, c, d, e, *_, latest = logo.called
    assert read(logo, a, b, c, either(latest, d), either(e, latest)) == f"Was that {latest}?"


def test_a_doubt_waits_for_the_rest_which_may_rule_its_rival_out(logo):
    a, *_, latest = logo.called
    read(logo, either(a, latest), logo.called[1])
    assert logo.wait().endswith("Three more?")
    read(logo, *logo.called[-3:])
    assert logo.game.totals["green"] == 100


def test_reading_on_after_a_breath_does_not_deny_a_doubtful_token(logo):
    a = logo.called[0]
    read(logo, Mention(a, sure=False), logo.called[1])
    assert read(logo, *logo.called[-3:]) == f"Was that {a}?"


@pytest.mark.parametrize("answer", ["yes", "{rival}", "no, {other}", "{other}"])
def test_the_called_rival_of_an_uncalled_token_is_asked_about_first(logo, answer):
    rival, other, *_ = logo.called
    assert read(logo, either(logo.game.box[0], rival), *logo.called[-4:]) == f"Was that {rival}?"
    logo.say(answer.format(rival=rival, other=other))
    assert set(paid(logo)[0]) == {other if "other" in answer else rival, *logo.called[-4:]}


def test_turning_down_the_called_rival_leads_to_the_challenge_and_puts_nobody_out(logo):
    uncalled = logo.game.box[0]
    read(logo, either(uncalled, logo.called[0]), *logo.called[-4:])
    assert logo.say("no").startswith(f"{uncalled} hasn't been called")
    assert logo.game.out == ()


def test_a_token_that_is_uncalled_whatever_it_was_gets_only_the_challenge(logo):
    a, b, c, *_ = logo.game.box
    reply = read(logo, either(c, logo.called[0]), either(a, b), *logo.called[-3:])
    assert reply.startswith(f"{a} hasn't been called")
    assert logo.game.out == ()
    logo.say("yes")
    assert logo.game.out == ("green",)


def test_a_rival_that_changes_the_total_is_asked_about(numbers):
    assert read(numbers, either("B 13", "B 15"), "I 21", "N 36", "G 52", "O 71") == "Was that B 13?"
    numbers.say("no, 15")
    assert numbers.game.totals["Ann"] == 195


def test_a_rival_that_no_such_line_has_is_no_rival(numbers):
    read(numbers, either("B 13", "I 30"), "I 21", "N 36", "G 52", "O 71")
    assert numbers.game.totals["Ann"] == 193


def test_the_rival_is_offered_where_no_line_has_what_was_heard(numbers):
    assert read(numbers, either("I 30", "B 13"), "I 21", "N 36", "G 52", "O 71") == "Was that B 13?"
    numbers.say("yes")
    assert numbers.game.totals["Ann"] == 193


def test_mending_a_line_keeps_the_doubts_about_its_other_tokens(numbers):
    read(numbers, "B 2", "B 4", "N 36", "G 52", either("O 71", "O 72"))
    numbers.say("yes")
    assert numbers.say("no, 21") == "Was that O 71?"


def test_a_fixed_prize_needs_no_question_between_called_numbers(ninety):
    read(ninety, either("13", "15"), "21", "36", "52", "71")
    assert ninety.verdicts == [("Ann", "line", "valid", 1)]


def test_a_line_paid_on_a_sound_alike_does_not_bar_the_row_that_really_has_it(ninety):
    read(ninety, either("13", "15"), "21", "36", "52", "71")
    ninety.say("bingo", "yes", "13, 22, 37, 53, 72", "13", "15, 21, 36, 52, 71")
    assert ninety.verdicts[-1] == ("Ann", "two_lines", "valid", 2)


def test_a_carried_token_is_no_rival_and_counts_towards_being_in_time():
    table = Table("ninety", "Ann", aloud=True)
    table.say("no late claims")
    *early, latest = table.call(89)
    columns = table.game.layout.column_tokens
    called = [[n for n in column if n in early] for column in columns if latest not in column]
    first, second = [latest, *(c[0] for c in called[:4])], [c[1] for c in called[:5]]
    table.say("bingo", [*first[1:], latest][::-1])
    if table.state.hesitating:
        table.wait()
    table.say("bingo", "yes")
    read(table, either(second[4], latest), either(second[0], called[0][2]), *second[1:4])
    if table.state.hesitating:
        table.wait()
    assert [verdict[1:3] for verdict in table.verdicts] == [
        ("line", "valid"),
        ("two_lines", "valid"),
    ]


@pytest.mark.parametrize(
    ("pieces", "total"),
    [
        (("3, 21, 36, 52, seventy", "three"), 185),
        (("5, twenty", "three, 36, 52, 71"), 187),
        (("seventy", "three, 52, 36, 21, 5"), 187),
        (("5, twenty", "three, thirty", "six, fifty", "two, seventy", "one"), 187),
        (("5, 21, free, 52, seventy", "three"), 151),
    ],
)
def test_a_number_cut_by_a_pause_is_one_number(numbers, pieces, total):
    assert [numbers.say(piece) for piece in pieces[:-1]] == [""] * len(pieces[:-1])
    numbers.say(pieces[-1])
    assert numbers.game.totals["Ann"] == total


def test_a_read_back_that_ends_on_a_ten_is_paid_after_a_moment(numbers):
    assert numbers.say("5, 21, 36, 52, seventy") == ""
    assert (numbers.waiting, numbers.verdicts) == ("readback", [])
    assert question(numbers.state).prompt == "Is that all of them?"
    numbers.wait()
    assert numbers.game.totals["Ann"] == 184


def test_a_typed_ten_is_not_waited_for():
    table = Table("numbers", "Ann")
    table.call(75)
    table.say("bingo", "5, 21, 36, 52, 70")
    assert table.game.totals["Ann"] == 184


def test_a_ten_that_no_called_number_begins_with_is_not_waited_for(ninety):
    ninety.say("5, 21, 36, 52, ninety")
    assert paid(ninety) == [["5", "21", "36", "52", "90"]]


@pytest.mark.parametrize(
    ("answers", "ending"), [(["no"], ["70", "3"]), (["yes", "85"], ["73", "85"])]
)
def test_halves_that_would_complete_the_line_as_two_numbers_are_asked_about(
    ninety, answers, ending
):
    ninety.say("21, 36, 52, seventy", "three")
    assert ninety.wait() == "Was that 73?"
    ninety.say(*answers)
    assert paid(ninety) == [["21", "36", "52", *ending]]


def test_reading_on_settles_that_the_halves_were_one_number(ninety):
    ninety.say("21, 36, 52, seventy", "three", "85")
    assert paid(ninety) == [["21", "36", "52", "73", "85"]]


def test_halves_are_two_numbers_where_no_line_has_them_as_one(numbers):
    numbers.say("71, 52, 36, thirty", "three")
    assert numbers.game.totals["Ann"] == 192


def test_reading_on_over_a_question_does_not_deny_an_uncalled_number():
    table = claiming("numbers", 60)
    columns = ([n for n in table.called if n[0] == letter] for letter in "BIGO")
    b, i, g, o = (column[0] for column in columns)
    uncalled = next(name for name in table.game.box if name[0] == "N")
    read(table, b, i, Mention(uncalled, False), g)
    assert table.wait() == f"Was that {uncalled}?"
    assert table.say(o, over_caller=True) == f"Was that {uncalled}?"
    table.say("yes", "yes")
    assert [verdict[2] for verdict in table.verdicts] == ["false"]


def test_starting_over_after_a_ten_joins_nothing(numbers):
    numbers.say("3, twenty", "3, 20, 36, 52, 71")
    assert numbers.game.totals["Ann"] == 182


@pytest.fixture
def playing():
    table = Table(aloud=True)
    table.call(12)
    return table


@pytest.mark.parametrize("answer", [None, "no", "cancel"])
def test_a_spoken_shout_that_nobody_owns_is_a_false_alarm(playing, answer):
    playing.say("bingo")
    playing.say(answer) if answer else playing.wait()
    assert playing.state.false_alarms == 1


def test_a_pressed_shout_or_a_withdrawn_claim_is_no_false_alarm(playing):
    playing.happen(events.Uttered("bingo", Intent.of(Bingo()), playing.now, typed=True))
    playing.say("cancel", "bingo, green", "cancel")
    assert playing.state.false_alarms == 0


@pytest.mark.parametrize(
    ("lines", "left"),
    [(["green"], 1), (["bingo", "green", "top row"], 1), (["next", "bingo, green"], 2)],
)
def test_a_false_alarm_is_taken_off_if_it_is_owned_before_the_next_draw(playing, lines, left):
    playing.say("bingo", "no", "next", "bingo", "no", *lines)
    assert playing.state.false_alarms == left


def test_a_new_game_has_no_false_alarms(playing):
    playing.say(
        "bingo", "no", "end the game", "yes", "let's play logo bingo", "green and red", "done"
    )
    assert (playing.game.has_begun, playing.state.false_alarms) == (False, 0)


def test_distance_is_mentioned_once_before_the_next_question_and_not_repeated():
    table = Table(None, None, aloud=True)
    reply = table.say("let's play bingo", is_distant=True)
    assert reply.startswith(FAR)
    assert table.say("repeat", is_distant=True) == reply.removeprefix(FAR).strip()
    assert FAR not in table.say("logo bingo", is_distant=True)


def test_distance_waits_for_a_list_of_players_to_end():
    table = Table("numbers", None, aloud=True)
    assert table.say("Ann", is_distant=True) == ""
    assert table.wait().startswith(FAR)


def test_distance_is_not_mentioned_in_a_round_or_for_words_not_understood():
    table = Table(aloud=True)
    table.say("mumble", is_distant=True)
    table.call(6)
    table.say("next", "bingo", is_distant=True)
    assert not any(FAR in said["text"] for said in table.all("said"))
