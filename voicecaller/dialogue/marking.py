"""Questions about a board that the speaker knows: a held one, or a player's printed card."""

from dataclasses import dataclass

from voicecaller.dialogue import holding
from voicecaller.dialogue.command import Requires
from voicecaller.dialogue.effects import Say, saying
from voicecaller.dialogue.enquiries import Scores
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import (
    MOST_NAMES_SPOKEN,
    board_owner,
    prospect_name,
    short_names,
    square_on,
    way_name,
)
from voicecaller.dialogue.parts import Mention, Place
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.queries import BETWEEN_CALLS, RECENT_CALLS, LastCalls, Query
from voicecaller.dialogue.request import Gathering
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.board import Board, Way
from voicecaller.rules.claims import best, can_claim, open_prospects
from voicecaller.rules.game import Game
from voicecaller.rules.layout import Layout

_MOST_NEEDS_SPOKEN = 15

_LOOK_FOR = Phrasing("Did you want to find {tokens:and} on your board?")
_YES = Phrasing("Yes.")
_IT_IS_AT = Phrasing("{player:^}: row {row}, column {column}.")
_HAS_NOT_GOT_IT = Phrasing("No, {player} doesn't have it.", "No.")
_HAS_MARKED = Phrasing("{player:^} has {count} marked: {tokens:list}.", "{tokens:list}.")
_NOTHING_MARKED = Phrasing("{player:^} has nothing marked yet.", "Nothing yet.")
_NONE_THERE = Phrasing("Nothing's marked there yet.", "Nothing yet.")
_HAS_THE_ANSWER = Phrasing("{player:^} has the answer to this clue.")
_CANNOT_SEE = Phrasing("I can't see your {noun}.")


@dataclass(frozen=True)
class BoardQuery(Query):
    needs = ("players",)
    who = Line.WHOSE

    players: tuple[str, ...] = ()

    def candidates(self, turn: Turn) -> tuple[str, ...]:
        """Those who need the speaker to watch their board are the likeliest to ask."""
        return turn.game.held_for or _with_boards(turn.game, turn.game.people)

    def holders(self, turn: Turn) -> list[str]:
        among = (*turn.game.people, *(p for p in self.players if p in turn.game.opponents))
        return holding.among_holders(turn, self.players, _with_boards(turn.game, among))


@dataclass(frozen=True)
class PartQuery(BoardQuery):
    """It may be about only a part of a player's boards."""

    place: Place | None = None
    number: int | None = None
    """Which of several boards."""

    def boards(self, turn: Turn, player: str) -> tuple[Board, ...]:
        """If they have none of that number, the caller says how many they have."""
        boards = turn.game.known_boards(player)
        chosen = boards[self.number - 1 : self.number] if self.number else boards
        if not chosen:
            holding.say_dealt(turn, player)
        return chosen

    def ways(self, layout: Layout) -> tuple[Way, ...]:
        if not (self.place and self.place.shape):
            return layout.rows
        ways = (*layout.lines, layout.corners)
        return tuple(way for way in ways if self.place.describes(way, layout)) or layout.rows


class ReadBoard(PartQuery):
    act = "read_board"
    expected = dict.fromkeys(BETWEEN_CALLS, 4)
    question = "Did you want your board read out?"

    def carry_out(self, turn: Turn) -> None:
        game, layout, marked = turn.game, turn.game.layout, _shown_marked(turn)
        for player in self.holders(turn):
            for board in self.boards(turn, player):
                if game.known_boards(player)[1:]:
                    turn.say(Line.WHOSE_BOARD, player=board_owner(game, player, board))
                for way in self.ways(layout):
                    tokens = layout.read_out(board, way)
                    squares = [_square(game, token, marked) for token in tokens] or ["empty"]
                    turn.say(Line.READING, what=_heading(way, layout), squares=squares)


@dataclass(frozen=True)
class WhereIs(BoardQuery):
    """With no token, it asks whether the last call is on the board."""

    act = "where_is"

    tokens: tuple[Mention, ...] = ()

    def guess(self) -> Say:
        tokens = [mention.token for mention in self.tokens] or ["that one"]
        return saying(_LOOK_FOR, tokens=tokens)

    def candidates(self, turn: Turn) -> tuple[str, ...]:
        holders, game = super().candidates(turn), turn.game
        having = tuple(p for p in holders if any(_has(game, p, m.token) for m in self.tokens))
        return having if self.tokens else holders

    def carry_out(self, turn: Turn) -> None:
        if not (holders := self.holders(turn)):
            return
        for mention in self.tokens:
            _find(turn, holders, mention.token)
        for player in () if self.tokens else holders:
            _find_last_call(turn, player)


class WhatIsMarked(PartQuery):
    act = "what_is_marked"
    question = "Did you want to know what's marked?"

    def carry_out(self, turn: Turn) -> None:
        for player in self.holders(turn):
            if boards := self.boards(turn, player):
                self._list(turn, player, boards)

    def _list(self, turn: Turn, player: str, boards: tuple[Board, ...]) -> None:
        game, is_bare = turn.game, True
        for board in boards:
            asked = {token for way in self.ways(game.layout) for token in board.tokens(way)}
            if marked := short_names(game, (t for t in _shown_marked(turn) if t in asked)):
                owner, is_bare = board_owner(game, player, board), False
                turn.say(_HAS_MARKED, player=owner, count=len(marked), tokens=marked)
        if _has_the_open_answer(turn, player):
            turn.say(_HAS_THE_ANSWER, player=player)
        elif is_bare:
            turn.say(_NONE_THERE if self.place or self.number else _NOTHING_MARKED, player=player)


class WhatDoINeed(BoardQuery):
    act = "what_do_i_need"
    question = "Did you want to know what you need?"
    requires = Requires.PLAYERS

    def carry_out(self, turn: Turn) -> None:
        game = turn.game
        holders = _with_boards(game, self.players)
        for player in holders:
            if not game.in_round:
                line = Line.POINTS_OF if game.round else Line.NO_CALLS
                turn.say(line, player=player, points=game.totals[player])
            elif player in game.out:
                turn.say(Line.IS_OUT, player=player)
            else:
                _say_needs(turn, player)
        unseen = tuple(player for player in self.players if player not in holders)
        if unseen or not holders:
            turn.say(_CANNOT_SEE, noun=game.layout.noun)
            Scores(unseen).carry_out(turn)


class WhatDidIMiss(BoardQuery):
    act = "what_did_i_miss"
    question = "Did you want to know what you missed?"

    def candidates(self, turn: Turn) -> tuple[str, ...]:
        return super().candidates(turn) if turn.game.in_round else ()

    def carry_out(self, turn: Turn) -> None:
        game = turn.game
        LastCalls().carry_out(turn)
        for player in _with_boards(game, self.players) if game.in_round else ():
            hits = [token for token in game.called[-RECENT_CALLS:] if _has(game, player, token)]
            if shown := [token for token in hits if token in _shown_marked(turn)]:
                turn.say(Line.YOU_HAVE, player=player, tokens=short_names(game, shown))
            if shown != hits or not hits:
                turn.say(_HAS_THE_ANSWER if hits else Line.YOU_HAVE_NONE, player=player)
            if can_claim(game, player):
                _say_needs(turn, player)


@dataclass(frozen=True)
class HowManyLeft(Query):
    act = "how_many_left"
    question = "Did you want to know how many are left?"
    alike = ("whats_left",)

    players: tuple[str, ...] = ()

    def within(self, turn: Turn, scene: Gathering) -> bool:
        return scene.count(turn)

    def carry_out(self, turn: Turn) -> None:
        game, marked = turn.game, _marked(turn.game)
        usual = game.held_for if len(game.held_for) <= MOST_NAMES_SPOKEN else ()
        for player in self.players or usual:
            if boards := game.known_boards(player):
                count = min(len(board.needs(None, marked)) for board in boards)
                turn.say(Line.UNMARKED, player=player, count=count)
            else:
                turn.say(Line.NO_BOARD, player=player, noun=game.layout.noun)
        turn.say(Line.COUNT_IN_BOX, count=len(game.deck.tokens) - len(marked))


def _with_boards(game: Game, players: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(player for player in players if game.known_boards(player))


def _has(game: Game, player: str, token: str) -> bool:
    return any(board.find(token) for board in game.known_boards(player))


def _squares(game: Game, player: str, token: str) -> list[dict[str, str]]:
    boards = game.known_boards(player)
    return [square_on(game, player, board, token) for board in boards if board.find(token)]


def _find(turn: Turn, holders: list[str], token: str) -> None:
    game = turn.game
    squares = [square for player in holders for square in _squares(game, player, token)]
    for square in squares:
        turn.say(Line.IS_AT, token=token, **square)
    if not squares:
        turn.say(Line.NOT_ON_BOARD, token=token, noun=game.layout.noun)
    elif token in _marked(game):
        turn.say(Line.IS_MARKED)


def _find_last_call(turn: Turn, player: str) -> None:
    """Without naming it or, while it is the answer to a clue, its square."""
    if not (marked := _marked(turn.game)):
        turn.say(Line.NO_CALLS)
        return
    squares = _squares(turn.game, player, marked[-1])
    turn.say(_YES if squares else _HAS_NOT_GOT_IT, player=player)
    for square in squares if turn.state.may_show(marked[-1]) else ():
        turn.say(_IT_IS_AT, **square)


def _say_needs(turn: Turn, player: str) -> None:
    game, prospects = turn.game, open_prospects(turn.game, player)
    nearest = best(game, prospects)
    needs, ways = nearest.needs, dict.fromkeys(each.needs for each in prospects)
    as_close = [way for way in ways if len(way) == len(needs)]
    if _has_the_open_answer(turn, player):  # Naming a line, or its gaps, would point to it.
        line = Line.NEEDS_MANY if needs else Line.NEEDS_NOTHING
        turn.say(line, player=player, count=len(needs), what=nearest.prize.title)
        return
    if len(needs) == 1 and len(as_close) > 1:
        tokens = short_names(game, (token for (token,) in as_close))
        turn.say(Line.NEEDS_ANY_ONE, player=player, tokens=tokens)
        return
    line = Line.NEEDS if needs else Line.NEEDS_NOTHING
    what = prospect_name(nearest, game.layout)
    line = Line.NEEDS_MANY if len(needs) > _MOST_NEEDS_SPOKEN and not game.race else line
    owner, tokens = board_owner(game, player, nearest.board), short_names(game, needs)
    turn.say(line, player=owner, tokens=tokens, count=len(needs), what=what)
    if len(as_close) > 1:
        turn.say(Line.OTHERS_AS_CLOSE, count=len(as_close) - 1)


def _marked(game: Game) -> tuple[str, ...]:
    """Between rounds, boards are clear for the next."""
    return game.called if game.in_round else ()


def _shown_marked(turn: Turn) -> tuple[str, ...]:
    """Less the answer to a clue that the table is still working on."""
    marked = _marked(turn.game)
    return marked[:-1] if marked and not turn.state.may_show(marked[-1]) else marked


def _has_the_open_answer(turn: Turn, player: str) -> bool:
    hidden = set(_marked(turn.game)).difference(_shown_marked(turn))
    return any(_has(turn.game, player, token) for token in hidden)


def _heading(way: Way, layout: Layout) -> str | None:
    if letter := layout.heading_of(way):
        return f"{letter} column"
    return way_name(way, layout)


def _square(game: Game, token: str | None, marked: tuple[str, ...]) -> object:
    if token is None:
        return "free"
    name = game.variant.short_name(token)
    return saying(Line.MARKED, token=name) if token in marked else name
