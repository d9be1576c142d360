"""The scene that follows a shout: one claim or several, taken in turn to their verdicts."""

from dataclasses import dataclass, replace

from voicecaller.dialogue import scoring
from voicecaller.dialogue.claiming import claimants, verdicts
from voicecaller.dialogue.claiming.claim import Claim
from voicecaller.dialogue.claiming.claimants import Claims
from voicecaller.dialogue.claiming.examining import examine
from voicecaller.dialogue.claiming.outcomes import Finding, Question
from voicecaller.dialogue.effects import saying
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.intents import SHOUTS, Act, Intent
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import short_names
from voicecaller.dialogue.scene import Scene
from voicecaller.dialogue.state import State
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.board import Combination
from voicecaller.rules.cards import MOST_CARDS
from voicecaller.rules.chance import shuffled
from voicecaller.rules.facts import CardShown, Result
from voicecaller.rules.game import Game

_OWNING_UP_SECONDS = 5.0
_DETAILS = (*SHOUTS, Act.TOKENS, Act.PLAYERS, Act.CLAIM_TYPE, Act.CARD, Act.ME_TOO)


def open_contest(turn: Turn, intent: Intent) -> None:
    claim = Claim(full_house=claimants.is_full_house(turn.game, intent.act))
    contest = Contest((claim,), grace=turn.in_grace)
    turn.open(contest)
    contest.take_details(turn, intent)


@dataclass(frozen=True)
class Contest(Scene):
    claims: Claims = ()
    """Those still to be settled; the first is being heard."""
    grace: bool = False
    winners: tuple[Finding, ...] = ()
    """Verified claims that end the round, held until nobody else has one."""
    has_order: bool = False
    asked_for_others: bool = False
    question: Question | None = None

    @property
    def topic(self) -> Topic:
        return self.question.topic if self.question else Topic.PLAYER

    @property
    def named_tokens(self) -> tuple[str, ...]:
        return self.question.tokens if self.question else ()

    def expectation(self, state: State) -> Expectation:
        wanted = self.question.wanted if self.question else 0
        return replace(super().expectation(state), wanted=wanted)

    def led_by(self, claim: Claim) -> "Contest":
        others = tuple(c for c in self.claims if c.player not in (None, claim.player))
        return replace(self, claims=(claim, *others), has_order=True, question=None)

    def ask(self, turn: Turn) -> None:
        if question := self.question or _advance(turn, self):
            turn.tell(question.say)

    def hear(self, turn: Turn, intent: Intent) -> bool:
        if self.topic is Topic.FIRST:
            return self._hear_who_was_first(turn, intent)
        if self.topic is Topic.OTHERS:
            return self._hear_others(turn, intent)
        question, claim = self.question, self.claims[0]
        assert question is not None
        match intent.act:
            case Act.YES if question.if_yes:
                self._go_on(turn, question.if_yes)
            case Act.NO if question.if_no:
                self._go_on(turn, question.if_no)
            case Act.NO if self.topic is Topic.PLAYER:
                self.cancel(turn)
            case Act.NO:
                self._go_on(turn, replace(claim, player=None))
            case Act.READ_ALL:
                self._go_on(turn, replace(claim, reading_all=True, failures=0))
            case Act.REMOVE:
                wrong = [mention.token for mention in intent.tokens] or claim.names[-1:]
                kept = tuple(mention for mention in claim.tokens if mention.token not in wrong)
                self._go_on(turn, replace(claim, tokens=kept))
            case Act.READ_BACK:
                tokens = short_names(turn.game, claim.names)
                turn.say(Line.SO_FAR if tokens else Line.NONE_SO_FAR, tokens=tokens)
            case act if act in _DETAILS:
                self.take_details(turn, intent)
            case _:
                return False
        return True

    def take_details(self, turn: Turn, intent: Intent) -> None:
        game, before = turn.game, self.claims[0]
        if intent.number is not None and not 1 <= intent.number <= MOST_CARDS:
            turn.say(Line.NO_SUCH_CARD, most=MOST_CARDS)
            intent = replace(intent, number=None)
        answered, intent = _implied_answer(self.question, before, intent)
        current, *queued = claimants.with_names(game, (answered, *self.claims[1:]), intent)
        # In "bingo, red, top row...", said over green's claim, the details are red's.
        speaker = intent.players[0] if intent.players else current.player
        owner = next((claim for claim in (current, *queued) if claim.player == speaker), current)
        claims = [c.hearing(game, intent) if c is owner else c for c in (current, *queued)]
        if intent.tokens and self.topic is Topic.READBACK and claims[0].names == before.names:
            claims[0] = claims[0].failed()
        has_order = self.has_order and len(claims) <= len(self.claims)
        question = _advance(turn, replace(self, claims=tuple(claims), has_order=has_order))
        if question and question.can_wait and intent.tokens:
            turn.hesitate()

    def misheard(self, turn: Turn) -> None:
        super().misheard(turn)
        if self.claims and self.topic in (
            Topic.PLAYER,
            Topic.FIRST,
            Topic.CLAIM_TYPE,
            Topic.READBACK,
        ):
            self._go_on(turn, self.claims[0].failed())

    def cancel(self, turn: Turn) -> None:
        if not self.claims:
            *winners, last = self.winners
            verdicts.withdraw(turn, last.player, last.claim, last.tokens)
            _advance(turn, replace(self, winners=tuple(winners)))
            return
        claim = self.claims[0]
        if claim.player:
            what = claim.combination(turn.game) or Combination.LINE
            verdicts.withdraw(turn, claim.player, what, claim.names)
        elif len(self.claims) == 1 and not self.winners:
            turn.remark(Line.CARRYING_ON)
        _advance(turn, replace(self, claims=self.claims[1:]))

    def patience(self, state: State) -> float | None:
        patience = super().patience(state)
        return patience and (_OWNING_UP_SECONDS if self.topic is Topic.PLAYER else patience)

    def deserves_reminder(self, state: State) -> bool:
        """An unowned shout may have been a false alarm, which must cost only seconds."""
        return state.garbled or not self._may_be_false_alarm

    def time_out(self, turn: Turn) -> None:
        if self._may_be_false_alarm:
            self.cancel(turn)
        else:
            super().time_out(turn)

    @property
    def _may_be_false_alarm(self) -> bool:
        return self.topic is Topic.PLAYER and not self.claims[0].tokens

    def _go_on(self, turn: Turn, claim: Claim) -> None:
        if claim.card_checked and claim.player and claim.card and not self.claims[0].card_checked:
            turn.record(CardShown(claim.player, claim.card))
        _advance(turn, replace(self, claims=(claim, *self.claims[1:])))

    def _hear_who_was_first(self, turn: Turn, intent: Intent) -> bool:
        rivals = _rivals(turn.game, self.claims)
        if intent.act is Act.PLAYERS and len(intent.players) == 1 and intent.players[0] in rivals:
            if not intent.me_too:
                _advance(turn, _put_first(self, intent.players[0]))
        elif intent.act in (Act.DONT_KNOW, Act.NO):
            _advance(turn, _toss_coin(turn, self))
        elif intent.act in _DETAILS:
            self.take_details(turn, replace(intent, corrects=False))
        else:
            return False
        return True

    def _hear_others(self, turn: Turn, intent: Intent) -> bool:
        if intent.act is Act.NO:
            _pay_winners(turn, self)
        elif intent.act is Act.YES or intent.act in _DETAILS:
            claim = Claim(full_house=self.winners[0].claim is Combination.FULL_HOUSE)
            contest = replace(self, claims=(claim,), question=None)
            contest.take_details(turn, replace(intent, me_too=False))
        else:
            return False
        return True


def _implied_answer(
    question: Question | None, claim: Claim, intent: Intent
) -> tuple[Claim, Intent]:
    """Tokens given in reply to a yes-or-no question may answer it: "no, Oxo", or just "Oxo"."""
    named = {mention.token for mention in intent.tokens}
    if question is None or intent.retracted or (intent.players and intent.corrects):
        return claim, intent
    if intent.answer and question.if_yes and named <= set(question.tokens):
        return question.if_yes, intent
    denies = intent.answer is False or (question.disputed and named)
    if denies and question.if_no and named.isdisjoint(question.tokens) and question.disputed:
        return question.if_no, replace(intent, corrects=False)
    if question.topic is Topic.SPARES and intent.answer is False and question.if_no:
        return question.if_no, intent
    return claim, replace(intent, corrects=intent.corrects and question.topic is not Topic.CONFIRM)


def _advance(turn: Turn, contest: Contest) -> Question | None:
    """Settle all that can be settled. Returns the open question, or None if the contest is over."""
    while contest.claims:
        outcome = _next_step(turn, contest)
        if isinstance(outcome, Contest):
            contest = outcome
            continue
        turn.become(replace(contest, claims=(outcome.claim, *contest.claims[1:]), question=outcome))
        return outcome
    game = turn.game
    if contest.winners and _others_may_share(game, contest):
        if turn.state.call_finished is None:
            # Others may win on a call that the shout cut short.
            turn.say(Line.LAST_CALL, token=game.called[-1])
        question = Question(Topic.OTHERS, saying(Line.ANYONE_ELSE), Claim())
        turn.become(replace(contest, question=question, asked_for_others=True))
        return question
    if contest.winners:
        _pay_winners(turn, contest)
    elif not game.still_in:
        turn.say(Line.EVERYONE_OUT)
        scoring.end_round(turn)
    else:
        turn.close()
    return None


def _next_step(turn: Turn, contest: Contest) -> Contest | Question:
    game = turn.game
    claim, *queued = contest.claims
    rest = replace(contest, claims=tuple(queued), has_order=False)
    won = [winner.player for winner in contest.winners]
    if objection := claimants.objection(game, claim):
        turn.tell(objection)
        return rest
    if claim.player is None:
        known = [*won, *(c.player for c in queued if c.player and c.full_house == claim.full_house)]
        possible = [player for player in game.players if player not in known]
        if len(possible) == 1 and (queued or len(game.players) == 1):
            return replace(contest, claims=(replace(claim, player=possible[0]), *queued))
        return claimants.who(game, claim, known)
    if claim.player in won and claim.combination(game) is game.variant.finale:
        turn.say(Line.ALREADY_WON, player=claim.player)
        return rest
    if not contest.has_order and _is_race(game, claim) and (order := _settle_order(turn, contest)):
        return order
    outcome = examine(game, claim.player, claim, contest.grace)
    return outcome if isinstance(outcome, Question) else _conclude(turn, rest, outcome)


def _conclude(turn: Turn, rest: Contest, finding: Finding) -> Contest:
    if finding.result is not Result.VALID:
        verdicts.refuse(turn, finding)
        return rest
    if finding.claim is turn.game.variant.finale:
        rest = replace(rest, winners=(*rest.winners, finding))
        if rest.claims or _others_may_share(turn.game, rest):
            turn.say(Line.THAT_IS_GOOD, player=finding.player)
        return rest
    verdicts.pay(turn, [finding])
    if turn.game.bingo_is_open:
        return rest
    turn.say(Line.ON_TO_FULL_HOUSE)
    return replace(rest, claims=tuple(claim for claim in rest.claims if claim.full_house))


def _others_may_share(game: Game, contest: Contest) -> bool:
    if len(game.players) == 1:
        return False
    return not contest.asked_for_others or len(contest.winners) < len(game.still_in)


def _pay_winners(turn: Turn, contest: Contest) -> None:
    verdicts.pay(turn, contest.winners)
    scoring.end_round(turn)


def _is_race(game: Game, claim: Claim) -> bool:
    """Whether only the first of several such claims can be paid."""
    return game.variant.has_house_rules and game.rules.bingos == "one" and not claim.full_house


def _rivals(game: Game, claims: Claims) -> list[str]:
    return [c.player for c in claims if c.player in game.still_in and c.player and not c.full_house]


def _settle_order(turn: Turn, contest: Contest) -> Contest | Question | None:
    game, claims = turn.game, contest.claims
    if unnamed := next((c for c in claims if c.player is None and not c.full_house), None):
        return replace(contest, claims=(unnamed, *(c for c in claims if c is not unnamed)))
    rivals = _rivals(game, claims)
    if len(rivals) < 2:
        return None
    if claims[0].needs_yes_no:
        return _toss_coin(turn, contest)
    caller = game.caller_of(game.round)
    line = Line.CALLER_WHO_WAS_FIRST if caller else Line.WHO_WAS_FIRST
    return Question(Topic.FIRST, saying(line, caller=caller, players=rivals), claims[0])


def _toss_coin(turn: Turn, contest: Contest) -> Contest:
    game = turn.game
    player = shuffled(_rivals(game, contest.claims), "coin", game.setup.seed, len(game.facts))[0]
    turn.say(Line.COIN, player=player)
    return _put_first(contest, player)


def _put_first(contest: Contest, player: str) -> Contest:
    claims = sorted(contest.claims, key=lambda claim: claim.player != player or claim.full_house)
    return replace(contest, claims=tuple(replace(c, failures=0) for c in claims), has_order=True)
