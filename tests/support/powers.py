"""Short ways to win, to fail and to ask for a change, for tests of what the table may do."""

from collections import defaultdict

from voicecaller.dialogue.answers import No, Yes
from voicecaller.dialogue.intents import Intent


def ask(table, *commands):
    return table.mean(Intent.of(*commands))


def agree(table, *commands):
    """Ask, answer the one question with yes, and return that question."""
    game, question = table.game, ask(table, *commands)
    assert table.waiting == "confirm", question
    assert table.game is game, "nothing changes before the answer"
    ask(table, Yes())
    return question


def win_bingo(table, player):
    """Logo Bingo's, for 100."""
    table.say(f"bingo, {player}, top row", table.call(max(5, len(table.called) + 1))[-5:])
    assert table.verdicts[-1] == (player, "line", "valid", 100)


def call_falsely(table, player):
    table.say(f"bingo, {player}, top row", [*table.call(5)[-4:], table.game.box[0]], "yes")
    assert player in table.game.out


def claim_late(table, player):
    table.say(f"bingo, {player}, top row", table.call(7)[:5], "no")
    assert table.verdicts[-1][2] == "late"


def win_on_the_hosts_word(table, *players):
    """Whatever is on offer, under `check=host`."""
    table.call(30 if table.game.variant.has_numbers else 9)
    for player in players:
        table.say(f"bingo, {player}", "yes")
    if table.waiting == "others":
        ask(table, No())


def followed_sums(table):
    """What a program would make of the `verdict` and `undo` events alone."""
    standing = defaultdict(list)
    for event in table.events:
        if event["event"] == "verdict" and event["result"] != "withdrawn":
            standing[event["player"]].append(event["points"])
        elif event["event"] == "undo":
            standing[event["player"]].pop()
    return {player: sum(standing[player]) for player in table.game.players}


def standing(game):
    """All that undo must restore."""
    names = (
        *("totals", "points", "players", "departed", "colours", "own_players", "settlements"),
        *("rounds", "target", "programme", "prizes", "stages", "on_offer", "given", "cards"),
        *("deck", "coming_deck", "boards", "round", "in_round", "called", "out", "still_in"),
        *("winners", "abandoned", "replays", "first_names"),
    )
    return {name: getattr(game, name) for name in names}
