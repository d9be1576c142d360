"""What the table can do to a claim before its verdict. Each is False if there is no such claim."""

from dataclasses import replace
from functools import partial

from voicecaller.dialogue.answers import Players
from voicecaller.dialogue.claiming import verdicts
from voicecaller.dialogue.claiming.claim import Claim, Claimant
from voicecaller.dialogue.claiming.claimants import stage_claimed
from voicecaller.dialogue.claiming.contest import Contest, Winner
from voicecaller.dialogue.claiming.evidence import ReadBack
from voicecaller.dialogue.claiming.examining import awarded
from voicecaller.dialogue.claiming.outcomes import Finding
from voicecaller.dialogue.claiming.scene import Claiming, contest_under_way, take_up
from voicecaller.dialogue.confirming import confirm
from voicecaller.dialogue.effects import saying
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.parts import Mention, Place
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.claims import points
from voicecaller.rules.facts import Result
from voicecaller.rules.game import Game

__all__ = ["contest_under_way"]

_FORGIVEN = Phrasing("No harm done, {player}. You're still in.", "{player:^} is still in.")
_ALLOW_LATE = Phrasing("Count {player}'s claim, even if it's late?")
_APPROVED = Phrasing("I have the {what} for {players:and}.")


def rename_claimant(turn: Turn, player: str) -> bool:
    """It also takes a shout that nobody owned up to in time."""
    return _tell_the_claim(turn, Players((player,), instead=True))


def add_claimants(turn: Turn, players: tuple[str, ...]) -> bool:
    return _tell_the_claim(turn, Players(players, me_too=True))


def _tell_the_claim(turn: Turn, part: Players) -> bool:
    if contest := contest_under_way(turn.state) or turn.state.last_contest:
        turn.close_all()
        turn.update(last_contest=None)
        turn.open(Claiming(contest))
        Claiming(contest).hear(turn, part)
    return contest is not None


def drop_claimants(turn: Turn, players: tuple[str, ...]) -> bool:
    contest = contest_under_way(turn.state)
    dropped = (
        [p for p in players or contest.players[-1:] if p in contest.players] if contest else []
    )
    if not (contest and dropped):
        return False
    for claim in (*contest.claims, *(winner.claim for winner in contest.winners)):
        if claim.player and claim.player in dropped:
            _withdraw(turn, claim.player, claim)
    take_up(turn, contest.less(dropped))
    return True


def forgive(turn: Turn, players: tuple[str, ...]) -> bool:
    contest, claim = _claim_of(turn, players)
    if not (contest and claim and claim.player):
        return False
    is_challenged = contest.question is not None and contest.question.is_challenge
    if not is_challenged and set(players or turn.game.out) & set(turn.game.out):
        return False  # It is about an earlier claim.
    prize = claim.prize(turn.game) or claim.stage.prizes[0]
    result = Result.FALSE if is_challenged else Result.WITHDRAWN
    verdicts.record(turn, Finding(claim.player, prize, result, claim.names))
    turn.say(_FORGIVEN, player=claim.player)
    take_up(turn, contest.without(claim))
    return True


def overlook_lateness(turn: Turn, players: tuple[str, ...]) -> bool:
    contest, claim = _claim_of(turn, players)
    if contest and claim:
        allowed = contest.with_current(replace(claim, may_be_late=True))
        confirm(turn, saying(_ALLOW_LATE, player=claim.player), partial(take_up, contest=allowed))
    return claim is not None


def _claim_of(turn: Turn, players: tuple[str, ...]) -> tuple[Contest | None, Claim | None]:
    """The claim being heard, if it has an owner and nobody else was named."""
    contest = contest_under_way(turn.state)
    heard = contest.claims[:1] if contest else ()
    return contest, next(
        (c for c in heard if c.player and c.player in (players or [c.player])), None
    )


def _withdraw(turn: Turn, player: str, claim: Claim) -> None:
    verdicts.withdraw(turn, player, claim.prize(turn.game) or claim.stage.prizes[0], claim.names)


def follow_rename(turn: Turn, old: str, new: str) -> None:
    def renamed(claim: Claim) -> Claim:
        return claim.owned_by(new) if claim.player == old else claim

    if (contest := contest_under_way(turn.state)) and old in contest.players:
        claims = [renamed(winner.claim) for winner in contest.winners]
        winners = (
            Winner(claim, replace(winner.finding, player=claim.player or new))
            for claim, winner in zip(claims, contest.winners, strict=True)
        )
        contest = replace(contest, claims=tuple(map(renamed, contest.claims)))
        take_up(turn, replace(contest, winners=tuple(winners), question=None))


def award(turn: Turn, player: str, is_full_house: bool, place: Place | None) -> None:
    """Pay a claim unchecked. What is not said is taken from the player's last attempt."""
    game = turn.game
    if not game.in_round:
        line = Line.ROUND_IS_OVER if game.round else Line.SAY_READY
        turn.remark(line, word=game.variant.round_word)
        return
    stage = stage_claimed(game, is_full_house)
    if not game.may_claim(player, stage):
        turn.remark(Line.UNDO_FIRST)
        return
    contest = contest_under_way(turn.state) or Contest()
    begun = next((c for c in contest.claims if (c.player, c.stage) == (player, stage)), None)
    tried = [v for v in game.verdicts if v.player == player and stage.named(v.claim)]
    place = place or (begun.place if begun else None)
    declared = place.prize_in(stage, game.layout) if place else None
    prize = declared or (stage.named(tried[-1].claim) if tried else None) or stage.prizes[0]
    is_same = tried and tried[-1].claim == prize.name and not prize.most_spares
    tokens = tried[-1].tokens if is_same else begun.names if begun else ()
    read_back = ReadBack(tuple(map(Mention, tokens)), free_space=True)
    card = begun.card if begun else None
    claim = Claim(stage, Claimant(player), read_back=read_back, card=card, awarded=prize)
    worth = points(game, prize, awarded(game, player, claim, prize).tokens, len(game.approved) + 1)
    question = saying(Line.CONFIRM_AWARD, player=player, what=prize.title, points=worth)
    confirm(turn, question, partial(_pay, claim))


def _pay(claim: Claim, turn: Turn) -> None:
    contest = contest_under_way(turn.state) or Contest()
    named = tuple(other for other in contest.claims if other.player)
    take_up(turn, replace(contest, claims=named).led_by(claim))


def pay_approved(turn: Turn) -> bool:
    if winners := _approved(turn.game):
        verdicts.pay(turn, [winner.finding for winner in winners])
    return bool(winners)


def resume_approved(turn: Turn) -> bool:
    """Back to "Anyone else?", for a game that stopped there."""
    if winners := _approved(turn.game):
        players = [winner.finding.player for winner in winners]
        turn.say(_APPROVED, what=winners[0].finding.prize.title, players=players)
        take_up(turn, Contest(winners=winners))
    return bool(winners)


def _approved(game: Game) -> tuple[Winner, ...]:
    return tuple(
        Winner(
            Claim(game.stage, Claimant(win.player, has_owned_up=True)).reading(
                ReadBack(tuple(map(Mention, win.tokens)))
            ),
            Finding(win.player, prize, Result.VALID, win.tokens),
        )
        for win in game.approved
        if game.in_round and (prize := game.stage.named(win.claim))
    )
