"""The scene that follows a shout."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from voicecaller.dialogue import queries
from voicecaller.dialogue.answers import (
    CarryOn,
    ClaimPart,
    Done,
    DontKnow,
    FullHouse,
    No,
    Players,
    ReadAll,
    ReadBack,
    Ready,
    Shout,
    Tokens,
    Yes,
)
from voicecaller.dialogue.claiming import evidence, false_alarms, pauses, progress, verdicts
from voicecaller.dialogue.claiming.claim import Claim, Claimant
from voicecaller.dialogue.claiming.claimants import claims_a_missing_prize, stage_claimed
from voicecaller.dialogue.claiming.contest import Contest
from voicecaller.dialogue.claiming.replies import absorb
from voicecaller.dialogue.command import Command
from voicecaller.dialogue.confirming import confirm
from voicecaller.dialogue.effects import saying
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import MOST_TOKENS_SPOKEN, only_prize, short_names
from voicecaller.dialogue.scene import Next, Scene
from voicecaller.dialogue.state import State
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.cards import MOST_CARDS
from voicecaller.rules.claims import best, open_prospects

_OWNING_UP_SECONDS = 5.0
_OPEN_QUESTIONS = (Topic.PLAYER, Topic.FIRST, Topic.CLAIM_TYPE, Topic.READBACK)
_PUT_BY_NAME = (Topic.CLAIM_TYPE, Topic.READBACK)
_ABOUT_RIVALS = (Topic.FIRST, Topic.OTHERS)


def hear_shout(turn: Turn, part: ClaimPart) -> None:
    take_up(turn, _contest_for(turn, part), part)


def hear_opponents(turn: Turn, claimants: tuple[str, ...]) -> None:
    """Those with a prize to share claim it together. Otherwise the first takes the race."""
    game, shared = turn.game, turn.game.stage
    sharing = [p for p in claimants if shared.named(best(game, open_prospects(game, p)).prize.name)]
    stage, players = (shared, sharing) if sharing else (game.on_offer[0], list(claimants[:1]))
    shout = stage.prizes[0].title if sharing and len(game.stages) > 1 else "bingo"
    turn.say(Line.OPPONENT_SHOUTS, players=players, shout=shout)
    claims = tuple(Claim(stage, Claimant(player, has_owned_up=True)) for player in players)
    take_up(turn, Contest(claims, has_order=True))


def hold_claim(turn: Turn, part: ClaimPart) -> None:
    """Keep words whose verdict could not be saved, so that they need not be said again."""
    contest = contest_under_way(turn.state)
    if contest is None and isinstance(part, Shout) and turn.game.players:
        contest = _contest_for(turn, part)
    if contest and Claiming(contest).topic not in _ABOUT_RIVALS:
        turn.close_all()
        turn.open(Claiming(replace(_with_details(turn, contest, part), question=None)))


def _contest_for(turn: Turn, shout: ClaimPart) -> Contest:
    claim = Claim(stage_claimed(turn.game, isinstance(shout, FullHouse)))
    lapsed = turn.state.last_contest
    # A shout that went unowned keeps its grace if it is made again before the next draw.
    grace = turn.in_grace or (lapsed is not None and lapsed.grace)
    return Contest((claim,), grace, is_spoken=turn.spoken_to)


def take_up(turn: Turn, contest: Contest, part: ClaimPart | None = None) -> None:
    """Open the scene, in place of any other, and carry the contest on."""
    turn.close_all()
    turn.update(last_contest=None)
    turn.open(Claiming(contest))
    if part:
        _take_details(turn, contest, part)
    else:
        _carry_on(turn, contest)


def contest_under_way(state: State) -> Contest | None:
    return next((scene.contest for scene in state.scenes if isinstance(scene, Claiming)), None)


@dataclass(frozen=True)
class Claiming(Scene):
    contest: Contest

    @property
    def topic(self) -> Topic:
        return self.contest.question.topic if self.contest.question else Topic.PLAYER

    @property
    def named_tokens(self) -> tuple[str, ...]:
        return self.contest.question.tokens if self.contest.question else ()

    def expectation(self, state: State) -> Expectation:
        wanted = self.contest.question.wanted if self.contest.question else 0
        return replace(super().expectation(state), wanted=wanted)

    def ask(self, turn: Turn) -> None:
        question = self.contest.question
        if question and (turn.state.hesitating or not question.lapses):
            turn.tell(question.say)
        elif onward := _carry_on(turn, self.contest):
            Claiming(onward).ask(turn)

    def hear(self, turn: Turn, command: Command) -> bool:
        if self.topic is Topic.OTHERS:
            return self._hear_others(turn, command)
        if self.topic is Topic.FIRST and self._hear_who_was_first(turn, command):
            return True
        contest = self.contest
        if isinstance(command, ClaimPart):
            if (
                command.source
                and command.source == contest.claims[0].player
                and not command.players
            ):
                self._doubt_the_name(turn)
            else:
                _take_details(turn, contest, command)
        elif isinstance(command, No | Done) and self._ends_the_list:
            named = tuple(claim for claim in contest.claims if claim.player)
            _carry_on(turn, replace(contest, claims=named, is_closed=True))
        elif isinstance(command, No) and self._is_unowned and not contest.claims[0].needs_yes_no:
            self.time_out(turn)  # It may have been a name, which can still be given.
        elif isinstance(command, ReadBack):
            self._read_back(turn)
        elif isinstance(command, DontKnow):
            self._help_along(turn)
        elif isinstance(command, No) and self._may_deny_the_name:
            self._doubt_the_name(turn)
        elif claim := self._amended(turn, command):
            _carry_on(turn, contest.with_current(claim))
        elif isinstance(command, Yes) and turn.inferred and self._is_challenging:
            turn.remark(Line.PLAIN_YES)
        else:
            return False
        return True

    def start_over(self, turn: Turn, is_local: bool) -> bool:
        return is_local and self._edit(turn, lambda heard: heard.from_the_top())

    def remove(self, turn: Turn, tokens: tuple[str, ...], number: int | None) -> bool:
        return self._edit(turn, lambda heard: heard.less(tokens or heard.names[-1:]))

    def _edit(self, turn: Turn, change: Callable[[evidence.ReadBack], evidence.ReadBack]) -> bool:
        for claim in self.contest.claims[:1]:
            _carry_on(turn, self.contest.with_current(claim.reading(change(claim.read_back))))
        return bool(self.contest.claims)

    def misheard(self, turn: Turn) -> None:
        super().misheard(turn)
        if self.topic in _OPEN_QUESTIONS:
            _carry_on(turn, self.contest.with_current(self.contest.claims[0].failed()))

    def cancel(self, turn: Turn) -> None:
        contest = self.contest
        if self.topic is Topic.OTHERS:
            # It may be somebody else's "never mind", and the win has been checked.
            question = saying(Line.CONFIRM_WITHDRAW, player=contest.winners[-1].claim.player)
            confirm(turn, question, Claiming(contest.reopened()).cancel)
            return
        if self._is_unowned:
            false_alarms.count(turn, contest)
        latecomers = [claim for claim in contest.claims if claim.claimant.is_latecomer]
        claim = latecomers[-1] if latecomers and self.topic is Topic.FIRST else contest.claims[0]
        if claim.player:
            what = claim.prize(turn.game) or claim.stage.prizes[0]
            verdicts.withdraw(turn, claim.player, what, claim.names)
        elif len(contest.claims) == 1 and not contest.winners:
            turn.remark(Line.CARRYING_ON)
        _carry_on(turn, contest.without(claim))

    def patience(self, state: State) -> float | None:
        patience = super().patience(state)
        return patience and (_OWNING_UP_SECONDS if self._is_unowned else patience)

    def deserves_reminder(self, state: State) -> bool:
        """An unowned shout may have been a false alarm, which must cost only seconds."""
        return state.garbled or not self._is_unowned

    def time_out(self, turn: Turn) -> None:
        if not self._is_unowned:
            super().time_out(turn)
            return
        self.cancel(turn)
        if not turn.state.scenes:
            turn.update(last_contest=replace(self.contest, question=None, is_spoken=False))

    @property
    def _is_unowned(self) -> bool:
        return self.topic is Topic.PLAYER and not self.contest.claims[0].claimant.has_owned_up

    @property
    def _ends_the_list(self) -> bool:
        """Whether the caller is asking for one more claimant than has been named."""
        question = self.contest.question
        is_open = question is not None and question.if_no is None
        return self.topic is Topic.PLAYER and is_open and bool(self.contest.players)

    @property
    def _is_challenging(self) -> bool:
        return self.contest.question is not None and self.contest.question.is_challenge

    @property
    def _may_deny_the_name(self) -> bool:
        """Whether the question named a player, and is not one that "no" answers."""
        question = self.contest.question
        return self.topic in _PUT_BY_NAME and question is not None and question.if_no is None

    def _doubt_the_name(self, turn: Turn) -> None:
        claim = self.contest.claims[0]
        assert claim.player is not None
        turn.remark(Line.NAME_IN_DOUBT, player=claim.player)
        _carry_on(turn, self.contest.with_current(claim.ruling_out(claim.player)))

    def _help_along(self, turn: Turn) -> None:
        """For "I don't know": an open question is broken into ones for yes or no."""
        question = self.contest.question
        if question and question.if_yes:
            turn.remark(Line.TAKE_YOUR_TIME)
        else:
            _carry_on(turn, self.contest.with_current(self.contest.claims[0].by_yes_and_no()))

    def _amended(self, turn: Turn, command: Command) -> Claim | None:
        """The current claim after a plain answer; None if the command is not one."""
        claim, question = self.contest.claims[0], self.contest.question
        assert question is not None
        match command:
            case Yes(past):
                return question.after_yes(is_plain=not (past or turn.may_be_misheard))
            case No() if self.topic is not Topic.FIRST:
                return question.if_no or claim
            case Done() if self.topic is Topic.SPARES:
                return question.if_no
            case Done():
                return claim.reading(claim.read_back.ending_here(is_whole=True))
            case ReadAll():
                return claim.afresh().reading_all()
        return None

    def _read_back(self, turn: Turn) -> None:
        tokens = short_names(turn.game, self.contest.claims[0].names)
        is_in_question = 0 < len(tokens) < MOST_TOKENS_SPOKEN and not turn.state.settings.brief
        if not is_in_question:
            turn.say(Line.SO_FAR if tokens else Line.NONE_SO_FAR, tokens=tokens)

    def _hear_who_was_first(self, turn: Turn, command: Command) -> bool:
        contest, racing = self.contest, progress.rivals(turn.game, self.contest)
        named = command.players if isinstance(command, Players) and not command.me_too else ()
        if len(named) == 1 and named[0] in racing:
            assert isinstance(command, Players)
            first = racing[named[0]].afresh().hearing(turn.game, command)
            _carry_on(turn, contest.led_by(first))
        elif isinstance(command, DontKnow) or (
            isinstance(command, Yes) and contest.claims[0].needs_yes_no
        ):
            _carry_on(turn, progress.toss_coin(turn, contest))
        elif isinstance(command, No):
            _carry_on(turn, contest.with_current(contest.claims[0].afresh()))
        else:
            return False
        return True

    def _hear_others(self, turn: Turn, command: Command) -> bool:
        if isinstance(command, No | Done | Next | CarryOn | Ready):
            progress.pay_winners(turn, self.contest)
        elif isinstance(command, Yes | ClaimPart):
            self._hear_another(turn, command if isinstance(command, ClaimPart) else Players())
        elif isinstance(command, DontKnow):
            turn.remark(Line.TAKE_YOUR_TIME)
        else:
            return False
        return True

    def _hear_another(self, turn: Turn, part: ClaimPart) -> None:
        contest, latest = self.contest, self.contest.winners[-1].claim
        is_winner = part.players == (latest.player,)
        if is_winner and part.answer is False and not part.tokens:
            progress.pay_winners(turn, contest)
        elif _only_repeats(part, latest):
            turn.say(Line.ALREADY_WON, player=latest.player)
        elif part.corrects_player and not is_winner:
            player = part.players[0]
            corrected = contest.reopened().with_current(latest.owned_by(player))
            question = saying(Line.CONFIRM_NAME, player=player, other=latest.player)
            confirm(turn, question, partial(take_up, contest=corrected))
        elif part.wrong or part.corrects:
            _take_details(turn, contest.reopened(), part)
        else:
            another = replace(contest, claims=(Claim(latest.stage),), question=None)
            _take_details(turn, another, replace(part, me_too=False))


def _only_repeats(part: ClaimPart, won: Claim) -> bool:
    """The winner's line, read again, must not serve the next claimant."""
    read = {mention.token for mention in part.tokens}
    return isinstance(part, Tokens) and not part.players and bool(read) and read == set(won.names)


def _with_details(turn: Turn, contest: Contest, part: ClaimPart) -> Contest:
    if not all(1 <= number <= MOST_CARDS for number in part.cards):
        turn.say(Line.NO_SUCH_CARD, noun=turn.game.layout.card_noun, most=MOST_CARDS)
        part = replace(part, cards=())
    if claims_a_missing_prize(turn.game, part):
        turn.tell(only_prize(turn.game))
    if part.tokens and turn.game.follows("check=host"):
        queries.say_whether_called(turn, [mention.token for mention in part.tokens])
    return absorb(turn.game, contest, part, turn.may_be_misheard)


def _take_details(turn: Turn, contest: Contest, part: ClaimPart) -> None:
    if turn.may_be_going_on:
        contest, part = pauses.going_on(turn.game, contest, part)
    contest = _with_details(turn, contest, part)
    if turn.spoken_to and (held := pauses.held_open(turn.game, contest, part)):
        turn.become(Claiming(held))
        turn.hesitate()
        return
    onward = _carry_on(turn, contest)
    if onward and onward.question and onward.question.can_wait and part.tokens:
        turn.hesitate()


def _carry_on(turn: Turn, contest: Contest) -> Contest | None:
    false_alarms.take_back_if_owned(turn, contest)
    onward = progress.advance(turn, contest)
    verdicts.keep_approved(turn, [winner.finding for winner in onward.winners] if onward else [])
    if onward:
        turn.become(Claiming(onward))
    else:
        turn.close_all()
    return onward
