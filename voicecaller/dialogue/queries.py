"""Answers to questions about the game."""

from collections.abc import Sequence

from voicecaller.dialogue import prizes, scoring
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import in_words, last_call, short_names
from voicecaller.dialogue.spelling import letters_of
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.claims import uncalled
from voicecaller.rules.tokens import as_sentence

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


def say_whether_called(turn: Turn, tokens: Sequence[str]) -> None:
    """For a host who reads out a claim in order to judge it."""
    missing = uncalled(turn.game, tokens)
    line = Line.SOME_NOT_CALLED if missing else Line.ALL_OF_THEM_CALLED
    turn.say(line, tokens=short_names(turn.game, missing or tokens))


def last_calls(turn: Turn, intent: Intent) -> None:
    recent = turn.game.called[-(intent.number or RECENT_CALLS) :]
    if not recent:
        turn.say(Line.NO_CALLS)
    elif len(recent) == 1:
        turn.tell(last_call(turn.game))
    elif not _say_clues(turn, recent):
        tokens = short_names(turn.game, recent)
        turn.say(Line.LAST_CALLS, count=in_words(len(recent)), tokens=tokens)


def answer(turn: Turn, intent: Intent) -> None:
    if latest := turn.game.called[-1:]:
        turn.update(answers_told=turn.state.answers_told + latest)
        turn.say(Line.ANSWER, token=latest[0])
    else:
        turn.say(Line.NO_CALLS)


def spell(turn: Turn, intent: Intent) -> None:
    """The token that was named, or else the last call."""
    if not (tokens := [mention.token for mention in intent.tokens] or turn.game.called[-1:]):
        turn.say(Line.NO_CALLS)
    elif not (intent.tokens or turn.state.may_show(tokens[0])):
        turn.remark(Line.WOULD_TELL)
    else:
        turn.say(Line.SPELLING, token=tokens[0], letters=letters_of(tokens[0]))


def all_called(turn: Turn, intent: Intent) -> None:
    if not (called := turn.game.called):
        turn.say(Line.NO_CALLS)
    elif not _say_clues(turn, called):
        turn.say(Line.ALL_CALLED, count=len(called), tokens=short_names(turn.game, called))


def _say_clues(turn: Turn, tokens: Sequence[str]) -> bool:
    """In place of their names, which would give the answers away. False if none has one."""
    clues = [turn.game.clue_for(token) for token in tokens]
    for token, clue in zip(tokens, clues, strict=True) if any(clues) else ():
        turn.say(Line.TEXT, text=as_sentence(clue or token))
    return any(clues)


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
    prizes.remind(turn)


def what_wins(turn: Turn, intent: Intent) -> None:
    game = turn.game
    # With no players there are no verdicts, so the caller cannot tell which prize is next.
    for stage in game.on_offer if game.in_round and game.players else game.stages:
        turn.say(Line.TEXT, text=stage.description)
    is_summed = game.stage.prizes[0].points is None and not game.follows("check=host")
    if game.players and game.programme.patterns and is_summed:
        turn.say(Line.SCORES_ITS_TOTAL)


def last_result(turn: Turn, intent: Intent) -> None:
    games = (turn.state.game, turn.state.last_finished)
    if (game := next((game for game in games if game and game.winners), None)) is None:
        turn.say(Line.NO_RESULT)
        return
    points = max(game.totals.values())
    turn.say(Line.LAST_RESULT, players=game.winners, title=game.title, points=points)
