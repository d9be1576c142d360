"""Requests for patterns, a size of board, opponents, or no players at all."""

from typing import Unpack

from voicecaller.dialogue import fitting, games, hosting, prizes, setup
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.plan import grid_in, opponents_in
from voicecaller.dialogue.table import current_scene
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.facts import ProgrammeChanged
from voicecaller.rules.opponents import MOST_OPPONENTS, names_for
from voicecaller.rules.patterns import Pattern

_MOST_PATTERNS_NAMED = 8


def choose_pattern(turn: Turn, intent: Intent) -> None:
    game, wish = turn.state.game, turn.state.shelf.programme(intent.value)
    if wish is None:
        turn.say(Line.NO_SUCH_PATTERN)
    elif game is None:
        setup.begin(turn, intent)
    elif trouble := fitting.programme_trouble(game.variant, wish):
        turn.tell(trouble)
    elif game.is_over:
        games.start_another(turn, programme=wish)
    else:
        turn.record(ProgrammeChanged(fitting.fitted_programme(game.variant, wish)))
        if game.in_round:
            turn.say(Line.PATTERN_NEXT_ROUND, word=game.variant.round_word)
        else:
            prizes.describe_round(turn)
            turn.say(Line.SAY_READY)


def which_patterns(turn: Turn, intent: Intent) -> None:
    game, patterns = turn.state.game, turn.state.shelf.patterns
    is_tailored = game and game.variant.takes_patterns
    titles = [p.title for p in patterns if not (game and is_tailored) or p.ways(game.layout)]
    if asked := next((p for p in patterns if p.name == intent.value), None):
        _describe(turn, asked)
    elif intent.value == "all" or len(titles) <= _MOST_PATTERNS_NAMED:
        turn.say(Line.ALL_PATTERNS, patterns=titles)
    else:
        turn.say(Line.SOME_PATTERNS, patterns=titles[:_MOST_PATTERNS_NAMED], count=len(titles))


def _describe(turn: Turn, pattern: Pattern) -> None:
    """In a game with its own prizes, "a line" and "a full house" are those."""
    variant = current_scene(turn.state).expectation(turn.state).variant
    if variant and not variant.takes_patterns:
        for stage in variant.stages:
            turn.say(Line.TEXT, text=stage.description)
    else:
        turn.say(Line.TEXT, text=pattern.definition)


def choose_grid(turn: Turn, intent: Intent) -> None:
    if (game := turn.state.game) is None:
        setup.begin(turn, intent)
        return
    wish = grid_in(intent, game.setup.grid)
    if trouble := fitting.grid_trouble(game.variant, game.deck, wish):
        turn.tell(trouble)
    else:
        _change(turn, grid=wish)


def choose_opponents(turn: Turn, intent: Intent) -> None:
    game, count = turn.state.game, opponents_in(intent)
    if count > MOST_OPPONENTS:
        turn.say(Line.MOST_OPPONENTS, most=MOST_OPPONENTS)
    elif game is None or not game.players:
        hosting.start(turn, intent)
    elif game.variant.fewest_players <= len(game.people) + count <= game.variant.most_players:
        _change(turn, opponents=names_for(count, game.people))
    else:
        setup.say_table_size(turn, game.variant)


def just_call(turn: Turn, intent: Intent) -> None:
    game = turn.state.game
    if game is None or intent.along_with:
        hosting.start(turn, intent)
    elif game.in_round and not game.players:
        turn.remark(Line.JUST_CALLING)
    else:
        _change(turn, players=(), opponents=(), rounds=None, target=None)


def _change(turn: Turn, **changes: Unpack[games.Rearrangement]) -> None:
    """Once a game has had a call, these take a new one."""
    game = turn.game
    if game.is_over:
        games.start_another(turn, **changes)
    elif not game.round:
        games.rearrange(turn, **changes)
    else:
        hosting.offer_new_game(turn, lambda turn: games.start_another(turn, game, **changes))
