"""Starting a game, taking one up again and putting one away."""

from dataclasses import replace
from functools import reduce
from typing import TypedDict, Unpack

from voicecaller.dialogue import prizes, queries, scoring
from voicecaller.dialogue.fitting import fitted
from voicecaller.dialogue.holding import deal, hold_boards
from voicecaller.dialogue.introducing import introduce
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import last_call
from voicecaller.dialogue.plan import Plan
from voicecaller.dialogue.roster import Roster
from voicecaller.dialogue.state import State
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.claims import earliest_call
from voicecaller.rules.deck import Deck
from voicecaller.rules.facts import RulesChanged, Setup
from voicecaller.rules.game import Game
from voicecaller.rules.house import HouseRules
from voicecaller.rules.opponents import names_for
from voicecaller.rules.patterns import Programme
from voicecaller.rules.players import ChosenColours
from voicecaller.rules.variant import Grid, Variant


class Rearrangement(TypedDict, total=False):
    players: tuple[str, ...]
    colours: ChosenColours
    deck: Deck
    grid: Grid
    programme: Programme
    opponents: tuple[str, ...]
    rounds: int | None
    target: int | None


def start(turn: Turn, variant: Variant, plan: Plan) -> None:
    state, people = turn.state, plan.roster.players
    rules, rounds, target = state.settings.rules_for(variant), plan.rounds, plan.target
    if not people:
        rounds = target = None
    elif rounds is None and target is None:
        rounds, target = variant.usual_length(plan.seats, rules)
    setup = Setup(
        variant.name,
        people,
        variant.fixed_deck or plan.deck or state.deck_for(variant),
        state.seed,
        rounds,
        target,
        rules,
        plan.roster.colours if variant.colours else (),
        plan.grid,
        plan.programme,
        names_for(plan.opponents, people),
    )
    _begin(turn, setup)


def plan_like(game: Game) -> Plan:
    """A theme keeps its deck. Logo Bingo takes whichever is the default by now."""
    return Plan(
        game.variant,
        roster_of(game),
        rounds=game.setup.rounds,
        target=game.setup.target,
        deck=game.deck if game.variant.widths else None,
        grid=_chosen_grid(game),
        programme=game.programme,
        opponents=len(game.opponents),
    )


def start_another(turn: Turn, like: Game | None = None, **changes: Unpack[Rearrangement]) -> None:
    """The same game for the same players, with new draws."""
    game = like or turn.game
    setup = replace(_as_it_stands(game), seed=turn.state.seed)
    if turn.state.deck_changed:
        setup = replace(setup, **with_deck(game, turn.state.deck_for(game.variant)))
    _begin(turn, replace(setup, **changes))


def with_deck(game: Game, deck: Deck) -> Rearrangement:
    return {"deck": deck, "grid": _chosen_grid(game)}


def _chosen_grid(game: Game) -> Grid:
    """A size of board that was not chosen follows the deck."""
    grid = game.setup.grid
    return Grid() if grid == game.variant.grid_for(game.deck, Grid()) else grid


def rearrange(turn: Turn, **changes: Unpack[Rearrangement]) -> None:
    """Change the set-up of a game that has had no call yet."""
    _begin(turn, replace(_as_it_stands(turn.game), **changes))


def reseat(turn: Turn, roster: Roster) -> None:
    """Change the players of such a game. A length that was not chosen follows their number."""
    game = turn.game
    rounds = game.setup.rounds
    if rounds == game.variant.default_rounds(len(game.players)):
        rounds = game.variant.default_rounds(len(roster.players) + len(game.opponents))
    rearrange(turn, players=roster.players, colours=roster.colours, rounds=rounds)


def follow_usual_length(turn: Turn, before: Game) -> None:
    """Before the first call, a length that was not chosen follows the house rules."""
    was, now = (g.variant.usual_length(len(g.players), g.rules) for g in (before, turn.game))
    if not before.round and now != was == (before.setup.rounds, before.setup.target):
        rearrange(turn, rounds=now[0], target=now[1])


def roster_of(game: Game) -> Roster:
    """Colours have been announced by now, so a change to one player leaves the others theirs."""
    return Roster(game.players, tuple(game.colours.items())).without(*game.opponents)


def household(state: State) -> Roster:
    """Who played last. A home from an earlier release has only its games to go by."""
    game = state.unfinished or state.last_finished
    remembered = Roster(state.settings.household, state.settings.household_colours)
    return roster_of(game) if game and not remembered.players else remembered


def remember_household(turn: Turn, roster: Roster) -> None:
    settings = turn.state.settings
    if roster.players and roster != Roster(settings.household, settings.household_colours):
        turn.remember(household=roster.players, household_colours=roster.colours)


def take_up(turn: Turn, game: Game) -> None:
    turn.close_all()
    turn.update(game=game, unfinished=None, call_finished=0)
    rules = reduce(HouseRules.changed, turn.state.options.rules, game.rules)
    if rules != game.rules:
        turn.record(RulesChanged(rules))
    for player, boards in game.boards.items():
        for board in boards:
            turn.report("board", player=player, rows=board.rows)
    scoring.give_scores(turn)
    if game.in_round:
        queries.say_where_we_are(turn)
        prizes.report(turn)
        if game.players and len(game.called) >= earliest_call(game, game.stages[0].prizes):
            turn.say(Line.CLAIM_AGAIN)
        turn.tell(last_call(turn.game))
    elif game.round:
        scoring.introduce_round(turn)
    else:
        introduce(turn)


def put_away(turn: Turn) -> None:
    game = turn.state.game
    turn.close_all()
    turn.update(game=None, call_finished=0, last_contest=None)
    if game and game.winners:
        turn.update(last_finished=game)


def _as_it_stands(game: Game) -> Setup:
    """With only the people seated, as `_begin` takes it."""
    return replace(
        game.setup,
        players=game.people,
        opponents=game.opponents,
        rules=game.rules,
        programme=game.programme,
    )


def _begin(turn: Turn, wish: Setup) -> None:
    before, opponents = turn.state.game, names_for(len(wish.opponents), wish.players)
    put_away(turn)
    setup = replace(fitted(turn, wish), players=wish.players + opponents, opponents=opponents)
    game = Game.begin(setup)
    remember_household(turn, roster_of(game))
    turn.keep(game)
    turn.update(unfinished=None, seed=setup.seed + 1, deck_changed=False)
    if before and (before.deck, before.layout) == (game.deck, game.layout):
        for player in before.held_for:
            if player in game.people:
                hold_boards(turn, player, before.boards[player])
    for opponent in opponents:
        deal(turn, opponent)
    introduce(turn, before if before and not before.round else None)
