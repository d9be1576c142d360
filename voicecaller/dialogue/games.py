"""Starting a game, taking one up again and putting one aside."""

from dataclasses import replace
from functools import reduce
from typing import TypedDict, Unpack

from voicecaller.dialogue import membership, prizes, queries, scoring
from voicecaller.dialogue.claiming import steering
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
from voicecaller.rules.facts import CardGiven, Reopened, RulesChanged, Setup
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
    prizes: tuple[str, ...]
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
        variant.deck_from(plan.deck or state.deck_for(variant)),
        state.seed,
        rounds,
        target,
        rules,
        variant.colours_from(plan.roster.colours),
        plan.grid,
        plan.programme,
        names_for(plan.opponents, people),
        prizes=variant.prizes_from(plan.prizes),
        group=plan.group if people else None,
    )
    _begin(turn, setup)


def plan_like(game: Game) -> Plan:
    """A theme keeps its deck. Logo Bingo takes whichever is the default by now."""
    setup = _as_it_stands(game, roster_of(game))
    return Plan(
        game.variant,
        Roster(setup.players, setup.colours),
        rounds=setup.rounds,
        target=setup.target,
        deck=setup.deck if game.variant.is_theme else None,
        grid=_chosen_grid(game),
        programme=setup.programme,
        prizes=setup.prizes,
        opponents=len(setup.opponents),
        group=setup.group,
    )


def plan_to_revise(game: Game) -> Plan:
    """A length that is the usual one is left open, to follow the game and its players."""
    plan = plan_like(game)
    is_usual = (plan.rounds, plan.target) == game.variant.usual_length(
        len(game.players), game.rules
    )
    return replace(plan, rounds=None, target=None) if is_usual else plan


def start_another(turn: Turn, like: Game | None = None, **changes: Unpack[Rearrangement]) -> None:
    """The same game with new draws, for whoever is at the table now."""
    game = like or turn.game
    setup = replace(_as_it_stands(game, at_the_table(turn.state, game)), seed=turn.state.seed)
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
    _begin(turn, replace(_as_it_stands(turn.game, roster_of(turn.game)), **changes))


def reseat(turn: Turn, roster: Roster) -> None:
    """Change the players of such a game."""
    _begin(turn, _as_it_stands(turn.game, roster))
    turn.report("scores", totals=turn.game.totals)


def follow_usual_length(turn: Turn, before: Game) -> None:
    """Before the first call, a length that was not chosen follows the house rules."""
    was, now = (g.variant.usual_length(len(g.players), g.rules) for g in (before, turn.game))
    if not before.has_begun and now != was == (before.rounds, before.target):
        rearrange(turn, rounds=now[0], target=now[1])


def roster_of(game: Game) -> Roster:
    """Colours have been announced by now, so a change to one player leaves the others theirs."""
    return Roster(game.players, tuple(game.colours.items())).without(*game.opponents)


def at_the_table(state: State, game: Game) -> Roster:
    """Comings and goings after a game is over are for the next, and leave its result alone."""
    return state.next_roster if game.is_over and state.next_roster else roster_of(game)


def household(state: State) -> Roster:
    """Who played last. A home from an earlier release has only its games to go by."""
    game = state.unfinished or state.last_finished or next(iter(state.put_aside), None)
    remembered = Roster(state.settings.household, state.settings.household_colours)
    return roster_of(game) if game and not remembered.players else remembered


def remember_household(turn: Turn, roster: Roster) -> None:
    settings = turn.state.settings
    if roster.players and roster != Roster(settings.household, settings.household_colours):
        turn.remember(household=roster.players, household_colours=roster.colours)


def take_up(turn: Turn, game: Game) -> None:
    """Play on with one of the earlier games, and put aside any that is in play."""
    is_latest = game is turn.state.unfinished
    put_aside(turn)
    _make_way(turn, game)
    if game.is_over:
        turn.record(Reopened())
    elif not is_latest:
        turn.keep(game)  # Saving it makes it the one that the next launch offers.
    rules = reduce(HouseRules.changed, turn.state.options.rules, game.rules)
    if rules != game.rules:
        turn.record(RulesChanged(rules))
    remember_household(turn, roster_of(game))
    membership.follow_table(turn)
    # "Yes, go back to it" is one request.
    turn.to_do = [command for command in turn.to_do if command.act != "go_back"]
    recall_postponed(turn)
    _recap(turn)


def recall_postponed(turn: Turn) -> None:
    """What was asked for before there was a game follows the rest of this sentence."""
    turn.to_do += turn.state.postponed
    turn.update(postponed=())


def _recap(turn: Turn) -> None:
    game = turn.game
    for player in dict.fromkeys((*game.boards, *game.players)):
        report_boards(turn, player)
    scoring.give_scores(turn)
    if game.in_round:
        queries.say_where_we_are(turn)
        prizes.report(turn)
        could_claim = len(game.called) >= earliest_call(game, game.stages[0].prizes)
        if game.players and could_claim and not game.approved:
            turn.say(Line.CLAIM_AGAIN)
        turn.tell(last_call(game))
        steering.resume_approved(turn)
    elif game.has_begun:
        scoring.introduce_round(turn)
    else:
        introduce(turn)


def report_boards(turn: Turn, player: str) -> None:
    game = turn.game
    for board in game.boards.get(player, ()):
        turn.report("board", player=player, rows=board.rows)
    for number in game.given.get(player, ()):
        turn.report("board", player=player, rows=game.card(number).rows, card=number)


def put_aside(turn: Turn) -> None:
    """Leave no game in play. One that was cut short is kept, for the table to go back to."""
    game = turn.state.game
    turn.close_all()
    turn.update(game=None, call_finished=0, last_contest=None, next_roster=None)
    turn.update(false_alarms=0, alarm_is_recent=False)
    if game and game.winners:
        turn.update(last_finished=game)
    if game and game.has_begun and (game.ended_early or not game.is_over):
        turn.update(put_aside=(game, *turn.state.put_aside))


def pass_over(turn: Turn) -> None:
    """The saved game is not wanted now, so it is no longer offered unasked."""
    turn.update(unfinished=None, put_aside=turn.state.earlier_games)


def _make_way(turn: Turn, game: Game) -> None:
    """Make this the game in play. A saved one that was passed over joins those put aside."""
    state = turn.state
    others = tuple(g for g in state.earlier_games if g.has_begun and g.setup is not game.setup)
    turn.update(game=game, unfinished=None, put_aside=others, answers_told=(), nudged=())
    turn.update(waiting_draws=())
    if state.last_finished and state.last_finished.setup is game.setup:
        turn.update(last_finished=None)


def _as_it_stands(game: Game, roster: Roster) -> Setup:
    """With only the people seated, as `_begin` takes it.

    A length that was not chosen follows their number, and one changed in play was for that game.
    """
    variant, setup = game.variant, game.setup
    rounds, target = game.as_begun.rounds, game.as_begun.target
    roster = _made_up(roster, game)
    if roster.players and rounds == variant.default_rounds(len(setup.players)):
        rounds = variant.default_rounds(len(roster.players) + len(game.opponents))
    return replace(
        setup,
        players=roster.players,
        colours=variant.colours_from(roster.colours),
        opponents=game.opponents,
        deck=game.coming_deck,
        rounds=rounds,
        target=target,
        rules=game.rules,
        programme=game.programme,
        prizes=game.prizes,
        group=game.group,
    )


def _made_up(roster: Roster, game: Game) -> Roster:
    """A game goes on with too few players but cannot start so: the last to leave keep a seat."""
    for player in reversed((*game.departed, *game.people)):
        is_short = len(roster.players) + len(game.opponents) < game.variant.fewest_players
        if is_short and player not in game.own_players:
            roster = roster.seating(player)
    return roster


def _begin(turn: Turn, wish: Setup) -> None:
    before, opponents = turn.state.game, names_for(len(wish.opponents), wish.players)
    put_aside(turn)
    setup = replace(fitted(turn, wish), players=wish.players + opponents, opponents=opponents)
    game = Game.begin(setup)
    remember_household(turn, roster_of(game))
    _make_way(turn, game)
    turn.keep(game)
    membership.follow_table(turn)
    turn.update(seed=setup.seed + 1, deck_changed=False)
    if before and (before.deck, before.layout) == (game.deck, game.layout):
        _keep_boards(turn, before)
    for opponent in opponents:
        deal(turn, opponent)
    introduce(turn, before if before and not before.has_begun else None)


def _keep_boards(turn: Turn, before: Game) -> None:
    """Printed cards may be handed round between games, so only a revised set-up keeps those."""
    people = turn.game.people
    for player in before.held_for:
        if player in people:
            hold_boards(turn, player, before.boards[player])
    if not before.has_begun and before.setup.deck == turn.game.deck:
        turn.record(*(CardGiven(p, card) for p in people for card in before.given.get(p, ())))
