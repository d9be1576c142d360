"""Asking about the record, and deleting from it, with the real save and intent model."""

from datetime import date, timedelta

import pytest

from tests.storage.games import IN_PLAY
from tests.support.records import CLUB, evening, history, keep
from voicecaller.dialogue import events
from voicecaller.dialogue.effects import Say
from voicecaller.dialogue.erasing import Delete
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.state import Options, State
from voicecaller.language.understanding import Understanding
from voicecaller.language.wording import written
from voicecaller.rules.record import in_full
from voicecaller.runtime.caller import Caller
from voicecaller.runtime.event_log import EventLog
from voicecaller.runtime.inbox import Pressed
from voicecaller.runtime.keeper import Keeper
from voicecaller.storage.models import intent_model
from voicecaller.storage.store import Store

LAST_WEEK = date.today() - timedelta(days=7)


class Evening:
    def __init__(self, home):
        keeper = Keeper(home)
        state = State(
            keeper.shelf(),
            1,
            Options(typed=True),
            keeper.store.settings(),
            last_finished=keeper.store.last_finished_game(),
            unfinished=keeper.store.unfinished_game(),
        )
        self.caller = Caller(state, keeper, EventLog())
        self.caller.understanding = Understanding(intent_model())
        self.caller.take(events.Launched())

    def say(self, *lines):
        for line in lines:
            sent = line if isinstance(line, str) else Pressed("", Intent.of(line), 0)
            reply = self.caller.take(self.caller.typed(sent, 0))
            self.caller.take(events.CallFinished(0))
        return " ".join(written(each) for each in reply if isinstance(each, Say))

    @property
    def game(self):
        return self.caller.state.game


@pytest.fixture
def club(tmp_path):
    keep(
        tmp_path,
        ("2020-03-03", evening("Bob", "Bob")),
        ("2020-04-04", evening("Kit", "Kit", None, ("Kit", "Sam"))),
        (LAST_WEEK.isoformat(), evening("Ann", "Joan")),
    )
    return Evening(tmp_path)


def test_the_league_gives_the_leaders_of_everyone_or_of_the_group_in_hand(club):
    assert club.say("the league table").startswith("3 games. First: Bob and Kit,")
    assert club.say("the Tuesday club", "the league table").startswith(
        "2 games for Tuesday club. First: Bob, 1 game and 2 prizes won. "
        "Second: Joan, 1 game and 1 prize won. Third: Ann, 1 prize won."
    )


def test_past_winners_are_dated_and_given_prize_by_prize(club):
    assert club.say("who won last week?") == (
        f"{in_full(LAST_WEEK)}, 90-ball bingo. Line to Ann. Full house to Joan. Joan won the game."
    )


@pytest.mark.parametrize(
    ("words", "reply"),
    [
        ("who's won the most today", "I have no games from today."),
        ("who won today", "I have no games from today. Joan won 90-ball bingo, with 3 points."),
        ("how's Joan doing in the league", "3 games. Third: Joan, 1 game and 1 prize won."),
        ("can I hear the league table for the Tuesday club", "2 games for Tuesday club. First"),
        (
            "who won the house last week",
            f"{in_full(LAST_WEEK)}, 90-ball bingo. Full house to Joan.",
        ),
    ],
)
def test_a_question_can_name_a_time_a_player_a_group_or_a_prize(club, words, reply):
    assert club.say(words).startswith(reply)


@pytest.mark.parametrize(
    "lines",
    [
        ["same as last week, but Joan's away", "yes"],
        ["the Tuesday club but Joan's away", "ninety ball"],
    ],
)
def test_the_club_plays_on_without_someone_who_is_away(club, lines):
    club.say(*lines, "ready")
    assert (club.game.players, club.game.group) == (("Ann", "Bob"), CLUB.name)
    assert club.caller.state.settings.groups == (CLUB,)


def test_a_deleted_game_is_no_longer_the_last_result(club, tmp_path):
    assert club.say(Delete(key="game2")) == "That game is deleted."
    assert "Joan" not in club.say("who won last time")
    assert [entry.key for entry in history(tmp_path)] == ["game1", "game0"]


def test_a_deleted_game_is_no_longer_on_offer(tmp_path):
    Store(tmp_path).save_game(IN_PLAY)
    offered = Evening(tmp_path)
    offered.say(Delete(key=history(tmp_path)[0].key), "yes", "go back to the last game")
    assert (offered.game, history(tmp_path)) == (None, [])


def test_a_group_is_deleted_with_its_games_but_not_while_it_plays(club, tmp_path):
    club.say("ninety ball for the Tuesday club", "ready")
    assert club.say(Delete(group=CLUB.name)) == "I can't delete the game in play. End it first."
    club.say("end the game", "yes")
    assert club.say(Delete(group=CLUB.name)) == "Tuesday club is deleted, with its 3 games."
    assert [entry.key for entry in history(tmp_path)] == ["game1"]
    settings = Store(tmp_path).settings()
    assert (settings.groups, settings.household) == ((), ())
    assert club.caller.state.earlier_games == ()
