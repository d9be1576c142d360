"""Telling the table what it is playing for."""

from voicecaller.dialogue import hits
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.turn import Turn


def describe_round(turn: Turn) -> None:
    """Before a round that is played for patterns."""
    first, *later = turn.game.stages
    turn.say(Line.TEXT, text=first.description)
    if later:
        turn.say(Line.THEN_PRIZES, prizes=[stage.summary for stage in later])


def remind(turn: Turn) -> None:
    """Where there could be any doubt."""
    game = turn.game
    if game.players and not game.race and game.has_choice_of_prize:
        turn.say(Line.PLAYING_FOR, summary=game.stage.summary)


def move_on(turn: Turn) -> None:
    """A stage has been won, or a win taken back."""
    game = turn.game
    turn.say(Line.NEXT_PRIZE, summary=game.on_offer[0].summary)
    if game.patterns:
        turn.say(Line.TEXT, text=game.stage.description)
    hits.say_who_is_near(turn)
    report(turn)


def report(turn: Turn) -> None:
    game = turn.game
    for prize in game.on_offer[0].prizes if game.players else ():
        turn.report("prize", round=game.round, name=prize.name)
