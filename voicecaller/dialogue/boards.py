"""Whose board is which: those that the speaker holds and marks, and printed cards."""

from dataclasses import dataclass, replace
from typing import ClassVar

from voicecaller.dialogue import answers, hits, holding
from voicecaller.dialogue.claiming.steering import contest_under_way
from voicecaller.dialogue.command import Cost, Requires
from voicecaller.dialogue.dictation import Dictation
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import short_names
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.request import Request
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.assistance import Hits
from voicecaller.rules.cards import MOST_CARDS
from voicecaller.rules.facts import BoardHeld, CardGiven
from voicecaller.rules.game import Game

_MOST_BOARDS = 6
_TOKENS_THAT_IDENTIFY = 2

_HAS_CARD = Phrasing(
    "{player:^} has {noun} {card}, which starts {tokens:list}.",
    "{player:^}, {noun} {card}: {tokens:list}.",
)
_HAS_A_NEW_ONE = Phrasing("{player:^} has a new {noun}.")
_WILL_MARK_IT = Phrasing("That's what I'll mark.")
_ONLY_WHEN_NEAR = Phrasing(
    "I'll say when one is nearly done. To hear every hit, say: tell me the place.", ""
)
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
            was_quiet = _is_told_little(turn, player)
            holding.deal(turn, player, count, self.another)
            if is_a_swap and not self.everyone:
                turn.say(_HAS_A_NEW_ONE, player=player, noun=turn.game.layout.noun)
            elif not self.everyone:
                holding.say_dealt(turn, player)
                if _is_told_little(turn, player) and not was_quiet:
                    turn.say(_ONLY_WHEN_NEAR)
        if self.everyone:
            turn.say(Line.DEALT_ALL, noun=turn.game.layout.noun)


@dataclass(frozen=True)
class Dictate(ForPlayers):
    act = "dictate"
    question = "Did you want to read me your board?"
    waits_for_game = True

    another: bool = False

    def candidates(self, turn: Turn) -> tuple[str, ...]:
        return _looked_after(turn) if turn.game.in_round else turn.game.people

    def carry_out(self, turn: Turn) -> None:
        may_change = _boards_may_change(turn, () if self.another else self.players)
        if may_change and _has_room(turn, self.players[0], 1, self.another):
            layout = turn.game.layout
            rows, size = ((),) * layout.height, layout.tokens_in(layout.whole)
            turn.open(Dictation(self.players[0], rows, size, is_another=self.another))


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
        return _looked_after(turn) if turn.game.in_round else turn.game.held_for

    def carry_out(self, turn: Turn) -> None:
        if not _boards_may_change(turn, self.players):
            return
        holders = tuple(dict.fromkeys((*turn.game.boards, *_looked_after(turn))))
        for player in holding.among_holders(turn, self.players, holders):
            if player in turn.game.opponents:
                turn.remark(Line.NOT_NOW)
                continue
            turn.record(BoardHeld(player, None))
            before = turn.state.settings.assistance_for(player)
            turn.assist(replace(before, looked_after=False, nudge=None))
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
        return claimants(turn)[:1] or turn.game.people

    def carry_out(self, turn: Turn) -> None:
        noun, cards = turn.game.layout.card_noun, tuple(dict.fromkeys(self.cards))
        owners = self.players * len(cards) if len(self.players) == 1 else self.players
        if set(self.players) <= set(claimants(turn)):
            turn.to_do.insert(0, answers.Card(players=self.players, cards=self.cards))
        elif not all(1 <= number <= MOST_CARDS for number in cards):
            turn.say(Line.NO_SUCH_CARD, noun=noun, most=MOST_CARDS)
        elif len(owners) != len(cards):
            turn.say(_UNPAIRED, noun=noun)
        else:
            before = turn.game
            _give_cards(turn, list(zip(owners, cards, strict=True)))
            _hold_their_cards(turn, before)


def _give_cards(turn: Turn, pairs: list[tuple[str, int]]) -> None:
    for player, number in pairs:
        game = turn.game
        if player in game.opponents:
            turn.remark(Line.NOT_NOW)
            continue
        if number not in game.given.get(player, ()):
            if not _has_room(turn, player, 1, keeps=player not in _looked_after(turn)):
                return
            turn.record(CardGiven(player, number))
        board = game.card(number)
        turn.report("board", player=player, rows=board.rows, card=number)
        start = short_names(game, board.tokens()[:_TOKENS_THAT_IDENTIFY])
        turn.say(_HAS_CARD, player=player, noun=game.layout.card_noun, card=number, tokens=start)


def _hold_their_cards(turn: Turn, before: Game) -> None:
    """A player who is looked after has their own cards marked, in place of a dealt board."""
    game = turn.game
    for player in _looked_after(turn):
        if (cards := game.given.get(player, ())) != before.given.get(player, ()):
            turn.record(BoardHeld(player, None))
            holding.hold_boards(turn, player, [game.card(number) for number in cards])
            if cards:
                turn.say(_WILL_MARK_IT)


def claimants(turn: Turn) -> tuple[str, ...]:
    contest = contest_under_way(turn.state)
    return tuple(claim.player for claim in contest.claims if claim.player) if contest else ()


def _has_room(turn: Turn, player: str, count: int, keeps: bool) -> bool:
    game = turn.game
    kept = game.known_boards(player) if keeps else game.given.get(player, ())
    if not (has_room := count + len(kept) <= _MOST_BOARDS):
        turn.remark(Line.MOST_BOARDS, most=_MOST_BOARDS)
    return has_room


def _looked_after(turn: Turn) -> tuple[str, ...]:
    return tuple(filter(turn.state.settings.looks_after, turn.game.people))


def _is_told_little(turn: Turn, player: str) -> bool:
    return hits.chosen_by(turn.game, turn.state.settings, player) is Hits.NEAR


def _boards_may_change(turn: Turn, to_own: tuple[str, ...] = ()) -> bool:
    """Players who are looked after may go over `to_own` boards at any time, as none was chosen."""
    may_choose = bool(to_own) and set(to_own) <= set(_looked_after(turn))
    if is_late := turn.game.in_round and not may_choose:
        word, noun = turn.game.variant.round_word, turn.game.layout.noun
        turn.remark(Line.DEAL_TOO_LATE, word=word, noun=noun)
    return not is_late
