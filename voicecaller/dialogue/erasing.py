"""Deleting a game or a group for good. No sentence does it: the host's page asks first."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date

from voicecaller.dialogue import games
from voicecaller.dialogue.command import Cost
from voicecaller.dialogue.effects import Erase
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.looking_back import Enquiry
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.returning import Offering
from voicecaller.dialogue.state import State, Waiting
from voicecaller.dialogue.table import OfferingResume
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.game import Game
from voicecaller.rules.groups import group_key
from voicecaller.rules.record import Findings, Scope

_IN_PLAY = Phrasing("I can't delete the game in play. End it first.")
_GAME_DELETED = Phrasing("That game is deleted.", "Deleted.")
_GROUP_DELETED = Phrasing("{group:^} is deleted, with its {count:#game}.", "Deleted.")


@dataclass(frozen=True)
class Delete(Enquiry):
    """The game with this key, or else a group and all its games."""

    act = "delete"
    topics = frozenset(Topic)
    cost = Cost.DEAR

    key: str | None = None

    def scope(self, state: State, today: date) -> Scope:
        return Scope(key=self.key) if self.key else Scope(self.group or "")

    def answer(self, turn: Turn, found: Findings) -> None:
        def stays(game: Game) -> bool:
            return not any(game.setup is setup for setup in found.open_games)

        game, unfinished = turn.state.game, turn.state.unfinished
        if game and not stays(game) and game.has_begun and not game.is_over:
            turn.remark(_IN_PLAY)
            return
        if game and not stays(game):
            games.put_aside(turn)
        state = turn.state
        turn.update(
            scenes=tuple(each for each in state.scenes if not _offers_a_game(each, stays)),
            unfinished=unfinished if unfinished and stays(unfinished) else None,
            put_aside=tuple(filter(stays, state.put_aside)),
            last_finished=next(filter(stays, filter(None, [state.last_finished])), None),
        )
        turn.saves.append(Erase(found.scope))
        if self.key:
            turn.remark(_GAME_DELETED)
        else:
            _forget_group(turn, self.group or "")
            turn.remark(_GROUP_DELETED, group=self.group, count=found.games)


def _offers_a_game(scene: Waiting, stays: Callable[[Game], bool]) -> bool:
    """One that is to go."""
    match scene:
        case OfferingResume(game):
            return not stays(game)
        case Offering(choices=choices):
            return not all(map(stays, choices))
    return False


def _forget_group(turn: Turn, name: str) -> None:
    state = turn.state
    settings = state.settings.without_group(name)
    turn.remember(
        groups=settings.groups,
        household=settings.household,
        household_colours=settings.household_colours,
        household_group=settings.household_group,
    )
    if group_key(state.options.group or "") == group_key(name):
        turn.update(options=replace(state.options, group=None))
