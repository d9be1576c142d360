"""What each of the table's changes does to a game, as new values for its fields."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar, assert_never

from voicecaller.rules import facts
from voicecaller.rules.board import Board
from voicecaller.rules.chance import shuffled
from voicecaller.rules.deck import Deck, renamings
from voicecaller.rules.facts import Change, Settlement, Verdict
from voicecaller.rules.position import Position

Fields = dict[str, Any]
NO_CALLS: Fields = {"called": (), "mendings": (), "gaps": 0, "approved": ()}
OF_A_ROUND = ("round", "caller", "caller_sits_out", "patterns", "round_deck", *NO_CALLS)

_Value = TypeVar("_Value")


def made_by(game: Position, fact: Change) -> Fields:  # noqa: C901  One case for each kind of change.
    match fact:
        case facts.Settled(verdicts):
            settlement = Settlement(game.round, verdicts, len(game.called))
            return {"settlements": (*game.settlements, settlement)}
        case facts.Revised():
            return _rescored(game, _revised(game, fact))
        case facts.PointsChanged(adjustments):
            points = Counter(game.adjustments)
            points.update({each.player: each.points for each in adjustments})
            return _rescored(game, {"adjustments": dict(points)})
        case facts.LengthChanged(rounds, target):
            return _rescored(game, {"rounds": rounds, "target": target})
        case facts.RoundReplayed():
            return _replayed(game)
        case facts.PrizesChosen(prizes):
            return {
                "chosen_prizes": (*game.chosen_prizes, (game.round_in_view, prizes)),
                "skips": tuple(skip for skip in game.skips if skip[0] != game.round_in_view),
            }
        case facts.PrizesSkipped(stages):
            return {"skips": (*game.skips, *((game.round_in_view, name) for name in stages))}
        case facts.ProgrammeChanged(programme):
            return {"programme": programme}
        case facts.DeckChanged(deck):
            return {"coming_deck": deck}
        case facts.Joined(player, colour):
            return _joined(game, player, colour)
        case facts.Left(player):
            return _left(game, player)
        case facts.Renamed(old, new):
            back = _joined(game, old, None) if old in game.departed else {}
            return back | _renamed(replace(game, **back), old, new)
        case facts.CardGiven():
            return _card_given(game, fact)
        case facts.GameEnded(winners):
            return {"in_round": False, "winners": winners}
        case facts.Abandoned():
            return {"abandoned": True}
        case _:
            assert_never(fact)


def without(mapping: Mapping[str, _Value], player: str) -> dict[str, _Value]:
    return {key: value for key, value in mapping.items() if key != player}


def only(mapping: Mapping[str, _Value], *players: str) -> dict[str, _Value]:
    return {key: value for key, value in mapping.items() if key in players}


def _rescored(game: Position, fields: Fields) -> Fields:
    """A game that was played to its end stays over only if it has still run its length."""
    if game.winners is None or game.ended_early:
        return fields
    changed = replace(game, **fields)
    goes_on = changed.in_round or not changed.has_run_its_length
    return {**fields, "winners": None} if goes_on else fields


def _earlier_settlements(game: Position) -> tuple[Settlement, ...]:
    return tuple(each for each in game.settlements if each.round < game.round)


def _revised(game: Position, fact: facts.Revised) -> Fields:
    fields: Fields = {"settlements": _earlier_settlements(game) + fact.settlements}
    if fact.card:
        fields |= _card_given(game, fact.card)
    if fact.how is facts.Revision.PLAYED_ON:
        wanted = {(each.round, each.claim) for each in fact.settlements if each.plays_on}
        fields["skips"] = tuple(skip for skip in game.skips if skip not in wanted)
    if game.in_round or game.ended_early:
        return fields
    played = replace(game.as_played, **fields)
    return {**fields, "in_round": bool(played.still_in) and not played.is_decided}


def _replayed(game: Position) -> Fields:
    # The next attempt overwrites all of the round's fields, so undo must have them all.
    return {name: getattr(game, name) for name in OF_A_ROUND} | {
        "settlements": _earlier_settlements(game),
        "skips": tuple(skip for skip in game.skips if skip[0] != game.round),
        "replays": (
            *(each for each in game.replays if each != game.round),
            *(each for each in game.replays_asked if each == game.round),
            game.round,
        ),
        "round": game.round - 1,
        "in_round": False,
        **NO_CALLS,
        "winners": None,
    }


def _joined(game: Position, player: str, colour: str | None) -> Fields:
    free = [each for each in game.variant.colours if each not in game.colours.values()]
    wishes = (colour, player.lower(), game.departed.get(player), *free)
    chosen = next((wish for wish in wishes if wish and wish in free), None)
    kept = only(game.kept_boards, player)
    return {
        "players": (*game.players, player),
        "colours": {**game.colours, player: chosen} if chosen else game.colours,
        "departed": without(game.departed, player),
        "kept_boards": without(game.kept_boards, player),
        "boards": {**game.boards, **refitted(kept, game.deck, game.deck)},
    }


def _left(game: Position, player: str) -> Fields:
    return {
        "players": tuple(other for other in game.players if other != player),
        "colours": without(game.colours, player),
        "departed": {**game.departed, player: game.colours.get(player)},
        "kept_boards": {**game.kept_boards, **only(game.boards, player)},
        "boards": without(game.boards, player),
    }


def refitted(held: Mapping[str, tuple[Board, ...]], old: Deck, new: Deck) -> Fields:
    """Held boards for another deck. A renamed token keeps its square; a lost one is replaced."""
    renamed = renamings(old, new)

    def refit(board: Board) -> Board:
        squares = [square and renamed.get(square, square) for square in board.squares()]
        spares = (name for name in shuffled(new.names, *squares) if name not in squares)
        filled = [s if s is None or s in new.names else next(spares, s) for s in squares]
        return Board.of(filled, len(board.rows[0]))

    return {player: tuple(map(refit, boards)) for player, boards in held.items()}


def _card_given(game: Position, card: facts.CardGiven) -> Fields:
    given = {p: tuple(n for n in numbers if n != card.number) for p, numbers in game.given.items()}
    given[card.player] = (*given.get(card.player, ()), card.number)
    return {"given": {player: numbers for player, numbers in given.items() if numbers}}


def _renamed(game: Position, old: str, new: str) -> Fields:
    settlements = (
        replace(each, verdicts=_verdicts(each.verdicts, old, new)) for each in game.settlements
    )
    colours = {new if player == old else player: each for player, each in game.colours.items()}
    return _handed_over(game, old, new) | {
        "players": _names(game.players, old, new),
        "colours": colours | only(game.colours, new),
        "departed": without(game.departed, new),
        "kept_boards": without(game.kept_boards, new),
        "own_players": _names(game.own_players, old, new),
        "first_names": without(game.first_names, old) | {new: game.first_names.get(old, old)},
        "given": _moved(game.given, old, new),
        "settlements": tuple(settlements),
        "adjustments": _moved(game.adjustments, old, new),
    }


def _handed_over(game: Position, old: str, new: str) -> Fields:
    """The part of a renaming that lies in fields which play itself goes on changing."""
    return {
        "boards": _moved(game.boards, old, new),
        "shown": tuple((new if player == old else player, card) for player, card in game.shown),
        "caller": new if game.caller == old else game.caller,
        "approved": _verdicts(game.approved, old, new),
        "winners": game.winners and _names(game.winners, old, new),
    }


def handed_back(game: Position, old: str, new: str, replaced: Fields) -> Fields:
    """Undoing a renaming leaves the player any board that they have had since."""
    if old in replaced["players"] and new not in (*replaced["players"], *replaced["departed"]):
        return without(_handed_over(game, new, old), "winners")
    boards = without(game.boards, new) | only(replaced["boards"], old, new)
    return {"boards": boards, "shown": replaced["shown"] + game.shown[len(replaced["shown"]) :]}


def _names(players: Iterable[str], old: str, new: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(new if player == old else player for player in players))


def _verdicts(verdicts: Iterable[Verdict], old: str, new: str) -> tuple[Verdict, ...]:
    return tuple(replace(each, player=new) if each.player == old else each for each in verdicts)


def _moved(holdings: Mapping[str, Any], old: str, new: str) -> dict[str, Any]:
    """Points, boards or cards. Those of two players are added together."""
    moved: dict[str, Any] = {}
    for player, holding in holdings.items():
        owner = new if player == old else player
        moved[owner] = moved[owner] + holding if owner in moved else holding
    return moved
