"""The real program, played from start to finish through its page."""

import signal
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.display.page.screens import (
    answers,
    assert_seen,
    button,
    in_chromium,
    in_own_tab,
    violations,
    visit,
)
from tests.support.running_game import RunningGame
from tests.support.spoken_game import MANUAL, claim_corners, remember, resume, saved_calls
from voicecaller.decks.catalogue import builtin_deck
from voicecaller.rules.settings import Settings
from voicecaller.rules.variants import LOGO, NUMBERS
from voicecaller.simulation.players import Players

_MOST_TURNS = 200


def play_out(table, players, audit):
    """Play until there is a winner, auditing the page when it first waits for each of `audit`."""
    table.onlooker = players
    players(table.events[-1])
    unaudited = set(audit)
    for _ in range(_MOST_TURNS):
        if table.waiting_for in unaudited:
            unaudited.remove(table.waiting_for)
            assert violations(table.page) == []
        if players.is_finished:
            assert not unaudited
            return
        if reply := players.reply():
            table.say(reply.rstrip(".!"))
        else:
            table.type("next")
    pytest.fail("The game did not finish")


def assert_the_page_tells_the_whole_story(table):
    page, (over,) = table.page, table.all("game_over")
    expect(page.locator("#headline")).to_contain_text(over["winners"][0], ignore_case=True)
    for player, points in table.all("scores")[-1]["totals"].items():
        row = page.locator("#scores tr").filter(has_text=player)
        expect(row.get_by_role("cell")).to_have_text(str(points))
    expect(page.get_by_role("log").locator("p")).to_have_text(table.transcript)


def test_logo_bingo_is_set_up_and_won_by_buttons_with_no_wcag_violation(page, start):
    table = start("--display", "0", "--seed", "1", "--rounds", "1")
    visit(page, table.url)
    assert violations(page) == []
    button(page, "Let's play bingo").click()
    table.press("start the game")

    # These boards fill while tokens are still in the box, so the caller asks about the spares.
    players = Players(LOGO, builtin_deck(), ("purple", "green"), seed=6)
    play_out(table, players, audit={"play", "claim_type", "readback", "spares", "confirm"})

    paid = [v["claim"] == "full_house" for v in table.all("verdict") if v["result"] == "valid"]
    assert paid[:2] == [False, True]
    assert_the_page_tells_the_whole_story(table)


@in_chromium
def test_number_bingo_is_won_by_buttons(page, start):
    table = start("--display", "0", "--seed", "1")
    visit(page, table.url)
    table.type("let's play bingo")  # A set-up that is begun by voice can be finished by button.
    for answer in ("Number bingo", "two players", "one hand"):
        table.press(answer)

    players = Players(NUMBERS, NUMBERS.fixed_deck, ("Player 1", "Player 2"), seed=1)
    play_out(table, players, audit={"others"})

    assert table.all("verdict")[-1]["result"] == "valid"
    assert_the_page_tells_the_whole_story(table)


@in_chromium
def test_an_open_page_carries_on_after_the_plug_is_pulled(page, start):
    table = start("--display", "0", "--game", "logo", "--players", "green,red")
    visit(page, table.url)
    for line in ("deal green a board", "ready", "next"):
        table.press(line)
    table.type("next")
    calls = [call["token"] for call in table.all("call")]
    table.process.kill()
    expect(page.get_by_role("alert")).to_contain_text("Not connected")

    table = start("--display", str(urlsplit(table.url).port))
    expect(page.get_by_role("alert")).to_be_empty()
    table.press("yes")
    expect(page.locator("#recent li")).to_have_text(calls[::-1])
    expect(page.get_by_role("table", name="Green").get_by_role("cell")).to_have_count(25)
    table.press("next")
    assert table.all("call")[-1]["n"] == 4


@in_own_tab
def test_presses_made_while_the_program_is_stopped_do_not_land_when_it_wakes(page, start):
    table = start("--display", "0", "--game", "logo", "--players", "green,red")
    page.clock.install()
    visit(page, table.url)
    table.press("ready")
    expect(page.locator("#progress")).to_contain_text("Call 1 ")
    table.process.send_signal(signal.SIGSTOP)
    for _ in range(3):
        button(page, "Next").click()
        page.clock.fast_forward(500)
    page.clock.fast_forward(3000)
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    table.process.send_signal(signal.SIGCONT)

    expect(page.get_by_role("alert")).to_be_empty()
    button(page, "Help").click()
    while table.all("heard")[-1]["text"] != "help":
        table.follow()
    # The first press stands only if the program woke within a few seconds of it.
    assert len(table.all("call")) <= 2


@pytest.mark.usefixtures("vosk_model")
def test_a_claim_is_made_partly_by_voice_and_partly_by_buttons(page, virtual_card, player_voice):
    def say(game, words):
        game.understood(lambda: virtual_card.speak(player_voice.render(words)))

    remember(Settings(taglines=False, brief=True, warned_of_stand_ins=True))
    tokens = saved_calls(3)
    with RunningGame(*MANUAL, "--display", "0", env=virtual_card.env) as game:
        url = game.next("display")["url"]
        resume(game, say)
        visit(page, url)
        say(game, "Next.")
        tokens.append(game.next("call")["token"])
        expect(page.locator("#headline")).to_have_text(tokens[-1])
        game.waiting_for("play")

        button(page, "Bingo").click()
        expect(answers(page)).to_have_text(["Red", "Green", "Cancel"])
        button(page, "Red").click()
        game.waiting_for("claim_type")
        button(page, "Four corners").click()
        assert claim_corners(game, say, tokens)["result"] == "valid"
        expect(page.locator("#verdicts")).to_contain_text(
            "Red wins 110 points for the four corners"
        )
        assert_seen(page.locator("#verdicts"))
