"""Naming the players, and putting their names right, until a game's first call."""

from dataclasses import dataclass, replace

from voicecaller.dialogue.command import AWAKE
from voicecaller.dialogue.expectation import SETTING_UP, Topic
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.plan import Detail, Plan
from voicecaller.dialogue.request import Gathering
from voicecaller.dialogue.roster import Roster
from voicecaller.dialogue.spelling import Spelling
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.players import LONGEST_NAME, ChosenColours
from voicecaller.rules.variant import MOST_PLAYERS
from voicecaller.rules.variants import COLOURS

_NO_SUCH_COLOUR = Phrasing("There's no {colour}, only {colours:and}.", "There's no {colour}.")
_ONE_OF_EACH_NAME = Phrasing("I can have only one {name}, so add the other by a different name.")


@dataclass(frozen=True)
class Seat(Detail):
    act = "players"
    topics = AWAKE & SETTING_UP | {Topic.NEXT_ROUND}
    expected = {Topic.PLAYERS: 100}
    answers_itself = True

    names: tuple[str, ...] = ()
    colours: ChosenColours = ()
    source: str | None = None
    """The name that was wrong: "Priya, not Pria"."""
    instead: bool = False
    """One name replaces the one most like it, and a whole list replaces the list."""
    spelled: bool = False
    me_too: bool = False
    """One of the players was called only "me"."""
    missed_a_name: bool = False
    """Part of the list was not understood."""
    odd_colour: str | None = None
    """One that was asked for, and that no game has."""
    namesake: str | None = None
    """A name that the list had twice."""

    def within(self, turn: Turn, scene: Gathering) -> bool:
        if self.odd_colour:
            turn.remark(_NO_SUCH_COLOUR, colour=self.odd_colour, colours=COLOURS)
        if self.namesake:
            turn.remark(_ONE_OF_EACH_NAME, name=self.namesake)
        return False

    def planned(self, turn: Turn, plan: Plan) -> Plan:
        # Told that some were missed, people often give the whole list again.
        is_again = plan.missed_a_name and len(self.names) > max(1, len(plan.roster.players))
        is_again = is_again and any(map(plan.roster.likest, self.names))
        plan = replace(plan, missed_a_name=self.missed_a_name)
        if not self.names:
            is_asked_again = self.me_too and plan.lacks_speaker
            lacks = self.me_too or plan.lacks_speaker
            return (
                plan.with_speaker_unnamed()
                if is_asked_again
                else replace(plan, lacks_speaker=lacks)
            )
        return replace(
            plan,
            roster=self.seated_at(turn, Roster() if plan.is_inherited or is_again else plan.roster),
            is_inherited=False,
            head_count=None,
            just_calling=False,
            lacks_speaker=self.me_too,
        )

    def seated_at(self, turn: Turn, roster: Roster) -> Roster:
        is_colouring = bool(self.colours) and all(map(roster.seated_as, self.names))
        if is_colouring:
            return roster.with_all((), self.colours)
        if self.names[1:] and (as_one := roster.seated_as(" ".join(self.names))):
            roster = roster.renaming(as_one, self.names[0])
        elif self.instead and self.names[1:] and not self.source:
            roster = Roster()
        elif wrong := self._corrected(roster):
            self._keep_its_sound(turn, wrong)
            roster = roster.renaming(wrong, self.names[0])
        return roster.with_all(self.names, self.colours)

    def _corrected(self, roster: Roster) -> str | None:
        """The name that it puts right. "No, Priya" is about "Pria", wherever she is."""
        if not (self.names and roster.players):
            return None
        if self.source or self.spelled:
            return self.source or roster.likest(self.names[0])
        return roster.likest(self.names[0]) or roster.players[-1] if self.instead else None

    def _keep_its_sound(self, turn: Turn, heard: str) -> None:
        """Niamh, spelled to put "Neve" right, must still be known when she says her name."""
        if self.spelled and turn.spoken_to:
            name = self.names[0]
            others = [pair for pair in turn.state.settings.heard_as if pair[0] != name]
            turn.remember(heard_as=(*others[1 - MOST_PLAYERS :], (name, heard)))


def spell_a_name(turn: Turn, wrong: tuple[str, ...]) -> None:
    """Take a player's name by its letters, in place of one that was wrong if there is one."""

    def take(turn: Turn, name: str) -> None:
        if len(name) > LONGEST_NAME:
            turn.say(Line.NAME_TOO_LONG, most=LONGEST_NAME)
        else:
            turn.to_do.insert(0, Seat((name,), source=next(iter(wrong), None), spelled=True))

    turn.open(Spelling(take))
