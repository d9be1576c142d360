"""Questions about the table: who is playing, how they stand, and how long there is to go."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby

from voicecaller.dialogue import scoring
from voicecaller.dialogue.command import AWAKE, Cost, Requires
from voicecaller.dialogue.effects import saying
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.in_hand import plan_in_hand
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.looking_back import PastWinners, no_games
from voicecaller.dialogue.naming import MOST_NAMES_SPOKEN
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.queries import BETWEEN_CALLS, Query
from voicecaller.dialogue.request import Request
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.players import colours_of
from voicecaller.rules.record import Entry

_NO_POINTS_FOR = Phrasing("Nothing yet for {players:and}.")
_NO_POINTS_FOR_THE_REST = Phrasing("Nothing yet for the other {count}.")
_SAVED_SCORES = Phrasing("In your saved game, {scores:list}.")
_FINAL_SCORES = Phrasing("In the last game, {scores:list}.")
_PLAYING = Phrasing("{count:#player}: {players:and}.")
_WITH_COLOUR = Phrasing("{player} is {colour}")
_IN_COLOURS = Phrasing("{players:^and}.")
_NOBODY_YET = Phrasing("Nobody yet.")
_HAVE_LEFT = Phrasing("{players:^and} left.")
_NOBODY_OUT = Phrasing("Nobody's out.")
_STILL_IN = Phrasing("{player:^} is in.")
_OUT = Phrasing("{player:^} is out until the next {word}, for a false call.")
_ROUNDS_LEFT = Phrasing("{count:^} to play.")
_ROUNDS_AFTER_THIS = Phrasing("This {word}, and {count} more.")
_LAST_ROUND = Phrasing("This is the last {word}.")
_NO_SET_LENGTH = Phrasing("We play for as long as you like.")
_NO_WINS = Phrasing("Nothing's been won yet.")
_WINS_IN_ROUND = Phrasing("{word:^} {round}: {prizes:list}.")
_PRIZE_TO = Phrasing("{what} to {players:and}")
_SAVED = Phrasing("Yes, I save as we go. You can stop at any time, and carry on later.", "Yes.")
_SAVED_FOR_LATER = Phrasing("Yes, your game of {title} is saved.")
_TOKENS_SAVED = Phrasing("Yes, I keep each token as you read it.")
_WILL_SAVE = Phrasing("I save every game as it's played, with your decks and settings.")


@dataclass(frozen=True)
class Scores(Request):
    act = "scores"
    expected = dict.fromkeys(AWAKE, 1.5) | dict.fromkeys(BETWEEN_CALLS, 5)
    question = "Did you want the scores?"
    cost = Cost.NONE
    is_aside = True

    players: tuple[str, ...] = ()

    def carry_out(self, turn: Turn) -> None:
        if (game := turn.state.game) is None:
            _give_stored_scores(turn)
        elif not game.players:
            turn.remark(Line.JUST_CALLING)
        elif self.players:
            turn.report("scores", totals=game.totals)
            for player in self.players:
                turn.say(Line.POINTS_OF, player=player, points=game.totals[player])
        else:
            scoring.give_scores(turn, in_full=True)
            rest = [player for player, points in game.totals.items() if not points]
            if 0 < len(rest) < len(game.totals):
                line = _NO_POINTS_FOR_THE_REST if len(rest) > MOST_NAMES_SPOKEN else _NO_POINTS_FOR
                turn.say(line, players=rest, count=len(rest))


def _give_stored_scores(turn: Turn) -> None:
    game = turn.state.unfinished or turn.state.last_finished
    if game and game.players:
        scores = [
            saying(Line.SCORE_OF_NUMBERED, player=p, points=n) for p, n in game.totals.items()
        ]
        turn.say(_FINAL_SCORES if game.is_over else _SAVED_SCORES, scores=scores)
    else:
        LastResult().carry_out(turn)


class LastResult(PastWinners):
    """If it says when, whose or which prize, the record answers."""

    act = "last_result"
    question = "Did you want to know who won last time?"
    alike = ("past_winners",)

    def carry_out(self, turn: Turn) -> None:
        if self != LastResult() and (found := turn.state.looked_up.get(self)):
            if found.games:
                self.answer(turn, found._replace(latest=_of_the_latest_day(found.latest)))
                return
            turn.tell(no_games(found))
        games = (turn.state.game, turn.state.last_finished)
        if (game := next((game for game in games if game and game.winners), None)) is None:
            turn.say(Line.NO_RESULT)
            return
        points = max(game.totals.values())
        turn.say(Line.LAST_RESULT, players=game.winners, title=game.title, points=points)


def _of_the_latest_day(entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
    won = [entry for entry in entries if entry.summary.wins]
    return tuple(entry for entry in won if entry.date == won[0].date)


class WhoWon(Request):
    act = "who_won"
    question = "Did you want to know who's won what?"
    cost = Cost.NONE
    is_aside = True

    def carry_out(self, turn: Turn) -> None:
        game = turn.state.game or turn.state.last_finished
        if game is None or game.winners:
            LastResult().carry_out(turn)
        if game is None:
            return
        if not game.wins_so_far:
            turn.say(_NO_WINS if game.players else Line.JUST_CALLING)
        for number, wins in groupby(game.wins_so_far, lambda win: win.round):
            winners: dict[str, list[str]] = {}
            for win in wins:
                winners.setdefault(game.prize_title(win.prize), []).append(win.player)
            prizes = [saying(_PRIZE_TO, what=what, players=who) for what, who in winners.items()]
            turn.say(_WINS_IN_ROUND, word=game.variant.round_word, round=number, prizes=prizes)


@dataclass(frozen=True)
class WhoIsPlaying(Request):
    act = "who_is_playing"
    question = "Did you want to know who's playing?"
    cost = Cost.NONE
    is_aside = True

    players: tuple[str, ...] = ()
    """Those whose colours are wanted."""

    def carry_out(self, turn: Turn) -> None:
        game, plan = turn.state.game, plan_in_hand(turn.state)
        if game and game.colours and self.players:
            _name_them(turn, self.players, {each: game.colours[each] for each in self.players})
        elif game and game.players:
            _name_them(turn, game.players, game.colours)
            if game.departed:
                turn.say(_HAVE_LEFT, players=list(game.departed))
        elif game:
            turn.say(Line.JUST_CALLING)
        elif plan and (players := plan.roster.players):
            colours = colours_of(plan.variant, players, plan.roster.colours) if plan.variant else {}
            _name_them(turn, players, colours)
        else:
            turn.say(_NOBODY_YET)


@dataclass(frozen=True)
class WhoIsOut(Query):
    act = "who_is_out"
    question = "Did you want to know who's out?"
    requires = Requires.PLAYERS

    players: tuple[str, ...] = ()

    def carry_out(self, turn: Turn) -> None:
        game = turn.game
        out = game.out if game.in_round else ()
        caller = game.sitting_out(game.round_in_view)
        away = [player for player in game.players if player in (*out, caller)]
        if not (self.players or away):
            turn.say(_NOBODY_OUT)
        for player in self.players or away:
            line = _OUT if player in out else Line.CALLER_SITS_OUT if player in away else _STILL_IN
            turn.say(line, player=player, word=game.variant.round_word)


class RoundsLeft(Query):
    act = "rounds_left"
    question = "Did you want to know how many rounds are left?"

    def carry_out(self, turn: Turn) -> None:
        game, word = turn.game, turn.game.variant.round_word
        if game.is_over:
            turn.say(Line.GAME_ENDED)
            return
        if game.rounds:
            left = game.rounds - game.round
            if game.in_round:
                turn.say(_ROUNDS_AFTER_THIS if left else _LAST_ROUND, word=word, count=left)
            else:
                turn.say(_ROUNDS_LEFT, count=f"{left} {word}{'s' * (left != 1)}")
        if game.target:
            turn.say(Line.PLAYING_TO, target=game.target)
        elif not game.rounds:
            turn.say(_NO_SET_LENGTH)


class IsSaved(Request):
    act = "is_saved"
    question = "Did you want to know if the game is saved?"
    cost = Cost.NONE
    is_aside = True

    def carry_out(self, turn: Turn) -> None:
        state = turn.state
        if any(scene.topic is Topic.LEARN for scene in state.scenes):
            turn.say(_TOKENS_SAVED)
        elif state.is_playing:
            turn.say(_SAVED)
        elif game := state.game or next(iter(state.earlier_games), None):
            turn.say(_SAVED_FOR_LATER, title=game.title)
        else:
            turn.say(_WILL_SAVE)


def _name_them(turn: Turn, players: tuple[str, ...], colours: Mapping[str, str]) -> None:
    if not colours:
        turn.say(_PLAYING, count=len(players), players=players)
        return
    named = [
        player if player.lower() == colour else saying(_WITH_COLOUR, player=player, colour=colour)
        for player, colour in colours.items()
    ]
    turn.say(_IN_COLOURS, players=named)
