"""What a player is called, how that is said, and who plays in their place."""

from dataclasses import dataclass, replace
from functools import partial

from voicecaller.dialogue import games, holding, membership, scoring, seating
from voicecaller.dialogue.claiming import steering
from voicecaller.dialogue.command import Cost, Requires
from voicecaller.dialogue.confirming import ask_whose, confirm
from voicecaller.dialogue.dictation import Dictation
from voicecaller.dialogue.effects import Say, saying
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.parts import Mention
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.plan import Detail, Plan
from voicecaller.dialogue.roster import Roster
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.facts import Renamed
from voicecaller.rules.variant import MOST_PLAYERS
from voicecaller.words import name_key

_SAY_WHO = Phrasing("Say that again, with who it's for.")
_WHO_IS_RENAMED = Phrasing("Who shall I call {name}?", "Who?")
_RENAMED = Phrasing("{old:^} is now {new}.")
_NAME_TAKEN = Phrasing("We already have {name}. Choose another name.", "That name is taken.")
_WHOSE_PLACE = Phrasing("Whose place does {name} take?", "Whose?")
_CONFIRM_TAKE_OVER = Phrasing("Give {new} {old}'s {noun} and {points:#point}?")
_CONFIRM_MERGE = Phrasing("Add {old}'s {noun} and {points:#point} to {new}'s, and take {old} out?")
_TAKEN_OVER = Phrasing("{new:^} takes over from {old}.")
_OWN_PLAYER = Phrasing("{player:^} is my own player.")
_NOT_PLAYING = Phrasing("{player:^} isn't playing.")
_WHOSE_NAME = Phrasing("Whose name?")
_ONLY_PLAYERS = Phrasing("I can't change how I say a token, only a player's name.")
_LIKE_THIS = Phrasing("Like this: {player}.", "{player:^}.")


@dataclass(frozen=True)
class _Naming(Detail):
    """It gives `source` a name. If the sentence does not say who that is, the caller asks."""

    cost = Cost.DEAR
    requires = Requires.PLAYERS
    needs = ("names",)

    source: str | None = None
    names: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.names[-1]

    def _source_in(self, turn: Turn, roster: Roster) -> str | None:
        """None if the caller has had to ask, or to refuse the name."""
        if not seating.is_usable(turn, self.name):
            return None
        if source := self.source or self._likely_source(turn, roster):
            return source
        if turn.state.game:
            question = saying(self.who, name=self.name)
            ask_whose(turn, question, lambda players: replace(self, source=players[0]))
        else:
            turn.say(_SAY_WHO)
        return None

    def _likely_source(self, turn: Turn, roster: Roster) -> str | None:
        return roster.players[0] if len(roster.players) == 1 else None

    def guess(self) -> Say | None:
        parts = {"source": self.source or "someone", "name": next(iter(self.names), "someone else")}
        return Say(Phrasing(self.question or ""), parts)


class Rename(_Naming):
    act = "rename"
    question = "Did you want me to call {source} {name}?"
    who = _WHO_IS_RENAMED

    def planned(self, turn: Turn, plan: Plan) -> Plan:
        old = self._source_in(turn, plan.roster)
        if old is None or self._is_taken(turn, old, plan.roster):
            return plan
        return replace(plan, roster=plan.roster.renaming(old, self.name))

    def carry_out(self, turn: Turn) -> None:
        game = turn.game
        old = self._source_in(turn, games.roster_of(game))
        # Those who have left keep their names, as their points go by them.
        everyone = Roster((*game.players, *game.departed), tuple(game.colours.items()))
        if old is None or self._is_taken(turn, old, everyone):
            return
        if old != self.name:
            _hand_over(turn, membership.renaming(turn, old, self.name))
            holding.follow_rename(turn, old, self.name)
        turn.say(_RENAMED, old=old, new=self.name)

    def _is_taken(self, turn: Turn, old: str, roster: Roster) -> bool:
        if is_taken := seating.seated_as(self.name, roster) not in (None, old):
            turn.say(_NAME_TAKEN, name=self.name)
        return is_taken or _is_another_colour(turn, old, self.name)


class TakeOver(_Naming):
    act = "take_over"
    cost = Cost.CONFIRMED
    question = "Did you want {name} to take over from {source}?"
    who = _WHOSE_PLACE
    takes_any_source = True

    def planned(self, turn: Turn, plan: Plan) -> Plan:
        said = self._source_in(turn, plan.roster)
        old = said and _one_called(turn, said, plan.roster)
        return replace(plan, roster=plan.roster.renaming(old, self.name)) if old else plan

    def carry_out(self, turn: Turn) -> None:
        game = turn.game
        roster = games.at_the_table(turn.state, game)
        said = self._source_in(turn, roster)
        if not (old := said and _one_called(turn, said, roster)):
            return
        new = seating.seated_as(self.name, roster, game.opponents) or self._newcomer(turn, old)
        if own := {old, new} & set(game.own_players):
            turn.remark(_OWN_PLAYER, player=min(own))
        elif new == old:
            turn.to_do.insert(0, seating.Join(names=(old,)))
        elif game.is_over:
            seating.plan_next_game(turn, roster.renaming(old, new).seating(new))
            turn.say(_TAKEN_OVER, old=old, new=new)
        elif old in game.departed and len(game.players) >= game.variant.most_players:
            seating.say_table_is_full(turn, new)
        elif not _is_another_colour(turn, old, new):
            if game.in_round and old in game.out:
                turn.say(Line.PLAYERS_OUT, players=(old,))
            line = _CONFIRM_MERGE if new in game.players else _CONFIRM_TAKE_OVER
            values = {"old": old, "new": new, "noun": game.layout.noun, "points": game.points[old]}
            confirm(turn, Say(line, values), partial(_take_over, old, new))

    def _likely_source(self, turn: Turn, roster: Roster) -> str | None:
        departed = tuple(turn.state.game.departed if turn.state.game else ())
        return departed[0] if len(departed) == 1 else super()._likely_source(turn, roster)

    def _newcomer(self, turn: Turn, old: str) -> str:
        """Someone who has played in this game adds to their own points."""
        known = [p for p in seating.leavers_called(turn.state, turn.game, self.name) if p != old]
        is_the_same = name_key(self.name) == name_key(old)
        return old if is_the_same else known[0] if len(known) == 1 else self.name


@dataclass(frozen=True)
class Pronounce(_Naming):
    act = "pronounce"
    cost = Cost.SLIGHT
    question = "Did you want me to say a name differently?"
    requires = Requires.NOTHING
    who = _WHOSE_NAME
    takes_any_source = True

    tokens: tuple[Mention, ...] = ()

    def planned(self, turn: Turn, plan: Plan) -> Plan:
        self._learn(turn, plan.roster)
        return plan

    def carry_out(self, turn: Turn) -> None:
        game = turn.state.game
        self._learn(turn, games.roster_of(game) if game else games.household(turn.state))

    @property
    def name(self) -> str:
        """A sound may have been taken for several names."""
        return " ".join(self.names)

    def _likely_source(self, turn: Turn, roster: Roster) -> str | None:
        named = [player for player in turn.state.last_named if player in roster.players]
        only = super()._likely_source(turn, roster)
        return roster.likest(self.name) or (named[0] if len(named) == 1 else only)

    def _learn(self, turn: Turn, roster: Roster) -> None:
        if self.tokens:
            turn.remark(_ONLY_PLAYERS)
            return
        said = self._source_in(turn, roster)
        if not (player := said and _one_called(turn, said, roster)):
            return
        settings = turn.state.settings
        # It is listened for too, unless it would then mean two people.
        is_theirs = seating.seated_as(self.name, roster) is None
        turn.remember(
            said_as=_with_sound(settings.said_as, player, self.name),
            heard_as=_with_sound(settings.heard_as, player, self.name if is_theirs else player),
        )
        turn.say(_LIKE_THIS, player=player)


def _with_sound(
    sounds: tuple[tuple[str, str], ...], player: str, sound: str
) -> tuple[tuple[str, str], ...]:
    others = tuple(pair for pair in sounds if pair[0] != player)[1 - MOST_PLAYERS :]
    return others if sound.lower() == player.lower() else (*others, (player, sound))


def _one_called(turn: Turn, name: str, roster: Roster) -> str | None:
    """Whether seated or gone. If there is nobody, the caller says so."""
    game = turn.state.game
    if player := seating.seated_as(name, roster, game.opponents if game else ()):
        return player
    if game and (gone := seating.leavers_called(turn.state, game, name)):
        return gone[-1]
    turn.say(_NOT_PLAYING, player=name)
    return None


def _is_another_colour(turn: Turn, old: str, new: str) -> bool:
    """A player who goes by a colour must have it. If they would not, the caller says so."""
    game = turn.state.game
    if game is None or new in game.players or not game.variant.is_a_colour(new):
        return False
    has = game.colours.get(old) or game.departed.get(old)
    if has != new.lower():
        turn.say(Line.COLOUR_IS, player=old, colour=has)
    return has != new.lower()


def _take_over(old: str, new: str, turn: Turn) -> None:
    turn.say(_TAKEN_OVER, old=old, new=new)
    if new in turn.game.players:
        seating.withdraw_claims(turn, (old,))  # Nobody has two claims to one prize.
    before = turn.game
    _hand_over(turn, Renamed(old, new))
    if colour := turn.game.colours.get(new):
        turn.say(Line.COLOUR_IS, player=new, colour=colour)
    scoring.follow_up(turn, before)


def _hand_over(turn: Turn, renamed: Renamed) -> None:
    before, old, new = turn.game, renamed.old, renamed.new
    turn.record(renamed)
    membership.follow_change(turn, renamed)
    scoring.report_revision(turn, before)
    steering.follow_rename(turn, old, new)
    state = turn.state
    scenes = (
        replace(each, player=new) if isinstance(each, Dictation) and each.player == old else each
        for each in state.scenes
    )
    next_roster = state.next_roster and state.next_roster.renaming(old, new)
    turn.update(scenes=tuple(scenes), last_named=(new,), next_roster=next_roster)
    games.report_boards(turn, new)
    seating.report_table(turn)
