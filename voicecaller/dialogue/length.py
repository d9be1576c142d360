"""How long a game is: chosen in set-up, or changed at any time."""

from dataclasses import dataclass, replace
from functools import partial

from voicecaller.dialogue import games, scoring, setup
from voicecaller.dialogue.changing import make, refuse
from voicecaller.dialogue.claiming import steering
from voicecaller.dialogue.command import Cost
from voicecaller.dialogue.confirming import confirm
from voicecaller.dialogue.effects import saying
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import length_of
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.plan import Detail, Plan
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.facts import LengthChanged
from voicecaller.rules.game import Game
from voicecaller.rules.variant import MOST_POINTS, MOST_ROUNDS

_LENGTH = Phrasing("{length:^}.")
_THIS_IS_THE_LAST = Phrasing("This is the last {word}.")
_RANGE = Phrasing("Choose from 1 to {most}.")
_PLAYED_ALREADY = Phrasing("We've played {rounds} already. End the game now?")
_REACHED_ALREADY = Phrasing("{players:^and} got to {target} already. End the game now?")
_IS_OVER = Phrasing("The game's over. To go on, say: one more {word}.")
_REOPEN = Phrasing("Reopen this game, and make it {length}?")
_PLAY_AGAIN = Phrasing("Play a new game, {length}?")
_EXTEND = Phrasing(
    "Make it {longer} {word}s in all? To stop sooner, say: make it {shorter}.",
    "Make it {longer} {word}s?",
)
_GO_BACK = Phrasing("Go back to the last game of {title}, for {count} more?")


@dataclass(frozen=True)
class _Length(Detail):
    cost = Cost.DEAR

    def _plan(self, turn: Turn, plan: Plan, length: LengthChanged) -> Plan:
        if not _is_possible(turn, length):
            return plan
        return replace(plan, rounds=length.rounds, target=length.target, has_length=True)

    def carry_out(self, turn: Turn) -> None:
        if turn.state.game is None:
            self._without_a_game(turn)
        elif turn.game.players:
            self._change(turn, turn.game)
        else:
            refuse(turn, Line.JUST_CALLING)

    def _without_a_game(self, turn: Turn) -> None:
        setup.begin(turn, self)

    def _change(self, turn: Turn, game: Game) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Rounds(_Length):
    act = "rounds"
    expected = {Topic.LENGTH: 30}
    question = "Did you want to play {number:#round}?"
    needs = ("number",)

    number: int | None = None

    def planned(self, turn: Turn, plan: Plan) -> Plan:
        return self._plan(turn, plan, LengthChanged(self.number, None))

    def _change(self, turn: Turn, game: Game) -> None:
        _choose(turn, LengthChanged(self.number, None))


@dataclass(frozen=True)
class Target(_Length):
    act = "target"
    expected = {Topic.LENGTH: 20}
    question = "Did you want to play to {number}?"
    needs = ("number",)

    number: int | None = None

    def planned(self, turn: Turn, plan: Plan) -> Plan:
        return self._plan(turn, plan, LengthChanged(None, self.number))

    def _change(self, turn: Turn, game: Game) -> None:
        _choose(turn, LengthChanged(None, self.number))


class LastRound(_Length):
    act = "last_round"
    question = "Did you want to make this the last round?"
    opposite = ("more_rounds",)

    def planned(self, turn: Turn, plan: Plan) -> Plan:
        return self._plan(turn, plan, LengthChanged(1, None))

    def _without_a_game(self, turn: Turn) -> None:
        refuse(turn, Line.NO_GAME)

    def _change(self, turn: Turn, game: Game) -> None:
        if game.is_over:
            refuse(turn, _IS_OVER, word=game.variant.round_word)
        else:
            _set(turn, LengthChanged(game.round_in_view, game.target))


@dataclass(frozen=True)
class MoreRounds(_Length):
    act = "more_rounds"
    question = "Did you want to play more rounds?"
    opposite = ("last_round", "end_game")
    answers_itself = True

    number: int | None = None

    @property
    def _count(self) -> int:
        return 1 if self.number is None else self.number

    def planned(self, turn: Turn, plan: Plan) -> Plan:
        return self._plan(turn, plan, LengthChanged(self._count, None))

    def _without_a_game(self, turn: Turn) -> None:
        if last := turn.state.last_finished:
            question = saying(_GO_BACK, title=last.title, count=self._count)
            confirm(turn, question, partial(self._go_back, last))
        else:
            refuse(turn, Line.NO_GAME)

    def _go_back(self, last: Game, turn: Turn) -> None:
        games.take_up(turn, last)
        self._add(turn, last.round)

    def _change(self, turn: Turn, game: Game) -> None:
        """With rounds still to come, "one more" may mean an extra one or only one."""
        if game.rounds is None or game.rounds <= game.round or game.is_over:
            self._add(turn, game.round)
        elif _is_possible(turn, LengthChanged(self._count, None)):
            longer, shorter = game.rounds + self._count, game.round + self._count
            word = game.variant.round_word
            question = saying(
                _EXTEND, longer=longer, shorter=f"{shorter} {word}{'s' * (shorter > 1)}", word=word
            )
            confirm(turn, question, partial(self._add, rounds=game.rounds))

    def _add(self, turn: Turn, rounds: int) -> None:
        game = turn.game
        length = LengthChanged(
            rounds + self._count, None if game.has_reached_target else game.target
        )
        if not (
            _is_possible(turn, LengthChanged(self._count, None)) and _is_possible(turn, length)
        ):
            return
        if game.is_over and turn.inferred:  # It may have been a child's plea to a parent.
            question = saying(_REOPEN, length=length_of(game.after(length)))
            confirm(turn, question, partial(_set, length=length))
        else:
            _set(turn, length)


def _is_possible(turn: Turn, length: LengthChanged) -> bool:
    for number, most in ((length.rounds, MOST_ROUNDS), (length.target, MOST_POINTS)):
        if number is not None and not 1 <= number <= most:
            refuse(turn, _RANGE, most=most)
            return False
    return True


def _choose(turn: Turn, length: LengthChanged) -> None:
    if not _is_possible(turn, length):
        return
    game, after = turn.game, turn.game.after(length)
    is_past = length.rounds is not None and length.rounds < game.round_in_view
    if game.is_over and after.is_over:
        another = partial(games.start_another, rounds=length.rounds, target=length.target)
        confirm(turn, saying(_PLAY_AGAIN, length=length_of(after)), another)
    elif game.is_over:
        confirm(turn, saying(_REOPEN, length=length_of(after)), partial(_set, length=length))
    elif is_past or (game.round and after.has_reached_target):
        line = _PLAYED_ALREADY if is_past else _REACHED_ALREADY
        question = saying(line, rounds=length_of(after), players=game.leaders, target=length.target)
        confirm(turn, question, partial(_end_at, length=length))
    else:
        _set(turn, length)


def _set(turn: Turn, length: LengthChanged) -> None:
    game, word = turn.game, turn.game.variant.round_word
    said = saying(_LENGTH, length=length_of(game.after(length)))
    if length.rounds == game.round_in_view and game.round and not game.is_over:
        said = saying(_THIS_IS_THE_LAST if game.in_round else Line.LAST_ROUND, word=word)
    if length == LengthChanged(game.rounds, game.target):
        turn.tell(said)
    else:
        make(turn, length, said)


def _end_at(turn: Turn, length: LengthChanged) -> None:
    steering.pay_approved(turn)
    make(turn, length, saying(Line.GAME_ENDED))
    if turn.game.in_round:
        scoring.end_round(turn)
    elif not turn.game.is_over:
        scoring.end_game(turn)
