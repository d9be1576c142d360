"""Simulated players talking to the real caller across a simulated room."""

import itertools
from collections.abc import Callable

from voicecaller.language.wording import sentences
from voicecaller.runtime.spoken import SpokenPlay
from voicecaller.simulation.players import Players
from voicecaller.simulation.room import Room
from voicecaller.sound import Clip

PlayerVoice = Callable[[str, float], Clip]
"""Renders a sentence at a speed."""

_REACTION_SECONDS = 0.6
_REPEAT_SECONDS = 1.5
"""How long a player waits for the caller to react before saying it again."""
_SPEEDS = (1.0, 0.9, 1.05, 0.8, 0.95)
"""Each try has another speed. Said identically, a misheard sentence would always be misheard."""


def play_out(
    play: SpokenPlay,
    room: Room,
    players: Players,
    voice: PlayerVoice,
    most_seconds: float,
    on_speech: Callable[[str], None] = lambda text: None,
) -> bool:
    """Play until the game is over and the caller has finished. False if time ran out first."""
    speeds = itertools.cycle(_SPEEDS)
    play.start()
    while room.now < most_seconds:
        play.advance()
        is_answer = room.caller_quiet_from > room.players_quiet_from
        quiet = room.now - max(room.caller_quiet_from, room.players_quiet_from)
        if quiet < (_REACTION_SECONDS if is_answer else _REPEAT_SECONDS) or play.listener.in_speech:
            continue
        if players.is_finished:
            return True
        if text := players.reply():
            on_speech(text)
            room.speak(voice(" ".join(sentences(text, players.deck.tokens)), next(speeds)))
    return False
