"""What an utterance does to a contest. Three things are settled in turn: whether it answers the
open question, whom it names, and whose claim its details belong to."""

from dataclasses import replace

from voicecaller.dialogue.claiming.claim import Claim, Claimant
from voicecaller.dialogue.claiming.claimants import stage_claimed
from voicecaller.dialogue.claiming.contest import Contest
from voicecaller.dialogue.claiming.outcomes import Question
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.intents import SHOUTS, Act, Intent
from voicecaller.rules.game import Game


def absorb(game: Game, contest: Contest, intent: Intent) -> Contest:
    question = contest.question
    if question and _name_is_a_clipped_token(question, intent):
        intent = replace(intent, players=())
    if question and (answered := _implied_answer(question, intent)):
        contest, intent = contest.with_current(answered), replace(intent, corrects=False)
    elif question and question.topic is Topic.CONFIRM:
        intent = replace(intent, corrects=False)
    contest = _with_details(game, _with_claimants(game, contest, intent), intent)
    if question and _is_no_further(question, contest.claims[0], intent):
        return contest.with_current(contest.claims[0].failed())
    return contest


def _is_no_further(question: Question, after: Claim, intent: Intent) -> bool:
    """A read-back may be heard differently each time and still get nowhere."""
    before, now = question.claim.read_back, after.read_back
    if not question.wanted or intent.act is not Act.TOKENS:
        return False
    if intent.corrects or intent.retracted:
        return (now.names, now.free_space) == (before.names, before.free_space)
    # If a doubtful last token is confirmed, the read-back is over and the failure costs nothing.
    last_is_doubtful = question.wanted == 1 and not all(mention.sure for mention in now.tokens)
    return last_is_doubtful or now.squares <= before.squares


def _name_is_a_clipped_token(question: Question, intent: Intent) -> bool:
    """A short read-back with "red" in it more likely held "Red Bull" than a second claimant."""
    says_more = intent.corrects_player or intent.me_too or intent.place
    return intent.act is Act.TOKENS and len(intent.tokens) < question.wanted and not says_more


def _implied_answer(question: Question, intent: Intent) -> Claim | None:
    """Other words may carry a yes or a no: "yes, Twix", "no, Oxo", or just "Oxo"."""
    named = {mention.token for mention in intent.tokens}
    if intent.retracted or intent.corrects_player:
        return None
    if intent.answer:
        return question.after_yes(intent) if named <= set(question.tokens) else None
    if question.topic is Topic.SPARES:
        return question.if_no if intent.answer is False else None
    is_denial = intent.answer is False or named
    return (
        question.if_no
        if question.disputed and is_denial and named.isdisjoint(question.tokens)
        else None
    )


def _with_claimants(game: Game, contest: Contest, intent: Intent) -> Contest:
    current, *queued = contest.claims
    names = intent.players
    is_in_doubt = current.player in current.claimant.ruled_out and not intent.me_too
    if names and (current.player is None or is_in_doubt or intent.corrects_player):
        current = current.owned_by(names[0])
        queued = [c for c in queued if (c.player, c.stage) != (names[0], current.stage)]
    elif intent.act is Act.ME_TOO and not intent.me_too:
        current = current.owned()

    stage = stage_claimed(game, intent.act) if intent.act in SHOUTS else current.stage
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
    if (intent.me_too or is_another_shout) and not names and has_room:
        claims.append(Claim(stage, Claimant(is_latecomer=True)))
    has_order = contest.has_order and len(claims) <= len(contest.claims)
    return replace(contest, claims=tuple(claims), has_order=has_order)


def _with_details(game: Game, contest: Contest, intent: Intent) -> Contest:
    """In "bingo, red, top row...", said over green's claim, the details are red's."""
    if len(intent.players) > 1:
        intent = replace(intent, number=None)  # There is no telling whose card it is.
    named = (claim for claim in contest.claims if (claim.player,) == intent.players[:1])
    owner = next(named, contest.claims[0])
    claims = (claim.hearing(game, intent) if claim is owner else claim for claim in contest.claims)
    return replace(contest, claims=tuple(claims))
