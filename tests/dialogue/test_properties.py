"""Whatever is said, in whatever order."""

import json
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.powers import ask, followed_sums, standing
from tests.support.table import Table
from voicecaller.dialogue import events
from voicecaller.dialogue.answers import No, Tokens, Yes
from voicecaller.dialogue.boards import AssignCard
from voicecaller.dialogue.choosing_prizes import JumpToPrize, PlayOn, Prizes, SkipPrize
from voicecaller.dialogue.editing import AddToken, Remove, RenameToken
from voicecaller.dialogue.effects import SaveGame
from voicecaller.dialogue.ending import GoBack, StopForNow
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.length import LastRound, MoreRounds, Rounds, Target
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.pardoning import AllowLate, LetOff
from voicecaller.dialogue.parts import Mention
from voicecaller.dialogue.points import DockPoints, GivePoints, SetPoints
from voicecaller.dialogue.renaming import Rename, TakeOver
from voicecaller.dialogue.replaying import ReplayRound
from voicecaller.dialogue.revising import Award, MoveWin, ShareWin, TakeBack
from voicecaller.dialogue.seating import Join, Leave
from voicecaller.dialogue.undoing import Redo, Undo
from voicecaller.language.phrasebook import phrasebook_for
from voicecaller.rules import facts
from voicecaller.rules.game import Game
from voicecaller.rules.house import CHOICES
from voicecaller.simulation.players import Players
from voicecaller.storage import codec

OF_THE_DRAW = ["draws=table", "columns=used"]
RULES = [r for name, values in CHOICES.items() if (r := f"{name}={values[1]}") not in OF_THE_DRAW]
SEEDS = st.integers(0, 2**32)
GAMES = st.sampled_from(["logo", "numbers", "ninety", "theme"])
POWERS = (
    *(Award, Award, MoveWin, ShareWin, TakeBack, LetOff, AllowLate, PlayOn, ReplayRound),
    *(GivePoints, DockPoints, SetPoints, Rounds, Target, LastRound, MoreRounds),
    *(Prizes, SkipPrize, JumpToPrize, Join, Leave, Rename, TakeOver),
    *(AssignCard, AddToken, Remove, RenameToken),
)
PRIZES = ("line", "two-lines", "full-house", "blackout", "corners", "first-five", "kite")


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


def power(table, chance, among=POWERS):
    """Any of them, about anyone, whether or not it makes sense just now."""
    game, kind = table.game, chance.choice(among)
    people = [*game.players, *game.departed] if game and game.players else ["Ann"]
    known = game.deck.names if game else ["Twix"]
    return kind().having(
        players=tuple(chance.sample(people, min(len(people), chance.choice([0, 1, 1, 1, 2])))),
        source=chance.choice([None, chance.choice(people)]),
        names=(chance.choice(["Kit", "Gran", *people]),),
        number=chance.choice([1, 2, 3, 50, 200]),
        prizes=tuple(chance.sample(PRIZES, chance.choice([0, 0, 1, 2]))),
        full_house=chance.random() < 0.5,
        cards=(chance.randint(1, 4),),
        tokens=(Mention(chance.choice(known if kind is Remove else ["Zingers", "Fizzers"])),),
        wrong=(chance.choice(known),),
    )


def meddle(table, chance):
    game, roll = table.game, chance.random()
    if table.listen.expectation.topic is not Topic.IDLE and chance.random() < 0.2:
        ask(table, power(table, chance, (*POWERS, Undo, Undo, Undo, Redo, StopForNow, GoBack)))
        if table.waiting == "confirm" and chance.random() < 0.8:
            ask(table, Yes())
    elif roll < 0.1 and table.listen.patience:
        table.wait(microphone_dead=chance.random() < 0.5)
    elif roll < 0.13:
        table.happen(
            chance.choice([events.SoundLost(), events.SoundRestored(), events.SaveFailed("Full.")])
        )
    elif roll < 0.3 and table.waiting in ("play", "next_round"):
        table.say("ready", *["next"] * chance.choice([1, 5, 30]))
        if game and game.follows("draws=table"):
            table.say(*(f"we've drawn {token}" for token in chance.sample(game.deck.names, 6)))
    elif (
        roll < 0.5
        and game
        and game.called
        and table.listen.expectation.topic in (Topic.READBACK, Topic.DICTATION)
    ):
        pool = [*game.called[-6:], *game.box[:1]]
        tokens = chance.sample(pool, min(len(pool), chance.choice([1, 4, 5])))
        mentions = (
            Mention(t, chance.random() < 0.9, tuple(chance.sample(pool, 1)), chance.random() < 0.5)
            for t in tokens
        )
        ask(table, Tokens(tokens=tuple(mentions)))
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
    rules += draw(st.sampled_from([[], [], [], OF_THE_DRAW[:1], OF_THE_DRAW]))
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
        assert len(set(game.called)) == len(game.called)
        changed = (fact.rules for fact in game.facts if isinstance(fact, facts.RulesChanged))
        if all(set(OF_THE_DRAW).isdisjoint(r.in_force) for r in (game.setup.rules, *changed)):
            assert list(game.called) == game.as_played.draws(game.round)[: len(game.called)]


def points_by_the_facts(game):
    """Worked out apart from the game's own books, with a fresh score sheet for every change."""
    pile, played = [[]], Game.begin(game.setup)
    for fact in game.facts:
        number, played = played.round, played.after(fact)
        sheet = pile[-1]  # Each line is a round, a player and points. Round 0 is for gifts.
        match fact:
            case facts.Settled(verdicts):
                sheet = sheet + [(number, v.player, v.points) for v in verdicts]
            case facts.Revised(_, settlements):
                revised = [(s.round, v.player, v.points) for s in settlements for v in s.verdicts]
                sheet = [line for line in sheet if line[0] != number] + revised
            case facts.RoundReplayed():
                sheet = [line for line in sheet if line[0] != number]
            case facts.PointsChanged(adjustments):
                sheet = sheet + [(0, each.player, each.points) for each in adjustments]
            case facts.Renamed(old, new):
                sheet = [(r, new if player == old else player, p) for r, player, p in sheet]
        depth = len(played.changes)
        pile = [*pile, sheet] if depth == len(pile) else pile[: depth + 1]
    return pile[-1]


def assert_the_books_balance(game):
    points = Counter()
    for _, player, scored in points_by_the_facts(game):
        points[player] += scored
    assert game.totals == {player: points[player] for player in game.players}
    for each in game.settlements:
        if game.race and each.claim == "full_house" and each.is_win:
            assert sum(verdict.points for verdict in each.verdicts) == 120
    stored = json.loads(json.dumps([codec.FACT.write(fact) for fact in game.facts]))
    assert Game.begin(game.setup).after(*map(codec.FACT.read, stored)) == game


@given(evenings())
def test_points_add_up_and_the_stored_facts_rebuild_the_game(table):
    for game in games_saved(table)[-5:]:
        assert_the_books_balance(game)


@given(SEEDS, GAMES, st.lists(st.sampled_from(RULES), unique=True))
def test_any_run_of_changes_is_undone_exactly_latest_first(seed, game, rules):
    table, chance = (
        Table(game, "Ann,Bob,Zoe", seed=seed, rules=rules, rounds=2),
        random.Random(seed),
    )
    for _ in range(chance.randrange(40)):
        play_a_little(table, chance)
    depth, stood = len(table.game.changes), []
    for _ in range(8):
        before = table.game
        use(table, power(table, chance))
        if table.game.setup is not before.setup:  # It began another game.
            return
        stood.append(before)
        assert_the_books_balance(table.game)
    for before in reversed(stood):
        while len(table.game.changes) > len(before.changes):
            use(table, Undo())
        assert standing(table.game) == standing(before)
    assert len(table.game.changes) == depth


@given(SEEDS, GAMES)
def test_a_follower_of_the_events_keeps_the_right_sums(seed, game):
    table, chance = Table(game, "Ann,Bob,Zoe", seed=seed, rounds=3), random.Random(seed)
    among = (Award, MoveWin, ShareWin, TakeBack, LetOff, AllowLate, PlayOn, ReplayRound, Undo)
    among += (Rename,)
    for _ in range(40):
        play_a_little(table, chance, among)
        assert followed_sums(table) == table.game.totals
        assert not table.all("scores") or table.all("scores")[-1]["totals"] == table.game.totals


def use(table, command):
    """Agree to it, and turn down whatever else it leads to. It always gets a reply."""
    assert ask(table, command)
    if table.listen.expectation.topic is Topic.GO_AHEAD:
        ask(table, Yes())
    while table.state.scenes:
        ask(table, No()) if table.waiting == "others" else table.say("cancel")


def play_a_little(table, chance, among=(Award, Award, Award, Join, Leave, PlayOn, Undo)):
    if table.waiting in ("play", "next_round") and chance.random() < 0.5:
        called = table.call(len(table.called) if table.game.in_round else 5)
        table.say(*["next"] * chance.choice([1, 6]))
        if table.game.race and table.game.box and chance.random() < 0.4:
            is_false, player = chance.random() < 0.5, chance.choice(table.game.players)
            tokens = [*called[:4], table.game.box[0] if is_false else called[4]]
            table.say(f"bingo, {player}, top row")
            if table.waiting == "readback":
                table.say(tokens, "yes" if is_false else "no")
    else:
        use(table, power(table, chance, among))


@given(evenings())
def test_nobody_is_put_out_except_by_a_yes_to_the_stated_consequence(table):
    intents, question, answer = iter(table.intents), "", None
    for event in table.events:
        if event["event"] == "heard":
            answer = next(intents)
        elif event["event"] == "said" and "you're out of this round" in event["text"]:
            assert "would put you out" in question
            assert answer.sure
            assert answer.act == "yes" or answer.first.answer is True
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
    if table.state.is_playing and table.listen.patience:  # A question stays open for a while.
        table.wait()
    assert (table.waiting, table.listen.patience) == ("paused", None) or not table.state.is_playing
    for _ in range(100):
        if table.state.scenes:
            is_dropping_rows = table.reply.endswith(Line.CONFIRM_DROP_ROWS.full)
            table.say(
                "no" if table.waiting == "others" else "yes" if is_dropping_rows else "cancel"
            )
    assert not table.state.scenes
    if table.state.is_playing and not table.game.players:  # Just calling has no winner.
        table.say("end the game", "yes", "cancel")
    if not table.state.is_playing:
        table.say("let's play logo bingo", "green and red")
    table.say("you draw", "call every column", "ready")
    table.events.clear()
    for _ in range(8):
        if not table.game.is_over:
            finish_round(table)
    if not table.game.is_over:  # They asked for a long one, such as 500 points at one a hand.
        assert table.game.target or table.game.rounds > table.game.round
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
        if table.state.hesitating:  # "Seventy" may yet become "seventy-three".
            table.wait()
        elif table.waiting == "play":
            stage = game.on_offer[-1]
            player = next(each for each in game.still_in if game.may_claim(each, stage))
            shout = f"bingo, {player}, top row" if stage.is_race else f"full house, {player}"
            table.say("next" if game.box else shout)
        elif table.waiting == "readback":
            boards = (variant.deal(game.deck.names, key) for key in range(200))
            ways = (board.squares(way) for board in boards for way in game.stage.ways)
            first = next(ways)
            # One with the latest call is not late, though some patterns have none with it.
            squares = next((way for way in ways if game.called[-1] in way), first)
            squares = game.called[-5:] if game.on_offer[-1].is_race else squares
            squares = [token for token in squares if token or not game.layout.has_blanks]
            table.say([variant.short_name(token) if token else "free" for token in squares])
        else:
            is_so = table.reply.endswith(("Is it a win?", "Is that all of them?"))
            table.say("yes" if is_so else "no")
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


@given(SEEDS, GAMES)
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
