"""Taking back the latest verdict or change, whatever it was."""

from collections import Counter
from functools import partial

from voicecaller.dialogue import drawing, editing, games, membership, scoring
from voicecaller.dialogue.changing import propose, refuse
from voicecaller.dialogue.claiming import steering
from voicecaller.dialogue.command import Cost, Requires
from voicecaller.dialogue.confirming import confirm
from voicecaller.dialogue.effects import Say, saying
from voicecaller.dialogue.ending import GoBack
from voicecaller.dialogue.naming import (
    length_of,
    prize_list,
    roll_call,
    stage_title,
    verdict_title,
)
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.request import Gathering, Request
from voicecaller.dialogue.turn import Turn
from voicecaller.rules import facts
from voicecaller.rules.facts import Approved, ChangeUndone, Revision
from voicecaller.rules.game import Game

_NOTHING = Phrasing("There's nothing to take back.")
_UNDONE = Phrasing("Taken back.")
_PUT_BACK = Phrasing("Put back what was just undone?")
_IS_PUT_BACK = Phrasing("It's back as it was.")
_NOTHING_UNDONE = Phrasing("Nothing has just been undone. I can give a win or points instead.")

_APPROVAL = Phrasing("Take back the {what} for {player}?")
_VERDICT = Phrasing("Take back the {what} for {players:and}, in {word} {round}?")
_EARLIER_VERDICT = Phrasing("{word:^} {round} is over. Take back its {what} for {players:and}?")
_REVISIONS = {
    Revision.MOVED: Phrasing("Move the {what} back to {lost:and}?"),
    Revision.SHARED: Phrasing("Take back the share of the {what} for {gained:and}?"),
    Revision.TAKEN_BACK: Phrasing("Give {lost:and} the {what} again?"),
    Revision.LET_OFF: Phrasing("Put {lost:and} out again?"),
    Revision.ALLOWED_LATE: Phrasing("Refuse the late claim for {gained:and} after all?"),
    Revision.PLAYED_ON: Phrasing("Stop playing on for more winners?"),
}
_POINTS = Phrasing("Put the score back to {scores:and}?")
_GO_BACK_TO = Phrasing("Go back to {what}?")
_REPLAY = Phrasing("Go back to {word} {round} as it was, at call {calls}?")
_PRIZES = Phrasing("Go back to playing for {what}?")
_SKIP = Phrasing("Put the {prizes:and} back?")
_PATTERN = Phrasing("Take back the change of pattern?")
_DECK = Phrasing("Take back the change to the deck?")
_JOINED = Phrasing("Take {player} out of the game again?")
_LEFT = Phrasing("Bring {player} back?")
_RENAMED = Phrasing("Change {new} back to {old}?")
_CARD = Phrasing("Take {noun} {number} back from {player}?")
_ENDING = Phrasing("Take back the end of the game?")


class Undo(Request):
    act = "undo"
    cost = Cost.CONFIRMED
    question = "Did you want to undo the last change?"
    answers_itself = True

    def within(self, turn: Turn, scene: Gathering) -> bool:
        return scene.take_back(turn) or editing.take_back(turn)

    def carry_out(self, turn: Turn) -> None:
        game = turn.state.game
        if game and game.approved:
            latest = game.approved[-1]
            question = saying(_APPROVAL, what=game.prize_title(latest.claim), player=latest.player)
            confirm(turn, question, partial(_withdraw, latest.player))
        elif game and drawing.is_the_last_thing_done(game):
            turn.to_do.insert(0, drawing.Uncall())
        elif game and game.changes:
            confirm(turn, _question(game), _undo)
        elif turn.state.earlier_games and not (game and game.has_begun):
            turn.to_do.insert(0, GoBack())  # The last thing done was to leave that game.
        else:
            refuse(turn, _NOTHING)


class Redo(Request):
    act = "redo"
    cost = Cost.CONFIRMED
    question = "Did you want to put back what was undone?"
    requires = Requires.GAME
    answers_itself = True

    def carry_out(self, turn: Turn) -> None:
        if change := _just_undone(turn.game):
            propose(turn, saying(_PUT_BACK), change, saying(_IS_PUT_BACK))
        else:
            refuse(turn, _NOTHING_UNDONE)


def _just_undone(game: Game) -> facts.Change | None:
    """The change, if making it again would leave things just as they were."""
    undoings = [at for at, fact in enumerate(game.facts) if isinstance(fact, ChangeUndone)]
    if not undoings:
        return None
    before = Game.begin(game.setup).after(*game.facts[: undoings[-1]])
    if (game.changes, game.called) != (before.changes[:-1], before.after(ChangeUndone()).called):
        return None
    change = before.changes[-1].fact
    return change if game.after(change).settlements == before.settlements else None


def _withdraw(player: str, turn: Turn) -> None:
    steering.drop_claimants(turn, (player,))


def _undo(turn: Turn) -> None:
    before = turn.game
    turn.record(ChangeUndone())
    membership.follow_undo(turn, before.changes[-1].fact)
    turn.update(last_contest=None)
    turn.say(_UNDONE)
    game = turn.game
    scoring.report_revision(turn, before)
    if game.players != before.players:
        games.remember_household(turn, games.roster_of(game))
    if not set(before.players) <= set(game.players):
        scoring.drop_claims(turn)
    scoring.report_new_boards(turn, before)
    editing.follow_game(turn, before)
    if (game.totals, game.settlements) != (before.totals, before.settlements):
        scoring.give_scores(turn)
    scoring.follow_up(turn, before)
    if game.approved and turn.game.in_round:  # The change was made at "Anyone else?".
        turn.record(Approved(game.approved))
        steering.resume_approved(turn)


def _question(game: Game) -> Say:  # noqa: C901  One case for each kind of change.
    undone, word = game.after(ChangeUndone()), game.variant.round_word
    match game.changes[-1].fact:
        case facts.Settled():
            return _about_a_verdict(game)
        case facts.Revised(how):
            return _about_a_revision(game, undone, how)
        case facts.PointsChanged(adjustments):
            players = (each.player for each in adjustments)
            return saying(_POINTS, scores=[scoring.score(p, undone.points[p]) for p in players])
        case facts.LengthChanged():
            return saying(_GO_BACK_TO, what=length_of(undone))
        case facts.RoundReplayed():
            return saying(_REPLAY, word=word, round=undone.round, calls=len(undone.called))
        case facts.PrizesChosen():
            return saying(_PRIZES, what=prize_list(undone))
        case facts.PrizesSkipped(stages):
            return saying(_SKIP, prizes=[stage_title(game, name) for name in stages])
        case facts.ProgrammeChanged():
            return saying(_PATTERN)
        case facts.DeckChanged():
            return saying(_DECK)
        case facts.Joined(player):
            return saying(_JOINED, player=player)
        case facts.Left(player):
            return saying(_LEFT, player=player)
        case facts.Renamed(old, new):
            return saying(_RENAMED, old=old, new=new)
        case facts.CardGiven(player, number):
            return saying(_CARD, noun=game.layout.card_noun, number=number, player=player)
        case facts.GameEnded() | facts.Abandoned():
            return saying(_ENDING)


def _about_a_verdict(game: Game) -> Say:
    latest = game.settlements[-1]
    is_current = game.in_round and latest.round == game.round
    return saying(
        _VERDICT if is_current else _EARLIER_VERDICT,
        what=game.prize_title(latest.claim)
        if latest.is_win
        else verdict_title(game, latest.verdicts[0]),
        players=roll_call(latest.players),
        word=game.variant.round_word,
        round=latest.round,
    )


def _about_a_revision(game: Game, undone: Game, how: Revision) -> Say:
    now, was = _rulings(game), _rulings(undone)
    gained, lost = list(now - was), list(was - now)
    return saying(
        _REVISIONS[how],
        what=next((verdict_title(game, verdict) for verdict in (*lost, *gained)), None),
        gained=[verdict.player for verdict in gained],
        lost=list(dict.fromkeys(verdict.player for verdict in lost)),
    )


def _rulings(game: Game) -> Counter[facts.Verdict]:
    """Whatever they scored, so that a share which has only grown or shrunk is the same one."""
    verdicts = (verdict for each in game.settlements for verdict in each.verdicts)
    return Counter(facts.Verdict(each.player, each.claim, each.result) for each in verdicts)
