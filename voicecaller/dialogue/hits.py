"""What a player who cannot watch a board is told of it: each hit, and when to shout."""

from collections.abc import Collection, Iterator
from itertools import islice

from voicecaller.dialogue.effects import Say, saying
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import short_names, square_on, win_name
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.assistance import Hits
from voicecaller.rules.board import Board
from voicecaller.rules.claims import Prospect, best, can_claim, open_prospects
from voicecaller.rules.game import Game
from voicecaller.rules.settings import Settings

LINES = (
    *(Line.HAS_IT, Line.HAS_THE_ANSWER, Line.MANY_HAVE_IT, Line.HIT, Line.HIT_FOR, Line.DING),
    *(Line.ONE_AWAY, Line.ONE_AWAY_FROM, Line.NUDGE),
)
"""All that may follow a call."""

_MOST_OF_A_CROWD = 4
"""Lines after one call, besides those for players who have asked for help themselves."""
_MANY_BOARDS = 3
"""So many have half the calls or more."""


def chosen_by(game: Game, settings: Settings, player: str) -> Hits:
    has_many = len(game.known_boards(player)) >= _MANY_BOARDS
    return settings.assistance_for(player).hits or (Hits.NEAR if has_many else Hits.PLACE)


def after_the_call(game: Game, settings: Settings) -> list[Say]:
    """The latest call's hits, and then the nudges."""
    lucky = [player for player in _playing(game) if _boards_hit(game, player)]
    assisted = [player for player in lucky if settings.is_assisted(player)]
    crowd = [player for player in lucky if player not in assisted]
    own = [say for player in assisted for say in _hit(game, settings, player)]
    theirs = (say for player in crowd for say in _hit(game, settings, player))
    rest = list(islice(theirs, _MOST_OF_A_CROWD + 1))
    if len(rest) > _MOST_OF_A_CROWD:
        count = sum(len(_boards_hit(game, player)) for player in crowd)
        rest = [saying(Line.MANY_HAVE_IT, count=count, noun=game.layout.noun)]
    return [*own, *rest, *_nudges(Line.NUDGE, game, settings, to_nudge(game, settings))]


def ding(game: Game, settings: Settings, player: str) -> Say:
    """The second player to have chosen a sound has two dings, and so on."""
    earlier = game.people[: game.people.index(player)]
    others = sum(settings.assistance_for(each).hits is Hits.SOUND for each in earlier)
    return saying(Line.DING, dings=["ding"] * (others + 1))


def to_nudge(game: Game, settings: Settings) -> list[str]:
    """Those who could claim, and rely on the caller to say so."""
    return [p for p in _playing(game) if settings.nudges(p) and can_claim(game, p)]


def win_of(game: Game, player: str) -> Prospect:
    return best(game, open_prospects(game, player))


def note_nudges(turn: Turn) -> None:
    """Everyone who can claim has now been told."""
    turn.update(nudged=_wins(turn))


def nudge_afresh(turn: Turn) -> None:
    """Between calls, a win may come with the next prize, a new board or a game taken up again."""
    nudge(turn, besides=[win[0] for win in _wins(turn) if win in turn.state.nudged])
    note_nudges(turn)


def nudge(turn: Turn, besides: Collection[str]) -> None:
    game, settings = turn.game, turn.state.settings
    players = [player for player in to_nudge(game, settings) if player not in besides]
    for say in _nudges(Line.LATER_NUDGE, game, settings, players):
        turn.tell(say)


def say_who_is_near(turn: Turn) -> None:
    """Of a new prize. To those who hear nothing else, silence means that they are not."""
    game, settings = turn.game, turn.state.settings
    for player in filter(settings.is_assisted, _playing(game)):
        if chosen_by(game, settings, player) is Hits.NEAR and len(win_of(game, player).needs) == 1:
            turn.tell(_one_away(game, player, Line.NEEDS_ANY_ONE))


def _wins(turn: Turn) -> tuple[tuple[str, str], ...]:
    game = turn.game
    return tuple((player, game.stage.name) for player in to_nudge(game, turn.state.settings))


def _playing(game: Game) -> list[str]:
    held_for = set(game.held_for)
    return [player for player in game.still_in if player in held_for]


def _boards_hit(game: Game, player: str) -> list[Board]:
    return [board for board in game.known_boards(player) if board.find(game.called[-1])]


def _hit(game: Game, settings: Settings, player: str) -> Iterator[Say]:
    match chosen_by(game, settings, player):
        case Hits.PLACE:
            yield from _places(game, player)
        case Hits.YES:
            is_alone = len(game.held_for) == 1
            yield saying(Line.HIT if is_alone else Line.HIT_FOR, player=player)
        case Hits.SOUND:
            yield ding(game, settings, player)
        case Hits.NEAR:
            helped = (way for way in open_prospects(game, player) if game.called[-1] in way.tokens)
            fewest = min((len(way.needs) for way in helped), default=None)
            if fewest == 1 and not can_claim(game, player):
                yield _one_away(game, player, Line.ONE_AWAY_FROM)
            elif fewest == 0 and not settings.nudges(player):
                yield from _places(game, player)  # Nothing else would tell them.


def _places(game: Game, player: str) -> list[Say]:
    """A clue's square would give its answer away."""
    token = game.called[-1]
    if game.clue_for(token):
        return [saying(Line.HAS_THE_ANSWER, player=player)]
    boards = _boards_hit(game, player)
    return [saying(Line.HAS_IT, **square_on(game, player, board, token)) for board in boards]


def _one_away(game: Game, player: str, line: Line) -> Say:
    """What is missing would show which line a clue's answer is in."""
    if any(map(game.clue_for, game.called[-1:])):
        return saying(Line.ONE_AWAY, player=player)
    wanted = dict.fromkeys(w.needs[0] for w in open_prospects(game, player) if len(w.needs) == 1)
    return saying(line, player=player, tokens=short_names(game, wanted))


def _nudges(line: Line, game: Game, settings: Settings, players: list[str]) -> list[Say]:
    assisted = [player for player in players if settings.is_assisted(player)]
    crowd = [player for player in players if player not in assisted]
    crowd.sort(key=lambda player: not _boards_hit(game, player))  # First, those whose news it is.
    return [
        saying(line, player=player, what=win_name(win_of(game, player)))
        for player in (*assisted, *crowd[:_MOST_OF_A_CROWD])
    ]
