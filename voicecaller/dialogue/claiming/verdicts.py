"""Recording findings and announcing them."""

from collections.abc import Sequence

from voicecaller.dialogue import patter, scoring
from voicecaller.dialogue.claiming.outcomes import Finding
from voicecaller.dialogue.effects import saying
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import short_names
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.claims import points
from voicecaller.rules.facts import Result, Verdict
from voicecaller.rules.prizes import Prize


def pay(turn: Turn, winners: Sequence[Finding]) -> None:
    game = turn.game
    verdicts = [
        Verdict(
            w.player,
            w.prize.name,
            w.result,
            points(game, w.prize, w.tokens, len(winners)),
            w.tokens,
        )
        for w in winners
    ]
    prize = winners[0].prize
    players = [winner.player for winner in winners]
    praise = patter.praise(turn.game, players)
    scoring.settle(turn, verdicts)
    if prize.is_whole_board:
        line = Line.FULL_HOUSE_SHARED if len(verdicts) > 1 else Line.FULL_HOUSE_WON
        turn.say(line, praise=praise, players=players, points=verdicts[0].points)
    else:
        line = Line.VALID_TOTAL if prize.points is None else Line.VALID
        for winner, verdict in zip(winners, verdicts, strict=True):
            turn.say(
                Line.AWARDED if winner.awarded else line,
                praise=saying(praise.line, players=[winner.player]),
                player=winner.player,
                tokens=short_names(turn.game, winner.tokens),
                what=winner.description,
                points=verdict.points,
            )
    scoring.give_scores(turn)


def refuse(turn: Turn, finding: Finding) -> None:
    out = finding.punishable and turn.game.follows("false-call=out")
    verdict = Verdict(finding.player, finding.prize.name, finding.result, 0, finding.tokens, out)
    consolation = patter.consolation(turn.game, finding.player)
    scoring.settle(turn, [verdict])
    if finding.result is Result.FALSE:
        line = Line.FALSE_AND_OUT if out else Line.FALSE_PLAY_ON
    else:
        line = Line.LATE if finding.result is Result.LATE else Line.UNCHECKED
    turn.say(line, consolation=consolation, player=finding.player, token=finding.missing)
    if any(turn.game.totals.values()):
        scoring.give_scores(turn)


def withdraw(turn: Turn, player: str, prize: Prize, tokens: tuple[str, ...]) -> None:
    scoring.settle(turn, [Verdict(player, prize.name, Result.WITHDRAWN, 0, tokens)])
    turn.say(Line.WITHDRAWN, player=player)
