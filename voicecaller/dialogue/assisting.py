"""Requests from a player who goes by ear. Each is remembered for that player alone."""

from dataclasses import dataclass, replace
from typing import Self

from voicecaller.dialogue import hits, holding
from voicecaller.dialogue.boards import Deal, ForPlayers, claimants
from voicecaller.dialogue.command import Command
from voicecaller.dialogue.effects import Say, saying
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.assistance import Hits

_LOOKING_AFTER = Phrasing(
    "I'll mark {player}'s {noun}, and say when to shout. To hear it, say: read my {noun}.",
    "I'll mark {player}'s {noun}.",
)
_OR_YOUR_OWN = Phrasing("To use one of your own, say: dictate my {noun}.", "")
_NO_FAIR_BOARD = Phrasing(
    "This late in the {word}, a new {noun} would have won already. I'll deal one for the next."
)
_AFTER_THE_CLAIM = Phrasing("I'll mark a {noun} for {player} once this claim is settled.")
_IN_THE_NEXT_GAME = Phrasing("I'll mark a {noun} for {player} in the next game.")
_DID_YOU_WANT = Phrasing("Did you want {what}?")
_CHOICES = {
    Hits.PLACE: (Phrasing("{player:^}, I'll say where each one is."), "the place of each hit"),
    Hits.YES: (Phrasing("{player:^}, I'll just say yes."), "just a yes for each hit"),
    Hits.SOUND: (Phrasing("{player:^}, this is your sound."), "a sound for each hit"),
    Hits.NEAR: (
        Phrasing("{player:^}, I'll say when you're one away."),
        "to hear only when you're one away",
    ),
}
"""What the caller says of each, and what it calls it in a guess."""


class LookAfter(ForPlayers):
    """For a player who cannot watch a board: the speaker holds one, and nudges."""

    act = "look_after"
    question = "Did you want me to mark a board for you?"
    alike = ("deal",)
    waits_for_game = True

    def carry_out(self, turn: Turn) -> None:
        for player in self.players:
            if player in turn.game.opponents:
                turn.remark(Line.NOT_NOW)
                continue
            before = turn.state.settings.assistance_for(player)
            turn.assist(replace(before, looked_after=True, nudge=True))
            for line in _look_after(turn, player):
                word, noun = turn.game.variant.round_word, turn.game.layout.noun
                turn.say(line, player=player, word=word, noun=noun)
        turn.to_do = [self._passed_on(command) for command in turn.to_do]

    def _passed_on(self, command: Command) -> Command:
        """In "I'm blind, so deal me a strip", nobody need be asked whose twice."""
        is_for_all = isinstance(command, Deal) and command.everyone
        is_theirs = isinstance(command, ForPlayers) and not (command.players or is_for_all)
        return command.having(players=self.players) if is_theirs else command


def _look_after(turn: Turn, player: str) -> tuple[Phrasing, ...]:
    """Deal a board if one is needed and it can be done now. Returns what to say."""
    if turn.game.is_over:
        return (_IN_THE_NEXT_GAME,)
    if player in turn.game.boards:
        return (_LOOKING_AFTER,)
    if turn.game.known_boards(player):
        holding.take_charge(turn, player)
        return (_LOOKING_AFTER,)
    if player in claimants(turn):
        return (_AFTER_THE_CLAIM,)  # It would be checked against the new board.
    return (_LOOKING_AFTER if holding.take_charge(turn, player) else _NO_FAIR_BOARD, _OR_YOUR_OWN)


@dataclass(frozen=True)
class ChooseHits(ForPlayers):
    act = "hits"
    waits_for_game = True
    is_aside = True

    choice: Hits = Hits.PLACE

    @classmethod
    def labelled(cls, value: str | None) -> Self:
        return cls(choice=Hits(value)) if value else cls()

    def guess(self) -> Say:
        _, what = _CHOICES[self.choice]
        return saying(_DID_YOU_WANT, what=what)

    def candidates(self, turn: Turn) -> tuple[str, ...]:
        return turn.game.held_for

    def carry_out(self, turn: Turn) -> None:
        reply, _ = _CHOICES[self.choice]
        for player in holding.among_holders(turn, self.players, self.candidates(turn)):
            turn.assist(replace(turn.state.settings.assistance_for(player), hits=self.choice))
            turn.remark(reply, player=player)
            if self.choice is Hits.SOUND:
                turn.effects.append(hits.ding(turn.game, turn.state.settings, player))
