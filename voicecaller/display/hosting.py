"""The host's buttons, which choose how the game is played and how it is called."""

from voicecaller.dialogue import fitting, tailoring
from voicecaller.dialogue.boards import Deal, DropBoard
from voicecaller.dialogue.choosing_decks import ChooseDeck
from voicecaller.dialogue.ending import EndGame, Restart
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.house_rules import Rule
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.preferences import CallFaster, CallSlower, Louder, Quieter, SetTimed
from voicecaller.dialogue.queries import WhatWins
from voicecaller.dialogue.setup import Start
from voicecaller.dialogue.state import State
from voicecaller.dialogue.table import current_scene
from voicecaller.dialogue.teaching import HowToPlay
from voicecaller.display.buttons import Button
from voicecaller.rules.game import Game
from voicecaller.rules.house import name_of
from voicecaller.rules.patterns import LINE
from voicecaller.rules.tickets import STRIP
from voicecaller.rules.variant import Grid

_OPPONENTS = ("no opponents", "one opponent", "two opponents", "three opponents")
_RULES = {
    "check=readback": "caller checks claims",
    "check=host": "host checks claims",
    "calls=name": "call names",
    "calls=clue": "call clues",
}


def for_the_host(state: State) -> dict[str, list[Button]]:
    """Under their headings. A choice that is in force is a button that is off."""
    groups = {"Game": _game(state)}
    if (game := state.game) and current_scene(state).topic is Topic.NEXT_ROUND:
        groups |= {"Rules": _rules(game), **_patterns(state, game), "Held boards": _boards(game)}
        if not game.has_begun:
            groups |= {
                "Deck": _decks(state, game),
                "Board size": _grids(game),
                "Opponents": _opponents(game),
            }
    groups["Caller"] = _caller(state)
    return {heading: buttons for heading, buttons in groups.items() if buttons}


def _game(state: State) -> list[Button]:
    how_to_play = Button("how to play", Intent.of(HowToPlay()), keeps=True)
    if not state.is_playing:
        return [how_to_play]
    return [
        how_to_play,
        Button("what wins?", Intent.of(WhatWins()), keeps=True),
        Button("end the game", Intent.of(EndGame())),
        Button("restart the game", Intent.of(Restart())),
        Button("another game", Intent.of(Start())),
    ]


def _rules(game: Game) -> list[Button]:
    return [
        Button(words, Intent.of(Rule(rule=rule)), enabled=not game.follows(rule))
        for rule, words in _RULES.items()
        if name_of(rule) in game.variant.house_rules
    ]


def _patterns(state: State, game: Game) -> dict[str, list[Button]]:
    if not game.variant.takes_patterns:
        return {}
    programme = game.programme
    chosen = [] if programme.is_surprise else [p.name for p in programme.patterns or (LINE,)]
    patterns = [pattern for pattern in state.shelf.patterns if pattern.ways(game.layout)]
    surprise = Intent.of(tailoring.Pattern(surprise=True))

    def playing(words: str, names: list[str], enabled: bool) -> Button:
        return Button(words, Intent.of(tailoring.Pattern(prizes=tuple(names))), enabled=enabled)

    return {
        "Pattern": [
            Button("surprise us", surprise, enabled=bool(chosen)),
            *(playing(p.title, [p.name], chosen != [p.name]) for p in patterns),
        ],
        "Further patterns": [
            playing(f"then {p.title}", [*chosen, p.name], bool(chosen) and p.name not in chosen)
            for p in patterns
        ],
    }


def _boards(game: Game) -> list[Button]:
    noun, are_held = game.layout.noun, bool(game.held_for)
    strip = Button("deal a strip", Intent.of(Deal(number=STRIP)))
    return [
        Button(f"deal a new {noun}", Intent.of(Deal())),
        Button(f"deal another {noun}", Intent.of(Deal(another=True)), enabled=are_held),
        *[strip] * game.layout.has_blanks,
        Button(f"drop a {noun}", Intent.of(DropBoard()), enabled=are_held),
    ] * bool(game.people)


def _decks(state: State, game: Game) -> list[Button]:
    return [
        Button(
            f"use {deck.name}",
            Intent.of(ChooseDeck(deck=deck.name)),
            enabled=deck.name != game.deck.name,
        )
        for deck in state.shelf.decks
        if not (game.variant.fixed_deck or fitting.deck_trouble(game.variant, deck))
    ]


def _grids(game: Game) -> list[Button]:
    grids = (Grid(width, is_free) for width in game.variant.widths for is_free in (False, True))
    return [
        Button(
            f"{grid.width} by {grid.width}{', free centre' * grid.free_centre}",
            Intent.of(tailoring.Grid(grid.width, free=grid.free_centre, full=not grid.free_centre)),
            enabled=grid != game.setup.grid,
        )
        for grid in grids
        if game.variant.grid_for(game.deck, grid) == grid
    ]


def _opponents(game: Game) -> list[Button]:
    variant, people = game.variant, len(game.people)
    return [
        Button(words, Intent.of(tailoring.Opponents(count)), enabled=count != len(game.opponents))
        for count, words in enumerate(_OPPONENTS)
        if people and variant.fewest_players <= people + count <= variant.most_players
    ]


def _caller(state: State) -> list[Button]:
    is_timed = state.pace is not None
    pace = [
        Button("wait for next", Intent.of(SetTimed("off")), enabled=is_timed, keeps=True),
        Button("timed calls", Intent.of(SetTimed("on")), enabled=not is_timed),
        Button("call slower", Intent.of(CallSlower()), enabled=is_timed, keeps=True),
        Button("call faster", Intent.of(CallFaster()), enabled=is_timed, keeps=True),
    ]
    volume = [
        Button("quieter", Intent.of(Quieter()), keeps=True),
        Button("louder", Intent.of(Louder()), keeps=True),
    ]
    return pace if state.options.typed else pace + volume
