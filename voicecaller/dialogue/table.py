"""Where the conversation rests: before a game, between rounds, between calls and after a game."""

from dataclasses import dataclass, replace

from voicecaller.dialogue import calling, games, hosting, preferences, setup
from voicecaller.dialogue.claiming.contest import Contest
from voicecaller.dialogue.claiming.scene import hear_opponents, hear_shout, take_up
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.intents import SHOUTS, Act, Intent, Wording
from voicecaller.dialogue.learning import begin_learning
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.scene import Paused, Rest, Scene, fall_asleep, open_scenes
from voicecaller.dialogue.spelling import spell_a_name
from voicecaller.dialogue.state import State
from voicecaller.dialogue.turn import Turn
from voicecaller.rules import opponents
from voicecaller.rules.game import Game

_ATTENTIVE_SECONDS = 30.0
_SETTLING_SECONDS = 15.0


def current_scene(state: State) -> Scene:
    if scenes := open_scenes(state):
        return scenes[-1]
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
    if options.variant or options.players or options.opponents or options.just_call:
        setup.begin(turn)


@dataclass(frozen=True)
class Lobby(Rest):
    topic = Topic.LOBBY

    def ask(self, turn: Turn) -> None:
        turn.say(Line.GREETING)
        if turn.state.settings.learning:
            turn.say(Line.LEARN_UNFINISHED)

    def hear(self, turn: Turn, intent: Intent) -> bool:
        if intent.act is Act.RESTART:
            setup.begin(turn)
        return intent.act is Act.RESTART

    def patience(self, state: State) -> float | None:
        return None if state.options.typed else _ATTENTIVE_SECONDS

    def time_out(self, turn: Turn) -> None:
        fall_asleep(turn)


@dataclass(frozen=True)
class OfferingResume(Scene):
    topic = Topic.RESUME

    game: Game
    request: Intent | None = None
    """They have asked for a game already, and need not ask again after a no."""

    def ask(self, turn: Turn) -> None:
        turn.say(Line.OFFER_RESUME, title=self.game.title)

    def hear(self, turn: Turn, intent: Intent) -> bool:
        if intent.act in (Act.YES, Act.CARRY_ON, Act.READY):
            games.take_up(turn, self.game)
        elif intent.act is Act.NO:
            self.cancel(turn)
        elif _names_no_other_game(self.game, intent):
            turn.become(replace(self, request=intent))
        elif intent.act in (Act.START, Act.RESTART):
            setup.begin(turn, intent if intent.act is Act.START else None)
        else:
            return False
        return True

    def cancel(self, turn: Turn) -> None:
        turn.close()
        if self.request:
            setup.begin(turn, self.request)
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
        is_new = state.game is not None and not state.game.round
        return replace(super().expectation(state), after_claim=is_new)

    def ask(self, turn: Turn) -> None:
        turn.say(Line.SAY_READY)

    def hear(self, turn: Turn, intent: Intent) -> bool:
        if intent.wording is Wording.ASSENT and turn.spoken_to and turn.follows_silence:
            return False  # By now they are talking among themselves.
        is_seating = turn.game.players and not turn.game.round
        if intent.act is Act.READY:
            calling.begin_round(turn)
        elif intent.act in (Act.NEXT, Act.CARRY_ON) or _asks_for_this_game(turn.game, intent):
            turn.remark(Line.SAY_READY)
        elif not turn.game.round and _asks_only_for_a_deck(turn.game, intent):
            preferences.choose_deck(turn, intent.along_with[0])
        elif intent.act in SHOUTS:
            hosting.say_round_is_over(turn)
        elif intent.act is Act.PLAYERS and intent.players and is_seating:
            return hosting.amend_names(turn, intent)
        elif intent.act is Act.SPELL and is_seating and not intent.tokens:
            spell_a_name(turn, intent, hosting.amend_names)
        else:
            return False
        return True

    def patience(self, state: State) -> float | None:
        # Laying out boards takes as long as it takes; the wait is only to notice a dead microphone.
        return None if state.options.typed or state.reminders else _SETTLING_SECONDS


def _asks_for_this_game(game: Game, intent: Intent) -> bool:
    says_more = intent.players or len(intent.along_with) > len(_decks_in(intent))
    is_seated = bool(game.players) and not game.round
    return is_seated and _names_no_other_game(game, intent) and not says_more


def _asks_only_for_a_deck(game: Game, intent: Intent) -> bool:
    rest = [request.act for request in intent.along_with]
    return intent.value == game.variant.name and rest == [Act.CHOOSE_DECK] and not intent.players


def _decks_in(intent: Intent) -> list[Intent]:
    return [request for request in intent.along_with if request.act is Act.CHOOSE_DECK]


def _names_no_other_game(game: Game, intent: Intent) -> bool:
    decks = {request.value for request in _decks_in(intent)}
    is_the_same = intent.value in (None, game.variant.name) and decks <= {game.deck.name}
    return intent.act is Act.START and is_the_same


@dataclass(frozen=True)
class Calling(Rest):
    topic = Topic.PLAY

    def expectation(self, state: State) -> Expectation:
        return replace(super().expectation(state), after_claim=state.last_contest is not None)

    def ask(self, turn: Turn) -> None:
        if turn.state.call_finished is None:
            calling.announce(turn)

    def hear(self, turn: Turn, intent: Intent) -> bool:
        contest = turn.state.last_contest
        if intent.act in SHOUTS and not turn.game.players:
            Paused(for_shout=True).announce(turn)
        elif intent.act in SHOUTS:
            hear_shout(turn, intent)
        elif intent.act is Act.PLAYERS and contest:
            return _hear_late_name(turn, contest, intent)
        elif intent.act is Act.NEXT:
            _draw_unless_claimed(turn)
        elif intent.act is Act.REPEAT and turn.state.call_finished is None:
            calling.announce(turn)
        elif intent.act in (Act.CARRY_ON, Act.READY) and turn.state.pace is None:
            turn.remark(Line.SAY_NEXT)
        else:
            return False
        return True

    def patience(self, state: State) -> float | None:
        game = state.game
        return state.pace if game and (game.box or opponents.claimants(game)) else None

    def time_out(self, turn: Turn) -> None:
        _draw_unless_claimed(turn)


def _draw_unless_claimed(turn: Turn) -> None:
    """The speaker's own players wait until now, so that they never beat a person to a win."""
    if claimants := opponents.claimants(turn.game):
        hear_opponents(turn, claimants)
    else:
        calling.draw(turn)


def _hear_late_name(turn: Turn, contest: Contest, intent: Intent) -> bool:
    """Somebody owns up after play has resumed, or says that the wrong player was paid."""
    paid = contest.claims[0].player
    if paid is None:
        take_up(turn, contest, intent)
    elif intent.corrects_player and intent.players[0] != paid:
        hosting.correct_name(turn, contest, intent.players[0])
    else:
        return False
    return True


@dataclass(frozen=True)
class AfterGame(Scene):
    topic = Topic.AGAIN

    def ask(self, turn: Turn) -> None:
        turn.say(Line.OFFER_ANOTHER)

    def hear(self, turn: Turn, intent: Intent) -> bool:
        if intent.act in (Act.YES, Act.READY, Act.RESTART, Act.PLAY_AGAIN):
            games.start_another(turn)
        elif intent.act in (Act.NO, Act.END_GAME):
            self.cancel(turn)
        else:
            return False
        return True

    def cancel(self, turn: Turn) -> None:
        games.put_away(turn)
        turn.say(Line.THANKS)
        turn.skip_question = True

    def deserves_reminder(self, state: State) -> bool:
        return False

    def patience(self, state: State) -> float | None:
        return None if state.options.typed else _ATTENTIVE_SECONDS

    def time_out(self, turn: Turn) -> None:
        games.put_away(turn)
        fall_asleep(turn)
