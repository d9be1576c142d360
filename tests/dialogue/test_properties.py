"""Whatever is said, in whatever order."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.table import Table
from voicecaller.dialogue import events
from voicecaller.dialogue.effects import SaveGame
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.intents import Act, Intent, Mention
from voicecaller.language.phrasebook import phrasebook_for
from voicecaller.rules.facts import Settled
from voicecaller.rules.game import Game
from voicecaller.rules.house import CHOICES
from voicecaller.simulation.players import Players

RULES = [f"{name}={values[1]}" for name, values in CHOICES.items()]
SEEDS = st.integers(0, 2**32)


def utterance(table, chance):
    """Any sentence of the current grammar, with claims and answers the likeliest."""
    book = phrasebook_for(table.listen.expectation)
    by_act = {}
    for phrase in book.phrases:
        by_act.setdefault(phrase.act, []).append(phrase)
    pieces = [act for act, phrases in by_act.items() if phrases[0].is_piece]
    acts = (
        chance.choices(pieces, k=chance.choice([1, 1, 2, 3]))
        if pieces and chance.random() < 0.7
        else [chance.choice(list(by_act))]
    )
    words = [word for act in acts for word in chance.choice(by_act[act]).words]
    return " ".join(
        " ".join(chance.choice(book.fillings[w]).words) if w in book.fillings else w for w in words
    )


def meddle(table, chance):
    game, roll = table.game, chance.random()
    if roll < 0.1 and table.listen.patience:
        table.wait(microphone_dead=chance.random() < 0.5)
    elif roll < 0.13:
        table.happen(
            chance.choice([events.SoundLost(), events.SoundRestored(), events.SaveFailed("Full.")])
        )
    elif roll < 0.3 and table.waiting in ("play", "next_round"):
        table.say("ready", *["next"] * chance.choice([1, 5, 30]))
    elif (
        roll < 0.5
        and game
        and game.called
        and table.listen.expectation.topic in (Topic.READBACK, Topic.DICTATION)
    ):
        pool = [*game.called[-6:], *game.box[:1]]
        tokens = chance.sample(pool, min(len(pool), chance.choice([1, 4, 5])))
        mentions = (
            Mention(t, chance.random() < 0.9, tuple(chance.sample(pool, 1))) for t in tokens
        )
        table.mean(Intent(Act.TOKENS, tuple(mentions)))
    else:
        table.finishes_calls = chance.random() < 0.8 or not table.aloud
        table.say(utterance(table, chance) if roll < 0.95 else "mumble")


@st.composite
def evenings(draw):
    """A table, and an endless supply of things to do to it."""
    game, players = draw(
        st.sampled_from(
            [
                ("logo", "green,red"),
                ("logo", "Ann,Bob,Zoe"),
                ("numbers", "Ann"),
                ("numbers", "Ann,Bob,Zoe"),
                ("ninety", "Ann,Bob"),
                ("theme", "Ann"),
                ("theme", "Ann,Bob,Zoe"),
                (None, None),
            ]
        )
    )
    rules = draw(st.lists(st.sampled_from(RULES), unique=True))
    table = Table(game, players, seed=draw(SEEDS), aloud=draw(st.booleans()), rules=rules, rounds=2)
    chance = random.Random(draw(SEEDS))
    for _ in range(draw(st.integers(0, 200))):
        table.disk_is_full = chance.random() < 0.05
        meddle(table, chance)
        assert not (table.state.is_playing and table.waiting == "idle")
    table.disk_is_full = False
    return table


def games_saved(table):
    return [save.game for save in table.saves if isinstance(save, SaveGame)]


@given(evenings())
def test_no_token_is_called_twice_and_nothing_changes_the_order_of_the_draw(table):
    for game in games_saved(table):
        assert list(game.called) == game.draws(game.round)[: len(game.called)]
        assert len(set(game.called)) == len(game.called)


@given(evenings())
def test_points_add_up_and_the_facts_rebuild_the_game(table):
    for game in games_saved(table)[-20:]:
        standing = []
        for fact in game.facts:
            if isinstance(fact, Settled) and fact.verdicts[0].result != "withdrawn":
                standing.append(fact.verdicts)
            elif type(fact).__name__ == "Undid":
                standing.pop()
        for player, total in game.totals.items():
            assert total == sum(v.points for group in standing for v in group if v.player == player)
        for group in standing:
            if game.race and group[0].claim == "full_house" and group[0].result == "valid":
                assert sum(verdict.points for verdict in group) == 120
                assert len({verdict.player for verdict in group}) == len(group)
        assert Game.begin(game.setup).after(*game.facts) == game


@given(evenings())
def test_nobody_is_put_out_except_by_a_yes_to_the_stated_consequence(table):
    intents, question, answer = iter(table.intents), "", None
    for event in table.events:
        if event["event"] == "heard":
            answer = next(intents)
        elif event["event"] == "said" and "you're out of this round" in event["text"]:
            assert "would put you out" in question
            assert (answer.answer, answer.sure) == (True, True)
        elif event["event"] == "said" and event["text"].endswith("?") and event["text"] != "Sorry?":
            question = event["text"]


@settings(max_examples=200)
@given(evenings())
def test_from_every_state_help_answers_pause_holds_and_the_game_can_be_finished(table):
    table.finishes_calls = True
    if table.listen.expectation.topic is Topic.IDLE:
        table.say("let's play bingo")
    assert "say" in table.say("help").lower() or "Shout" in table.reply
    table.say("pause")
    assert table.waiting == "paused"
    assert table.listen.patience is None or not table.state.is_playing
    for _ in range(100):
        if table.state.scenes:
            table.say("no" if table.waiting == "others" else "cancel")
    assert not table.state.scenes
    if table.state.is_playing and not table.game.players:  # Just calling has no winner.
        table.say("end the game", "yes", "cancel")
    if not table.state.is_playing:
        table.say("let's play logo bingo", "green and red")
    table.say("ready")
    table.events.clear()
    for _ in range(8):
        if not table.game.is_over:
            finish_round(table)
    if not table.game.is_over:  # They asked for a long one, such as 500 points at one a hand.
        setup = table.game.setup
        assert setup.target or setup.rounds > table.game.round
        table.say("end the game", "yes")
    (result,) = table.all("game_over")
    assert result["winners"]


def finish_round(table):
    """With the box empty any board wins each prize, unless an opponent has won it first."""
    table.call(1)
    for _ in range(len(table.game.box) + 30):
        game, variant = table.game, table.game.variant
        if not game.in_round:
            return
        if table.waiting == "play":
            table.say("next" if game.box else f"full house, {game.still_in[0]}")
        elif table.waiting == "readback":
            squares = variant.deal(game.deck.names, 0).squares(game.stage.ways[0])
            table.say([variant.short_name(token) if token else "free" for token in squares])
        else:
            table.say("yes" if table.reply.endswith("Is it a win?") else "no")
    pytest.fail(f"The round never ends: {table.reply}")


@given(SEEDS, st.sampled_from(["logo", "numbers"]), st.integers(1, 6))
def test_undo_restores_the_game_as_it_stood_before_the_verdict(seed, game, nth):
    table, players = seated(game, seed, slips=0.02)
    while len(table.game.settlements) < nth and not table.game.is_over:
        before = table.game
        table.say(players.reply() or "next")
    if table.waiting not in ("play", "next_round") and not table.game.is_over:
        table.say("pause")
    table.say("undo", "yes")
    for field in ("totals", "out", "called", "in_round", "round", "winners", "race_is_over"):
        assert getattr(table.game, field) == getattr(before, field)


@given(SEEDS, st.sampled_from(["logo", "numbers", "ninety", "theme"]))
def test_honest_players_are_always_paid(seed, game):
    table, players = seated(game, seed, slips=0)
    while not players.is_finished:
        table.say(players.reply() or "next")
    assert {result for _, _, result, _ in table.verdicts} == {"valid"}


def seated(game, seed, slips):
    names = "purple,green,red"
    probe = Table(game, names).game
    players = Players(probe.variant, probe.deck, names.split(","), seed, slips)
    return Table(game, names, seed=seed, follower=players, rounds=3), players
