"""Comings and goings, at any time and in every game."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from voicecaller.dialogue import games, holding, membership, scoring, setup
from voicecaller.dialogue.claiming import steering
from voicecaller.dialogue.command import Cost, Requires
from voicecaller.dialogue.confirming import ask_name, confirm
from voicecaller.dialogue.dictation import Dictation
from voicecaller.dialogue.effects import Say, saying
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.pardoning import LetOff
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.plan import Detail, Plan
from voicecaller.dialogue.roster import Roster
from voicecaller.dialogue.state import State
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.facts import Joined, Left
from voicecaller.rules.game import Game
from voicecaller.rules.players import LONGEST_NAME, ChosenColours, seats
from voicecaller.words import name_key

_WHO_JOINS = Phrasing("Who's joining?")
_WHO_IS_BACK = Phrasing("Is that {players:or}?")
_WELCOME_BACK = Phrasing("Welcome back, {player}.")
_STILL_HAS = Phrasing("You still have {points:#point}.", "")
_STILL_OUT = Phrasing("You're out until the next round.")
_NO_COLOUR_FREE = Phrasing(
    "Every colour is taken, but {player} can take over somebody's board.", "Every colour is taken."
)
_NOT_A_NAME = Phrasing("I can't use that as a name.")
_CONFIRM_LEAVE = Phrasing("Take {players:and} out of the game?")
_GOODBYE = Phrasing("Goodbye, {players:and}.")
_NOBODY_LEFT = Phrasing(
    "That would leave nobody playing. Say: save the game; or end the game.", "Save it, or end it?"
)


@dataclass(frozen=True)
class Join(Detail):
    act = "join"
    cost = Cost.DEAR
    opposite = ("leave",)
    requires = Requires.PLAYERS

    names: tuple[str, ...] = ()
    colours: ChosenColours = ()

    def guess(self) -> Say | None:
        return saying(Phrasing("Did you want to add {names:and}?"), names=self.names or ["someone"])

    def planned(self, turn: Turn, plan: Plan) -> Plan:
        names = [name for name in self.names if is_usable(turn, name)]
        if not names:
            return plan
        colours = tuple(choice for choice in self.colours if choice[0] in names)
        roster = plan.roster.with_all(names, colours)
        return replace(plan, roster=roster, head_count=None, just_calling=False)

    def carry_out(self, turn: Turn) -> None:
        names = self.names or _expected_back(turn.state, turn.game)
        if not names:
            _ask_who(turn, tuple(turn.game.departed))
        for name in names:
            if is_usable(turn, name):
                _admit(turn, name, dict(self.colours).get(name))


def _ask_who(turn: Turn, away: tuple[str, ...]) -> None:
    question = saying(_WHO_IS_BACK if away else _WHO_JOINS, players=away)
    ask_name(turn, question, lambda names: Join(names=names))


def _expected_back(state: State, game: Game) -> tuple[str, ...]:
    """Who "he's back" can only mean."""
    away = (*game.departed, *(game.out if game.in_round else ()))
    likeliest = tuple(player for player in away if player in state.last_named)
    return away if len(away) == 1 else likeliest if len(likeliest) == 1 else ()


def _admit(turn: Turn, name: str, colour: str | None) -> None:
    game = turn.game
    roster = games.at_the_table(turn.state, game)
    seated = seated_as(name, roster, game.opponents)
    known = () if seated else leavers_called(turn.state, game, name)
    player = seated or next(iter(known), name)
    turn.update(last_named=(player,))
    if seated in game.out and game.in_round:
        turn.to_do.insert(0, LetOff(players=(player,)))
    elif seated and (game.has_begun or colour in (None, game.colours.get(player))):
        turn.remark(Line.ALREADY_PLAYING, player=player)
    elif known[1:]:
        _ask_who(turn, known)
    elif not seated and len(roster.players + game.opponents) >= game.variant.most_players:
        say_table_is_full(turn, player)
    else:
        _seat(turn, player, colour, roster)


def say_table_is_full(turn: Turn, player: str) -> None:
    if turn.game.colours and turn.game.has_begun:
        turn.say(_NO_COLOUR_FREE, player=player)
    else:
        setup.say_table_size(turn, turn.game.variant)


def _seat(turn: Turn, player: str, colour: str | None, roster: Roster) -> None:
    before = turn.game
    roster = roster.with_all([player], ((player, colour),) if colour else ())
    if before.is_over:
        plan_next_game(turn, roster)
        turn.say(Line.JOINED, player=player)
        return
    if _follows_the_table(before):
        games.reseat(turn, roster)
        return
    turn.record(Joined(player, colour))
    game = turn.game
    turn.say(_WELCOME_BACK if player in before.departed else Line.JOINED, player=player)
    if points := game.totals[player]:
        turn.say(_STILL_HAS, points=points)
    if game.in_round and player in game.out:
        turn.say(_STILL_OUT)
    has = game.colours.get(player)
    if has not in (None, player.lower()) and (colour or has != before.departed.get(player)):
        turn.say(Line.COLOUR_IS, player=player, colour=has)
    games.report_boards(turn, player)
    if not game.in_round:
        holding.provide_boards(turn)
    report_table(turn)
    scoring.follow_up(turn, before)


@dataclass(frozen=True)
class Leave(Detail):
    act = "leave"
    cost = Cost.CONFIRMED
    question = "Did you want {players:and} to leave the game?"
    opposite = ("join", "let_off")
    requires = Requires.PLAYERS
    needs = ("players",)
    who = Phrasing("Who's leaving?")

    players: tuple[str, ...] = ()
    for_good: bool = False
    """They have left the group too, and not only this game."""

    def planned(self, turn: Turn, plan: Plan) -> Plan:
        if self.for_good:
            membership.strike_off(turn, plan.group, self.players)
        return replace(plan, roster=plan.roster.without(*self.players))

    def carry_out(self, turn: Turn) -> None:
        game = turn.game
        staying = games.at_the_table(turn.state, game).without(*self.players).players
        opponents = tuple(player for player in game.opponents if player not in self.players)
        if game.is_over:
            self._unseat(turn)
        elif not game.has_begun and not (staying and seats(game.variant, staying + opponents)):
            setup.say_table_size(turn, game.variant)
        elif not staying:
            turn.remark(_NOBODY_LEFT)
        elif turn.inferred:
            confirm(turn, saying(_CONFIRM_LEAVE, players=self.players), self._unseat)
        else:
            self._unseat(turn)

    def _unseat(self, turn: Turn) -> None:
        if self.for_good:
            membership.strike_off(turn, turn.game.group, self.players)
        before = turn.game
        roster = games.at_the_table(turn.state, before).without(*self.players)
        if _follows_the_table(before) and set(self.players) <= set(before.people):
            games.reseat(turn, roster)
            return
        turn.say(_GOODBYE, players=self.players)
        if before.is_over:
            plan_next_game(turn, roster)
            return
        withdraw_claims(turn, self.players)
        scenes = turn.state.scenes
        turn.update(scenes=tuple(s for s in scenes if not _is_reading_a_board(s, self.players)))
        before = turn.game
        turn.record(*map(Left, self.players))
        report_table(turn)
        scoring.follow_up(turn, before)


def withdraw_claims(turn: Turn, players: tuple[str, ...]) -> None:
    """A win that has been approved stands, and is paid with any others."""
    winners = {verdict.player for verdict in turn.game.approved}
    if unproven := tuple(player for player in players if player not in winners):
        steering.drop_claimants(turn, unproven)


def _is_reading_a_board(scene: object, players: tuple[str, ...]) -> bool:
    return isinstance(scene, Dictation) and scene.player in players


def _follows_the_table(game: Game) -> bool:
    """Until it begins, a game with colours is set up afresh: its length goes by the players."""
    return bool(game.variant.colours) and not game.has_begun


def plan_next_game(turn: Turn, roster: Roster) -> None:
    turn.update(next_roster=roster)
    games.remember_household(turn, roster)


def report_table(turn: Turn) -> None:
    games.remember_household(turn, games.at_the_table(turn.state, turn.game))
    turn.report("scores", totals=turn.game.totals)


def is_usable(turn: Turn, name: str) -> bool:
    """If not, the caller says why."""
    if len(name) > LONGEST_NAME:
        turn.say(Line.NAME_TOO_LONG, most=LONGEST_NAME)
    elif not (name_key(name) and name.isprintable()):
        turn.say(_NOT_A_NAME)
    else:
        return True
    return False


def seated_as(name: str, roster: Roster, opponents: Iterable[str] = ()) -> str | None:
    """The player who has that name or colour already."""
    labels = (*((player, player) for player in (*roster.players, *opponents)), *roster.colours)
    return next((player for player, label in labels if name_key(label) == name_key(name)), None)


def leavers_called(state: State, game: Game, name: str) -> tuple[str, ...]:
    """Those who have left and answer to a name: their own, an earlier one or their colour."""
    said = name_key(name)
    labels = (*game.departed.items(), *game.first_names.items(), *state.settings.heard_as)
    return (
        tuple(player for player in game.departed if name_key(player) == said)
        or tuple(p for p, label in labels if p in game.departed and name_key(label or "") == said)
        or tuple(player for player in game.departed if _is_a_form_of(name, player))
    )


def _is_a_form_of(name: str, player: str) -> bool:
    """Bev and Auntie Bev are one person, whichever came first. Mary T is not Mary."""
    said, own = (list(map(name_key, each.split())) for each in (name, player))
    return set(said) <= set(own) or said[-len(own) :] == own
