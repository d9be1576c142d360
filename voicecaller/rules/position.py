"""Where a game stands, and all that follows from that."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, Self

from voicecaller.rules import cards
from voicecaller.rules.board import Board
from voicecaller.rules.chance import shuffled
from voicecaller.rules.deck import Deck, renamings
from voicecaller.rules.facts import (
    Abandoned,
    Change,
    DeckChanged,
    GameEnded,
    Result,
    Settlement,
    Setup,
    Verdict,
)
from voicecaller.rules.house import HouseRules
from voicecaller.rules.layout import Layout
from voicecaller.rules.patterns import Pattern, Programme
from voicecaller.rules.players import seat_of
from voicecaller.rules.prizes import Stage
from voicecaller.rules.variant import Variant
from voicecaller.rules.variants import VARIANTS

_NO_DECK = Deck("", ())


class Win(NamedTuple):
    round: int
    prize: str
    player: str
    points: int


@dataclass(frozen=True)
class Undoable:
    fact: Change
    round: int
    replaced: dict[str, Any]

    @property
    def is_ending(self) -> bool:
        return isinstance(self.fact, GameEnded | Abandoned)


@dataclass(frozen=True)
class Position:
    setup: Setup
    changes: tuple[Undoable, ...] = field(default=(), repr=False)
    """Those that "undo" can take back, latest last."""

    # What the table has settled. Only its changes alter these.
    players: tuple[str, ...] = ()
    colours: Mapping[str, str] = field(default_factory=dict)
    departed: Mapping[str, str | None] = field(default_factory=dict)
    """Those who have left, in order, with the colour each had. Their points are kept for them."""
    kept_boards: Mapping[str, tuple[Board, ...]] = field(default_factory=dict)
    """Those that were held for the departed."""
    own_players: tuple[str, ...] = ()
    """Those that the speaker runs, seated or not."""
    first_names: Mapping[str, str] = field(default_factory=dict)
    """What each renamed player was first called."""
    given: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    """The printed cards that the table has said each player has."""
    settlements: tuple[Settlement, ...] = ()
    adjustments: Mapping[str, int] = field(default_factory=dict)
    """Points given or taken away, apart from any win."""
    rounds: int | None = None
    target: int | None = None
    programme: Programme = field(default_factory=Programme)
    """For the rounds to come."""
    coming_deck: Deck = _NO_DECK
    chosen_prizes: tuple[tuple[int, tuple[str, ...]], ...] = ()
    """Each choice, with the first round that it holds for."""
    skips: tuple[tuple[int, str], ...] = ()
    """Each round that leaves out a stage, with the stage's name."""
    replays: tuple[int, ...] = ()
    """Each round that has been started again, once for each of its draws that has been used up."""

    # How far play has got.
    rules: HouseRules = field(default_factory=HouseRules)
    group: str | None = None
    round: int = 0
    in_round: bool = False
    caller: str | None = None
    """The player that this round began with as Caller."""
    caller_sits_out: bool = False
    """Settled as the round begins: nobody is sat out part way through."""
    patterns: tuple[Pattern, ...] = ()
    """Those that this round began with."""
    round_deck: Deck = _NO_DECK
    called: tuple[str, ...] = ()
    """This round's calls or, between rounds, the last round's."""
    mendings: tuple[str, ...] = ()
    """Those of them that took the place of an earlier call, and so were no new draw."""
    gaps: int = 0
    """Earlier calls that have been taken back, and not yet replaced."""
    approved: tuple[Verdict, ...] = ()
    """Wins that have been checked but not yet paid."""
    boards: Mapping[str, tuple[Board, ...]] = field(default_factory=dict)
    shown: tuple[tuple[str, int], ...] = ()
    """Each player who has claimed on a printed card, with its number."""
    winners: tuple[str, ...] | None = None
    abandoned: bool = False

    # What outlasts an undo. It is remembered, but is no part of where the game stands.
    replays_asked: tuple[int, ...] = field(default=(), compare=False)
    """Including those that were undone, whose draws the table may have heard."""
    earlier_boards: Mapping[Board, Mapping[Deck, Board]] = field(
        default_factory=dict, repr=False, compare=False
    )
    """What each held board was under other decks, for when the game goes back to one."""

    @property
    def round_in_view(self) -> int:
        """The one under way or, between rounds, the next."""
        return self.round if self.in_round or self.is_over else self.round + 1

    @property
    def as_played(self) -> Self:
        """With the latest round in view, though it may have ended."""
        return self if self.in_round else replace(self, in_round=True)

    @cached_property
    def variant(self) -> Variant:
        """As the round in view is played."""
        coming = self.programme.for_round(self.setup.seed, self.round + 1)
        patterns = self.patterns if self.in_round or self.is_over else coming
        variant = VARIANTS[self.setup.variant].tailored(self.setup.grid, patterns)
        return variant.playing_for(self.prizes)

    @property
    def prizes(self) -> tuple[str, ...]:
        """The table's choice for the round in view. With none, the usual ones."""
        return [chosen for first, chosen in self.chosen_prizes if first <= self.round_in_view][-1]

    @property
    def has_choice_of_prize(self) -> bool:
        """If so, players need telling which they are playing for."""
        return bool(self.patterns or self.variant.prize_choices)

    @property
    def title(self) -> str:
        return self.variant.title_with(self.deck)

    def prize_title(self, name: str) -> str:
        """The prize may be one of an earlier round's patterns."""
        titles = (p.title for stage in self.as_played.variant.stages if (p := stage.named(name)))
        return next(titles, name.replace("-", " ").replace("_", " "))

    @property
    def people(self) -> tuple[str, ...]:
        """The players who are not the speaker's own."""
        return tuple(player for player in self.players if player not in self.own_players)

    @property
    def opponents(self) -> tuple[str, ...]:
        return tuple(player for player in self.players if player in self.own_players)

    @property
    def held_for(self) -> tuple[str, ...]:
        """The people whose boards the speaker holds."""
        return tuple(player for player in self.boards if player not in self.own_players)

    @property
    def layout(self) -> Layout:
        return self.variant.layout

    @property
    def deck(self) -> Deck:
        return self.round_deck if self.in_round else self.coming_deck

    @cached_property
    def cards(self) -> dict[str, tuple[int, ...]]:
        """Each player's printed cards: those shown, and then those given."""
        taken = {number for numbers in self.given.values() for number in numbers}
        shown: dict[str, tuple[int, ...]] = {}
        for player, number in self.shown:
            if number not in taken:
                shown[player] = (*shown.get(player, ()), number)
        return {p: shown.get(p, ()) + self.given.get(p, ()) for p in (*shown, *self.given)}

    def card(self, number: int) -> Board:
        """As it was printed. A token renamed since has its new name, and one removed is free."""
        printed = cards.card(self.variant, self.setup.deck, number)
        if self.deck is self.setup.deck:
            return printed
        now = {name: name for name in self.setup.deck.names}
        decks = (each.fact.deck for each in self.changes if isinstance(each.fact, DeckChanged))
        for old, new in pairwise((self.setup.deck, *decks)):
            renamed = renamings(old, new)
            now = {was: n if n in self.deck.names else renamed.get(n, n) for was, n in now.items()}
        kept = {was: name for was, name in now.items() if name in self.deck.names}
        return Board(
            tuple(tuple(square and kept.get(square) for square in row) for row in printed.rows)
        )

    def holder_of(self, number: int) -> str | None:
        """Whoever was given that card, or else showed it last, or else sat down as that number."""
        given = (player for player, numbers in self.given.items() if number in numbers)
        shown = (player for player, card in reversed(self.shown) if card == number)
        seated = (p for p in self.players if seat_of(self.first_names.get(p, p)) == number)
        return next(
            (player for player in (*given, *shown, *seated) if player in self.players), None
        )

    def known_boards(self, player: str) -> tuple[Board, ...]:
        given = map(self.card, self.given.get(player, ()))
        return tuple(dict.fromkeys((*self.boards.get(player, ()), *given)))

    @property
    def has_begun(self) -> bool:
        """Whether there is more to it than a set-up: a call has been made, or points given."""
        return bool(self.round or self.replays or self.adjustments)

    @property
    def is_replaying(self) -> bool:
        """The next round to begin has been played before."""
        return self.round + 1 in self.replays

    @property
    def is_over(self) -> bool:
        return self.winners is not None or self.abandoned

    @property
    def ended_early(self) -> bool:
        return self.is_over and any(change.is_ending for change in self.changes)

    @cached_property
    def box(self) -> tuple[str, ...]:
        """The tokens still to be called, in the deck's order, which gives nothing away."""
        columns = (self.layout.column_tokens[at] for at in self.skipped_columns)
        passed_over = set(self.called).union(*columns)
        return tuple(name for name in self.deck.names if name not in passed_over)

    @property
    def skipped_columns(self) -> tuple[int, ...]:
        """Those that no prize still to be won in this round has a number in."""
        if not (self.in_round and self.follows("columns=used")):
            return ()
        ways = (way for stage in self.stages_left or (self.stage,) for way in stage.ways)
        used = {at[1] for way in ways for at in way.squares if not self.layout.is_free(at)}
        return tuple(column for column in range(self.layout.width) if column not in used)

    def draws(self, round_number: int) -> list[str]:
        """The order of a round's draw. Players can ask for a fresh one, but cannot steer it."""
        attempt = self.replays.count(round_number)
        key = (round_number, "again", attempt) if attempt else (round_number,)
        return shuffled(self.deck.names, "draw", self.setup.seed, *key)

    @property
    def next_token(self) -> str:
        box = set(self.box)
        return next(name for name in self.draws(self.round) if name in box)

    @cached_property
    def wins_so_far(self) -> tuple[Win, ...]:
        wins = (settlement for settlement in self.settlements if settlement.is_win)
        return tuple(Win(s.round, v.claim, v.player, v.points) for s in wins for v in s.verdicts)

    @cached_property
    def points(self) -> Counter[str]:
        """Everyone's, seated or not."""
        points = Counter(self.adjustments)
        for win in self.wins_so_far:
            points[win.player] += win.points
        return points

    @cached_property
    def totals(self) -> dict[str, int]:
        return {player: self.points[player] for player in self.players}

    @property
    def leaders(self) -> tuple[str, ...]:
        best = max(self.totals.values(), default=0)
        return tuple(player for player, total in self.totals.items() if total == best)

    @property
    def has_reached_target(self) -> bool:
        return self.target is not None and max(self.totals.values(), default=0) >= self.target

    @property
    def has_run_its_length(self) -> bool:
        return (self.rounds is not None and self.round >= self.rounds) or self.has_reached_target

    @cached_property
    def round_settlements(self) -> tuple[Settlement, ...]:
        return tuple(each for each in self.settlements if each.round == self.round)

    @property
    def settled_since_the_call(self) -> tuple[Settlement, ...]:
        return tuple(each for each in self.round_settlements if each.calls == len(self.called))

    @cached_property
    def verdicts(self) -> tuple[Verdict, ...]:
        """Those standing in this round."""
        return tuple(verdict for each in self.round_settlements for verdict in each.verdicts)

    @property
    def out(self) -> tuple[str, ...]:
        # A later verdict can only be the host's override, which lets the player back in.
        latest = {verdict.player: verdict for verdict in self.verdicts}
        return tuple(
            player for player, verdict in latest.items() if verdict.out and player in self.players
        )

    def caller_of(self, round_number: int) -> str | None:
        """Whose turn it is to be Caller, when the turn rotates."""
        if round_number == self.round:
            return self.caller if self.caller in self.players else None
        people = self.people if self.follows("caller=rotate") else ()
        return people[(round_number - 1) % len(people)] if people else None

    def sitting_out(self, round_number: int) -> str | None:
        sits_out = self.caller_sits_out or round_number != self.round
        return self.caller_of(round_number) if sits_out and len(self.people) > 2 else None

    @property
    def still_in(self) -> tuple[str, ...]:
        away = {*self.out, self.sitting_out(self.round)}
        return tuple(player for player in self.players if player not in away)

    def follows(self, rule: str) -> bool:
        """Whether a house rule, as "name=value", is in force and is one that this game has."""
        return self.variant.has_rule(rule) and rule in self.rules.in_force

    def clue_for(self, token: str) -> str | None:
        """What is called in place of a called token's name, while the round lasts."""
        if not (self.in_round and self.follows("calls=clue")):
            return None
        found = self.deck.token(token)
        if found.recording:
            return f"Sound {(*self.called, token).index(token) + 1}"
        # Beside a sound, the tagline is no clue by itself: an artist may have several songs.
        return None if found.sound else found.tagline

    @cached_property
    def skipped(self) -> tuple[str, ...]:
        """The names of the stages that the round in view leaves out."""
        return tuple(name for number, name in self.skips if number == self.round_in_view)

    @cached_property
    def stages(self) -> tuple[Stage, ...]:
        """Less those skipped, though a round always has its race and one stage that is shared."""
        usual = self.variant.stages
        if not self.skipped:
            return usual
        shared = [stage for stage in usual if not (stage.is_race or stage.name in self.skipped)]
        return self.variant.in_turn([*(s for s in usual if s.is_race), *(shared or usual[-1:])])

    def wins(self, stage: Stage) -> tuple[Verdict, ...]:
        """Those standing in this round."""
        return tuple(v for v in self.verdicts if v.result is Result.VALID and stage.named(v.claim))

    def is_won(self, stage: Stage) -> bool:
        """In this round, with no more winners wanted, or nobody left to be one."""
        wins = [each for each in self.round_settlements if each.is_win and stage.named(each.claim)]
        if not all(each.plays_on for each in wins):
            return True
        return bool(wins) and {p for each in wins for p in each.players} >= set(self.still_in)

    @cached_property
    def stages_left(self) -> tuple[Stage, ...]:
        """Still to be played for in the round in view, apart from any race."""
        left: list[Stage] = []
        for stage in self.stages:
            if self.in_round and self.is_won(stage):
                left.clear()
            elif not (stage.is_race or stage.name in self.skipped):
                left.append(stage)
        return tuple(left)

    @property
    def stage(self) -> Stage:
        """The one being played for, apart from any race. Between rounds, the first."""
        return (self.stages_left or self.stages[-1:])[0]

    @property
    def is_decided(self) -> bool:
        """The round under way has nothing left to play for."""
        is_racing = self.race and not (self.race_is_over or self.is_won(self.stages[-1]))
        return self.in_round and not (self.stages_left or is_racing)

    @property
    def race(self) -> Stage | None:
        return next((stage for stage in self.stages if stage.is_race), None)

    @property
    def race_winners(self) -> tuple[str, ...]:
        return tuple(verdict.player for verdict in self.wins(self.race)) if self.race else ()

    def may_race(self, player: str) -> bool:
        if not self.race or self.race.name in self.skipped or player in self.race_winners:
            return False
        return self.follows("bingos=each") or not self.is_won(self.race)

    def may_claim(self, player: str, stage: Stage) -> bool:
        """When play goes on for more winners, those who have won wait for the next prize."""
        if stage.is_race:
            return self.may_race(player)
        return all(win.player != player for win in self.wins(stage))

    @property
    def race_is_over(self) -> bool:
        return bool(self.race and self.players) and not any(map(self.may_race, self.still_in))

    @cached_property
    def on_offer(self) -> tuple[Stage, ...]:
        """What may be claimed now or, between rounds, at the start of the next."""
        if not self.race or self.race.name in self.skipped or (self.in_round and self.race_is_over):
            return (self.stage,)
        return (self.race, self.stage) if self.stages_left else (self.race,)
