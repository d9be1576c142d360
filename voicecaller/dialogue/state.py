"""Everything that the conversation knows."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypedDict

from voicecaller.dialogue.claiming.contest import Contest
from voicecaller.dialogue.command import Command
from voicecaller.dialogue.effects import Say
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.roster import Roster
from voicecaller.rules.deck import Deck, Token
from voicecaller.rules.game import Game
from voicecaller.rules.patterns import SURPRISE, Pattern, Programme
from voicecaller.rules.position import Undoable
from voicecaller.rules.record import Findings
from voicecaller.rules.settings import Settings
from voicecaller.rules.variant import Grid, Variant
from voicecaller.words import name_key


class Waiting(ABC):
    """As much of a scene as the state needs to know."""

    @property
    @abstractmethod
    def topic(self) -> Topic: ...


@dataclass(frozen=True)
class Shelf:
    builtin: Deck
    stored: tuple[Deck, ...] = ()
    catalogue: tuple[Token, ...] = ()
    themes: tuple[Deck, ...] = ()
    patterns: tuple[Pattern, ...] = ()

    @property
    def decks(self) -> tuple[Deck, ...]:
        own = {name_key(deck.name) for deck in self.stored}
        themes = (deck for deck in self.themes if name_key(deck.name) not in own)
        return (self.builtin, *self.stored, *themes)

    def deck(self, name: str | None, otherwise: Deck | None = None) -> Deck:
        return next((deck for deck in self.decks if deck.name == name), otherwise or self.builtin)

    def programme(self, names: str | None) -> Programme | None:
        """For names with commas between. None if any is unknown."""
        if names == SURPRISE:
            return Programme(self.patterns, is_surprise=True)
        known = {pattern.name: pattern for pattern in self.patterns}
        wanted = dict.fromkeys((names or "").split(","))
        return Programme(tuple(known[n] for n in wanted)) if wanted.keys() <= known.keys() else None


@dataclass(frozen=True)
class Options:
    """What the command line settled, so that the caller need not ask."""

    variant: str | None = None
    players: tuple[str, ...] = ()
    deck: Deck | None = None
    rounds: int | None = None
    target: int | None = None
    rules: tuple[str, ...] = ()
    grid: Grid = field(default_factory=Grid)
    programme: Programme = field(default_factory=Programme)
    prizes: tuple[str, ...] = ()
    group: str | None = None
    opponents: int = 0
    just_call: bool = False
    typed: bool = False
    learn: bool = False
    has_british_voice: bool = True
    """Whether it can be had without a download."""


class DeckEdit(NamedTuple):
    before: Deck
    after: Deck
    follows: tuple[Undoable, ...]
    """The game's latest change at the time, if there was one."""


@dataclass(frozen=True)
class State:
    shelf: Shelf
    seed: int
    """For the next game."""
    options: Options = field(default_factory=Options)
    settings: Settings = field(default_factory=Settings)
    pace: float | None = None
    """Seconds between calls; None waits for "next"."""
    game: Game | None = None
    unfinished: Game | None = None
    """A saved game that has not been taken up."""
    put_aside: tuple[Game, ...] = ()
    """Others that the table may go back to, latest first."""
    last_finished: Game | None = None
    next_roster: Roster | None = None
    """Who will play again, if that has changed since the game was won."""
    scenes: tuple[Waiting, ...] = ()
    """Conversations under way, innermost last. With none, the game decides what is awaited."""
    last_contest: Contest | None = None
    """A shout that nobody owned up to. Until the next draw, somebody still can."""
    false_alarms: int = 0
    """Spoken shouts in this game that nobody owned."""
    alarm_is_recent: bool = False
    """The latest of those came since the last draw, so it may yet be owned."""
    postponed: tuple[Command, ...] = ()
    """Asked for during set-up, and waiting for the game."""
    last_named: tuple[str, ...] = ()
    """Whom the last request was about, and so who "he" or "she" is."""
    call_finished: float | None = 0
    """When the latest call was announced to its end; None until it has been."""
    last_said: tuple[Say, ...] = ()
    reminders: int = 0
    """Times the question has been put again since anything was understood."""
    hesitating: bool = False
    """An answer is unfinished, and the player is being given time to go on."""
    garbled: bool = False
    """Something was said since the question, but not understood."""
    by_hand: bool = False
    """The last thing understood was typed or pressed, which is slow, so no question times out."""
    deck_changed: bool = False
    """Another deck was chosen during this game, for the next."""
    deck_edits: tuple[DeckEdit, ...] = ()
    """Those that no game has a fact for, latest last, so that they can be undone."""
    mentioned_microphone: bool = False
    sounds_distant: bool = False
    """An answer before a game's first call came from too far away."""
    mentioned_distance: bool = False
    answers_told: tuple[str, ...] = ()
    """To this round's clues."""
    nudged: tuple[tuple[str, str], ...] = ()
    """Each player who has been told to shout since the latest call, with the stage then."""
    waiting_draws: tuple[str, ...] = ()
    """Named by the table, and to be called once the speaker's own players have claimed."""
    looked_up: Mapping[Command, Findings] = field(default_factory=dict)
    """What the record holds for each of the latest questions about it."""

    @property
    def is_playing(self) -> bool:
        return self.game is not None and not self.game.is_over

    @property
    def earlier_games(self) -> tuple[Game, ...]:
        """All that the table may go back to, latest first."""
        return (self.unfinished, *self.put_aside) if self.unfinished else self.put_aside

    def deck_for(self, variant: Variant) -> Deck:
        """The deck for the next game of that kind."""
        usual = self.shelf.themes[0] if variant.is_theme and self.shelf.themes else None
        chosen = self.shelf.deck(self.settings.deck_for(variant), usual)
        return variant.deck_from(self.options.deck or chosen)

    def may_show(self, token: str) -> bool:
        """Whether naming a called token would spoil no clue."""
        return not (self.game and self.game.clue_for(token)) or token in self.answers_told


class StateChanges(TypedDict, total=False):
    """The fields of `State` that a turn may set."""

    shelf: Shelf
    seed: int
    options: Options
    settings: Settings
    pace: float | None
    game: Game | None
    unfinished: Game | None
    put_aside: tuple[Game, ...]
    last_finished: Game | None
    next_roster: Roster | None
    scenes: tuple[Waiting, ...]
    last_contest: Contest | None
    false_alarms: int
    alarm_is_recent: bool
    postponed: tuple[Command, ...]
    last_named: tuple[str, ...]
    call_finished: float | None
    last_said: tuple[Say, ...]
    reminders: int
    hesitating: bool
    garbled: bool
    by_hand: bool
    deck_changed: bool
    deck_edits: tuple[DeckEdit, ...]
    mentioned_microphone: bool
    sounds_distant: bool
    mentioned_distance: bool
    answers_told: tuple[str, ...]
    nudged: tuple[tuple[str, str], ...]
    waiting_draws: tuple[str, ...]
