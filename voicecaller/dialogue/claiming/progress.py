"""Taking a contest as far as it can go without another answer."""

from dataclasses import replace

from voicecaller.dialogue import hits, prizes, scoring
from voicecaller.dialogue.claiming import claimants, verdicts
from voicecaller.dialogue.claiming.claim import Claim, Claimant
from voicecaller.dialogue.claiming.contest import Contest, Winner
from voicecaller.dialogue.claiming.examining import examine
from voicecaller.dialogue.claiming.outcomes import Finding, Question
from voicecaller.dialogue.effects import saying
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import last_call
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.chance import shuffled
from voicecaller.rules.facts import CardShown, Result
from voicecaller.rules.game import Game

_DEAD_HEAT = Phrasing("That call also wins for {players:and}, and I hadn't finished saying so.")


def advance(turn: Turn, contest: Contest) -> Contest | None:
    """The contest with its next question, or None once every claim is settled."""
    while contest.claims:
        outcome = _next_step(turn, contest)
        if isinstance(outcome, Question):
            return replace(contest.with_current(outcome.claim), question=outcome)
        contest = outcome
    if contest.winners and _others_may_share(turn.game, contest):
        if turn.state.call_finished is None:
            # Others may win on a call that the shout cut short.
            turn.tell(last_call(turn.game))
        hits.nudge(turn, besides=contest.players)
        question = Question(Topic.OTHERS, saying(Line.ANYONE_ELSE), Claim(turn.game.stage))
        return replace(contest, question=question, asked_for_others=True)
    if contest.winners:
        pay_winners(turn, contest)
    elif turn.game.in_round and not turn.game.still_in:
        turn.say(Line.EVERYONE_OUT)
        scoring.end_round(turn)
    return None


def pay_winners(turn: Turn, contest: Contest) -> None:
    verdicts.pay(turn, [winner.finding for winner in contest.winners])
    if turn.game.is_decided:
        scoring.end_round(turn)
    else:
        turn.close_all()
        prizes.move_on(turn)


def rivals(game: Game, contest: Contest) -> dict[str, Claim]:
    """The bingo claims that are racing, by player."""
    bingos = (claim for claim in contest.claims if claim.stage.is_race)
    return {
        claim.player: claim for claim in bingos if claim.player in game.still_in and claim.player
    }


def toss_coin(turn: Turn, contest: Contest) -> Contest:
    game = turn.game
    racing = rivals(game, contest)
    player = shuffled(racing, "coin", game.setup.seed, len(game.facts))[0]
    turn.say(Line.COIN, player=player)
    return replace(contest.led_by(racing[player].afresh()), had_coin=True)


def _next_step(turn: Turn, contest: Contest) -> Contest | Question:
    game, claim = turn.game, contest.claims[0]
    if objection := claimants.objection(game, claim):
        turn.tell(objection)
        return contest.without(claim)
    if claim.player is None:
        return _identify(game, contest)
    has_won = any(winner.claim.player == claim.player for winner in contest.winners)
    if has_won and not claim.stage.is_race:
        turn.say(Line.ALREADY_WON, player=claim.player)
        return contest.without(claim)
    if not contest.has_order and _is_race(game, claim) and (order := _order(game, contest)):
        return order
    card = claim.card
    if card and card.is_checked and card.number not in game.cards.get(claim.player, ()):
        turn.record(CardShown(claim.player, card.number))
    outcome = examine(game, claim.player, claim, contest.grace)
    return outcome if isinstance(outcome, Question) else _conclude(turn, contest, outcome)


def _identify(game: Game, contest: Contest) -> Contest | Question:
    claim, *queued = contest.claims
    others = (*queued, *(winner.claim for winner in contest.winners))
    known = [c.player for c in others if c.player and c.stage == claim.stage]
    if claim.card and (holder := game.holder_of(claim.card.number)):
        return contest.with_current(claim.owned_by(holder))
    possible = [player for player in game.people if player not in known]
    if len(possible) == 1 and (queued or len(game.people) == 1):
        return contest.with_current(claim.owned_by(possible[0]))
    return claimants.who(game, claim, known)


def _conclude(turn: Turn, contest: Contest, finding: Finding) -> Contest:
    claim = contest.claims[0]
    rest = contest.without(claim)
    if finding.result is not Result.VALID:
        verdicts.refuse(turn, finding)
        return rest
    if not claim.stage.is_race:
        rest = replace(rest, winners=(*rest.winners, Winner(claim, finding)))
        is_waiting = rest.claims or _others_may_share(turn.game, rest)
        if is_waiting and finding.player in turn.game.people:
            turn.say(Line.THAT_IS_GOOD, player=finding.player)
        return rest
    if unwarned := _unwarned(turn, contest, finding):
        turn.say(_DEAD_HEAT, players=unwarned)
        tied = (Claim(claim.stage, Claimant(player, has_owned_up=True)) for player in unwarned)
        later = (each for each in rest.claims if not each.stage.is_race)
        return toss_coin(turn, replace(contest, claims=(claim, *tied, *later)))
    verdicts.pay(turn, [finding])
    if not turn.game.race_is_over:
        return rest
    if turn.game.is_decided:
        scoring.end_round(turn)
        return Contest()
    turn.say(Line.ON_TO_FULL_HOUSE)
    prizes.report(turn)
    return replace(rest, claims=tuple(claim for claim in rest.claims if not claim.stage.is_race))


def _unwarned(turn: Turn, contest: Contest, finding: Finding) -> list[str]:
    """Those who won the race on the same call, but were shouted past before their nudge."""
    game, claim = turn.game, contest.claims[0]
    is_same_call = contest.grace and any(token in finding.tokens for token in game.called[-1:])
    if not (is_same_call and _is_race(game, claim)) or contest.had_coin or finding.awarded:
        return []
    return [
        player
        for player in hits.to_nudge(game, turn.state.settings)
        if player != finding.player and claim.stage.named(hits.win_of(game, player).prize.name)
    ]


def _others_may_share(game: Game, contest: Contest) -> bool:
    winners = {winner.claim.player for winner in contest.winners}
    if contest.is_closed or (len(game.people) == 1 and game.people[0] in winners):
        return False
    stage = contest.winners[0].claim.stage
    still_in = {p for p in game.still_in if p not in game.opponents and game.may_claim(p, stage)}
    return not (contest.asked_for_others or game.opponents) or not still_in <= winners


def _is_race(game: Game, claim: Claim) -> bool:
    """Whether only the first of several such claims can be paid."""
    return claim.stage.is_race and not game.follows("bingos=each")


def _order(game: Game, contest: Contest) -> Contest | Question | None:
    """What must happen before the first claim is checked; None if it has no rival."""
    claim, players = contest.claims[0], list(rivals(game, contest))
    if unnamed := next((c for c in contest.claims if c.stage.is_race and not c.player), None):
        return replace(contest, claims=(unnamed, *contest.without(unnamed).claims))
    if len(players) < 2:
        return None
    caller = game.caller_of(game.round)
    line = Line.CALLER_WHO_WAS_FIRST if caller else Line.WHO_WAS_FIRST
    line = Line.OFFER_COIN if claim.needs_yes_no else line
    return Question(Topic.FIRST, saying(line, caller=caller, players=players), claim)
