"""Whose board is which: those that the speaker holds and marks, and printed cards."""

from dataclasses import dataclass
from typing import ClassVar

from voicecaller.dialogue import answers, holding
from voicecaller.dialogue.claiming.steering import contest_under_way
from voicecaller.dialogue.command import Cost, Requires
from voicecaller.dialogue.dictation import Dictation
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import short_names
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.request import Request
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.board import Board
from voicecaller.rules.cards import MOST_CARDS
from voicecaller.rules.claims import prospects
from voicecaller.rules.facts import BoardHeld, CardGiven
from voicecaller.rules.game import Game

_MOST_BOARDS = 6
_DEALS_TRIED = 50
_TOKENS_THAT_IDENTIFY = 2

_LOOKING_AFTER = Phrasing(
    "I'll mark {player}'s {noun}, and say when to shout. To hear it, say: read my {noun}.",
    "I'll mark {player}'s {noun}.",
)
_NO_FAIR_BOARD = Phrasing(
    "This late in the {word}, a new {noun} would have won already. Ask me again before the next."
)
_HAS_CARD = Phrasing(
    "{player:^} has {noun} {card}, which starts {tokens:list}.",
    "{player:^}, {noun} {card}: {tokens:list}.",
)
_HAS_A_NEW_ONE = Phrasing("{player:^} has a new {noun}.")
_UNPAIRED = Phrasing("I can't tell whose is which. Give each name with its {noun}.")


@dataclass(frozen=True)
class ForPlayers(Request):
    requires = Requires.PLAYERS
    needs: ClassVar[tuple[str, ...]] = ("players",)
    who = Line.WHOSE

    players: tuple[str, ...] = ()


@dataclass(frozen=True)
class Deal(ForPlayers):
    act = "deal"
    cost = Cost.DEAR
    question = "Did you want me to deal?"
    waits_for_game = True

    number: int | None = None
    everyone: bool = False
    another: bool = False

    def candidates(self, turn: Turn) -> tuple[str, ...]:
        return () if self.everyone or turn.game.in_round else turn.game.people

    def carry_out(self, turn: Turn) -> None:
        count = self.number or 1
        if not _boards_may_change(turn):
            return
        for player in turn.game.people if self.everyone else self.players:
            if not _has_room(turn, player, count, self.another):
                return
            is_a_swap = count == 1 and player in turn.game.boards and not self.another
            holding.deal(turn, player, count, self.another)
            if is_a_swap and not self.everyone:
                turn.say(_HAS_A_NEW_ONE, player=player, noun=turn.game.layout.noun)
            elif not self.everyone:
                holding.say_dealt(turn, player)
        if self.everyone:
            turn.say(Line.DEALT_ALL, noun=turn.game.layout.noun)


@dataclass(frozen=True)
class Dictate(ForPlayers):
    act = "dictate"
    question = "Did you want to read me your board?"
    waits_for_game = True

    another: bool = False

    def candidates(self, turn: Turn) -> tuple[str, ...]:
        return () if turn.game.in_round else turn.game.people

    def carry_out(self, turn: Turn) -> None:
        if _boards_may_change(turn) and _has_room(turn, self.players[0], 1, self.another):
            layout = turn.game.layout
            rows, size = ((),) * layout.height, layout.tokens_in(layout.whole)
            turn.open(Dictation(self.players[0], rows, size, is_another=self.another))


class LookAfter(ForPlayers):
    """For a player who cannot watch a board: the speaker holds one, and nudges."""

    act = "look_after"
    question = "Did you want me to mark a board for you?"
    alike = ("deal",)
    waits_for_game = True

    def carry_out(self, turn: Turn) -> None:
        word, noun = turn.game.variant.round_word, turn.game.layout.noun
        turn.remember(nudge=True)
        for player in self.players:
            if player not in turn.game.boards:
                boards = turn.game.known_boards(player) or _fair_board(turn.game)
                holding.hold_boards(turn, player, boards)
            line = _LOOKING_AFTER if player in turn.game.boards else _NO_FAIR_BOARD
            turn.say(line, player=player, word=word, noun=noun)


@dataclass(frozen=True)
class KeepBoard(Request):
    """Boards are kept unless replaced, so this only reassures."""

    act = "keep_board"
    opposite = ("drop_board",)
    requires = Requires.GAME

    players: tuple[str, ...] = ()

    def carry_out(self, turn: Turn) -> None:
        if holders := holding.among_holders(turn, self.players, turn.game.held_for):
            turn.say(Line.BOARD_KEPT, players=holders, noun=turn.game.layout.noun)


class DropBoard(ForPlayers):
    act = "drop_board"
    cost = Cost.DEAR
    question = "Did you want me to forget your board?"
    opposite = ("keep_board", "look_after")

    def candidates(self, turn: Turn) -> tuple[str, ...]:
        return () if turn.game.in_round else turn.game.held_for

    def carry_out(self, turn: Turn) -> None:
        if not _boards_may_change(turn):
            return
        for player in holding.among_holders(turn, self.players, tuple(turn.game.boards)):
            if player in turn.game.opponents:
                turn.remark(Line.NOT_NOW)
            else:
                turn.record(BoardHeld(player, None))
                turn.say(Line.BOARD_DROPPED, player=player)


@dataclass(frozen=True)
class AssignCard(ForPlayers):
    """Players and cards pair off in order, unless all the cards are one player's."""

    act = "assign_card"
    question = "Did you want to say who has which card?"
    opposite = ("deal",)
    needs = ("cards", "players")
    waits_for_game = True

    cards: tuple[int, ...] = ()

    def candidates(self, turn: Turn) -> tuple[str, ...]:
        return _claimants(turn)[:1] or turn.game.people

    def carry_out(self, turn: Turn) -> None:
        noun, cards = turn.game.layout.card_noun, tuple(dict.fromkeys(self.cards))
        owners = self.players * len(cards) if len(self.players) == 1 else self.players
        if set(self.players) <= set(_claimants(turn)):
            turn.to_do.insert(0, answers.Card(players=self.players, cards=self.cards))
        elif not all(1 <= number <= MOST_CARDS for number in cards):
            turn.say(Line.NO_SUCH_CARD, noun=noun, most=MOST_CARDS)
        elif len(owners) != len(cards):
            turn.say(_UNPAIRED, noun=noun)
        else:
            _give_cards(turn, list(zip(owners, cards, strict=True)))


def _give_cards(turn: Turn, pairs: list[tuple[str, int]]) -> None:
    for player, number in pairs:
        game = turn.game
        if player in game.opponents:
            turn.remark(Line.NOT_NOW)
            continue
        if number not in game.given.get(player, ()):
            if not _has_room(turn, player, 1, keeps=True):
                return
            turn.record(CardGiven(player, number))
        board = game.card(number)
        turn.report("board", player=player, rows=board.rows, card=number)
        start = short_names(game, board.tokens()[:_TOKENS_THAT_IDENTIFY])
        turn.say(_HAS_CARD, player=player, noun=game.layout.card_noun, card=number, tokens=start)


def _claimants(turn: Turn) -> tuple[str, ...]:
    contest = contest_under_way(turn.state)
    return tuple(claim.player for claim in contest.claims if claim.player) if contest else ()


def _fair_board(game: Game) -> tuple[Board, ...]:
    """One that has not won yet, like everybody else's. Late in a round there may be none."""
    key = ("board", game.setup.seed, len(game.facts))
    for attempt in range(_DEALS_TRIED):
        board = game.layout.deal(game.deck.names, *key, attempt)
        ways = (way for stage in game.on_offer for way in prospects(game, [board], stage))
        if not game.in_round or all(way.needs for way in ways):
            return (board,)
    return ()


def _has_room(turn: Turn, player: str, count: int, keeps: bool) -> bool:
    game = turn.game
    kept = game.known_boards(player) if keeps else game.given.get(player, ())
    if not (has_room := count + len(kept) <= _MOST_BOARDS):
        turn.remark(Line.MOST_BOARDS, most=_MOST_BOARDS)
    return has_room


def _boards_may_change(turn: Turn) -> bool:
    if turn.game.in_round:
        word, noun = turn.game.variant.round_word, turn.game.layout.noun
        turn.remark(Line.DEAL_TOO_LATE, word=word, noun=noun)
    return not turn.game.in_round
