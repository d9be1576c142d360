"""What the caller says of a game before its first call."""

from voicecaller.dialogue import scoring
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import in_words, length_of, prize_list, roll_call
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.game import Game


def introduce(turn: Turn, before: Game | None = None) -> None:
    """`before` is this game as it was first set up, which need not be explained again."""
    game, state, layout = turn.game, turn.state, turn.game.layout
    line = Line.NEW_GAME if game.players else Line.NEW_CALLING
    turn.say(line, title=game.title, players=roll_call(game.players), length=length_of(game))
    if game.group and game.group != (before and before.group):
        turn.say(Line.COUNTS_FOR, group=game.group)
    has_new_opponents = game.opponents and game.opponents != (before and before.opponents)
    has_lost_boards = before and before.held_for
    if has_new_opponents:
        line = Line.OWN_PLAYERS if game.opponents[1:] else Line.OWN_PLAYER
        turn.say(line, players=game.opponents, noun=layout.noun)
    for player, colour in game.colours.items():
        if player.lower() != colour and player in game.people:
            turn.say(Line.COLOUR_IS, player=player, colour=colour)
    if game.variant.is_theme and game.players and layout != (before and before.layout):
        line = Line.BOARD_SIZE_FREE if layout.has_free_centre else Line.BOARD_SIZE
        turn.say(line, width=in_words(layout.width))
    if game.prizes and game.players:
        turn.say(Line.PLAYING_FOR, summary=prize_list(game))
    # House rules are remembered, and these would otherwise come as a surprise.
    if game.follows("calls=clue") and not before:
        turn.say(Line.RULE_CALLS_CLUE)
    if game.follows("check=host") and game.players and not before:
        turn.say(Line.RULE_CHECK_HOST)
    if game.follows("draws=table") and not before:
        turn.say(Line.RULE_DRAWS_TABLE)
    if game.deck == state.shelf.builtin and not state.settings.warned_of_stand_ins:
        turn.say(Line.STAND_INS)
        turn.remember(warned_of_stand_ins=True)
    is_provided = game.held_for or any(map(state.settings.looks_after, game.people))
    if (has_new_opponents or has_lost_boards) and game.people and not is_provided:
        turn.say(Line.OFFER_BOARD, noun=layout.noun)
    scoring.introduce_round(turn)
