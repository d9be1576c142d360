"""Deciding what a claim still needs, or what it comes to."""

from dataclasses import replace

from voicecaller.dialogue.claiming import readback
from voicecaller.dialogue.claiming.claim import Claim
from voicecaller.dialogue.claiming.outcomes import Finding, Question
from voicecaller.dialogue.effects import saying
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.intents import Place
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import (
    combination_name,
    declaration_name,
    pattern_name,
    short_names,
)
from voicecaller.rules import cards, claims
from voicecaller.rules.board import WHOLE, Board, Combination, Shape
from voicecaller.rules.facts import Result
from voicecaller.rules.game import Game

_SPARES_PER_QUESTION = 3
_MOST_SPARES = 24
"""With more tokens in the box than this, reading the board out is quicker."""
_CARD_CHECK_SQUARES = 2


def examine(game: Game, player: str, claim: Claim, grace: bool) -> Question | Finding:
    if claim.awarded:
        return _awarded(game, player, claim, claim.awarded)
    if claim.card is not None:
        return _by_card(game, player, claim, claim.card, grace)
    if player in game.boards:
        return _by_board(game, game.boards[player], player, claim, grace)
    combination = claim.combination(game)
    if combination is None:
        return _which_combination(player, claim)
    if claim.full_house and len(game.box) > _MOST_SPARES:
        claim = replace(claim, reading_all=True)
    elif claim.full_house and (not claim.reading_all or claim.needs_yes_no):
        return _by_spares(game, player, replace(claim, reading_all=False, tokens=()))
    return readback.gather(game, player, claim, combination, grace) or _by_tokens(
        game, player, claim, combination, grace
    )


def _awarded(game: Game, player: str, claim: Claim, what: Combination) -> Question | Finding:
    # Where the score is the line's total, even an override needs the line.
    if not game.variant.points(what, ()) and (
        unfinished := readback.gather(game, player, claim, what, grace=False)
    ):
        return unfinished
    return Finding(player, what, Result.VALID, claim.names, combination_name(what), awarded=True)


def _which_combination(player: str, claim: Claim) -> Question:
    """Corners are never inferred from hearing four tokens: a fifth may have been missed."""
    if claim.place is None and not claim.needs_yes_no:
        return Question(Topic.CLAIM_TYPE, saying(Line.WHICH_LINE, player=player), claim)
    if claim.place is None:
        corners = replace(claim, place=Place(Shape.CORNERS), failures=0)
        line = replace(claim, place=Place())
        return Question(Topic.CLAIM_TYPE, saying(Line.IS_IT_CORNERS), claim, corners, line)
    through, beside = (
        replace(claim, place=replace(claim.place, centre=centre), failures=0)
        for centre in (True, False)
    )
    return Question(Topic.CLAIM_TYPE, saying(Line.THROUGH_THE_CENTRE), claim, through, beside)


def _by_tokens(
    game: Game, player: str, claim: Claim, combination: Combination, grace: bool
) -> Question | Finding:
    description = declaration_name(claim.place, combination)
    found = Finding(player, combination, Result.VALID, claim.names, description)
    if uncalled := claims.uncalled(game, claim.names):
        if claim.admitted in uncalled:
            return replace(found, result=Result.FALSE, missing=claim.admitted, punishable=True)
        return _challenge(game, player, claim, uncalled[0], claim.without(uncalled[0]).failed())
    if not claims.is_late(game, combination, claim.names, grace):
        return found
    if claim.has_latest is False:
        return replace(found, result=Result.LATE)
    live = claims.live_tokens(game, grace)
    again = replace(claim.from_the_top(), has_latest=True)
    if claim.has_latest:
        # Twice now the latest call has been heard as something else, so go by yes and no.
        again = replace(again, hints=(*live, *claim.names)).by_yes_and_no()
    late = replace(claim, has_latest=False)
    say = saying(Line.IS_LATEST_AMONG, tokens=live)
    return Question(Topic.CONFIRM, say, claim, again, late, tokens=live)


def _by_spares(game: Game, player: str, claim: Claim) -> Question | Finding:
    found = Finding(player, Combination.FULL_HOUSE, Result.VALID)
    if claim.admitted:
        missing = claim.admitted
        return replace(
            found, result=Result.FALSE, tokens=(missing,), missing=missing, punishable=True
        )
    if claim.suspects:
        token, *others = claim.suspects
        cleared = replace(claim.without(token), suspects=tuple(others))
        return _challenge(game, player, claim, token, cleared)
    spares = tuple(token for token in game.box if token not in claim.denied)[:_SPARES_PER_QUESTION]
    if not spares:
        return found
    say = saying(Line.SPARES if claim.denied else Line.SPARES_FOR, player=player, tokens=spares)
    suspected = replace(claim, suspects=spares)
    cleared = replace(claim, denied=claim.denied + spares)
    return Question(Topic.SPARES, say, claim, suspected, cleared, tokens=spares)


def _by_card(game: Game, player: str, claim: Claim, number: int, grace: bool) -> Question | Finding:
    board = cards.card(game.variant, game.deck, number)
    by_ear = replace(claim, card=None)
    if not (claim.card_checked or game.cards.get(player) == number):
        # A misheard number, or a card from another deck, starts with other tokens.
        start = short_names(game, board.tokens()[:_CARD_CHECK_SQUARES])
        say = saying(Line.CHECK_CARD, player=player, card=number, tokens=start)
        return Question(Topic.CONFIRM, say, claim, replace(claim, card_checked=True), by_ear)
    found = _by_board(game, board, player, claim, grace)
    if found.missing is None or not game.false_calls_put_out:
        return found
    if claim.admitted == found.missing:
        return replace(found, punishable=True)
    return _challenge(game, player, claim, found.missing, by_ear)


def _by_board(game: Game, board: Board, player: str, claim: Claim, grace: bool) -> Finding:
    """A false call on a held board is not punished: it was the speaker who did the marking."""
    patterns = game.variant.patterns
    declared = [pattern for pattern in patterns if claim.place and claim.place.describes(pattern)]
    is_vague = claim.place == Place() or not declared
    among = (WHOLE,) if claim.full_house else patterns if is_vague else declared
    pattern = claims.best_pattern(game, board, among, grace)
    combination, tokens = game.variant.claim_for(pattern), board.tokens(pattern)
    found = Finding(player, combination, Result.VALID, tokens, pattern_name(pattern))
    if needs := board.needs(pattern, game.called):
        return replace(found, result=Result.FALSE, missing=needs[0])
    is_late = claims.is_late(game, combination, tokens, grace)
    return replace(found, result=Result.LATE) if is_late else found


def _challenge(game: Game, player: str, claim: Claim, token: str, if_no: Claim) -> Question:
    """Nobody loses a claim on the recogniser's word alone."""
    line = Line.CONFIRM_OUT if game.false_calls_put_out else Line.CONFIRM_UNCALLED
    where = "on your board" if claim.full_house else "in your line"
    say = saying(line, token=token, player=player, where=where)
    admitted = replace(claim, admitted=token)
    return Question(
        Topic.CONFIRM, say, claim, admitted, if_no, (token,), disputed=True, is_challenge=True
    )
