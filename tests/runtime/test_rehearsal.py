import pytest

from tests.support.table import Table, digits, number_line
from voicecaller.dialogue.effects import Say
from voicecaller.rules.settings import Settings
from voicecaller.runtime import rehearsal


def said(table):
    says = (effect for effect in table.effects if isinstance(effect, Say))
    return [sentence for say in says for sentence in rehearsal.spoken(say, table.state)]


def test_the_next_call_is_known_before_it_is_made():
    table = Table()
    table.say("deal green a board", "ready")
    for _ in range(37):
        expected = rehearsal.next_call(table.state)
        table.say("next")
        assert said(table) == expected


@pytest.mark.parametrize("brief", [False, True])
def test_every_reply_in_a_claim_opens_with_a_rehearsed_sentence(brief):
    table = Table(settings=Settings(brief=brief))
    called = table.call(38)
    rehearsed = set(rehearsal.replies(table.state))
    for line in ("bingo", "green", "top row", called[-5:], "full house", "red", "no", "no"):
        table.say(line)
        assert said(table)[0] in rehearsed


def test_at_a_big_table_a_reply_opens_with_rehearsed_words_whoever_claims():
    table = Table("numbers", None)
    table.say("a hundred players", "ready")
    line = number_line(table)
    openings = set(rehearsal.replies(table.state))
    table.say("bingo", "player 79")
    assert said(table) == ["Read them out,", "Player 79."]
    assert said(table)[0] in openings
    rehearsed = set(rehearsal.replies(table.state))
    for answer in (digits(line), "no"):
        table.say(answer)
        opening, name, *_ = said(table)
        assert (opening in openings, name in rehearsed) == (True, True)
        assert "Player 79" in name
