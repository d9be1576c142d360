"""A game: its set-up, its facts, and what follows from them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import Self, assert_never

from voicecaller.rules import facts
from voicecaller.rules.board import Board
from voicecaller.rules.chance import shuffled
from voicecaller.rules.deck import Deck
from voicecaller.rules.facts import Fact, Result, Setup, Verdict
from voicecaller.rules.house import HouseRules, name_of
from voicecaller.rules.layout import Layout
from voicecaller.rules.patterns import Pattern, Programme
from voicecaller.rules.players import colours_of
from voicecaller.rules.prizes import Stage
from voicecaller.rules.variant import Variant
from voicecaller.rules.variants import VARIANTS


@dataclass(frozen=True)
class Settlement:
    round: int
    verdicts: tuple[Verdict, ...]


@dataclass(frozen=True)
class Game:
    """Immutable. `Game.begin(setup).after(*facts)` rebuilds any game exactly."""

    setup: Setup
    players: tuple[str, ...]
    rules: HouseRules
    programme: Programme
    """For the rounds to come."""
    facts: tuple[Fact, ...] = ()
    round: int = 0
    in_round: bool = False
    rotating: bool = False
    """Whether this round began with a player as Caller: nobody is sat out part way through."""
    patterns: tuple[Pattern, ...] = ()
    """Those that this round began with."""
    called: tuple[str, ...] = ()
    """This round's calls or, between rounds, the last round's."""
    settlements: tuple[Settlement, ...] = ()
    boards: Mapping[str, tuple[Board, ...]] = field(default_factory=dict)
    cards: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    winners: tuple[str, ...] | None = None
    abandoned: bool = False

    @classmethod
    def begin(cls, setup: Setup) -> Self:
        return cls(setup, setup.players, setup.rules, setup.programme)

    def after(self, *happened: Fact) -> "Game":
        return replace(reduce(_apply, happened, self), facts=self.facts + happened)

    @cached_property
    def variant(self) -> Variant:
        """As this round is played or, between rounds, as the next will be."""
        coming = self.programme.for_round(self.setup.seed, self.round + 1)
        patterns = self.patterns if self.in_round or self.is_over else coming
        return VARIANTS[self.setup.variant].tailored(self.setup.grid, patterns)

    @property
    def title(self) -> str:
        return self.variant.title_with(self.deck)

    @property
    def people(self) -> tuple[str, ...]:
        """The players who are not the speaker's own."""
        return tuple(player for player in self.players if player not in self.setup.opponents)

    @property
    def opponents(self) -> tuple[str, ...]:
        return tuple(player for player in self.players if player in self.setup.opponents)

    @property
    def held_for(self) -> tuple[str, ...]:
        """The people whose boards the speaker holds."""
        return tuple(player for player in self.boards if player not in self.setup.opponents)

    @property
    def layout(self) -> Layout:
        return self.variant.layout

    @property
    def deck(self) -> Deck:
        return self.setup.deck

    @property
    def colours(self) -> dict[str, str]:
        return colours_of(self.variant, self.players, self.setup.colours)

    @property
    def is_over(self) -> bool:
        return self.winners is not None or self.abandoned

    @cached_property
    def box(self) -> tuple[str, ...]:
        """The uncalled tokens, in the deck's order, which gives nothing away."""
        called = set(self.called)
        return tuple(name for name in self.deck.names if name not in called)

    def draws(self, round_number: int) -> list[str]:
        """The order of a round's draw. It depends on nothing that players do."""
        return shuffled(self.deck.names, "draw", self.setup.seed, round_number)

    @property
    def next_token(self) -> str:
        return next(name for name in self.draws(self.round) if name not in self.called)

    @cached_property
    def totals(self) -> dict[str, int]:
        totals = dict.fromkeys(self.players, 0)
        for settlement in self.settlements:
            for verdict in settlement.verdicts:
                if verdict.player in totals:
                    totals[verdict.player] += verdict.points
        return totals

    @property
    def leaders(self) -> tuple[str, ...]:
        best = max(self.totals.values(), default=0)
        return tuple(player for player, total in self.totals.items() if total == best)

    @property
    def has_run_its_length(self) -> bool:
        rounds, target = self.setup.rounds, self.setup.target
        return (rounds is not None and self.round >= rounds) or (
            target is not None and max(self.totals.values(), default=0) >= target
        )

    @cached_property
    def verdicts(self) -> tuple[Verdict, ...]:
        """Those standing in this round."""
        return tuple(v for s in self.settlements if s.round == self.round for v in s.verdicts)

    @property
    def out(self) -> tuple[str, ...]:
        # A later verdict can only be the host's override, which lets the player back in.
        latest = {verdict.player: verdict for verdict in self.verdicts}
        return tuple(player for player, verdict in latest.items() if verdict.out)

    def caller_of(self, round_number: int) -> str | None:
        """Whose turn it is to be Caller, when the turn rotates."""
        rotating = self.rotating if round_number == self.round else self.follows("caller=rotate")
        people = self.people
        return people[(round_number - 1) % len(people)] if rotating and people else None

    def sitting_out(self, round_number: int) -> str | None:
        return self.caller_of(round_number) if len(self.people) > 2 else None

    @property
    def still_in(self) -> tuple[str, ...]:
        away = {*self.out, self.sitting_out(self.round)}
        return tuple(player for player in self.players if player not in away)

    def follows(self, rule: str) -> bool:
        """Whether a house rule, as "name=value", is in force and is one that this game has."""
        return name_of(rule) in self.variant.house_rules and rule in self.rules.in_force

    def clue_for(self, token: str) -> str | None:
        """What is called in place of its name, while the round lasts."""
        is_quiz = self.in_round and self.follows("calls=clue")
        return self.deck.token(token).tagline if is_quiz else None

    @property
    def stages(self) -> tuple[Stage, ...]:
        return self.variant.stages

    def wins(self, stage: Stage) -> tuple[Verdict, ...]:
        """Those standing in this round."""
        return tuple(v for v in self.verdicts if v.result is Result.VALID and stage.named(v.claim))

    @cached_property
    def stage(self) -> Stage:
        """The one being played for, apart from any race. Between rounds, the first."""
        shared = [stage for stage in self.stages if not stage.is_race]
        return next((s for s in shared if not (self.in_round and self.wins(s))), shared[-1])

    @property
    def race(self) -> Stage | None:
        return next((stage for stage in self.stages if stage.is_race), None)

    @property
    def race_winners(self) -> tuple[str, ...]:
        return tuple(verdict.player for verdict in self.wins(self.race)) if self.race else ()

    def may_race(self, player: str) -> bool:
        if self.follows("bingos=each"):
            return player not in self.race_winners
        return not self.race_winners

    @property
    def race_is_over(self) -> bool:
        return bool(self.race and self.players) and not any(map(self.may_race, self.still_in))

    @cached_property
    def on_offer(self) -> tuple[Stage, ...]:
        """What may be claimed now or, between rounds, at the start of the next."""
        is_racing = not (self.in_round and self.race_is_over)
        return (self.race, self.stage) if self.race and is_racing else (self.stage,)


def _apply(game: Game, fact: Fact) -> Game:  # noqa: C901  One case for each kind of fact.
    match fact:
        case facts.RoundBegan():
            return replace(
                game,
                round=game.round + 1,
                in_round=True,
                rotating=game.follows("caller=rotate"),
                patterns=game.programme.for_round(game.setup.seed, game.round + 1),
                called=(),
            )
        case facts.Drew(token):
            return replace(game, called=(*game.called, token))
        case facts.Settled(verdicts):
            return _settle(game, verdicts)
        case facts.Undid():
            return _undo(game)
        case facts.RoundEnded():
            return replace(game, in_round=False)
        case facts.GameEnded(winners):
            return replace(game, in_round=False, winners=winners)
        case facts.Abandoned():
            return replace(game, abandoned=True)
        case facts.Joined(player):
            return replace(game, players=(*game.players, player))
        case facts.Left(player):
            players = tuple(other for other in game.players if other != player)
            return replace(_hold(game, player, None), players=players)
        case facts.BoardHeld(player, board):
            return _hold(game, player, board)
        case facts.BoardAdded(player, board):
            return replace(game, boards={**game.boards, player: (*game.boards[player], board)})
        case facts.CardShown(player, number):
            return replace(
                game, cards={**game.cards, player: (*game.cards.get(player, ()), number)}
            )
        case facts.ProgrammeChanged(programme):
            return replace(game, programme=programme)
        case facts.RulesChanged(rules):
            return replace(game, rules=rules)
        case _:
            assert_never(fact)


def _settle(game: Game, verdicts: tuple[Verdict, ...]) -> Game:
    # A withdrawn claim leaves nothing to take back.
    if all(verdict.result is Result.WITHDRAWN for verdict in verdicts):
        return game
    return replace(game, settlements=(*game.settlements, Settlement(game.round, verdicts)))


def _undo(game: Game) -> Game:
    *standing, taken_back = game.settlements
    game = replace(game, settlements=tuple(standing), winners=None)
    return replace(game, in_round=True) if taken_back.round == game.round else game


def _hold(game: Game, player: str, board: Board | None) -> Game:
    boards = {holder: held for holder, held in game.boards.items() if holder != player}
    return replace(game, boards=boards if board is None else {**boards, player: (board,)})
