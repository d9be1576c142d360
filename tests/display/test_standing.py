"""A player's boards in words: the nearest lines, and each hit."""

from tests.display.games import Watched
from voicecaller.dialogue import events
from voicecaller.display.captions import Captioner
from voicecaller.display.view import view
from voicecaller.rules import claims


def lines(table):
    return view(table.moment)["held"][0]["lines"]


def with_a_line(table, player):
    table.say(f"deal {player} a board", "ready")
    while not claims.can_claim(table.game, player):
        table.say("next")
    return table


def test_the_nearest_lines_come_first_with_what_each_needs():
    table = Watched("ninety", "Ann")
    table.say("deal Ann a ticket")
    called = table.call(30)
    (ticket,) = table.game.boards["Ann"]
    rows = zip(("Top row", "Middle row", "Bottom row"), ticket.rows, strict=True)
    needs = [(name, [n for n in row if n and n not in called]) for name, row in rows]
    shown = [(line["name"], line["needs"]) for line in lines(table)]
    assert shown == sorted(needs, key=lambda row: len(row[1]))


def test_a_line_is_finished_only_while_it_can_be_claimed():
    table = with_a_line(Watched("logo", "Ann,Bob"), "Ann")
    assert lines(table)[0]["needs"] == []
    while claims.can_claim(table.game, "Ann"):
        table.say("next")
    assert all(line["needs"] for line in lines(table))


def test_a_player_who_has_claimed_is_not_told_to_claim():
    table = with_a_line(Watched("ninety", "Ann,Bob"), "Ann")
    table.say("bingo, Ann")
    assert (table.waiting, lines(table)) == ("others", [])


def test_a_player_who_is_out_has_no_line_to_watch():
    table = Watched("logo", "Ann,Bob,Cy")
    table.say("deal Ann a board")
    table.call(9)
    table.say("bingo, Bob, top row", [table.game.box[0], *table.called[-4:]], "yes")
    table.say("Bob has card four")
    assert [bool(held["lines"]) for held in view(table.moment)["held"]] == [True, False]


def test_a_clue_finishes_no_line_until_its_answer_is_told():
    table = with_a_line(Watched("theme", "Ann", rules=["calls=clue"]), "Ann")
    assert all(line["needs"] for line in lines(table))
    table.say("what's the answer")
    assert lines(table)[0]["needs"] == []


def test_a_clues_hit_is_announced_with_its_answer_and_no_sooner():
    table, captioner = Watched("theme", "Ann", rules=["calls=clue"]), Captioner()

    def hits_after(line):
        before = len(table.all("said"))
        table.say(line)
        captioner.follow(table.state)
        captions = [captioner.caption(said["text"]) for said in table.all("said")[before:]]
        return [caption["hits"]["Ann"] for caption in captions if "hits" in caption]

    table.say("deal Ann a board")
    hits = hits_after("ready")
    while not (square := table.game.boards["Ann"][0].find(table.called[-1])):
        hits = hits_after("next")
    assert hits == []
    place = f"row {square[0] + 1}, column {square[1] + 1}"
    assert hits_after("what's the answer") == [f"Marked {table.called[-1]}: {place}."]
    assert hits_after("next") == []


def test_the_caller_is_not_aloud_while_its_loudspeaker_is_lost():
    table, captioner = Watched(aloud=True), Captioner()
    table.call(1)
    for event, is_aloud in ((events.SoundLost(), False), (events.SoundRestored(), True)):
        table.happen(event)
        captioner.follow(table.state)
        assert captioner.caption("Paused.")["aloud"] == is_aloud
