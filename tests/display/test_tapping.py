"""The buttons for a table that draws."""

import pytest

from tests.support.table import Table
from voicecaller.display import real_box
from voicecaller.display.access import Role
from voicecaller.display.moment import Moment
from voicecaller.display.presses import Press, Presses
from voicecaller.display.view import views


def drawing():
    table = Table("ninety", "Ann,Bob", rules=["draws=table"])
    table.say("ready", "42")
    return table


def test_only_the_host_is_shown_the_tokens_or_may_press_them():
    moment = Moment().then(drawing().state)
    shown = views(moment)
    assert "real_box" not in shown[Role.PLAYERS]
    for token in shown[Role.HOST]["real_box"]["tokens"][40:42]:
        by_the_host, by_a_player = (
            Presses().meaning(Press(token["id"], moment.name, 0, **whose), moment, 0)
            for whose in ({}, {"player": "Ann", "role": Role.PLAYERS})
        )
        assert (by_the_host[1].act, by_a_player) == (
            "uncall" if token["is_called"] else "drawn",
            None,
        )


@pytest.mark.parametrize(("calls", "is_named"), [("name", True), ("clue", False)])
def test_the_caption_of_a_tap_does_not_give_a_clues_answer_away(calls, is_named):
    table = Table("theme", "Ann,Bob", rules=["draws=table", f"calls={calls}"])
    table.say("ready")
    moment, tapped = Moment().then(table.state), real_box.buttons(table.state)[0]
    caption, intent = Presses().meaning(Press(tapped.id, moment.name, 0), moment, 0)
    table.mean(intent, caption)
    assert table.called == [tapped.label]
    assert (tapped.label in caption) == is_named


def test_the_tokens_wait_while_a_claim_is_checked_and_go_when_the_speaker_draws():
    table = drawing()
    table.say("1", "11", "21", "31", "bingo")
    assert {each.enabled for each in real_box.buttons(table.state)} == {False}
    table.say("cancel", "you draw")
    assert real_box.panel(table.state) is None
