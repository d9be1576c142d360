"""Recording verdicts, and what follows them: scores, the end of a round, the winner."""

from collections.abc import Sequence

from voicecaller.dialogue import patter, prizes
from voicecaller.dialogue.effects import Say, saying
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.facts import GameEnded, RoundEnded, Settled, Verdict

_MOST_SCORES_SPOKEN = 4


def settle(turn: Turn, verdicts: Sequence[Verdict]) -> None:
    turn.record(Settled(tuple(verdicts)))
    turn.update(last_contest=None)
    for verdict in verdicts:
        turn.report(
            "verdict",
            player=verdict.player,
            claim=verdict.claim,
            result=verdict.result,
            points=verdict.points,
            tokens=verdict.tokens,
        )


def give_scores(turn: Turn, in_full: bool = False) -> None:
    """Those with points, highest first. Unless asked, a big table hears only its leaders."""
    totals = turn.game.totals
    turn.report("scores", totals=totals)
    scorers = sorted((score for score in totals.items() if score[1]), key=lambda score: -score[1])
    if ranked := scorers[: None if in_full else _MOST_SCORES_SPOKEN]:
        turn.say(Line.SCORES, scores=[_score(player, points) for player, points in ranked])
    elif in_full:
        turn.say(Line.NO_SCORE)


def _score(player: str, points: int) -> Say:
    # Aloud, "Player 20 115" runs two numbers together.
    line = Line.SCORE_OF_NUMBERED if player[-1].isdigit() else Line.SCORE
    return saying(line, player=player, points=points)


def end_round(turn: Turn) -> None:
    turn.close_all()
    turn.update(call_finished=0, last_contest=None)
    turn.record(RoundEnded())
    turn.report("round_over", round=turn.game.round)
    if turn.game.has_run_its_length:
        end_game(turn)
        return
    if (margin := patter.close_margin(turn.game)) is not None:
        turn.say(Line.CLOSE_GAME if margin else Line.LEVEL_GAME)
    introduce_round(turn)


def end_game(turn: Turn) -> None:
    winners = turn.game.leaders
    turn.record(GameEnded(winners))
    turn.report("game_over", winners=winners)
    turn.say(Line.WINNER if len(winners) == 1 else Line.JOINT_WINNERS, players=winners)
    if margin := patter.close_margin(turn.game):
        turn.say(Line.WON_NARROWLY, margin=margin)
    turn.say(Line.CONGRATULATIONS)


def introduce_round(turn: Turn) -> None:
    game = turn.game
    coming = game.round + 1
    if game.round:
        line = Line.LAST_ROUND if coming == game.setup.rounds else Line.NEXT_ROUND
        turn.say(line, word=game.variant.round_word, round=coming)
    if caller := game.caller_of(coming):
        turn.say(
            Line.CALLER_SITS_OUT if game.sitting_out(coming) else Line.CALLER_PLAYS, player=caller
        )
    if (
        game.programme.patterns
        and game.programme.for_round(game.setup.seed, coming) != game.patterns
    ):
        prizes.describe_round(turn)
    if 0 < len(game.held_for) <= _MOST_SCORES_SPOKEN:
        turn.say(Line.BOARD_KEPT, players=game.held_for, noun=game.layout.noun)
