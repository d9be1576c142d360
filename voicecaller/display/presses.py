"""A press of a button: what a page sends, and whether it still counts when its turn comes."""

import json
import math
from dataclasses import dataclass
from itertools import chain

from voicecaller.dialogue.answers import Bingo, FullHouse, MeToo, Shout
from voicecaller.dialogue.boards import Dictate
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.scene import Next
from voicecaller.display import buttons, hosting
from voicecaller.display.access import Role
from voicecaller.display.buttons import Button
from voicecaller.display.moment import Moment
from voicecaller.rules.claims import open_prospects
from voicecaller.rules.game import Game

LATE_SECONDS = 5.0
"""By now the page has said that the caller is not answering."""
_LONGEST_UPTIME_SECONDS = 1e10
_ONE_DRAW_SECONDS = 0.3
"""Two people who press Next within this of each other want one call between them."""


@dataclass(frozen=True)
class Press:
    button: str
    moment: str
    """The name of the moment that the page was showing."""
    made: float
    """When, by `time.monotonic`, as nearly as the page can tell."""
    picked: tuple[int, ...] = ()
    player: str | None = None
    """Whose own screen it was made on."""
    role: Role = Role.HOST
    """The server's word, never the page's."""

    @classmethod
    def parse(cls, message: bytes) -> "Press | None":
        try:
            fields = json.loads(message)
        except (ValueError, RecursionError):
            return None
        match fields:
            case {"button": str(button), "moment": str(moment), "made": float(made) | int(made)}:
                picked, player = fields.get("picked", []), fields.get("player")
                are_places = isinstance(picked, list) and all(type(at) is int for at in picked)
                if are_places and abs(made) < _LONGEST_UPTIME_SECONDS:
                    return cls(button, moment, made, tuple(picked), player and str(player))
        return None


class Presses:
    """Turns presses into what they mean. Use it on the conversation's thread."""

    def __init__(self) -> None:
        self._drew_at = -math.inf

    def meaning(self, press: Press, moment: Moment, now: float) -> tuple[str, Intent] | None:
        """The words for the captions, and the intent. None if the time for it has passed."""
        button = _on_offer(press, moment)
        if button is None or not button.enabled:
            return None
        is_late = press.moment != moment.name or press.made < now - LATE_SECONDS
        if is_late and not button.keeps:
            return None
        (command,) = button.intent.commands
        if isinstance(command, Next):
            if self._drew_at - _ONE_DRAW_SECONDS < press.made < self._drew_at + _ONE_DRAW_SECONDS:
                return None
            self._drew_at = min(press.made, now)
        player, words = press.player, button.words
        if isinstance(command, Bingo) and _has_full_house(moment.game, player):
            command, words = FullHouse(), "full house"
        # The claimant's own Me too can only be for a neighbour.
        is_joining = isinstance(command, MeToo) and player != moment.question.whose
        if player and (is_joining or isinstance(command, Shout | Dictate)):
            return f"{words}, {player}", Intent.of(command.having(players=(player,)))
        return button.words, button.intent


def _has_full_house(game: Game | None, player: str | None) -> bool:
    """Where it has a shout of its own. An enlarged page keeps only Bingo in view."""
    if not (game and game.race and player):
        return False
    prospects = open_prospects(game, player)
    return any(each.prize.is_whole_board and not each.needs for each in prospects)


def _on_offer(press: Press, moment: Moment) -> Button | None:
    """A player's own screen acts for that player alone, and once they have left, for nobody."""
    state, asked, player = moment.state, moment.question, press.player
    if state is None or (player and not (moment.game and player in moment.game.people)):
        return None
    if press.role is Role.PLAYERS and not player:
        return None
    if press.picked:
        is_theirs = not player or asked.whose == player
        return asked.picking.button(press.picked) if asked.picking and is_theirs else None
    offered = [*buttons.controls(state), *asked.answers]
    if player:
        offered = [button for button in offered if button.is_for(player)]
        if press.role is Role.PLAYERS:
            offered = [button for button in offered if button.is_for_seat]
    else:
        offered += chain(*hosting.for_the_host(state).values())
    return next((button for button in offered if button.id == press.button), None)
