"""Starting a game, taking one up again and putting one away."""

from dataclasses import replace
from functools import reduce
from typing import TypedDict, Unpack

from voicecaller.dialogue import queries, scoring
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import roll_call
from voicecaller.dialogue.roster import Roster
from voicecaller.dialogue.state import State
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.board import Board
from voicecaller.rules.claims import earliest_call
from voicecaller.rules.deck import Deck
from voicecaller.rules.facts import BoardHeld, RulesChanged, Setup
from voicecaller.rules.game import Game
from voicecaller.rules.house import HouseRules
from voicecaller.rules.players import ChosenColours
from voicecaller.rules.variant import Variant


class Rearrangement(TypedDict, total=False):
    players: tuple[str, ...]
    colours: ChosenColours
    deck: Deck
    rounds: int | None
    target: int | None


def start(
    turn: Turn, variant: Variant, roster: Roster, rounds: int | None, target: int | None
) -> None:
    players, colours = roster.players, roster.colours if variant.colours else ()
    if rounds is None and target is None:
        rounds, target = variant.default_rounds(len(players)), variant.default_target
    state = turn.state
    deck = variant.fixed_deck or state.deck
    rules = state.settings.rules
    _begin(turn, Setup(variant.name, players, deck, state.seed, rounds, target, rules, colours))


def start_another(turn: Turn) -> None:
    """The same game for the same players, with new draws."""
    game = turn.game
    has_chosen = game.variant.fixed_deck is None and turn.state.deck_changed
    deck = turn.state.deck if has_chosen else game.deck
    _begin(turn, replace(_as_it_stands(game), deck=deck, seed=turn.state.seed))


def rearrange(turn: Turn, **changes: Unpack[Rearrangement]) -> None:
    """Change the set-up of a game that has had no call yet."""
    _begin(turn, replace(_as_it_stands(turn.game), **changes))


def reseat(turn: Turn, roster: Roster) -> None:
    """Change the players of such a game. A length that was not chosen follows their number."""
    game = turn.game
    rounds = game.setup.rounds
    if rounds == game.variant.default_rounds(len(game.players)):
        rounds = game.variant.default_rounds(len(roster.players))
    rearrange(turn, players=roster.players, colours=roster.colours, rounds=rounds)


def roster_of(game: Game) -> Roster:
    """Colours have been announced by now, so a change to one player leaves the others theirs."""
    return Roster(game.players, tuple(game.colours.items()))


def household(state: State) -> Roster:
    """Who played last. A home from an earlier release has only its games to go by."""
    game = state.unfinished or state.last_finished
    remembered = Roster(state.settings.household, state.settings.household_colours)
    return roster_of(game) if game and not remembered.players else remembered


def remember_household(turn: Turn, roster: Roster) -> None:
    settings = turn.state.settings
    if roster != Roster(settings.household, settings.household_colours):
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
        if len(game.called) >= earliest_call(game, game.stages[0].prizes):
            turn.say(Line.CLAIM_AGAIN)
        turn.say(Line.LAST_CALL, token=game.called[-1])
    elif game.round:
        scoring.introduce_round(turn)
    else:
        _introduce(turn)


def put_away(turn: Turn) -> None:
    game = turn.state.game
    turn.close_all()
    turn.update(game=None, call_finished=0, last_contest=None)
    if game and game.winners:
        turn.update(last_finished=game)


def hold_board(turn: Turn, player: str, board: Board) -> None:
    turn.record(BoardHeld(player, board))
    turn.report("board", player=player, rows=board.rows)


def _as_it_stands(game: Game) -> Setup:
    return replace(game.setup, players=game.players, rules=game.rules)


def _begin(turn: Turn, setup: Setup) -> None:
    before = turn.state.game
    put_away(turn)
    game = Game.begin(setup)
    remember_household(turn, roster_of(game))
    turn.keep(game)
    turn.update(unfinished=None, seed=setup.seed + 1, deck_changed=False)
    if before and before.deck == setup.deck:
        for player, (board,) in before.boards.items():
            if player in setup.players:
                hold_board(turn, player, board)
    _introduce(turn)


def _introduce(turn: Turn) -> None:
    game, state = turn.game, turn.state
    players = roll_call(game.players)
    turn.say(Line.NEW_GAME, title=game.variant.title, players=players, length=_length(game))
    for player, colour in game.colours.items():
        if player.lower() != colour:
            turn.say(Line.COLOUR_IS, player=player, colour=colour)
    if game.deck == state.shelf.builtin and not state.settings.warned_of_stand_ins:
        turn.say(Line.STAND_INS)
        turn.remember(warned_of_stand_ins=True)
    scoring.introduce_round(turn)


def _length(game: Game) -> str:
    rounds, target = game.setup.rounds, game.setup.target
    limits = (
        rounds and f"{rounds} {game.variant.round_word}{'s' * (rounds > 1)}",
        target and f"first to {target}",
    )
    return ", or ".join(limit for limit in limits if limit)
