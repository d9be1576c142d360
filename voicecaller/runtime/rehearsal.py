"""What the caller is likely to say next, so that it can be rendered ahead."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from voicecaller.dialogue import patter
from voicecaller.dialogue.calling import call_lines
from voicecaller.dialogue.claiming.scene import Claiming
from voicecaller.dialogue.effects import Play, Say, saying
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import only_prize
from voicecaller.dialogue.state import State
from voicecaller.language.wording import sentences, written
from voicecaller.rules.facts import Drew, RoundBegan

_MOST_PLAYERS = 8
_IN_EVERY_GAME = (
    Line.WHO,
    Line.SORRY,
    Line.ANYONE_ELSE,
    Line.ON_TO_FULL_HOUSE,
    Line.BINGO_GONE,
    Line.THROUGH_THE_CENTRE,
    Line.FREE_SPACE,
    Line.READ_AGAIN,
    Line.PAUSED,
    Line.CARRYING_ON,
    Line.SAY_READY,
    Line.SOUND_BACK,
    *patter.OPENINGS,
)
_TO_EACH_PLAYER = (Line.WHICH_LINE, Line.READ_THEM, Line.THAT_IS_GOOD)
# A verdict in short wording opens with the name alone, as SPARES_FOR does.
_VERDICT_OPENINGS = (Line.SPARES_FOR, Line.LATE, *patter.PRAISE, *patter.CONSOLATION)


def spoken(say: Say, state: State) -> list[str]:
    """A line as the sentences to render."""
    tokens = state.game.deck.tokens if state.game else ()
    if state.settings.learning is not None:
        tokens = (*state.shelf.catalogue, *tokens)
    settings = state.settings
    said = sentences(written(say, settings.brief), tokens, _names(state), settings.said_as)
    if _is_crowded(state) and (player := say.values.get("player")):
        # There are too many names to render ahead. The words before the name are split off, so that
        # they can play while the name is rendered.
        name = re.escape(dict(settings.said_as).get(str(player), str(player)))
        return [part for each in said for part in re.split(rf"(?<=,) (?={name})", each)]
    return said


def round_recording(play: Play, state: State) -> tuple[list[str], list[str]]:
    """The sentences before it, and those after it."""
    before, after = (saying(Line.TEXT, text=text) for text in (play.before, play.after))
    return spoken(before, state), spoken(after, state)


def next_call(state: State) -> list[str]:
    game = state.game
    if game is None or game.is_over or game.follows("draws=table"):
        return []
    game = game if game.in_round else game.after(RoundBegan())
    if not game.box:
        return []
    call = call_lines(game.after(Drew(game.next_token)), state.settings)
    return _all_spoken([*patter.countdown(game), *call], state)


def addressees(state: State) -> tuple[str, ...]:
    """The players whose replies are rendered ahead: everyone or, at a big table, the claimants."""
    if not _is_crowded(state):
        return state.game.people if state.game else ()
    contests = (scene.contest for scene in state.scenes if isinstance(scene, Claiming))
    return tuple(claim.player for contest in contests for claim in contest.claims if claim.player)


def replies(state: State) -> Iterator[str]:
    """The first sentence of each likely reply, which is the one that players wait for."""
    if state.game is None:
        yield from _all_spoken([Say(Line.WHICH_GAME), Say(Line.SORRY)], state)
        return
    yield from _all_spoken([*map(Say, _IN_EVERY_GAME), only_prize(state.game)], state)
    for player in addressees(state) or state.game.players[:1]:
        yield from _all_spoken((saying(line, player=player) for line in _TO_EACH_PLAYER), state)
        for line in _VERDICT_OPENINGS:
            say = saying(line, player=player, players=[player], tokens=(), where="")
            yield from spoken(say, state)[: 2 if _is_crowded(state) else 1]


def _names(state: State) -> tuple[str, ...]:
    players = state.game.players if state.game else ()
    return (*players, *(deck.name for deck in state.shelf.decks), *(state.settings.learning or ()))


def _is_crowded(state: State) -> bool:
    return state.game is not None and len(state.game.players) > _MOST_PLAYERS


def _all_spoken(says: Iterable[Say], state: State) -> list[str]:
    said: list[str] = []
    for say in says:
        said += chain(*round_recording(say, state)) if isinstance(say, Play) else spoken(say, state)
    return said
