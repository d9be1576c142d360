"""Requests for patterns, a size of board, opponents, or no players at all."""

from dataclasses import dataclass, replace
from typing import Unpack

from voicecaller.dialogue import fitting, games, setup
from voicecaller.dialogue.command import Cost
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.plan import Detail, Plan
from voicecaller.dialogue.prizes import describe_round
from voicecaller.dialogue.request import Request
from voicecaller.dialogue.roster import Roster
from voicecaller.dialogue.table import current_scene
from voicecaller.dialogue.turn import Turn
from voicecaller.rules import patterns, variant
from voicecaller.rules.facts import ProgrammeChanged
from voicecaller.rules.opponents import MOST_OPPONENTS, names_for
from voicecaller.rules.variants import NUMBERS, THEME

_MOST_PATTERNS_NAMED = 8
_USUAL_OPPONENTS = 2


@dataclass(frozen=True)
class Pattern(Detail):
    act = "pattern"
    question = "Did you want to change the pattern?"

    prizes: tuple[str, ...] = ()
    surprise: bool = False

    def planned(self, turn: Turn, plan: Plan) -> Plan:
        """It chooses the game too, if none has been."""
        wish = self._wish(turn)
        return replace(plan, variant=plan.variant or NUMBERS, programme=wish) if wish else plan

    def carry_out(self, turn: Turn) -> None:
        game = turn.state.game
        if (wish := self._wish(turn)) is None:
            return
        if game is None:
            setup.begin(turn, self)
        elif trouble := fitting.programme_trouble(game.variant, wish):
            turn.tell(trouble)
        elif game.is_over:
            games.start_another(turn, programme=wish)
        else:
            turn.record(ProgrammeChanged(fitting.fitted_programme(game.variant, wish)))
            if game.in_round:
                turn.say(Line.PATTERN_NEXT_ROUND, word=game.variant.round_word)
            else:
                describe_round(turn)
                turn.say(Line.SAY_READY)

    def _wish(self, turn: Turn) -> patterns.Programme | None:
        names = patterns.SURPRISE if self.surprise else ",".join(self.prizes)
        if (wish := turn.state.shelf.programme(names)) is None:
            turn.say(Line.NO_SUCH_PATTERN)
        return wish


@dataclass(frozen=True)
class WhichPatterns(Request):
    act = "which_patterns"
    question = "Did you want to hear the patterns?"
    cost = Cost.NONE
    is_aside = True

    prizes: tuple[str, ...] = ()
    all: bool = False

    def carry_out(self, turn: Turn) -> None:
        game, known = turn.state.game, turn.state.shelf.patterns
        is_tailored = game and game.variant.takes_patterns
        titles = [p.title for p in known if not (game and is_tailored) or p.ways(game.layout)]
        if self.prizes or (game and not is_tailored and not self.all):
            _describe(turn, [pattern for pattern in known if pattern.name in self.prizes])
        elif self.all or len(titles) <= _MOST_PATTERNS_NAMED:
            turn.say(Line.ALL_PATTERNS, patterns=titles)
        else:
            turn.say(Line.SOME_PATTERNS, patterns=titles[:_MOST_PATTERNS_NAMED], count=len(titles))


def _describe(turn: Turn, asked: list[patterns.Pattern]) -> None:
    """In a game with its own prizes, "a line" and "a full house" are those."""
    game = current_scene(turn.state).expectation(turn.state).variant
    if game and not (game.takes_patterns and asked):
        texts = [stage.description for stage in game.stages]
    else:
        texts = [pattern.definition for pattern in asked]
    for text in texts:
        turn.say(Line.TEXT, text=text)


@dataclass(frozen=True)
class Grid(Detail):
    """A width, a free centre or both."""

    act = "grid"
    question = "Did you want another size of board?"

    number: int | None = None
    free: bool = False
    full: bool = False
    smaller: bool = False
    bigger: bool = False

    def planned(self, turn: Turn, plan: Plan) -> Plan:
        return replace(plan, variant=plan.variant or THEME, grid=self._after(plan.grid))

    def carry_out(self, turn: Turn) -> None:
        if (game := turn.state.game) is None:
            setup.begin(turn, self)
        elif trouble := fitting.grid_trouble(game.variant, game.deck, self._after(game.setup.grid)):
            turn.tell(trouble)
        else:
            _change(turn, grid=self._after(game.setup.grid))

    def _after(self, before: variant.Grid) -> variant.Grid:
        squares = {width**2: width for width in THEME.widths}  # "Nine squares"
        extreme = min(THEME.widths) if self.smaller else max(THEME.widths) if self.bigger else None
        width = squares.get(self.number or 0, self.number) or extreme or before.width
        keeps_centre = before.free_centre and not self.full and width and width % 2
        return variant.Grid(width, self.free or bool(keeps_centre))


@dataclass(frozen=True)
class Opponents(Detail):
    act = "opponents"
    question = "Did you want to play against me?"

    number: int | None = None
    alone: bool = False
    none: bool = False

    @property
    def _count(self) -> int:
        usual = 0 if self.none else _USUAL_OPPONENTS if self.alone else 1
        return usual if self.number is None else self.number

    def planned(self, turn: Turn, plan: Plan) -> Plan:
        if self._count > MOST_OPPONENTS:
            turn.say(Line.MOST_OPPONENTS, most=MOST_OPPONENTS)
        count = min(self._count, MOST_OPPONENTS)
        is_unnamed = bool(count) and not plan.roster.players
        return replace(plan, opponents=count, just_calling=False, lacks_speaker=is_unnamed)

    def carry_out(self, turn: Turn) -> None:
        game, count = turn.state.game, self._count
        if count > MOST_OPPONENTS:
            turn.say(Line.MOST_OPPONENTS, most=MOST_OPPONENTS)
        elif game is None or not game.players:
            setup.start(turn, self)
        elif game.variant.fewest_players <= len(game.people) + count <= game.variant.most_players:
            _change(turn, opponents=names_for(count, game.people))
        else:
            setup.say_table_size(turn, game.variant)


class JustCall(Detail):
    act = "just_call"
    question = "Did you want me just to call, with no scores?"

    def planned(self, turn: Turn, plan: Plan) -> Plan:
        return replace(plan, roster=Roster(), opponents=0, just_calling=True, lacks_speaker=False)

    def carry_out(self, turn: Turn) -> None:
        game = turn.state.game
        if game is None or any(isinstance(each, Detail) for each in turn.to_do):
            setup.start(turn, self)
        elif game.in_round and not game.players:
            turn.remark(Line.JUST_CALLING)
        else:
            _change(turn, players=(), opponents=(), rounds=None, target=None)


def _change(turn: Turn, **changes: Unpack[games.Rearrangement]) -> None:
    """Once a game has had a call, these take a new one."""
    game = turn.game
    if game.is_over:
        games.start_another(turn, **changes)
    elif not game.has_begun:
        games.rearrange(turn, **changes)
    else:
        setup.offer_new_game(turn, lambda turn: games.start_another(turn, game, **changes))
