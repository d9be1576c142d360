"""Boards that the speaker holds and marks, for players who cannot watch their own."""

from voicecaller.dialogue import holding, queries
from voicecaller.dialogue.confirming import Command, Whose
from voicecaller.dialogue.dictation import Dictation
from voicecaller.dialogue.effects import saying
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import (
    MOST_NAMES_SPOKEN,
    board_owner,
    prospect_name,
    short_names,
    square_on,
    way_name,
)
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.claims import best, can_claim, open_prospects
from voicecaller.rules.facts import BoardHeld
from voicecaller.rules.game import Game

_MOST_BOARDS = 6
_MOST_NEEDS_SPOKEN = 15


def deal(turn: Turn, intent: Intent) -> None:
    game, count, noun = turn.game, intent.number or 1, turn.game.layout.noun
    if not _boards_may_change(turn):
        return
    everyone, keeps = intent.value == "everyone", intent.value == "another"
    for player in game.people if everyone else _whose(turn, intent, deal, game.people):
        if not _has_room(turn, player, count, keeps):
            return
        holding.deal(turn, player, count, keeps)
        if not everyone:
            holding.say_dealt(turn, player)
    if everyone:
        turn.say(Line.DEALT_ALL, noun=noun)


def dictate(turn: Turn, intent: Intent) -> None:
    keeps = intent.value == "another"
    if _boards_may_change(turn):
        for player in _whose(turn, intent, dictate, turn.game.people)[:1]:
            if _has_room(turn, player, 1, keeps):
                layout = turn.game.layout
                rows, size = ((),) * layout.height, layout.tokens_in(layout.whole)
                turn.open(Dictation(player, rows, size, is_another=keeps))


def _has_room(turn: Turn, player: str, count: int, keeps: bool) -> bool:
    if not (has_room := count + keeps * len(turn.game.boards.get(player, ())) <= _MOST_BOARDS):
        turn.remark(Line.MOST_BOARDS, most=_MOST_BOARDS)
    return has_room


def keep(turn: Turn, intent: Intent) -> None:
    """Boards are kept unless replaced, so this only reassures."""
    if holders := _holders(turn, intent, ask=None):
        turn.say(Line.BOARD_KEPT, players=holders, noun=turn.game.layout.noun)


def drop(turn: Turn, intent: Intent) -> None:
    if _boards_may_change(turn):
        for player in _holders(turn, intent, ask=drop):
            if player in turn.game.opponents:
                turn.remark(Line.NOT_NOW)
                continue
            turn.record(BoardHeld(player, None))
            turn.say(Line.BOARD_DROPPED, player=player)


def read(turn: Turn, intent: Intent) -> None:
    layout, place = turn.game.layout, intent.place
    ways = layout.rows
    if place and place.shape:
        named = (way for way in (*layout.lines, layout.corners) if place.describes(way, layout))
        ways = tuple(named) or ways
    for player in _holders(turn, intent, ask=read):
        boards = turn.game.boards[player]
        chosen = boards[intent.number - 1 : intent.number] if intent.number else boards
        if not chosen:
            holding.say_dealt(turn, player)
        for board in chosen:
            if boards[1:]:
                turn.say(Line.WHOSE_BOARD, player=board_owner(turn.game, player, board))
            for way in ways:
                tokens = board.tokens(way) if layout.has_blanks else board.squares(way)
                squares = [_square(turn, token) for token in tokens]
                turn.say(Line.READING, what=way_name(way, layout), squares=squares)


def where_is(turn: Turn, intent: Intent) -> None:
    game, token = turn.game, intent.tokens[0].token
    having = [player for player in game.held_for if _has(game, player, token)]
    holders = _holders(turn, intent, ask=where_is if len(having) > 1 else None)
    squares = [
        square_on(game, player, board, token)
        for player in holders
        for board in game.boards[player]
        if board.find(token)
    ]
    for square in squares:
        turn.say(Line.IS_AT, token=token, **square)
    if squares and token in _marked(turn):
        turn.say(Line.IS_MARKED)
    if holders and not squares:
        turn.say(Line.NOT_ON_BOARD, token=token, noun=game.layout.noun)


def what_do_i_need(turn: Turn, intent: Intent) -> None:
    for player in _holders(turn, intent, ask=what_do_i_need):
        if not turn.game.in_round:
            turn.say(Line.NO_CALLS)
        elif player in turn.game.out:
            turn.say(Line.IS_OUT, player=player)
        else:
            _say_needs(turn, player)


def how_many_left(turn: Turn, intent: Intent) -> None:
    game, marked = turn.game, _marked(turn)
    if game.held_for or intent.players:
        ask = how_many_left if len(game.held_for) > MOST_NAMES_SPOKEN else None
        for player in _holders(turn, intent, ask):
            count = min(len(board.needs(None, marked)) for board in game.boards[player])
            turn.say(Line.UNMARKED, player=player, count=count)
    turn.say(Line.COUNT_IN_BOX, count=len(game.deck.tokens) - len(marked))


def what_did_i_miss(turn: Turn, intent: Intent) -> None:
    game = turn.game
    if not game.held_for or not game.in_round:
        queries.last_calls(turn, intent)
        return
    for player in _holders(turn, intent, ask=what_did_i_miss):
        queries.last_calls(turn, intent)
        hits = [t for t in game.called[-queries.RECENT_CALLS :] if _has(game, player, t)]
        line = Line.YOU_HAVE if hits else Line.YOU_HAVE_NONE
        turn.say(line, player=player, tokens=short_names(game, hits))
        if can_claim(game, player):
            _say_needs(turn, player)


def _has(game: Game, player: str, token: str) -> bool:
    return any(board.find(token) for board in game.boards[player])


def _say_needs(turn: Turn, player: str) -> None:
    game, prospects = turn.game, open_prospects(turn.game, player)
    nearest = best(game, prospects)
    needs, ways = nearest.needs, dict.fromkeys(each.needs for each in prospects)
    as_close = [way for way in ways if len(way) == len(needs)]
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


def _marked(turn: Turn) -> tuple[str, ...]:
    """Between rounds, boards are clear for the next."""
    return turn.game.called if turn.game.in_round else ()


def _square(turn: Turn, token: str | None) -> object:
    if token is None:
        return "free"
    name = turn.game.variant.short_name(token)
    return saying(Line.MARKED, token=name) if token in _marked(turn) else name


def _boards_may_change(turn: Turn) -> bool:
    if turn.game.in_round:
        word, noun = turn.game.variant.round_word, turn.game.layout.noun
        turn.remark(Line.DEAL_TOO_LATE, word=word, noun=noun)
    return not turn.game.in_round


def _holders(turn: Turn, intent: Intent, ask: Command | None) -> tuple[str, ...]:
    """Whose held boards a command is about. With `ask`, it must be about one player's."""
    game, boards, noun = turn.game, turn.game.boards, turn.game.layout.noun
    if not (game.held_for or boards.keys() & intent.players):
        turn.say(Line.NO_BOARDS, word=game.variant.round_word, noun=noun)
        return ()
    players = _whose(turn, intent, ask, game.held_for) if ask else intent.players or game.held_for
    for player in players:
        if player not in boards:
            turn.say(Line.NO_BOARD, player=player, noun=noun)
    return tuple(player for player in players if player in boards)


def _whose(turn: Turn, intent: Intent, command: Command, among: tuple[str, ...]) -> tuple[str, ...]:
    """The players named, or the only one possible. Otherwise nobody, and the caller asks."""
    if intent.players or len(among) == 1:
        return intent.players or among
    turn.open(Whose(command, intent))
    return ()
