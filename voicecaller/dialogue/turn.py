"""One step of the conversation in the making."""

from dataclasses import replace
from typing import Unpack

from voicecaller.dialogue.command import Command
from voicecaller.dialogue.effects import Effect, Report, Save, SaveGame, SaveSettings, Say
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.state import State, StateChanges, Waiting
from voicecaller.rules.assistance import Assistance
from voicecaller.rules.facts import Fact
from voicecaller.rules.game import Game
from voicecaller.rules.settings import SettingsChanges


class Turn:
    """Gathers the next state and the effects. It lives only inside `step`, which stays pure."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.saves: list[Save] = []
        self.effects: list[Effect] = []
        self.worth_repeating: list[Say] = []
        self.to_do: list[Command] = []
        """The rest of the sentence. A command may put another at the front, in its own place."""
        self.in_hand: Command | None = None
        self.inferred = False
        """The words were no listed sentence."""
        self.spoken_to = False
        """The turn answers speech, which may be unfinished, rather than a typed line."""
        self.in_grace = False
        """That speech began before the latest call had been fully announced."""
        self.follows_silence = state.reminders > 0
        """The caller's last words went unanswered for a while."""
        self.may_be_going_on = False
        """It began in a hesitation or over the caller, so it may be the rest of a list."""
        self.skip_question = False
        """What has been said already makes clear what is wanted."""

    @property
    def game(self) -> Game:
        assert self.state.game is not None, "only scenes and commands of a game ask for it"
        return self.state.game

    @property
    def may_be_misheard(self) -> bool:
        return self.inferred and self.spoken_to

    def update(self, **changes: Unpack[StateChanges]) -> None:
        self.state = replace(self.state, **changes)

    def say(self, line: Phrasing, /, **values: object) -> None:
        self.tell(Say(line, values))

    def tell(self, say: Say) -> None:
        self.effects.append(say)
        self.worth_repeating.append(say)

    def remark(self, line: Phrasing, /, **values: object) -> None:
        """Say something that "repeat" passes over."""
        self.effects.append(Say(line, values))

    def report(self, event: str, **fields: object) -> None:
        self.effects.append(Report(event, fields))

    def record(self, *facts: Fact) -> None:
        self.keep(self.game.after(*facts))

    def keep(self, game: Game) -> None:
        """Make this the game in play. A turn's facts are saved together or not at all."""
        self.update(game=game)
        self.saves = [
            save
            for save in self.saves
            if not (isinstance(save, SaveGame) and save.game.setup is game.setup)
        ]
        self.saves.append(SaveGame(game))

    def remember(self, **changes: Unpack[SettingsChanges]) -> None:
        self.update(settings=replace(self.state.settings, **changes))
        self.saves = [save for save in self.saves if not isinstance(save, SaveSettings)]
        self.saves.append(SaveSettings(self.state.settings))

    def assist(self, wanted: Assistance) -> None:
        if wanted != self.state.settings.assistance_for(wanted.player):
            self.remember(assistance=self.state.settings.with_assistance(wanted).assistance)

    def hesitate(self) -> bool:
        """Give a speaking player time to go on before asking for the rest."""
        self.update(hesitating=self.spoken_to)
        return self.spoken_to

    def open(self, scene: Waiting) -> None:
        self.update(scenes=(*self.state.scenes, scene))

    def become(self, scene: Waiting) -> None:
        self.update(scenes=(*self.state.scenes[:-1], scene))

    def close(self) -> None:
        self.update(scenes=self.state.scenes[:-1])

    def close_all(self) -> None:
        self.update(scenes=())
