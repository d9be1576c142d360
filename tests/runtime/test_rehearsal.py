from tests.support.table import Table, digits, number_line
from voicecaller.dialogue.effects import Say
from voicecaller.runtime import rehearsal


def said(table):
    says = (effect for effect in table.effects if isinstance(effect, Say))
    return [sentence for say in says for sentence in rehearsal.spoken(say, table.state)]


def test_the_next_call_is_known_before_it_is_made():
    table = Table()
    table.say("deal green a board", "ready")
    for _ in range(20):
        expected = rehearsal.next_call(table.state)
        table.say("next")
        assert said(table) == expected


def test_every_reply_in_a_claim_opens_with_a_rehearsed_sentence():
    table = Table()
    called = table.call(38)
    rehearsed = set(rehearsal.replies(table.state))
    for line in ("bingo", "green", "top row", called[-5:], "full house", "red", "no", "no"):
        table.say(line)
        assert said(table)[0] in rehearsed


def test_at_a_big_table_a_claimants_replies_are_rehearsed_once_they_are_named():
    table = Table("numbers", None)
    table.say("a hundred players", "ready")
    line = number_line(table)
    assert not [sentence for sentence in rehearsal.replies(table.state) if "Player" in sentence]
    table.say("bingo", "player 79")
    rehearsed = set(rehearsal.replies(table.state))
    for answer in (digits(line), "no"):
        table.say(answer)
        assert "Player 79" in said(table)[0]
        assert said(table)[0] in rehearsed
