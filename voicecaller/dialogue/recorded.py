"""Calls and clues that play a recording."""

from dataclasses import replace

from voicecaller.dialogue.effects import Play, Say, saying
from voicecaller.dialogue.lines import Line
from voicecaller.rules.deck import Recording
from voicecaller.rules.game import Game
from voicecaller.rules.settings import Settings
from voicecaller.rules.tokens import as_sentence

_CAPTION = "(Recording.)"
_LAST_CLUE = "The last clue was this."
_REMINDER_SECONDS = 4
"""Of each recording in a list of past clues, which would otherwise take minutes."""


def call(game: Game, settings: Settings, plain: Say) -> Say:
    """The latest call with its recording, or the `plain` one if there is none to play."""
    token, tokens = game.deck.token(game.called[-1]), game.variant.tokens
    if clue := _clue(game, token.name):
        named = saying(Line.CALL, call=as_sentence(token.name))
        return Play(Line.CALL, {"call": _CAPTION}, recording=clue, instead=named)
    recording = token.recording or settings.number_recordings(game.variant.name).get(token.name)
    if not recording or settings.brief or not settings.taglines:
        return plain
    before, after = tokens.lead_in(token), tokens.call(replace(token, tagline=None), flourish=True)
    words = {"call": f"{before} {_CAPTION} {after}".lstrip()}
    return Play(Line.CALL, words, recording=recording, instead=plain, before=before, after=after)


def last_clue(game: Game) -> Play | None:
    """None unless it was a recording."""
    if not (clue := _clue(game, game.called[-1])):
        return None
    words = {"text": f"{_LAST_CLUE} {_CAPTION}"}
    named = saying(Line.LAST_CALL, token=game.called[-1])
    return Play(Line.TEXT, words, recording=clue, instead=named, before=_LAST_CLUE)


def reminder(game: Game, token: str) -> Play | None:
    """The start of an earlier clue, if it was a recording."""
    if not (clue := _clue(game, token)):
        return None
    words, named = {"text": _CAPTION}, saying(Line.TEXT, text=as_sentence(token))
    return Play(Line.TEXT, words, recording=clue, instead=named, seconds=_REMINDER_SECONDS)


def _clue(game: Game, token: str) -> Recording | None:
    return game.deck.token(token).recording if game.clue_for(token) else None
