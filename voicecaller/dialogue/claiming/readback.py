"""Getting a complete, certain and possible list of tokens out of a read-back."""

from collections import Counter
from dataclasses import replace

from voicecaller.dialogue.claiming.claim import Claim
from voicecaller.dialogue.claiming.outcomes import Finding, Question
from voicecaller.dialogue.effects import Say, saying
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import in_words, short_names
from voicecaller.rules.board import SIDE, Combination
from voicecaller.rules.claims import is_late, live_tokens
from voicecaller.rules.facts import Result
from voicecaller.rules.game import Game

_SOUNDS_LIKE_FREE = "B 3"


def gather(
    game: Game, player: str, claim: Claim, combination: Combination, grace: bool
) -> Question | Finding | None:
    """The next question about the read-back, or None once it is whole.

    A finding means that the player has turned down every called token.
    """
    size, names, variant = combination.size, claim.names, game.variant
    if doubt := next((mention for mention in claim.tokens if not mention.sure), None):
        say = saying(Line.WAS_THAT, token=doubt.token)
        yes, no = claim.sure_of(doubt.token), claim.without(doubt.token)
        can_wait = claim.squares_heard < size
        return Question(Topic.CONFIRM, say, claim, yes, no, (doubt.token,), True, can_wait=can_wait)
    if len(names) > size:
        say = saying(Line.TOO_MANY, count=in_words(len(names)), size=in_words(size))
        return _start_over(claim, say, size)
    if not variant.could_be_part(names):
        return _mend_line(game, player, claim, combination, grace)
    if len(names) == size:
        return None
    if variant.has_free_space and variant.is_possible(names) and claim.free_space is not False:
        if claim.free_space:
            return None
        yes, no = replace(claim, free_space=True), replace(claim, free_space=False)
        return Question(Topic.CONFIRM, saying(Line.FREE_SPACE), claim, yes, no, can_wait=True)
    if claim.free_space and len(names) == size - 1 and _may_add(game, claim, _SOUNDS_LIKE_FREE):
        return _offer(claim, _SOUNDS_LIKE_FREE)
    if claim.needs_yes_no:
        return _guess(game, player, claim, combination, grace)
    return _ask_for_more(game, player, claim, size)


def _may_add(game: Game, claim: Claim, token: str) -> bool:
    is_fresh = token not in claim.denied + claim.names
    return is_fresh and game.variant.could_be_part((*claim.names, token))


def _offer(claim: Claim, token: str) -> Question:
    say, no = saying(Line.WAS_THAT, token=token), replace(claim.without(token), hints=())
    return Question(Topic.CONFIRM, say, claim, claim.sure_of(token), no, (token,), disputed=True)


def _ask_for_more(game: Game, player: str, claim: Claim, size: int) -> Question:
    names = claim.names
    # Most claims are true, so an uncalled runner-up is not worth a question.
    for hint in claim.hints:
        if hint in game.called and _may_add(game, claim, hint):
            return _offer(claim, hint)
    wanted = max(1, size - claim.squares_heard)
    if not names:
        line = Line.READ_ALL if size > SIDE else Line.READ_THEM
        line = Line.READ_AGAIN if claim.has_latest else line
    else:
        line = Line.READ_MANY_MORE if size > SIDE else Line.READ_MORE
    tokens = short_names(game, names)
    say = saying(line, player=player, tokens=tokens, count=len(names), missing=in_words(wanted))
    undone = replace(claim, tokens=claim.tokens[:-1]) if names else None
    return Question(Topic.READBACK, say, claim, if_no=undone, wanted=wanted, can_wait=bool(names))


def _guess(
    game: Game, player: str, claim: Claim, combination: Combination, grace: bool
) -> Question | Finding:
    """Offer called tokens one by one, likeliest first, so that yes and no are enough to win."""
    live = live_tokens(game, grace)[::-1]
    needed = live if is_late(game, combination, claim.names, grace) else ()
    overheard = (token for token, _ in Counter(claim.overheard).most_common())
    for token in (*needed, *claim.hints, *overheard, *live, *game.called[::-1]):
        if token in game.called and _may_add(game, claim, token):
            yes, no = replace(claim.sure_of(token), hints=claim.hints), claim.without(token)
            say = saying(Line.IS_IT_ONE, token=token)
            return Question(Topic.CONFIRM, say, claim, yes, no, (token,), can_wait=True)
    return Finding(player, combination, Result.WITHDRAWN, claim.names)


def _mend_line(
    game: Game, player: str, claim: Claim, combination: Combination, grace: bool
) -> Question | Finding | None:
    """No board has such a line, so something was misheard. Ask again for as little as possible."""
    names = claim.names
    odd = [name for name in names if game.variant.could_be_part([n for n in names if n != name])]
    if len(odd) > 1:
        odd = [name for name in odd if name not in game.called] or odd
    if not odd or claim.mended:
        say = saying(Line.NOT_A_LINE, tokens=short_names(game, names))
        return _start_over(claim, say, combination.size)
    doubted = tuple(replace(mention, sure=mention.token not in odd) for mention in claim.tokens)
    return gather(game, player, replace(claim, tokens=doubted, mended=True), combination, grace)


def _start_over(claim: Claim, say: Say, size: int) -> Question:
    afresh = replace(claim.from_the_top(), hints=claim.names if claim.failures else ()).failed()
    return Question(Topic.READBACK, say, afresh, wanted=size)
