"""Setting up a game: which one, who is playing and for how long."""

from dataclasses import dataclass, replace

from voicecaller.dialogue import games
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.intents import Act, Intent
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import roll_call
from voicecaller.dialogue.scene import Scene
from voicecaller.dialogue.state import State
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.players import seats
from voicecaller.rules.variant import Variant
from voicecaller.rules.variants import VARIANTS


def begin(turn: Turn, variant_name: str | None = None) -> None:
    games.put_away(turn)
    if name := variant_name or turn.state.options.variant:
        _seat(turn, VARIANTS[name])
    else:
        turn.open(ChoosingGame())


def say_table_size(turn: Turn, variant: Variant) -> None:
    fewest, most = variant.fewest_players, variant.most_players
    turn.say(Line.TABLE_SIZE, title=variant.title, fewest=fewest, most=most)


def _seat(turn: Turn, variant: Variant) -> None:
    options = turn.state.options
    # Players named on the command line are for the first game; the next table may differ.
    turn.update(options=replace(options, players=()))
    if options.players and seats(variant, options.players):
        games.start(turn, variant, options.players, options.rounds, options.target)
        return
    if options.players:
        say_table_size(turn, variant)
    turn.open(Seating(variant))


@dataclass(frozen=True)
class ChoosingGame(Scene):
    topic = Topic.GAME

    def ask(self, turn: Turn) -> None:
        turn.say(Line.WHICH_GAME)

    def hear(self, turn: Turn, intent: Intent) -> bool:
        if intent.act is Act.START and intent.value:
            begin(turn, intent.value)
        return intent.act is Act.START

    def time_out(self, turn: Turn) -> None:
        turn.close()


@dataclass(frozen=True)
class Seating(Scene):
    """Gathers players and then, where the game has no set length, asks for one."""

    variant: Variant
    players: tuple[str, ...] = ()

    @property
    def topic(self) -> Topic:
        is_seated = seats(self.variant, self.players)
        return Topic.LENGTH if is_seated and self.variant.default_target else Topic.PLAYERS

    def expectation(self, state: State) -> Expectation:
        return replace(super().expectation(state), game=self.variant.name, players=self.players)

    def ask(self, turn: Turn) -> None:
        variant, options = self.variant, turn.state.options
        if not self.players:
            line = Line.WHICH_COLOURS if variant.colours else Line.WHICH_NAMES
            turn.say(line, colours=variant.colours)
        elif not seats(variant, self.players):
            turn.say(Line.WHO_ELSE_PLAYS, players=self.players)
        elif self.topic is Topic.LENGTH and not (options.rounds or options.target):
            players, word = roll_call(self.players), variant.round_word
            turn.say(Line.HOW_LONG, players=players, target=variant.default_target, word=word)
        else:
            games.start(turn, variant, self.players, options.rounds, options.target)

    def hear(self, turn: Turn, intent: Intent) -> bool:
        is_seated = seats(self.variant, self.players)
        match intent.act:
            case Act.PLAYERS | Act.JOIN:
                kept = self.players[:-1] if intent.corrects_player else self.players
                self._reseat(turn, (*kept, *intent.players))
                if len(kept) + len(intent.players) < self.variant.most_players:
                    turn.hesitate()
            case Act.LEAVE:
                self._reseat(turn, tuple(p for p in self.players if p not in intent.players))
            case Act.NO | Act.RESTART:
                self._reseat(turn, ())
            case Act.PLAYER_COUNT:
                self._seat_by_count(turn, intent.number or 0)
            case Act.ROUNDS if intent.number:
                games.start(turn, self.variant, self.players, intent.number, None)
            case Act.TARGET | Act.READY | Act.YES if is_seated:
                options = turn.state.options
                target = intent.number or options.target
                games.start(turn, self.variant, self.players, options.rounds, target)
            case Act.DONE | Act.READY if not is_seated:
                say_table_size(turn, self.variant)
            case _:
                return intent.act is Act.DONE
        return True

    def _seat_by_count(self, turn: Turn, count: int) -> None:
        if not self.variant.fewest_players <= count <= self.variant.most_players:
            say_table_size(turn, self.variant)
            return
        numbered = tuple(f"Player {seat + 1}" for seat in range(count))
        self._reseat(turn, self.variant.colours[:count] or numbered)

    def _reseat(self, turn: Turn, players: tuple[str, ...]) -> None:
        players = tuple(dict.fromkeys(players))
        if len(players) > self.variant.most_players:
            say_table_size(turn, self.variant)
        else:
            turn.become(replace(self, players=players))
