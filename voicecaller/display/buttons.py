"""A button, which carries its meaning ready parsed, and the controls that are always there."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from voicecaller.dialogue.answers import Bingo, CarryOn, FullHouse
from voicecaller.dialogue.command import Command
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.helping import Help, Repeat
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.queries import TellAnswer
from voicecaller.dialogue.scene import Next, Pause
from voicecaller.dialogue.state import State
from voicecaller.dialogue.table import current_scene
from voicecaller.dialogue.undoing import Undo
from voicecaller.display.forms import Field, Form, OneOf, Values


@dataclass(frozen=True)
class Button:
    words: str
    """What a player would have said instead, for the captions."""
    intent: Intent
    label: str = ""
    """If not just the words with a capital."""
    enabled: bool = True
    keeps: bool = False
    """It does no harm if it arrives late, and to lose it might cost a win."""
    key: str | None = None
    primary: bool = False
    colour: str | None = None
    whose: str | None = None
    """The one player whose own screen shows it."""
    is_for_table: bool = False
    """It acts for others, so no player's own screen shows it."""
    is_for_seat: bool = False
    """The players' link may press it, for its own seat. Any other button is the host's."""
    is_only_own: bool = False
    """No screen but its player's shows it, as the table would have too many like it."""
    is_chosen: bool | None = None
    """For one of several alternatives, whether it is the one in force."""
    form: Form | None = None
    """What has to be filled in first. The intent then comes from that."""
    opens: str | None = None
    """The sheet that the page opens for it, without a word to the caller."""
    caption: str | None = None
    """What every screen is shown of a press, if its words would give something away."""

    def is_for(self, player: str) -> bool:
        return not self.is_for_table and self.whose in (None, player)

    def put_to(self, player: str | None) -> "Button":
        """As that player's own to press."""
        return replace(self, whose=player, is_for_seat=bool(player) and not self.is_for_table)

    def filled_in(self, values: Values) -> "Button":
        """Raises `RefusedError`."""
        if self.form is None:
            return self
        intent = Intent.of(self.form.command(values))
        words = ": ".join(filter(None, (self.words, self.form.in_words(values))))
        return replace(self, words=words, intent=intent, form=None)

    @property
    def id(self) -> str:
        return f"{self.intent.act or 'page'}:{self.words}"


def asking(
    words: str, make: Callable[..., Command], *fields: Field, enabled: bool = True
) -> Button:
    """A button with a form, whose fields are `make`'s arguments. It is off if a list is empty."""
    enabled = enabled and all(each.choices for each in fields if isinstance(each, OneOf))
    return Button(words, Intent.of(), enabled=enabled, keeps=True, form=Form(fields, make))


def setting_up(words: str, primary: bool = False) -> Button:
    return Button(words, Intent.of(), primary=primary, opens="set-up")


PRINT_CARDS = Button("print cards", Intent.of(), is_for_table=True, opens="cards")


def controls(state: State) -> list[Button]:
    """They keep their places throughout a game."""
    game, topic = state.game, current_scene(state).topic
    in_round = game is not None and game.in_round
    has_full_house = game is not None and game.variant.has_race
    shout = partial(Button, enabled=in_round, keeps=True, is_for_seat=True)
    has_clues = game is not None and game.follows("calls=clue")
    is_untold = game is not None and not all(map(state.may_show, game.called[-1:]))
    return [
        shout("bingo", Intent.of(Bingo()), key="B"),
        *[shout("full house", Intent.of(FullHouse()), key="F")] * has_full_house,
        *[Button("answer", Intent.of(TellAnswer()), key="A", enabled=is_untold)] * has_clues,
        Button("next", Intent.of(Next()), key="N", enabled=topic is Topic.PLAY),
        Button("carry on", Intent.of(CarryOn()), key="P", primary=True)
        if topic is Topic.PAUSED
        else Button("pause", Intent.of(Pause()), key="P", keeps=True),
        Button("repeat", Intent.of(Repeat()), key="R", keeps=True),
        Button("undo", Intent.of(Undo()), key="U", enabled=game is not None, is_for_table=True),
        Button("help", Intent.of(Help()), key="H", keeps=True),
    ]
