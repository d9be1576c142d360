"""Boards that the speaker holds and marks, for players who cannot watch their own."""

from voicecaller.dialogue import games, queries
from voicecaller.dialogue.confirming import Command, Whose
from voicecaller.dialogue.dictation import Dictation
from voicecaller.dialogue.effects import saying
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import MOST_NAMES_SPOKEN, in_words, pattern_name, short_names
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.board import CORNERS, LINES, ROWS, WHOLE, Pattern
from voicecaller.rules.claims import best_pattern, open_patterns
from voicecaller.rules.facts import BoardHeld


def deal(turn: Turn, intent: Intent) -> None:
    game = turn.game
    if not _boards_may_change(turn):
        return
    everyone = intent.value == "everyone"
    for player in game.players if everyone else _whose(turn, intent, deal, game.players):
        key = ("board", game.setup.seed, len(turn.game.facts))
        games.hold_board(turn, player, game.variant.deal(game.deck.names, *key))
        if not everyone:
            turn.say(Line.DEALT, player=player)
    if everyone:
        turn.say(Line.DEALT_ALL)


def dictate(turn: Turn, intent: Intent) -> None:
    if _boards_may_change(turn):
        for player in _whose(turn, intent, dictate, turn.game.players)[:1]:
            turn.open(Dictation(player))


def keep(turn: Turn, intent: Intent) -> None:
    """Boards are kept unless replaced, so this only reassures."""
    if holders := _holders(turn, intent, ask=None):
        turn.say(Line.BOARD_KEPT, players=holders)


def drop(turn: Turn, intent: Intent) -> None:
    if _boards_may_change(turn):
        for player in _holders(turn, intent, ask=drop):
            turn.record(BoardHeld(player, None))
            turn.say(Line.BOARD_DROPPED, player=player)


def read(turn: Turn, intent: Intent) -> None:
    place = intent.place
    named = [pattern for pattern in (*LINES, CORNERS) if place and place.describes(pattern)]
    is_specific = place is not None and place.shape is not None
    for player in _holders(turn, intent, ask=read):
        for pattern in named if is_specific else ROWS:
            squares = [_square(turn, token) for token in turn.game.boards[player].squares(pattern)]
            turn.say(Line.READING, what=pattern_name(pattern), squares=squares)


def where_is(turn: Turn, intent: Intent) -> None:
    game, token = turn.game, intent.tokens[0].token
    having = [player for player, board in game.boards.items() if board.find(token)]
    holders = _holders(turn, intent, ask=where_is if len(having) > 1 else None)
    squares = {player: at for player in holders if (at := game.boards[player].find(token))}
    for player, (row, column) in squares.items():
        where = {"row": in_words(row + 1), "column": in_words(column + 1)}
        turn.say(Line.IS_AT, player=player, token=token, **where)
    if squares and token in _marked(turn):
        turn.say(Line.IS_MARKED)
    if holders and not squares:
        turn.say(Line.NOT_ON_BOARD, token=token)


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
    if game.boards or intent.players:
        ask = how_many_left if len(game.boards) > MOST_NAMES_SPOKEN else None
        for player in _holders(turn, intent, ask):
            count = len(game.boards[player].needs(WHOLE, marked))
            turn.say(Line.UNMARKED, player=player, count=count)
    turn.say(Line.COUNT_IN_BOX, count=len(game.deck.tokens) - len(marked))


def what_did_i_miss(turn: Turn, intent: Intent) -> None:
    game = turn.game
    if not game.boards or not game.in_round:
        queries.last_calls(turn, intent)
        return
    for player in _holders(turn, intent, ask=what_did_i_miss):
        queries.last_calls(turn, intent)
        board = game.boards[player]
        hits = [token for token in game.called[-queries.RECENT_CALLS :] if board.find(token)]
        line = Line.YOU_HAVE if hits else Line.YOU_HAVE_NONE
        turn.say(line, player=player, tokens=short_names(game, hits))
        if not board.needs(_nearest(turn, player), game.called):
            _say_needs(turn, player)


def _nearest(turn: Turn, player: str) -> Pattern:
    game = turn.game
    return best_pattern(game, game.boards[player], open_patterns(game, player), grace=False)


def _say_needs(turn: Turn, player: str) -> None:
    game, board, nearest = turn.game, turn.game.boards[player], _nearest(turn, player)
    needs = board.needs(nearest, game.called)
    ways = dict.fromkeys(board.needs(way, game.called) for way in open_patterns(game, player))
    as_close = [way for way in ways if len(way) == len(needs)]
    if len(needs) == 1 and len(as_close) > 1:
        tokens = short_names(game, (token for (token,) in as_close))
        turn.say(Line.NEEDS_ANY_ONE, player=player, tokens=tokens)
        return
    line = Line.NEEDS if needs else Line.NEEDS_NOTHING
    turn.say(line, player=player, tokens=short_names(game, needs), what=pattern_name(nearest))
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
        turn.remark(Line.DEAL_TOO_LATE, word=turn.game.variant.round_word)
    return not turn.game.in_round


def _holders(turn: Turn, intent: Intent, ask: Command | None) -> tuple[str, ...]:
    """Whose held boards a command is about. With `ask`, it must be about one player's."""
    boards = turn.game.boards
    if not boards:
        turn.say(Line.NO_BOARDS, word=turn.game.variant.round_word)
        return ()
    players = _whose(turn, intent, ask, tuple(boards)) if ask else intent.players or tuple(boards)
    for player in players:
        if player not in boards:
            turn.say(Line.NO_BOARD, player=player)
    return tuple(player for player in players if player in boards)


def _whose(turn: Turn, intent: Intent, command: Command, among: tuple[str, ...]) -> tuple[str, ...]:
    """The players named, or the only one possible. Otherwise nobody, and the caller asks."""
    if intent.players or len(among) == 1:
        return intent.players or among
    turn.open(Whose(command, intent))
    return ()
