"""A player reads out their own board, row by row."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from voicecaller.dialogue import answers, holding
from voicecaller.dialogue.command import Command
from voicecaller.dialogue.confirming import confirm
from voicecaller.dialogue.effects import saying
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import in_words, short_names
from voicecaller.dialogue.parts import Mention, Place
from voicecaller.dialogue.scene import Scene
from voicecaller.dialogue.state import State
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.board import Shape
from voicecaller.rules.game import Game

Row = tuple[str, ...]


@dataclass(frozen=True)
class Dictation(Scene):
    player: str
    rows: tuple[Row, ...]
    size: int
    """How many tokens the board takes."""
    pending: tuple[Mention, ...] = ()
    """Heard but not yet placed, because the first of them is in doubt."""
    latest_row: int = 0
    is_another: bool = False

    @property
    def topic(self) -> Topic:
        is_whole = sum(map(len, self.rows)) == self.size
        return Topic.CONFIRM if self.pending or is_whole else Topic.DICTATION

    @property
    def named_tokens(self) -> tuple[str, ...]:
        return tuple(mention.token for mention in self.pending[:1])

    def expectation(self, state: State) -> Expectation:
        assert state.game is not None
        row = self._open_row(state.game)
        wanted = 0 if row is None else len(_columns(state.game, row)) - len(self.rows[row])
        # "Is that right?" may be answered with a correction, too.
        topic = Topic.CONFIRM if self.pending else Topic.DICTATION
        return replace(super().expectation(state), topic=topic, wanted=wanted)

    def ask(self, turn: Turn) -> None:
        row = self._open_row(turn.game)
        if self.pending:
            turn.say(Line.WAS_THAT, token=self.pending[0].token)
        elif row is None:
            turn.say(Line.DICTATED_RIGHT)
        elif tokens := self.rows[row]:
            missing = in_words(len(_columns(turn.game, row)) - len(tokens))
            turn.say(Line.DICTATE_MORE, tokens=short_names(turn.game, tokens), missing=missing)
        else:
            turn.say(Line.DICTATE_ROW, row=in_words(row + 1))

    def hear(self, turn: Turn, command: Command) -> bool:
        match command:
            case answers.Tokens():
                self._take_tokens(turn, command)
            case answers.ClaimType(place=at) if (row := _row_named(turn.game, at)) is not None:
                turn.become(self._with_row(row, ()))
            case answers.Yes() | answers.No() if self.pending:
                self._settle_doubt(turn, isinstance(command, answers.Yes))
            case answers.Yes() | answers.Done():
                self._finish(turn)
            case answers.No():
                turn.become(self._with_row(self.latest_row, ()))
            case answers.ReadBack():
                for row in range(len(self.rows)):
                    self._read_row(turn, row)
            case _:
                return False
        return True

    def take_back(self, turn: Turn) -> bool:
        turn.become(self._with_row(self.latest_row, self.rows[self.latest_row][:-1]))
        return True

    def remove(self, turn: Turn, tokens: tuple[str, ...], number: int | None) -> bool:
        """Those after it in its row go too, as each has its own square."""
        for at, row in enumerate(self.rows):
            if found := [row.index(token) for token in tokens if token in row]:
                turn.become(self._with_row(at, row[: min(found)]))
                return True
        for token in tokens:
            turn.say(Line.NOT_ON_BOARD, token=token, noun=turn.game.layout.noun)
        return bool(tokens) or self.take_back(turn)

    def start_over(self, turn: Turn, is_local: bool) -> bool:
        if is_local:
            turn.become(replace(self, rows=((),) * len(self.rows), latest_row=0, pending=()))
        return is_local

    def count(self, turn: Turn) -> bool:
        turn.say(Line.LEARN_COUNT, count=sum(map(len, self.rows)))
        return True

    def cancel(self, turn: Turn) -> None:
        if any(self.rows):
            confirm(turn, saying(Line.CONFIRM_DROP_ROWS), super().cancel)
        else:
            super().cancel(turn)

    def _take_tokens(self, turn: Turn, heard: answers.Tokens) -> None:
        scene, mentions = self, heard.tokens
        placed = [token for row in self.rows for token in row]
        latest = self.rows[self.latest_row][-1:] if heard.corrects else ()
        wrong = [token for token in (*heard.wrong, *latest) if token in placed]
        row = _row_named(turn.game, heard.place)
        if row is None and heard.answer is False and len(mentions) >= turn.game.layout.per_row - 1:
            row = self.latest_row
        open_row = self._open_row(turn.game)
        if row is not None:
            scene = self._with_row(row, ())
        elif self.pending and len(mentions) == 1:
            mentions = (*mentions, *self.pending[1:])
        elif wrong and len(mentions) == 1:
            self._swap(turn, wrong[0], mentions[0].token)
            return
        elif open_row is not None and len(mentions) == len(_columns(turn.game, open_row)):
            scene = self._with_row(open_row, ())
        scene._place(turn, mentions)

    def _place(self, turn: Turn, mentions: Sequence[Mention]) -> None:
        scene = replace(self, pending=())
        for at, mention in enumerate(mentions):
            row = scene._open_row(turn.game)
            if row is None:
                turn.say(Line.DICTATED_TOO_MANY)
                break
            if not mention.sure:
                scene = replace(scene, pending=tuple(mentions[at:]))
                break
            if not scene._accepts(turn, mention.token, row, len(scene.rows[row])):
                break
            scene = scene._with_row(row, (*scene.rows[row], mention.token))
            if scene._open_row(turn.game) != row:
                scene._read_row(turn, row)
        else:
            if scene._open_row(turn.game) == scene.latest_row:
                turn.hesitate()
        turn.become(scene)

    def _settle_doubt(self, turn: Turn, confirmed: bool) -> None:
        doubt, *rest = self.pending
        if confirmed:
            self._place(turn, (Mention(doubt.token), *rest))
        elif doubt.rivals:
            self._place(turn, (Mention(doubt.rivals[0], False, doubt.rivals[1:]), *rest))
        else:
            turn.become(replace(self, pending=()))

    def _swap(self, turn: Turn, old: str, new: str) -> None:
        row = next(at for at, tokens in enumerate(self.rows) if old in tokens)
        if self._accepts(turn, new, row, self.rows[row].index(old)):
            tokens = tuple(new if token == old else token for token in self.rows[row])
            turn.become(self._with_row(row, tokens))
            turn.say(Line.DICTATED_SWAP, token=new, old=old)

    def _accepts(self, turn: Turn, token: str, row: int, position: int) -> bool:
        layout, column = turn.game.layout, _columns(turn.game, row)[position]
        beside = (*self.rows[row][:position], *self.rows[row][position + 1 :])
        if any(token in tokens for tokens in self.rows):
            turn.say(Line.DICTATED_TWICE, token=token)
        elif layout.has_blanks and not layout.ways_holding((*beside, token), layout.rows):
            turn.say(Line.DICTATED_CLASH, token=token)
        elif not (layout.has_blanks or layout.fits(token, column)):
            turn.say(Line.DICTATED_MISFIT, token=token, column=in_words(column + 1))
        else:
            return True
        return False

    def _finish(self, turn: Turn) -> None:
        if self._open_row(turn.game) is not None:
            return
        board = turn.game.layout.laid_out(self.rows)
        turn.close()
        holding.hold_boards(turn, self.player, [board], self.is_another)
        holding.say_dealt(turn, self.player)

    def _read_row(self, turn: Turn, row: int) -> None:
        if tokens := short_names(turn.game, self.rows[row]):
            turn.say(Line.DICTATED_ROW, row=in_words(row + 1), tokens=tokens)

    def _open_row(self, game: Game) -> int | None:
        unfinished = (r for r, row in enumerate(self.rows) if len(row) < len(_columns(game, r)))
        return min(unfinished, key=lambda row: row != self.latest_row, default=None)

    def _with_row(self, row: int, tokens: Row) -> "Dictation":
        rows = (*self.rows[:row], tokens, *self.rows[row + 1 :])
        return replace(self, rows=rows, latest_row=row, pending=())


def _columns(game: Game, row: int) -> list[int]:
    """The columns of a row that hold a token. Where there are blanks, only their number tells."""
    return [c for c in range(game.layout.per_row) if not game.layout.is_free((row, c))]


def _row_named(game: Game, place: Place | None) -> int | None:
    layout = game.layout
    rows = [row.index for row in layout.rows if place and place.describes(row, layout)]
    return rows[0] if place and place.shape is Shape.ROW and len(rows) == 1 else None
