"""What an utterance does to a contest. Three things are settled in turn: whether it answers the
open question, whom it names, and whose claim its details belong to."""

from dataclasses import replace

from voicecaller.dialogue.answers import ClaimPart, FullHouse, MeToo, Shout, Tokens
from voicecaller.dialogue.claiming.claim import Claim, Claimant
from voicecaller.dialogue.claiming.claimants import stage_claimed
from voicecaller.dialogue.claiming.contest import Contest
from voicecaller.dialogue.claiming.evidence import Card
from voicecaller.dialogue.claiming.outcomes import Question
from voicecaller.dialogue.expectation import Topic
from voicecaller.rules.game import Game


def absorb(game: Game, contest: Contest, part: ClaimPart, is_doubtful: bool) -> Contest:
    question = contest.question
    if question and _name_is_a_clipped_token(question, part):
        part = replace(part, players=())
    if question and (answered := _implied_answer(question, part, is_doubtful)):
        contest, part = contest.with_current(answered), replace(part, corrects=False)
    elif question and question.topic is Topic.CONFIRM:
        part = replace(part, corrects=False)
    contest = _with_details(game, _with_claimants(game, contest, part), part)
    if question and _is_no_further(question, contest.claims[0], part):
        return contest.with_current(contest.claims[0].failed())
    return contest


def _is_no_further(question: Question, after: Claim, part: ClaimPart) -> bool:
    """A read-back may be heard differently each time and still get nowhere."""
    before, now = question.claim.read_back, after.read_back
    if not question.wanted or not isinstance(part, Tokens):
        return False
    if part.corrects or part.wrong:
        return (now.names, now.free_space) == (before.names, before.free_space)
    # If a doubtful last token is confirmed, the read-back is over and the failure costs nothing.
    added = (mention for mention in now.tokens if mention not in before.tokens)
    last_is_doubtful = question.wanted == 1 and not all(mention.sure for mention in added)
    return last_is_doubtful or now.squares <= before.squares


def _name_is_a_clipped_token(question: Question, part: ClaimPart) -> bool:
    """A short read-back with "red" in it more likely held "Red Bull" than a second claimant."""
    says_more = part.corrects_player or part.me_too or part.place
    return isinstance(part, Tokens) and len(part.tokens) < question.wanted and not says_more


def _implied_answer(question: Question, part: ClaimPart, is_doubtful: bool) -> Claim | None:
    """Other words may carry a yes or a no: "yes, Twix", "no, Oxo", or just "Oxo"."""
    named = {mention.token for mention in part.tokens}
    if question.claim.spares.suspects and set(part.wrong) >= set(question.tokens):
        return question.if_no
    if part.wrong or part.corrects_player:
        return None
    if part.answer:
        is_plain = not (is_doubtful or part.players)
        return question.after_yes(is_plain) if named <= set(question.tokens) else None
    if question.topic is Topic.SPARES:
        return question.if_no if part.answer is False else None
    if part.answer is False and named and named <= set(question.claim.names) - set(question.tokens):
        return question.if_no  # They are standing by what they read.
    is_denial = part.answer is False or named
    if not (question.disputed and is_denial and named.isdisjoint(question.tokens)):
        return None
    return question.if_another if named and question.if_another else question.if_no


def _with_claimants(game: Game, contest: Contest, part: ClaimPart) -> Contest:
    current, *queued = contest.claims
    names = part.players
    queued = [claim for claim in queued if claim.player is None or claim.player != part.source]
    is_in_doubt = current.player in current.claimant.ruled_out and not part.me_too
    if names and (current.player is None or is_in_doubt or part.corrects_player):
        current = current.owned_by(names[0])
        queued = [c for c in queued if (c.player, c.stage) != (names[0], current.stage)]
    elif isinstance(part, MeToo) and not part.me_too:
        current = current.owned()

    is_shout, is_full_house = isinstance(part, Shout), isinstance(part, FullHouse)
    stage = stage_claimed(game, is_full_house) if is_shout else current.stage
    is_another_shout = (
        current.stage.is_race and not stage.is_race and names[:1] in ((), (current.player,))
    )
    if is_another_shout and current.place is None and not current.names:
        # "Bingo... I mean full house."
        current, is_another_shout = replace(current, stage=stage), False

    claims = [current, *queued]
    newcomers = [name for name in names if name != current.player or is_another_shout]
    for player in newcomers:
        if all((claim.player, claim.stage) != (player, stage) for claim in claims):
            claims.append(Claim(stage, Claimant(player, is_latecomer=True)))
    alike = [claim for claim in claims if claim.stage == stage]
    has_room = len(alike) < len(game.people) and all(claim.player for claim in alike[1:])
    if (part.me_too or is_another_shout) and not names and has_room:
        claims.append(Claim(stage, Claimant(is_latecomer=True)))
    has_order = contest.has_order and len(claims) <= len(contest.claims)
    return replace(contest, claims=tuple(claims), has_order=has_order)


def _with_details(game: Game, contest: Contest, part: ClaimPart) -> Contest:
    """In "bingo, red, top row...", said over green's claim, the details are red's."""
    named = (claim for claim in contest.claims if (claim.player,) == part.players[:1])
    owner = next(named, contest.claims[0])
    if part.cards[1:] or (part.cards and part.players[1:]):
        contest, part = _with_cards(game, contest, owner, part), replace(part, cards=())
    claims = (claim.hearing(game, part) if claim is owner else claim for claim in contest.claims)
    return replace(contest, claims=tuple(claims))


def _with_cards(game: Game, contest: Contest, owner: Claim, part: ClaimPart) -> Contest:
    """Each card is a claim of its own, by whoever was named with it, or else by its holder."""
    is_paired = len(part.players) == len(part.cards)
    alone = owner.player if len(part.players) <= 1 else None
    claims = []
    for at, number in enumerate(part.cards):
        player = part.players[at] if is_paired else game.holder_of(number) or alone
        claims.append(Claim(owner.stage, Claimant(player, has_owned_up=True), card=Card(number)))
    carded = {claim.player for claim in claims}
    if part.players[1:] and None in carded:
        return contest  # There is no telling whose card it is.
    others = (c for c in contest.claims if c.player and (c.player not in carded or c.card))
    return replace(contest, claims=(*others, *claims), has_order=False)
