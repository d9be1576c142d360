"""Deciding what a claim still needs, or what it comes to."""

from collections.abc import Sequence
from dataclasses import replace

from voicecaller.dialogue.claiming.claim import Claim
from voicecaller.dialogue.claiming.evidence import Card, ReadBack, Spares
from voicecaller.dialogue.claiming.outcomes import Finding, Question
from voicecaller.dialogue.claiming.readback import Gathering
from voicecaller.dialogue.effects import saying
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import declaration_name, prospect_name, short_names
from voicecaller.dialogue.parts import Place
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.rules import claims
from voicecaller.rules.board import Board, Shape
from voicecaller.rules.facts import Result
from voicecaller.rules.game import Game
from voicecaller.rules.prizes import Prize

_SPARES_PER_QUESTION = 3
_CARD_CHECK_SQUARES = 2
_ANOTHERS_CARD = Phrasing("{holder:^} has {noun} {card}. Is this {holder}'s claim?")
_SEEN = {
    Result.VALID: Phrasing("{player:^} has the {what}. Is it a win?"),
    Result.LATE: Phrasing("{player:^} has the {what}, but it's late. Is it a win?"),
    Result.FALSE: Phrasing("{player:^} still needs {token}. Is it a win?"),
}


def examine(game: Game, player: str, claim: Claim, grace: bool) -> Question | Finding:
    if claim.awarded:
        return awarded(game, player, claim, claim.awarded)
    if known := _by_what_is_known(game, player, claim, grace):
        is_for_the_host = game.follows("check=host") and player not in game.opponents
        return _as_seen(claim, known) if is_for_the_host and isinstance(known, Finding) else known
    if (prize := claim.prize(game)) is None:
        return _which_prize(player, claim)
    if game.follows("check=host"):
        return _by_the_host(player, claim, prize)
    if prize.most_spares and len(game.box) > prize.most_spares:
        claim = claim.reading_all()
    elif prize.most_spares and (not claim.spares.is_declined or claim.needs_yes_no):
        spares = replace(claim.spares, is_declined=False)
        unread = replace(claim, spares=spares, read_back=claim.read_back.less(claim.names))
        return _by_spares(game, player, unread, prize)
    return _by_read_back(game, player, claim, prize, grace)


def _by_what_is_known(
    game: Game, player: str, claim: Claim, grace: bool
) -> Question | Finding | None:
    """None if the caller knows no board that the claim is on."""
    if claim.card:
        return _by_card(game, player, claim, claim.card, grace)
    if player in game.boards:
        return _by_boards(game, game.known_boards(player), player, claim, grace)
    if claim.is_by_ear or not (given := game.given.get(player)):
        return None
    boards = {game.card(number): number for number in given}
    nearest = claims.best(game, claims.prospects(game, boards, claim.stage), grace)
    if nearest.needs and claim.names:
        return None  # They may be reading another card.
    return _by_card(game, player, claim, Card(boards[nearest.board]), grace)


def awarded(game: Game, player: str, claim: Claim, prize: Prize) -> Finding:
    """Where the score is a total, a known board has the numbers."""
    boards = (game.card(claim.card.number),) if claim.card else game.known_boards(player)
    tokens = claim.names
    if boards and prize.points is None:
        nearest = claims.best(game, claims.prospects(game, boards, claim.stage))
        tokens = tokens if nearest.needs else nearest.tokens
    return Finding(player, prize, Result.VALID, tokens, prize.title, awarded=True)


def _as_seen(claim: Claim, seen: Finding) -> Question | Finding:
    """The caller says what it sees, and the host decides."""
    if claim.ruling is not None:
        result = Result.VALID if claim.ruling else Result.FALSE
        return replace(seen, result=result, missing=None if claim.ruling else seen.missing)
    yes, no = (replace(claim, ruling=ruling) for ruling in (True, False))
    say = saying(_SEEN[seen.result], player=seen.player, what=seen.description, token=seen.missing)
    return Question(Topic.CONFIRM, say, claim, yes, no)


def _by_the_host(player: str, claim: Claim, prize: Prize) -> Question | Finding:
    if claim.ruling is None:
        yes, no = (replace(claim, ruling=ruling) for ruling in (True, False))
        return Question(Topic.CONFIRM, saying(Line.IS_IT_A_WIN, player=player), claim, yes, no)
    return Finding(player, prize, Result.VALID if claim.ruling else Result.FALSE)


def _by_read_back(
    game: Game, player: str, claim: Claim, prize: Prize, grace: bool
) -> Question | Finding:
    """Whoever won the last prize on the same board need read only what this one adds."""
    heard, last = claim.read_back, _last_prize_of(game, player, claim) if prize.adds else ()
    if prize.adds and last and heard.carried is None:
        added = game.layout.tokens_in(prize.adds.ways[0])
        if len(heard.less(last).tokens) <= added and len(heard.tokens) < len(last) + added:
            yes, no = (claim.reading(heard.carrying(tokens)) for tokens in (last, ()))
            say = saying(Line.SAME_TICKET, player=player, noun=game.layout.card_noun)
            return Question(Topic.CONFIRM, say, claim, yes, no, can_wait=bool(heard.tokens))
    for number in game.cards.get(player, ()) if heard.carried else ():
        if set(last) <= set(game.card(number).tokens()):
            return _by_card(game, player, claim, Card(number), grace)
    to_read = prize.adds if prize.adds and heard.carried else prize
    gathering = Gathering(game, player, prize, to_read, grace)
    claim = gathering.as_possible(claim)
    return gathering.next_step(claim) or _by_tokens(game, player, claim, prize, grace)


def _last_prize_of(game: Game, player: str, claim: Claim) -> tuple[str, ...]:
    """Its tokens, if this player won it and they are all known."""
    stage = game.stages[[each.name for each in game.stages].index(claim.stage.name) - 1]
    size = game.layout.tokens_in(stage.ways[0])
    won = (win.tokens for win in game.wins(stage) if win.player == player)
    return next((tokens for tokens in won if len(tokens) == size), ())


def _which_prize(player: str, claim: Claim) -> Question:
    """Corners are never inferred from hearing four tokens: a fifth may have been missed."""
    if claim.place is None and not claim.needs_yes_no:
        return Question(Topic.CLAIM_TYPE, saying(Line.WHICH_LINE, player=player), claim)
    if claim.place is None:
        corners = replace(claim, place=Place(Shape.CORNERS), failures=0)
        line = replace(claim, place=Place())
        return Question(Topic.CLAIM_TYPE, saying(Line.IS_IT_CORNERS), claim, corners, line)
    through, beside = (
        replace(claim, place=Place(claim.place.shape, centre=centre), failures=0)
        for centre in (True, False)
    )
    return Question(Topic.CLAIM_TYPE, saying(Line.THROUGH_THE_CENTRE), claim, through, beside)


def _by_tokens(
    game: Game, player: str, claim: Claim, prize: Prize, grace: bool
) -> Question | Finding:
    description = declaration_name(claim.place, prize, game.layout)
    tokens = (*(claim.read_back.carried or ()), *claim.names)
    found = Finding(player, prize, Result.VALID, tokens, description)
    if uncalled := claims.uncalled(game, claim.names):
        if claim.admitted in uncalled:
            return replace(found, result=Result.FALSE, missing=claim.admitted, punishable=True)
        token = _surest_uncalled(game, claim.read_back)
        return _challenge(game, player, claim, token, claim.without(token).failed())
    if not claim.is_late(game, prize, tokens, grace):
        return found
    heard, live = claim.read_back, claims.live_tokens(game, grace)
    if heard.has_latest is False:
        return replace(found, result=Result.LATE)
    again = claim.reading(replace(heard.from_the_top(), has_latest=True))
    if heard.has_latest:
        # Twice now the latest call has been heard as something else, so go by yes and no.
        again = again.reading(replace(again.read_back, hints=(*live, *claim.names))).by_yes_and_no()
    late = claim.reading(replace(heard, has_latest=False))
    say = saying(Line.IS_LATEST_AMONG, tokens=live)
    return Question(Topic.CONFIRM, say, claim, again, late, tokens=live)


def _surest_uncalled(game: Game, heard: ReadBack) -> str:
    """For choice, one that cannot have been a called token misheard."""
    uncalled = (mention for mention in heard.tokens if mention.token not in game.called)
    return min(uncalled, key=lambda m: any(t in game.called for t in heard.choices(m))).token


def _by_spares(game: Game, player: str, claim: Claim, prize: Prize) -> Question | Finding:
    found, denied = Finding(player, prize, Result.VALID), claim.read_back.denied
    if missing := claim.admitted:
        return replace(
            found, result=Result.FALSE, tokens=(missing,), missing=missing, punishable=True
        )
    if claim.spares.suspects:
        token, *others = claim.spares.suspects
        cleared = replace(claim.without(token), spares=Spares(tuple(others)))
        return _challenge(game, player, claim, token, cleared)
    spares = tuple(token for token in game.box if token not in denied)[:_SPARES_PER_QUESTION]
    if not spares:
        return found
    first = Line.SPARES_FOR_SUM if prize.points is None else Line.SPARES_FOR
    named, where = short_names(game, spares), _where(game, claim)
    say = saying(Line.SPARES if denied else first, player=player, tokens=named, where=where)
    suspected = replace(claim, spares=Spares(spares))
    cleared = claim.reading(replace(claim.read_back, denied=denied + spares))
    return Question(Topic.SPARES, say, claim, suspected, cleared, tokens=spares)


def _by_card(game: Game, player: str, claim: Claim, card: Card, grace: bool) -> Question | Finding:
    board = game.card(card.number)
    by_ear = replace(
        claim, card=None, is_by_ear=True, read_back=replace(claim.read_back, carried=())
    )
    holder = game.holder_of(card.number)
    if holder and holder != player and card.number in game.given.get(holder, ()):
        say = saying(_ANOTHERS_CARD, holder=holder, noun=game.layout.card_noun, card=card.number)
        return Question(Topic.CONFIRM, say, claim, claim.owned_by(holder), by_ear)
    if not (card.is_checked or card.number in game.cards.get(player, ())):
        # A misheard number, or a card from another deck, starts with other tokens.
        start = short_names(game, board.tokens()[:_CARD_CHECK_SQUARES])
        say = saying(
            Line.CHECK_CARD,
            player=player,
            noun=game.layout.card_noun,
            card=card.number,
            tokens=start,
        )
        checked = replace(claim, card=replace(card, is_checked=True))
        return Question(Topic.CONFIRM, say, claim, checked, by_ear)
    found = _by_boards(game, [board], player, claim, grace)
    if found.missing is None or not game.follows("false-call=out") or game.follows("check=host"):
        return found
    if claim.admitted == found.missing:
        return replace(found, punishable=True)
    return _challenge(game, player, claim, found.missing, by_ear)


def _by_boards(
    game: Game, boards: Sequence[Board], player: str, claim: Claim, grace: bool
) -> Finding:
    """A false call on a held board is not punished: it was the speaker who did the marking."""
    prospects, place = claims.prospects(game, boards, claim.stage), claim.place
    is_declared = place not in (None, Place())
    declared = [
        p for p in prospects if place and is_declared and place.describes(p.way, game.layout)
    ]
    best = claims.best(game, declared or prospects, grace)
    found = Finding(player, best.prize, Result.VALID, best.tokens, prospect_name(best, game.layout))
    if best.needs:
        return replace(found, result=Result.FALSE, missing=best.needs[0])
    is_late = claim.is_late(game, best.prize, best.tokens, grace)
    return replace(found, result=Result.LATE) if is_late else found


def _challenge(game: Game, player: str, claim: Claim, token: str, if_no: Claim) -> Question:
    """Nobody loses a claim on the recogniser's word alone."""
    line = Line.CONFIRM_OUT if game.follows("false-call=out") else Line.CONFIRM_UNCALLED
    say = saying(line, token=token, player=player, where=_where(game, claim))
    admitted = replace(claim, admitted=token)
    return Question(
        Topic.CONFIRM, say, claim, admitted, if_no, (token,), disputed=True, is_challenge=True
    )


def _where(game: Game, claim: Claim) -> str:
    prize = claim.stage.prizes[0]
    if prize.is_whole_board:
        return f"on your {game.layout.noun}"
    if prize.ways[0].shape is Shape.ROW:
        return "in your line"
    return "in your pattern" if game.patterns else f"in your {prize.title}"
