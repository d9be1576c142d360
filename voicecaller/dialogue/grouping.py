"""Saying which group is playing, and keeping the groups."""

from dataclasses import dataclass, replace

from voicecaller.dialogue import games, membership, setup
from voicecaller.dialogue.changing import refuse
from voicecaller.dialogue.command import Cost
from voicecaller.dialogue.confirming import confirm
from voicecaller.dialogue.effects import Say, saying
from voicecaller.dialogue.expectation import AT_REST, SETTING_UP, Topic
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import roll_call
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.plan import Detail, Plan
from voicecaller.dialogue.request import Gathering, Request
from voicecaller.dialogue.roster import Roster
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.facts import GroupChosen
from voicecaller.rules.groups import Group, fault_in_new_group, group_meant, is_a_name

_START_ONE = Phrasing("Start a group called {group}?")
_PLAY_AS = Phrasing("Did you want to play as {group}?")
_WHICH = Phrasing("Say that again with the group's name: {groups:or}.")
_NAME_IT = Phrasing("Say that again with a name, as in: call us the Tuesday club.")
_NO_GROUP = Phrasing("This game counts for no group.", "No group.")
_GROUPS = Phrasing("I know {groups:and}.")
_NONE_YET = Phrasing("There are no groups yet. To start one, say: call us the Tuesday club.")
_KEPT = Phrasing("{group:^}: {players:and}.")


@dataclass(frozen=True)
class ChooseGroup(Detail):
    """A known group brings its players. A new one takes those at the table."""

    act = "group"
    topics = (AT_REST | SETTING_UP | {Topic.RESUME}) - {Topic.IDLE}
    cost = Cost.CONFIRMED
    question = "Did you want to say which group is playing?"
    alike = ("play_again",)

    group: str | None = None
    none: bool = False
    is_agreed: bool = False
    """A new name has been said back, and accepted."""

    def guess(self) -> Say | None:
        return saying(_PLAY_AS, group=self.group) if self.group else super().guess()

    def within(self, turn: Turn, scene: Gathering) -> bool:
        """A name that no group has may be a mishearing."""
        groups, said = turn.state.settings.groups, self.group or ""
        if self.none or group_meant(said, groups):
            return False
        if not is_a_name(said):
            refuse(turn, _WHICH if groups else _NAME_IT, groups=[each.name for each in groups])
        elif fault := fault_in_new_group(said, groups):
            refuse(turn, Line.TEXT, text=fault)
        elif turn.inferred and not self.is_agreed:
            agreed = replace(self, is_agreed=True)
            confirm(turn, saying(_START_ONE, group=said), lambda turn: turn.to_do.insert(0, agreed))
        else:
            return False
        return True

    def planned(self, turn: Turn, plan: Plan) -> Plan:
        if (group := self._meant(turn)) is None:
            return replace(plan, group=None)
        seated = plan.roster.players
        is_theirs = not plan.is_inherited or (plan.group is None and _could_be(group, seated))
        if not group.players or (seated and is_theirs):
            return replace(plan, group=group.name)
        return replace(
            plan,
            group=group.name,
            roster=Roster(group.players),
            is_inherited=False,
            head_count=None,
            just_calling=False,
        )

    def carry_out(self, turn: Turn) -> None:
        game, group = turn.state.game, self._meant(turn)
        if game is None and group is None:
            turn.remark(Line.NO_GAME)
        elif game is None or (group and not _could_be(group, game.people)):
            setup.start(turn, self)
        else:
            turn.record(GroupChosen(group.name if group else None))
            games.remember_household(turn, games.at_the_table(turn.state, game))
            membership.follow_table(turn)
            if game.has_begun:
                membership.enrol(turn)
            turn.say(Line.COUNTS_FOR if group else _NO_GROUP, group=turn.game.group)

    def _meant(self, turn: Turn) -> Group | None:
        said = self.group or ""
        return None if self.none else group_meant(said, turn.state.settings.groups) or Group(said)


def _could_be(group: Group, players: tuple[str, ...]) -> bool:
    return bool(players) and (not group.players or any(map(group.has, players)))


class WhichGroups(Request):
    act = "which_groups"
    question = "Did you want to hear the groups?"
    cost = Cost.NONE
    is_aside = True

    def carry_out(self, turn: Turn) -> None:
        names = [group.name for group in turn.state.settings.groups]
        turn.say(_GROUPS if names else _NONE_YET, groups=names)


@dataclass(frozen=True)
class ListMembers(Request):
    """A group's whole list, from a form."""

    act = "list_members"
    is_aside = True

    group: str = ""
    names: tuple[str, ...] = ()

    def carry_out(self, turn: Turn) -> None:
        membership.keep(turn, Group(self.group, self.names, is_settled=True))
        turn.remark(_KEPT, group=self.group, players=roll_call(self.names))
