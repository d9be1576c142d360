"""Where the conversation rests: before a game, between rounds, between calls and after a game."""

from dataclasses import dataclass, replace
from functools import partial

from voicecaller.dialogue import calling, drawing, games, hits, holding, setup
from voicecaller.dialogue.answers import CarryOn, No, Players, Ready, Shout, Yes
from voicecaller.dialogue.choosing_decks import ChooseDeck
from voicecaller.dialogue.claiming.scene import hear_opponents, hear_shout, take_up
from voicecaller.dialogue.command import Command
from voicecaller.dialogue.confirming import ask_whose, confirm
from voicecaller.dialogue.effects import saying
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.learning import begin_learning
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.plan import Detail
from voicecaller.dialogue.roster import Roster
from voicecaller.dialogue.scene import (
    Next,
    Paused,
    Rest,
    Scene,
    fall_asleep,
    means_begin,
    top_scene,
)
from voicecaller.dialogue.seat import Seat, spell_a_name
from voicecaller.dialogue.seating import Join
from voicecaller.dialogue.setup import Start
from voicecaller.dialogue.state import State
from voicecaller.dialogue.turn import Turn
from voicecaller.rules import opponents
from voicecaller.rules.facts import Drew, Settled
from voicecaller.rules.game import Game
from voicecaller.rules.players import seats
from voicecaller.rules.variants import COLOURS

_IS_IT_THESE = Phrasing("Are the players {players:and}?")
_WHO_WANTS = Phrasing("Who wants {colour}?")
_ATTENTIVE_SECONDS = 30.0
_SETTLING_SECONDS = 15.0


def current_scene(state: State) -> Scene:
    if scene := top_scene(state):
        return scene
    if state.game is None:
        return Lobby()
    if state.game.is_over:
        return AfterGame()
    return Calling() if state.game.in_round else BetweenRounds()


def launch(turn: Turn) -> None:
    state = turn.state
    if state.options.learn:
        begin_learning(turn)
    elif state.unfinished:
        turn.open(OfferingResume(state.unfinished))
    else:
        _start_as_told(turn)


def _start_as_told(turn: Turn) -> None:
    options = turn.state.options
    if (
        options.variant
        or options.players
        or options.group
        or options.opponents
        or options.just_call
    ):
        setup.begin(turn)


@dataclass(frozen=True)
class Lobby(Rest):
    topic = Topic.LOBBY

    def ask(self, turn: Turn) -> None:
        turn.say(Line.GREETING)
        if turn.state.settings.learning:
            turn.say(Line.LEARN_UNFINISHED)

    def hear(self, turn: Turn, command: Command) -> bool:
        saved = turn.state.unfinished
        if isinstance(command, CarryOn | Ready) and saved:
            games.take_up(turn, saved)
        elif isinstance(command, CarryOn):
            if not setup.offer_earlier_game(turn):
                turn.remark(Line.NO_GAME)
        elif isinstance(command, Ready):
            setup.begin(turn)
        elif isinstance(command, Seat):
            setup.begin(turn, command)
        elif isinstance(command, Start) and saved and command.is_for(saved):
            turn.open(OfferingResume(saved))
            return OfferingResume(saved).hear(turn, command)
        else:
            return False
        return True

    def start_over(self, turn: Turn, is_local: bool) -> bool:
        setup.begin(turn)
        return True

    def patience(self, state: State) -> float | None:
        return None if state.options.typed else _ATTENTIVE_SECONDS

    def time_out(self, turn: Turn) -> None:
        fall_asleep(turn)


@dataclass(frozen=True)
class OfferingResume(Scene):
    topic = Topic.RESUME

    game: Game
    request: tuple[Command, ...] = ()
    """They have asked for a game already, and need not ask again after a no."""

    def ask(self, turn: Turn) -> None:
        turn.say(Line.OFFER_RESUME, title=self.game.title)

    def hear(self, turn: Turn, command: Command) -> bool:
        if isinstance(command, Yes | CarryOn | Ready):
            games.take_up(turn, self.game)
        elif isinstance(command, No):
            self.cancel(turn)
        elif isinstance(command, Start) and command.is_for(self.game):
            turn.become(replace(self, request=(command, *turn.to_do)))
            turn.to_do.clear()
        else:
            return False
        return True

    def start_over(self, turn: Turn, is_local: bool) -> bool:
        setup.begin(turn)
        return True

    def cancel(self, turn: Turn) -> None:
        turn.close()
        games.pass_over(turn)
        games.recall_postponed(turn)
        if self.request:
            setup.begin(turn)
            turn.to_do[:0] = self.request
        else:
            _start_as_told(turn)

    def time_out(self, turn: Turn) -> None:
        # The offer stands, but a stray "no" hours later must not throw the game away.
        turn.remark(Line.FALLING_ASLEEP)
        fall_asleep(turn)


@dataclass(frozen=True)
class BetweenRounds(Rest):
    topic = Topic.NEXT_ROUND

    def expectation(self, state: State) -> Expectation:
        is_new = state.game is not None and not state.game.has_begun
        return replace(super().expectation(state), after_claim=is_new)

    def ask(self, turn: Turn) -> None:
        holding.provide_boards(turn)
        if saying(Line.SAY_READY) not in turn.effects[-1:]:
            turn.say(Line.SAY_READY)

    def hear(self, turn: Turn, command: Command) -> bool:
        game = turn.game
        if command == Ready(assent=True) and turn.spoken_to and turn.follows_silence:
            return False  # By now they are talking among themselves.
        if means_begin(turn, command):
            calling.begin_round(turn)
        elif isinstance(command, CarryOn) and not game.has_begun and setup.offer_earlier_game(turn):
            pass
        elif isinstance(command, Next | CarryOn) or _asks_for_this_game(turn, command):
            turn.remark(Line.SAY_READY)
        elif isinstance(command, Start) and _asks_only_for_a_deck(turn, command):
            turn.to_do.insert(0, ChooseDeck(command.deck))
        elif isinstance(command, Shout):
            line = Line.ROUND_IS_OVER if game.round else Line.SAY_READY
            turn.remark(line, word=game.variant.round_word)
        elif isinstance(command, Seat):
            _hear_names(turn, command)
        else:
            return False
        return True

    def spell(self, turn: Turn, players: tuple[str, ...]) -> bool:
        if is_seating := bool(turn.game.players and not turn.game.has_begun):
            spell_a_name(turn, players)
        return is_seating

    def patience(self, state: State) -> float | None:
        # Laying out boards takes as long as it takes; the wait is only to notice a dead microphone.
        return None if state.options.typed or state.reminders else _SETTLING_SECONDS


def _asks_for_this_game(turn: Turn, command: Command) -> bool:
    game, says_more = turn.game, any(isinstance(each, Detail) for each in turn.to_do)
    is_seated = bool(game.players) and not game.has_begun
    return isinstance(command, Start) and command.is_for(game) and is_seated and not says_more


def _asks_only_for_a_deck(turn: Turn, start: Start) -> bool:
    is_this_game = start.game == turn.game.variant.name and not turn.game.has_begun
    return bool(start.deck) and is_this_game and not turn.to_do


def _hear_names(turn: Turn, seat: Seat) -> None:
    """Before the first call the list can still be put right. After it, a new name is a joiner."""
    game, before = turn.game, games.roster_of(turn.game)
    if turn.inferred and seat.colours and not before.is_anonymous:
        seat = replace(seat, names=tuple(name for name in seat.names if name not in COLOURS))
    newcomers = tuple(name for name in seat.names if name not in game.players)
    if game.has_begun and newcomers:
        turn.to_do.insert(0, Join(names=newcomers, colours=seat.colours))
        return
    if turn.inferred and _is_only_a_colour(seat, before):
        wish = seat.names[0]
        question = saying(_WHO_WANTS, colour=wish)
        ask_whose(turn, question, lambda named: Seat(named[:1], ((named[0], wish),)))
        return
    is_a_slip = seat.instead and len(seat.names) == 1 and not before.likest(seat.names[0])
    if game.has_begun or not seat.names or (is_a_slip and not seat.source):
        turn.remark(Line.SAY_READY)  # "No, Sam" may be said to Sam.
        return
    is_naming_everyone = before.is_anonymous and len(newcomers) >= max(len(before.players), 1)
    is_listing_again = len(set(seat.names) & set(before.players)) > 1 and not seats(
        game.variant, before.players + newcomers
    )
    roster = seat.seated_at(turn, Roster() if is_naming_everyone or is_listing_again else before)
    if seat.source in before.players and len(newcomers) == 1:
        holding.follow_rename(turn, seat.source, newcomers[0])
    if not game.players:
        setup.start(turn, seat)
    elif not seats(game.variant, roster.players + game.opponents):
        setup.say_table_size(turn, game.variant)
    elif turn.inferred and seat.colours and set(roster.players) != set(before.players):
        # In talk of colours, "Mummy" may well be someone who is seated as Jess.
        confirm(
            turn, saying(_IS_IT_THESE, players=roster.players), partial(games.reseat, roster=roster)
        )
    else:
        games.reseat(turn, roster)


def _is_only_a_colour(seat: Seat, roster: Roster) -> bool:
    """At a table of names, "I want red" is no new player."""
    return len(seat.names) == 1 and seat.names[0] in COLOURS and not roster.is_anonymous


@dataclass(frozen=True)
class Calling(Rest):
    topic = Topic.PLAY

    def expectation(self, state: State) -> Expectation:
        return replace(super().expectation(state), after_claim=_follows_a_claim(state))

    def ask(self, turn: Turn) -> None:
        holding.provide_boards(turn)
        if turn.state.call_finished is None:
            calling.announce(turn)
        elif turn.state.waiting_draws:
            drawing.call_what_waits(turn)
        else:
            hits.nudge_afresh(turn)

    def hear(self, turn: Turn, command: Command) -> bool:
        lapsed = turn.state.last_contest
        if isinstance(command, Shout) and not turn.game.players:
            Paused(for_shout=True).announce(turn)
        elif isinstance(command, Shout):
            hear_shout(turn, command)
        elif isinstance(command, Players) and lapsed:
            take_up(turn, lapsed, command)
        elif isinstance(command, Next) and turn.in_grace and turn.state.nudged:
            turn.update(nudged=())  # The draw waits: the nudge was talked over, and is given again.
        elif isinstance(command, Next):
            _draw_unless_claimed(turn)
        elif isinstance(command, CarryOn | Ready) and turn.game.follows("draws=table"):
            turn.remark(Line.YOUR_DRAW)
        elif isinstance(command, CarryOn | Ready) and turn.state.pace is None:
            turn.remark(Line.SAY_NEXT)
        else:
            return False
        return True

    def patience(self, state: State) -> float | None:
        game = state.game
        if game and game.box and game.follows("draws=table"):
            return None
        return state.pace if game and (game.box or opponents.claimants(game)) else None

    def time_out(self, turn: Turn) -> None:
        _draw_unless_claimed(turn)


def _draw_unless_claimed(turn: Turn) -> None:
    """The speaker's own players wait until now, so that they never beat a person to a win."""
    if claimants := opponents.claimants(turn.game):
        hear_opponents(turn, claimants)
    else:
        calling.draw(turn)


def _follows_a_claim(state: State) -> bool:
    """Whether there has been one since the last draw."""
    facts = reversed(state.game.facts if state.game else ())
    latest = next((fact for fact in facts if isinstance(fact, Drew | Settled)), None)
    return state.last_contest is not None or isinstance(latest, Settled)


@dataclass(frozen=True)
class AfterGame(Scene):
    topic = Topic.AGAIN

    def ask(self, turn: Turn) -> None:
        turn.say(Line.OFFER_ANOTHER)

    def hear(self, turn: Turn, command: Command) -> bool:
        if isinstance(command, Yes | Ready):
            games.start_another(turn)
        elif isinstance(command, No):
            self.cancel(turn)
        elif isinstance(command, Seat):
            setup.begin(turn, Start(turn.game.variant.name), command)
        else:
            return False
        return True

    def cancel(self, turn: Turn) -> None:
        games.put_aside(turn)
        turn.say(Line.THANKS)
        turn.skip_question = True

    def deserves_reminder(self, state: State) -> bool:
        return False

    def patience(self, state: State) -> float | None:
        return None if state.options.typed else _ATTENTIVE_SECONDS

    def time_out(self, turn: Turn) -> None:
        games.put_aside(turn)
        fall_asleep(turn)
