"""How each fact moves a game on, and how a change is taken back.

Each change that the table makes is kept with the values that it replaced. Undo goes latest first,
so putting those back is exact, and costs the same however long the game has been. Calls made and
boards dealt since then are no part of it, and stay.
"""

from dataclasses import replace
from typing import TypeVar, assert_never

from voicecaller.rules import changes, facts
from voicecaller.rules.board import Board
from voicecaller.rules.changes import Fields
from voicecaller.rules.deck import Deck
from voicecaller.rules.facts import Change, Fact, Progress, Result
from voicecaller.rules.position import Position, Undoable

_Game = TypeVar("_Game", bound=Position)
_OF_ITS_ROUND = frozenset({"in_round", "winners", *changes.OF_A_ROUND})
"""Fields that cannot be put back once another round has begun."""


def apply(game: _Game, fact: Fact) -> _Game:
    after = _apply(game, fact)
    return after if after.deck is game.deck else _refit(after, game.deck)


def _refit(game: _Game, old: Deck) -> _Game:
    """Fit the held boards to the deck. One that has been used with it before is as it was then."""
    earlier, fitted = dict(game.earlier_boards), changes.refitted(game.boards, old, game.deck)

    def under_this_deck(board: Board, refitted: Board) -> Board:
        forms = {**game.earlier_boards.get(board, {}), old: board}
        now = forms.get(game.deck, refitted)
        earlier[now] = forms
        return now

    boards = {p: tuple(map(under_this_deck, held, fitted[p])) for p, held in game.boards.items()}
    return replace(game, boards=boards, earlier_boards=earlier)


def _apply(game: _Game, fact: Fact) -> _Game:
    match fact:
        case facts.ChangeUndone():
            return _undo(game)
        case facts.Undid():
            return _undo_settlement(game)
        case facts.Reopened():
            return _reopen(game)
        case facts.Settled(verdicts) if all(v.result is Result.WITHDRAWN for v in verdicts):
            return game  # It leaves nothing to take back.
        case facts.GameEnded(winners) if game.is_over or _is_played_out(game):
            return replace(game, winners=winners)
        case facts.RoundReplayed():
            return replace(_change(game, fact), replays_asked=(*game.replays_asked, game.round))
    if isinstance(fact, Progress):
        return replace(game, **_progress(game, fact))
    return _change(game, fact)


def _is_played_out(game: Position) -> bool:
    return not game.in_round and game.has_run_its_length


def _progress(game: Position, fact: Progress) -> Fields:
    match fact:
        case facts.Drew(token):
            return _drawn(game, token)
        case facts.Uncalled(token):
            return _uncalled(game, token)
        case facts.RoundBegan():
            coming = game.round + 1
            return {
                "round": coming,
                "in_round": True,
                "caller": game.caller_of(coming),
                "caller_sits_out": game.sitting_out(coming) is not None,
                "patterns": game.programme.for_round(game.setup.seed, coming),
                "round_deck": game.coming_deck,
                **changes.NO_CALLS,
            }
        case facts.Approved(verdicts):
            return {"approved": verdicts}
        case facts.RoundEnded():
            return {"in_round": False}
        case facts.BoardHeld(player, board):
            others = changes.without(game.boards, player)
            return {"boards": others if board is None else {**others, player: (board,)}}
        case facts.BoardAdded(player, board):
            return {"boards": {**game.boards, player: (*game.boards[player], board)}}
        case facts.CardShown(player, number):
            return {"shown": (*game.shown, (player, number))}
        case facts.RulesChanged(rules):
            return {"rules": rules}
        case facts.GroupChosen(group):
            return {"group": group}
        case _:
            assert_never(fact)


def _drawn(game: Position, token: str) -> Fields:
    """Only the table mends a call. The speaker's draw is always a new one."""
    called = (*game.called, token)
    if game.gaps and game.follows("draws=table"):
        return {"called": called, "mendings": (*game.mendings, token), "gaps": game.gaps - 1}
    return {"called": called, "gaps": 0}


def _uncalled(game: Position, token: str) -> Fields:
    draws = [each for each in game.called if each not in game.mendings]
    return {
        "called": tuple(each for each in game.called if each != token),
        "mendings": tuple(each for each in game.mendings if each != token),
        "gaps": game.gaps + (draws[-1:] != [token]),
    }


def _change(game: _Game, fact: Change) -> _Game:
    fields = changes.made_by(game, fact)
    # Whether the round or the game goes on to end is its doing too, unless it has been stopped.
    names = fields.keys() - {"in_round", "winners"}
    if not game.ended_early:
        names |= _OF_ITS_ROUND if game.is_over else {"in_round", "winners"}
    change = Undoable(fact, game.round, {name: getattr(game, name) for name in names})
    changed = replace(game, changes=(*game.changes, change), **fields)
    return _pay_approved(changed, fact) if isinstance(fact, facts.Settled) else changed


def _pay_approved(game: _Game, fact: facts.Settled) -> _Game:
    paid = {verdict.claim for verdict in fact.verdicts if verdict.result is Result.VALID}
    return replace(game, approved=()) if any(v.claim in paid for v in game.approved) else game


def _undo(game: _Game) -> _Game:
    change = game.changes[-1]
    # A round that was played only because a finished game was reopened goes with that change.
    has_moved_on = game.round > change.round and not change.replaced.get("winners")
    gone = _OF_ITS_ROUND if has_moved_on else frozenset()
    restored = {name: value for name, value in change.replaced.items() if name not in gone}
    match change.fact:
        case facts.Joined(player):
            restored["boards"] = changes.without(game.boards, player)
        case facts.Left(player):
            restored["boards"] = {**game.boards, **changes.only(restored["boards"], player)}
        case facts.Renamed(old, new):
            restored |= changes.handed_back(game, old, new, change.replaced)
    return replace(game, changes=game.changes[:-1], **restored)


def _undo_settlement(game: _Game) -> _Game:
    at = max(at for at, each in enumerate(game.changes) if isinstance(each.fact, facts.Settled))
    in_round = game.in_round or game.settlements[-1].round == game.round
    # What came after it can no longer be the cause of an ending, as there is none.
    later = (
        replace(each, replaced={n: v for n, v in each.replaced.items() if n not in _OF_ITS_ROUND})
        for each in game.changes[at + 1 :]
        if not each.is_ending
    )
    return replace(
        game,
        changes=(*game.changes[:at], *later),
        settlements=game.settlements[:-1],
        in_round=in_round,
        winners=None,
    )


def _reopen(game: _Game) -> _Game:
    ending = next((change.replaced for change in game.changes if change.is_ending), {})
    return replace(
        game,
        changes=tuple(change for change in game.changes if not change.is_ending),
        in_round=ending.get("in_round", game.in_round),
        winners=None,
        abandoned=False,
    )
