"""Making one of the table's changes: the question before it, and all that follows from it."""

from collections.abc import Sequence
from functools import partial

from voicecaller.dialogue import membership, scoring
from voicecaller.dialogue.command import Command
from voicecaller.dialogue.confirming import ask_whose, confirm
from voicecaller.dialogue.effects import Say, saying
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.facts import Change, RoundEnded
from voicecaller.rules.game import Game

_BOTH = Phrasing("{first} {second}")
_ENDS = Phrasing("That would end the {what}.")
_REOPENS = Phrasing("That would reopen the {what}.")


def make(turn: Turn, change: Change, said: Say) -> None:
    before = turn.game
    turn.record(change)
    membership.follow_change(turn, change)
    turn.tell(said)
    scoring.report_revision(turn, before)
    scoring.report_new_boards(turn, before)
    if turn.game.totals != before.totals:
        scoring.give_scores(turn)
    elif turn.game.verdicts != before.verdicts:
        turn.report("scores", totals=turn.game.totals)
    scoring.follow_up(turn, before)


def propose(
    turn: Turn, question: Say, change: Change, said: Say, notes: Sequence[Say] = ()
) -> None:
    """Ask first, after any `notes` and a word on what the change would end or reopen."""
    for note in reversed((*notes, *side_effect(turn.game, change))):
        question = saying(_BOTH, first=note, second=question)
    confirm(turn, question, partial(make, change=change, said=said))


def side_effect(game: Game, change: Change) -> list[Say]:
    """Empty unless the change would end or reopen a round or the game."""
    after, word = game.after(change), game.variant.round_word
    if after.is_decided or (after.in_round and not after.still_in):
        after = after.after(RoundEnded())
    is_over = after.round and not after.in_round and after.has_run_its_length
    if is_over and not game.is_over:
        return [saying(_ENDS, what="game")]
    if after.in_round != game.in_round:
        return [saying(_REOPENS if after.in_round else _ENDS, what=word)]
    return [saying(_REOPENS, what="game")] if game.is_over and not is_over else []


def one_of(turn: Turn, command: Command, players: Sequence[str]) -> tuple[str, ...]:
    """Whom a command that names nobody is about. If that is not plain, it waits for the answer."""
    meant = tuple(player for player in players if player in turn.state.last_named) or tuple(players)
    if len(meant) == 1:
        return meant
    ask_whose(turn, saying(command.who), lambda named: command.having(players=named))
    return ()


def refuse(turn: Turn, line: Phrasing, **values: object) -> None:
    """Say why not, and drop the rest of the sentence, which may have counted on it."""
    turn.remark(line, **values)
    turn.to_do.clear()
