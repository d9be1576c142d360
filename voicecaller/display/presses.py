"""A press of a button: what a page sends, and whether it still counts when its turn comes."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from voicecaller.dialogue.answers import Bingo, FullHouse, MeToo, Shout
from voicecaller.dialogue.boards import Dictate
from voicecaller.dialogue.command import Command
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.scene import Next
from voicecaller.dialogue.state import State
from voicecaller.display import buttons, hosting, real_box, setting_up
from voicecaller.display.access import Role
from voicecaller.display.buttons import Button
from voicecaller.display.forms import RefusedError, Values
from voicecaller.display.moment import Moment
from voicecaller.display.questions import Offer
from voicecaller.rules.claims import open_prospects
from voicecaller.rules.game import Game

LATE_SECONDS = 5.0
"""By now the page has said that the caller is not answering."""
_LONGEST_UPTIME_SECONDS = 1e10
_ONE_DRAW_SECONDS = 0.3
"""Two people who press Next within this of each other want one call between them."""
_SET_UPS = {"start the game": False, "just call": True}
"""The set-up screen's two buttons, and whether each is for a game with no players."""


@dataclass(frozen=True)
class Press:
    button: str
    moment: str
    """The name of the moment that the page was showing."""
    made: float
    """When, by `time.monotonic`, as nearly as the page can tell."""
    picked: tuple[int, ...] = ()
    player: str | None = None
    """Whose own screen it was made on. On the players' link, the server has checked it."""
    values: Values = field(default_factory=dict)
    """What was filled in, if the button has a form."""
    role: Role = Role.HOST
    """The server's word, never the page's."""
    arrived: float = field(default=0, compare=False)
    """When the server read it, by `time.monotonic`."""
    tell: Callable[[RefusedError | None], None] = field(default=lambda _: None, compare=False)
    """Tells the page whether its form was taken."""

    @property
    def counts_from(self) -> float:
        """A player's page is not believed, or it could shout late and say that it was in time."""
        return self.made if self.role is Role.HOST else self.arrived

    @classmethod
    def parse(cls, fields: Any) -> "Press | None":
        match fields:
            case {"button": str(button), "moment": str(moment), "made": float(made) | int(made)}:
                picked, player = fields.get("picked", []), fields.get("player")
                values = fields.get("values", {})
                are_places = isinstance(picked, list) and all(type(at) is int for at in picked)
                if are_places and isinstance(values, dict) and abs(made) < _LONGEST_UPTIME_SECONDS:
                    return cls(button, moment, made, tuple(picked), player and str(player), values)
        return None


class Presses:
    """Turns presses into what they mean. Use it on the conversation's thread."""

    def __init__(self) -> None:
        self._drew_at = -math.inf

    def meaning(self, press: Press, moment: Moment, now: float) -> tuple[str, Intent] | None:
        """The words for the captions, and the intent. None if the time for it has passed.

        Raises `RefusedError` for a form that is wrongly filled in.
        """
        button = _on_offer(press, moment)
        if button is None or button.opens or not button.enabled:
            return None
        is_late = press.moment != moment.name or press.made < now - LATE_SECONDS
        if is_late and not button.keeps:
            return None
        button = button.filled_in(press.values)
        (command,) = button.intent.commands
        if isinstance(command, Next):
            if self._drew_at - _ONE_DRAW_SECONDS < press.made < self._drew_at + _ONE_DRAW_SECONDS:
                return None
            self._drew_at = min(press.made, now)
        player, words = press.player, button.words
        if isinstance(command, Bingo) and _has_full_house(moment.game, player):
            command, words = FullHouse(), "full house"
        if press.role is Role.PLAYERS:
            _keep_to_own_claim(command, moment, player)
        # The claimant's own Me too can only be for a neighbour.
        is_joining = isinstance(command, MeToo) and player != moment.question.whose
        if player and (is_joining or isinstance(command, Shout | Dictate)):
            return f"{words}, {player}", Intent.of(command.having(players=(player,)))
        return button.caption or button.words, button.intent


def _has_full_house(game: Game | None, player: str | None) -> bool:
    """Where it has a shout of its own. An enlarged page keeps only Bingo in view."""
    if not (game and game.race and player):
        return False
    prospects = open_prospects(game, player)
    return any(each.prize.is_whole_board and not each.needs for each in prospects)


def _keep_to_own_claim(command: Command, moment: Moment, player: str | None) -> None:
    """A neighbour's card, a second card, or Me too from the claimant would claim for another."""
    cards = getattr(command, "cards", ())
    holders = {moment.game.holder_of(card) for card in cards} if moment.game else set()
    is_for_a_neighbour = isinstance(command, MeToo) and player == moment.question.whose
    if cards[1:] or holders - {None, player} or is_for_a_neighbour:
        raise RefusedError("This screen claims only for you, on one card of your own.")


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
    if press.button in _SET_UPS:
        return _set_up(press, state) if press.role is Role.HOST else None
    offered = _buttons(state, asked, player)
    button = next((button for button in offered if button.id == press.button), None)
    return button if button and (press.role is Role.HOST or button.is_for_seat) else None


def _buttons(state: State, asked: Offer, player: str | None) -> Iterator[Button]:
    for button in (*buttons.controls(state), *asked.answers, asked.form):
        if button and (not player or button.is_for(player)):
            yield button
    for group in () if player else hosting.for_the_host(state):
        yield from group.buttons
    yield from () if player else real_box.buttons(state)


def _set_up(press: Press, state: State) -> Button:
    form = setting_up.form(state, press.values, just_calling=_SET_UPS[press.button])
    return Button(press.button, Intent.of(form.command(press.values)), keeps=True)
