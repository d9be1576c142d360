"""Playing a round again."""

from voicecaller.dialogue import scoring
from voicecaller.dialogue.changing import refuse
from voicecaller.dialogue.command import Cost, Requires
from voicecaller.dialogue.confirming import confirm
from voicecaller.dialogue.effects import saying
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.request import Request
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.facts import RoundReplayed

_REPLAY = Phrasing("Play {word} {round} again, with a fresh draw?", "Play {word} {round} again?")
_REPLAY_WITH_WINS = Phrasing("Take back the wins of {word} {round}, and play it again?")
_CLEAR = Phrasing("{word:^} {round} again. Clear your {noun}s.", "{word:^} {round} again.")
_NOT_BEGUN = Phrasing("{word:^} {round} hasn't begun. Say ready.")


class ReplayRound(Request):
    act = "replay_round"
    cost = Cost.CONFIRMED
    question = "Did you want to play this round again?"
    requires = Requires.GAME
    answers_itself = True

    def carry_out(self, turn: Turn) -> None:
        game, word = turn.game, turn.game.variant.round_word
        if not game.round or game.is_replaying:
            refuse(turn, _NOT_BEGUN, word=word, round=game.round + 1)
            return
        has_wins = game.approved or any(each.is_win for each in game.round_settlements)
        line = _REPLAY_WITH_WINS if has_wins else _REPLAY
        confirm(turn, saying(line, word=word, round=game.round), _replay)


def _replay(turn: Turn) -> None:
    before = turn.game
    turn.close_all()
    turn.update(call_finished=0, last_contest=None)
    turn.record(RoundReplayed())
    turn.say(_CLEAR, word=before.variant.round_word, round=before.round, noun=before.layout.noun)
    scoring.report_revision(turn, before)
    scoring.report_new_boards(turn, before)
    if before.players:
        scoring.give_scores(turn)
    scoring.say_who_calls(turn)
