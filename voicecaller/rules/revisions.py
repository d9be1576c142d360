"""Putting a round's verdicts right. Each function gives all of its settlements afresh."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from voicecaller.rules import claims
from voicecaller.rules.claims import Prospect
from voicecaller.rules.facts import Result, Settlement, Verdict
from voicecaller.rules.game import Game
from voicecaller.rules.prizes import Prize, Stage
from voicecaller.rules.variants import VARIANTS

Sheet = tuple[Settlement, ...]


def open_to_revision(game: Game) -> Sheet:
    """The latest round's, until the next one's first call."""
    return () if game.is_replaying else game.round_settlements


def stage_of(game: Game, claim: str) -> Stage:
    """Its prize may have been skipped or dropped since."""
    stages = (*game.as_played.variant.stages, *VARIANTS[game.setup.variant].prize_choices.values())
    return next(stage for stage in stages if stage.named(claim))


def prize_of(game: Game, claim: str) -> Prize:
    return next(prize for prize in stage_of(game, claim).prizes if prize.name == claim)


def best_known(game: Game, player: str, claim: str) -> Prospect | None:
    """How the player stands for that prize, if any board of theirs is known."""
    prospects = claims.prospects(game, game.known_boards(player), stage_of(game, claim))
    return claims.best(game, prospects) if prospects else None


def win_for(game: Game, player: str, claim: str, tokens: Sequence[str] = ()) -> Verdict:
    """On the table's word. A known board that bears it out is scored as it lies."""
    prize, known = prize_of(game, claim), best_known(game, player, claim)
    if known and not known.needs:
        prize, tokens = known.prize, known.tokens
    points = claims.points(game, prize, tokens)
    return Verdict(player, prize.name, Result.VALID, points, tuple(tokens))


def with_verdicts(game: Game, settlement: Settlement, verdicts: Sequence[Verdict]) -> Sheet:
    """With these in place of one settlement's. A prize that is divided is divided afresh."""
    revised = replace(settlement, verdicts=_divided(game, verdicts))
    sheet = (revised if each is settlement else each for each in game.round_settlements)
    return tuple(each for each in sheet if each.verdicts)


def _divided(game: Game, verdicts: Sequence[Verdict]) -> tuple[Verdict, ...]:
    def share(verdict: Verdict) -> Verdict:
        prize = prize_of(game, verdict.claim)
        is_one_prize = stage_of(game, verdict.claim).is_race and game.follows("bingos=one")
        if prize.points and verdict.result is Result.VALID and (prize.is_divided or is_one_prize):
            return replace(verdict, points=prize.points // len(verdicts))
        return verdict

    return tuple(map(share, verdicts))


def let_off(game: Game, players: Collection[str]) -> Sheet:
    def standing(verdicts: Iterable[Verdict]) -> tuple[Verdict, ...]:
        return tuple(each for each in verdicts if not (each.out and each.player in players))

    sheet = (replace(each, verdicts=standing(each.verdicts)) for each in game.round_settlements)
    return tuple(each for each in sheet if each.verdicts)


def win_to_join(game: Game, late: Settlement) -> Settlement | None:
    """The win that a late claim would have to share, if its prize has gone to somebody else."""
    stage = stage_of(game, late.claim)
    if stage.is_race and game.follows("bingos=each"):
        return None
    wins = (each for each in game.round_settlements if each.is_win and not each.plays_on)
    return next((each for each in wins if stage.named(each.claim)), None)


def allowed(game: Game, late: Settlement) -> Sheet:
    verdicts = [
        replace(
            v, result=Result.VALID, points=claims.points(game, prize_of(game, v.claim), v.tokens)
        )
        for v in late.verdicts
    ]
    if (win := win_to_join(game, late)) is None:
        return with_verdicts(game, late, verdicts)
    return tuple(s for s in with_verdicts(game, win, (*win.verdicts, *verdicts)) if s is not late)


def played_on(game: Game, stage: Stage) -> Sheet:
    return tuple(
        replace(each, plays_on=True) if each.is_win and stage.named(each.claim) else each
        for each in game.round_settlements
    )
