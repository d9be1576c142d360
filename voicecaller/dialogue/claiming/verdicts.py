"""Recording findings and announcing them."""

from collections.abc import Sequence

from voicecaller.dialogue import patter, scoring
from voicecaller.dialogue.claiming.outcomes import Finding
from voicecaller.dialogue.effects import saying
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import short_names
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.claims import is_average, points
from voicecaller.rules.facts import Approved, Result, Verdict
from voicecaller.rules.game import Game
from voicecaller.rules.prizes import LONGEST_READ_BACK, Prize

_MOST_TOKENS_REPEATED = 20
_AVERAGE = Phrasing("That's the average total, as I don't have the numbers.", "That's the average.")


def pay(turn: Turn, winners: Sequence[Finding]) -> None:
    game, count = turn.game, len(winners)
    scores = [points(game, winner.prize, winner.tokens, count) for winner in winners]
    praise = patter.praise(game, [winner.player for winner in winners])
    scoring.settle(
        turn,
        [
            Verdict(winner.player, winner.prize.name, winner.result, score, winner.tokens)
            for winner, score in zip(winners, scores, strict=True)
        ],
    )
    if len(set(scores)) == 1 and _goes_unrepeated(game, winners):
        line, players = Line.PRIZE_SHARED if count > 1 else Line.PRIZE_WON, praise.values["players"]
        turn.say(
            line, praise=praise, players=players, what=winners[0].prize.title, points=scores[0]
        )
    else:
        for winner, score in zip(winners, scores, strict=True):
            turn.say(
                _line_for(game, winner),
                praise=saying(praise.line, players=[winner.player]),
                player=winner.player,
                players=[winner.player],
                tokens=short_names(game, winner.tokens),
                what=winner.description or winner.prize.title,
                points=score,
            )
    if any(is_average(game, winner.prize, winner.tokens) for winner in winners):
        turn.say(_AVERAGE)
    scoring.give_scores(turn)


def keep_approved(turn: Turn, winners: Sequence[Finding]) -> None:
    """Save wins that wait for "Anyone else?", in case the program stops before they are paid."""
    approved = tuple(Verdict(w.player, w.prize.name, w.result, 0, w.tokens) for w in winners)
    if approved != turn.game.approved:
        turn.record(Approved(approved))


def _goes_unrepeated(game: Game, winners: Sequence[Finding]) -> bool:
    """Whether the verdict leaves the tokens out, as too many or as never heard."""
    unheard = not any(winner.tokens or winner.awarded for winner in winners)
    count = sum(len(winner.tokens) for winner in winners)
    is_long = game.layout.squares_in(winners[0].prize.ways[0]) > LONGEST_READ_BACK
    return unheard or is_long or count > _MOST_TOKENS_REPEATED


def _line_for(game: Game, winner: Finding) -> Line:
    if winner.awarded:
        return Line.AWARDED
    if _goes_unrepeated(game, [winner]):
        return Line.PRIZE_WON
    return Line.VALID_TOTAL if winner.prize.points is None else Line.VALID


def record(turn: Turn, finding: Finding, out: bool = False) -> None:
    """A claim that wins nothing."""
    verdict = Verdict(finding.player, finding.prize.name, finding.result, 0, finding.tokens, out)
    scoring.settle(turn, [verdict])


def refuse(turn: Turn, finding: Finding) -> None:
    out = finding.punishable and turn.game.follows("false-call=out")
    consolation = patter.consolation(turn.game, finding.player)
    record(turn, finding, out)
    if finding.result is Result.FALSE:
        line = Line.FALSE_AND_OUT if out else Line.FALSE_PLAY_ON if finding.missing else Line.NO_WIN
    else:
        line = Line.LATE if finding.result is Result.LATE else Line.UNCHECKED
    turn.say(line, consolation=consolation, player=finding.player, token=finding.missing)
    if any(turn.game.totals.values()):
        scoring.give_scores(turn)


def withdraw(turn: Turn, player: str, prize: Prize, tokens: tuple[str, ...]) -> None:
    record(turn, Finding(player, prize, Result.WITHDRAWN, tokens))
    turn.say(Line.WITHDRAWN, player=player)
