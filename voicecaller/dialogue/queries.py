"""Answers to questions about the game."""

from voicecaller.dialogue import scoring
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import in_words, short_names
from voicecaller.dialogue.spelling import letters_of
from voicecaller.dialogue.turn import Turn

RECENT_CALLS = 3


def scores(turn: Turn, intent: Intent) -> None:
    totals = turn.game.totals
    if not intent.players:
        scoring.give_scores(turn, in_full=True)
        return
    turn.report("scores", totals=totals)
    for player in intent.players:
        turn.say(Line.POINTS_OF, player=player, points=totals[player])


def have_we_had(turn: Turn, intent: Intent) -> None:
    token, called = intent.tokens[0].token, turn.game.called
    if token in called:
        turn.say(Line.CALLED_AT, number=called.index(token) + 1, token=token)
    else:
        turn.say(Line.NOT_CALLED, token=token)


def last_calls(turn: Turn, intent: Intent) -> None:
    recent = turn.game.called[-(intent.number or RECENT_CALLS) :]
    if not recent:
        turn.say(Line.NO_CALLS)
    elif len(recent) == 1:
        turn.say(Line.LAST_CALL, token=recent[0])
    else:
        tokens = short_names(turn.game, recent)
        turn.say(Line.LAST_CALLS, count=in_words(len(recent)), tokens=tokens)


def spell(turn: Turn, intent: Intent) -> None:
    """The token that was named, or else the last call."""
    if not (tokens := [mention.token for mention in intent.tokens] or turn.game.called[-1:]):
        turn.say(Line.NO_CALLS)
    else:
        turn.say(Line.SPELLING, token=tokens[0], letters=letters_of(tokens[0]))


def all_called(turn: Turn, intent: Intent) -> None:
    if called := turn.game.called:
        turn.say(Line.ALL_CALLED, count=len(called), tokens=short_names(turn.game, called))
    else:
        turn.say(Line.NO_CALLS)


def whats_left(turn: Turn, intent: Intent) -> None:
    if box := turn.game.box:
        turn.say(Line.LEFT_IN_BOX, count=len(box), tokens=short_names(turn.game, box))
    else:
        turn.say(Line.BOX_EMPTY)


def where_are_we(turn: Turn, intent: Intent) -> None:
    game = turn.game
    if game.in_round:
        say_where_we_are(turn)
    else:
        turn.say(Line.NEXT_ROUND, word=game.variant.round_word, round=game.round + 1)
    if game.setup.target:
        turn.say(Line.PLAYING_TO, target=game.setup.target)


def say_where_we_are(turn: Turn) -> None:
    game = turn.game
    turn.say(
        Line.WHERE_OF if game.setup.rounds else Line.WHERE,
        word=game.variant.round_word,
        round=game.round,
        rounds=game.setup.rounds,
        calls=len(game.called),
    )
    if game.out:
        turn.say(Line.PLAYERS_OUT, players=game.out)
    if game.race_is_over:
        turn.say(Line.BINGO_GONE)


def what_wins(turn: Turn, intent: Intent) -> None:
    for stage in turn.game.on_offer:
        turn.say(Line.TEXT, text=stage.description)


def last_result(turn: Turn, intent: Intent) -> None:
    games = (turn.state.game, turn.state.last_finished)
    if (game := next((game for game in games if game and game.winners), None)) is None:
        turn.say(Line.NO_RESULT)
        return
    points = max(game.totals.values())
    turn.say(Line.LAST_RESULT, players=game.winners, title=game.variant.title, points=points)
