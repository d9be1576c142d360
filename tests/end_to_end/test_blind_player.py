"""Two whole games played by Nana, who is blind. She knows only what the caller says."""

from contextlib import closing

import pytest

from tests.end_to_end.test_family_evening import Speaking, Typing

MOST_CALLS = 90


class HandsFree(Speaking):
    """Nothing is pressed: the calls are timed."""

    def set_pace(self):
        self.ask("Call every four seconds.")

    def next_call(self):
        self._kitchen.until("call")
        self._kitchen.until("waiting")


class AtTheKeyboard(Typing):
    def set_pace(self):
        self.ask("Wait for next.")


def heard(table, act, *words):
    """All that the caller says while they do something."""
    before = len(table.all("said"))
    act(*words)
    return " ".join(event["text"] for event in table.all("said")[before:])


def seat_nana_and_sam(table, game):
    table.say(game)
    table.say("Sam and Nana.")
    if table.waiting == "setup":
        table.say("That's everyone.")
    table.set_pace()


def as_nana(table, words):
    table.ask(words)
    if table.waiting == "player":
        table.say("It's Nana.")


def play_a_round(table):
    """She shouts when she is told to. Returns what she heard on each call."""
    rounds, calls = len(table.all("round_over")), []
    while len(table.all("round_over")) == rounds:
        assert len(calls) < MOST_CALLS
        calls.append(news := heard(table, table.next_call))
        while "Shout!" in news:
            as_nana(table, "Full house!" if "full house. Shout!" in news else "Bingo!")
            if table.waiting == "others":
                table.say("No, nobody else.")
            assert table.verdict == ("Nana", "valid")
            news = table.all("said")[-1]["text"]
    return calls


def logo_bingo(table):
    seat_nana_and_sam(table, "Let's play Logo Bingo.")
    table.ask("Two rounds.")
    assert "I'll mark Nana's board" in heard(table, as_nana, table, "I'm blind.")
    assert "Top row" in heard(table, table.ask, "Read my top row.")
    table.ask("We're ready.")
    has_it = "Nana has it" in table.all("said")[-1]["text"]
    assert heard(table, table.ask, "Have I got that one?").startswith("Yes" if has_it else "No")
    assert "Nana needs" in heard(table, table.ask, "How am I doing?")
    first = play_a_round(table)
    assert sum("Nana, that's" in call for call in first) == 2

    assert "Same board for Nana" in heard(table, table.ask, "Have you still got my card?")
    table.ask("Just say yes.")
    table.ask("We're ready.")
    second = play_a_round(table)
    assert not any("column" in call for call in second)
    assert sum("Yes." in call for call in second) >= 24  # The first call came with "ready".
    assert [verdict["claim"] for verdict in table.all("verdict")][1::2] == ["full_house"] * 2


def ninety_ball(table):
    seat_nana_and_sam(table, "Let's play ninety ball.")
    table.ask("One hand.")
    reply = heard(table, as_nana, table, "I'm blind and I haven't got a card.")
    assert "I'll mark Nana's ticket" in reply
    assert "six tickets" in heard(table, as_nana, table, "Deal me a strip.")
    table.ask("We're ready.")
    assert "has 1 marked" in heard(table, table.ask, "What have I marked?")
    calls = play_a_round(table)
    spoken_to = [call for call in calls if "Nana" in call]
    assert any("Nana is one away" in call for call in spoken_to)
    assert len(spoken_to) < len(calls) / 3
    assert table.totals == {"Nana": 6, "Sam": 0}


def check_that_nana_won(table):
    (over,) = table.all("game_over")
    assert list(over["winners"]) == ["Nana"]


@pytest.mark.parametrize("game", [logo_bingo, ninety_ball])
def test_typed(game):
    with closing(AtTheKeyboard()) as table:
        game(table)
        check_that_nana_won(table)


def test_another_game_on_another_day_needs_no_asking():
    with closing(AtTheKeyboard()) as table:
        seat_nana_and_sam(table, "Let's play Logo Bingo.")
        as_nana(table, "I can't see my card.")
        table.ask("Just beep.")
        table.ask("We're ready.")
    with closing(AtTheKeyboard()) as table:
        table.say("No.")
        seat_nana_and_sam(table, "Let's play ninety ball.")
        assert [board["player"] for board in table.all("board")] == ["Nana"]
        table.ask("Deal Nana a strip.")
        assert heard(table, table.ask, "We're ready.").endswith("Ding.")


@pytest.mark.parametrize("game", [logo_bingo, ninety_ball])
def test_spoken(game, ears, caller_voice, player_voice):
    with closing(HandsFree(ears, caller_voice, player_voice)) as table:
        game(table)
        check_that_nana_won(table)
