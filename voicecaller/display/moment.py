"""The state of play as the display follows it."""

from dataclasses import dataclass, field

from voicecaller.dialogue.state import State
from voicecaller.display import results
from voicecaller.display.questions import Offer, question
from voicecaller.rules.game import Game


@dataclass(frozen=True)
class Moment:
    state: State | None = None
    """None until the conversation has begun."""
    game: Game | None = None
    """The game in play or, until another is set up, the one that has just been won."""
    question: Offer = field(default_factory=Offer)
    asked: int = 0
    """How many times the question has changed."""
    details: results.Details = field(default_factory=dict)

    def then(self, state: State) -> "Moment":
        asking = question(state)
        is_new = asking.wording != self.question.wording
        game = state.game or self._just_won(state)
        details = results.details(game, state.last_said, self.details) if game else {}
        return Moment(state, game, asking, self.asked + is_new, details)

    @property
    def name(self) -> str:
        """It changes with each question and each call."""
        return f"{self.asked}.{len(self.game.called) if self.game else 0}"

    def _just_won(self, state: State) -> Game | None:
        won = state.last_finished
        is_the_one_shown = won and self.game and won.setup is self.game.setup
        return won if is_the_one_shown else None
