"""Recording verdicts, and what follows them: scores, the end of a round, the winner."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from operator import eq

from voicecaller.dialogue import membership, patter, prizes
from voicecaller.dialogue.effects import Say, saying
from voicecaller.dialogue.expectation import CLAIMING
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import last_call
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.facts import Approved, GameEnded, RoundEnded, Settled, Verdict
from voicecaller.rules.game import Game

_MOST_SCORES_SPOKEN = 6


def settle(turn: Turn, verdicts: Sequence[Verdict]) -> None:
    turn.record(Settled(tuple(verdicts)))
    turn.update(last_contest=None)
    for verdict in verdicts:
        _report_verdict(turn, verdict)


def _report_verdict(turn: Turn, verdict: Verdict) -> None:
    turn.report(
        "verdict",
        player=verdict.player,
        claim=verdict.claim,
        result=verdict.result,
        points=verdict.points,
        tokens=verdict.tokens,
    )


def report_revision(turn: Turn, before: Game) -> None:
    """An `undo` event takes back a player's latest verdict, so later ones are given again."""
    was, now = _verdicts_by_player(before), _verdicts_by_player(turn.game)
    standing = {p: sum(takewhile(bool, map(eq, was[p], now[p]))) for p in (*was, *now)}
    for player, count in standing.items():
        for _ in was[player][count:]:
            turn.report("undo", player=player)
    for player, count in standing.items():
        for verdict in now[player][count:]:
            _report_verdict(turn, verdict)


def _verdicts_by_player(game: Game) -> defaultdict[str, list[Verdict]]:
    verdicts = defaultdict[str, list[Verdict]](list)
    for settlement in game.settlements:
        for verdict in settlement.verdicts:
            verdicts[verdict.player].append(verdict)
    return verdicts


def report_new_boards(turn: Turn, before: Game) -> None:
    """A held board changes with the deck, and a printed card may change hands."""
    game = turn.game
    for player, boards in game.boards.items():
        for board in boards if boards != before.boards.get(player) else ():
            turn.report("board", player=player, rows=board.rows)
    for player in game.players:
        had = before.given.get(player, ()) if player in before.players else ()
        for number in game.given.get(player, ()):
            if number not in had:
                turn.report("board", player=player, rows=game.card(number).rows, card=number)


def give_scores(turn: Turn, in_full: bool = False) -> None:
    """Those with points, highest first. Unless asked, a big table hears only its leaders."""
    totals = turn.game.totals
    turn.report("scores", totals=totals)
    scorers = sorted((each for each in totals.items() if each[1]), key=lambda each: -each[1])
    if ranked := scorers[: None if in_full else _MOST_SCORES_SPOKEN]:
        turn.say(Line.SCORES, scores=[score(*each) for each in ranked])
    elif in_full:
        turn.say(Line.NO_SCORE)


def score(player: str, points: int) -> Say:
    # Aloud, "Player 20 115" runs two numbers together.
    line = Line.SCORE_OF_NUMBERED if player[-1].isdigit() else Line.SCORE
    return saying(line, player=player, points=points)


def follow_up(turn: Turn, before: Game) -> None:
    """After one of the table's changes, which may end or reopen a prize, a round or the game."""
    game = turn.game
    if game.in_round:
        _play_on(turn, before)
    elif before.in_round:
        _leave_round(turn)
    elif game.is_over:
        if (game.totals, game.leaders) != (before.totals, before.winners):
            end_game(turn)
    elif game.round and game.has_run_its_length and not before.has_run_its_length:
        end_game(turn)
    elif before.is_over or before.round != game.round:
        introduce_round(turn)


def _play_on(turn: Turn, before: Game) -> None:
    game = turn.game
    if game.players and not game.still_in:
        turn.say(Line.EVERYONE_OUT)
        end_round(turn)
    elif game.is_decided:
        end_round(turn)
    elif not before.in_round or game.called != before.called:
        drop_claims(turn)
        turn.update(call_finished=0)
        turn.say(Line.REOPENED, word=game.variant.round_word, round=game.round)
        prizes.report(turn)
        turn.tell(last_call(game))
    elif game.on_offer != before.on_offer:
        if not set(before.on_offer) <= set(game.on_offer):
            drop_claims(turn)
        if game.on_offer[0].name != before.on_offer[0].name:
            prizes.move_on(turn)


def drop_claims(turn: Turn) -> None:
    """Any under way was for a prize, or by a player, that the game no longer has."""
    turn.update(last_contest=None)
    if turn.game.approved:
        turn.record(Approved(()))
    if any(scene.topic in CLAIMING for scene in turn.state.scenes):
        turn.close_all()


def end_round(turn: Turn) -> None:
    before = turn.game
    turn.record(RoundEnded())
    report_new_boards(turn, before)
    _leave_round(turn)


def _leave_round(turn: Turn) -> None:
    drop_claims(turn)
    turn.close_all()
    turn.update(call_finished=0)
    membership.enrol(turn)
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
        line = Line.LAST_ROUND if coming == game.rounds else Line.NEXT_ROUND
        turn.say(line, word=game.variant.round_word, round=coming)
    say_who_calls(turn)
    if (
        game.programme.patterns
        and game.programme.for_round(game.setup.seed, coming) != game.patterns
    ):
        prizes.describe_round(turn)
    if 0 < len(game.held_for) <= _MOST_SCORES_SPOKEN:
        turn.say(Line.BOARD_KEPT, players=game.held_for, noun=game.layout.noun)


def say_who_calls(turn: Turn) -> None:
    game, coming = turn.game, turn.game.round + 1
    if caller := game.caller_of(coming):
        line = Line.CALLER_SITS_OUT if game.sitting_out(coming) else Line.CALLER_PLAYS
        turn.say(line, player=caller)
