"""The host's buttons, in groups, each beside the part of the page that it changes."""

from dataclasses import dataclass
from typing import Literal

from voicecaller.dialogue import enquiries
from voicecaller.dialogue.ending import EndGame, GoBack, Restart, StopForNow
from voicecaller.dialogue.house_rules import Rule
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.preferences import CallFaster, CallSlower, Louder, Quieter, SetTimed
from voicecaller.dialogue.queries import WhatWins
from voicecaller.dialogue.state import State
from voicecaller.dialogue.teaching import HowToLayOut, HowToPlay
from voicecaller.display import choices, powers
from voicecaller.display.buttons import Button, setting_up
from voicecaller.rules.game import Game


@dataclass(frozen=True)
class Group:
    heading: str
    buttons: list[Button]
    place: Literal["scores", "wins", "called", "more"] = "more"
    """The panel that has a button to open it. In "more" it unfolds where it is."""
    is_unfolded: bool = False


def for_the_host(state: State) -> list[Group]:
    game = state.game
    groups = [Group("Game", _game(state), is_unfolded=True)]
    if game and game.players:
        groups += [
            Group("Players", powers.players(state, game), "scores"),
            Group("Points", powers.points(game), "scores"),
            Group("Wins", powers.wins(state, game), "scores"),
            Group(f"{game.layout.noun.capitalize()}s and cards", powers.boards(game)),
        ]
    if game:
        groups += [
            Group("Change the prizes", powers.prizes(state, game), "wins"),
            Group("Change the deck", powers.deck(state, game), "called"),
            Group(f"{game.variant.round_word.capitalize()}s", powers.rounds(game)),
            Group("House rules", _rules(game)),
            Group("Ask the caller", _questions(game)),
        ]
    groups.append(Group("Caller", _caller(state), is_unfolded=True))
    return [group for group in groups if group.buttons]


def _game(state: State) -> list[Button]:
    how_to_play = Button("how to play", Intent.of(HowToPlay()), keeps=True)
    go_back = [Button("go back to an earlier game", Intent.of(GoBack()))] * bool(
        state.earlier_games
    )
    if state.game is None:
        return [how_to_play]
    if state.game.is_over:
        return [how_to_play, setting_up("another game"), *go_back]
    return [
        how_to_play,
        Button("what wins?", Intent.of(WhatWins()), keeps=True),
        Button("stop for now", Intent.of(StopForNow()), keeps=True),
        Button("end the game", Intent.of(EndGame())),
        Button("restart the game", Intent.of(Restart())),
        setting_up("another game" if state.game.has_begun else "change the set-up"),
        *go_back,
    ]


def _rules(game: Game) -> list[Button]:
    return [
        Button(
            f"{field.label}: {label[0].lower()}{label[1:]}",
            Intent.of(Rule(rule=rule)),
            is_chosen=game.follows(rule),
        )
        for field in choices.house_rules(game.variant, game.rules)
        for label, rule in field.choices.items()
    ]


def _questions(game: Game) -> list[Button]:
    about_players = {
        "who's playing?": enquiries.WhoIsPlaying(),
        "who's out?": enquiries.WhoIsOut(),
        "who's won what?": enquiries.WhoWon(),
        f"how many {game.variant.round_word}s are left?": enquiries.RoundsLeft(),
    }
    questions = {
        **(about_players if game.players else {}),
        "is the game saved?": enquiries.IsSaved(),
        f"how do we lay out the {game.layout.noun}s?": HowToLayOut(),
    }
    return [Button(words, Intent.of(command), keeps=True) for words, command in questions.items()]


def _caller(state: State) -> list[Button]:
    is_timed = state.pace is not None
    pace = [
        Button("wait for next", Intent.of(SetTimed("off")), is_chosen=not is_timed, keeps=True),
        Button("timed calls", Intent.of(SetTimed("on")), is_chosen=is_timed),
        Button("call slower", Intent.of(CallSlower()), enabled=is_timed, keeps=True),
        Button("call faster", Intent.of(CallFaster()), enabled=is_timed, keeps=True),
    ]
    volume = [
        Button("quieter", Intent.of(Quieter()), keeps=True),
        Button("louder", Intent.of(Louder()), keeps=True),
    ]
    return pace if state.options.typed else pace + volume
