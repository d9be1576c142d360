"""Judging claims."""

from collections.abc import Iterable, Sequence

from voicecaller.rules.board import WHOLE, Board, Combination, Pattern
from voicecaller.rules.game import Game


def uncalled(game: Game, tokens: Iterable[str]) -> tuple[str, ...]:
    return tuple(token for token in tokens if token not in game.called)


def live_tokens(game: Game, grace: bool) -> tuple[str, ...]:
    """The calls that a bingo may be claimed on, oldest first.

    `grace`: the shout began before the latest call had been fully announced.
    """
    return game.called[-2:] if grace else game.called[-1:]


def is_late(game: Game, claim: Combination, tokens: Sequence[str], grace: bool) -> bool:
    if claim is Combination.FULL_HOUSE or not game.bingos_expire:
        return False
    return not any(token in tokens for token in live_tokens(game, grace))


def best_pattern(game: Game, board: Board, among: Iterable[Pattern], grace: bool) -> Pattern:
    """The pattern that serves the player best: complete, then in time, then highest scoring."""

    def merit(pattern: Pattern) -> tuple[int, bool, int]:
        claim, tokens = game.variant.claim_for(pattern), board.tokens(pattern)
        return (
            -len(board.needs(pattern, game.called)),
            not is_late(game, claim, tokens, grace),
            game.variant.points(claim, tokens),
        )

    return max(among, key=merit)


def open_patterns(game: Game, player: str) -> tuple[Pattern, ...]:
    """The patterns that this player's held board is playing for just now."""
    board, variant = game.boards[player], game.variant
    bingos = tuple(
        pattern
        for pattern in variant.patterns
        if board.needs(pattern, game.called)
        or not is_late(game, variant.claim_for(pattern), board.tokens(pattern), grace=False)
    )
    if variant.finale is not Combination.FULL_HOUSE:
        return bingos
    is_full = not board.needs(WHOLE, game.called)
    return bingos if bingos and game.may_bingo(player) and not is_full else (WHOLE,)
