"""Counting the spoken shouts that nobody owned, which make hearing warier."""

from voicecaller.dialogue.claiming.contest import Contest
from voicecaller.dialogue.turn import Turn


def count(turn: Turn, unowned: Contest) -> None:
    claim, *others = unowned.claims
    if unowned.is_spoken and not (others or unowned.winners or claim.claimant.is_latecomer):
        turn.update(false_alarms=turn.state.false_alarms + 1, alarm_is_recent=True)


def take_back_if_owned(turn: Turn, contest: Contest) -> None:
    """Whether they give a name late or shout again, the shout before was a real one."""
    people = (each.claimant for each in contest.claims if each.player not in turn.game.opponents)
    if turn.state.alarm_is_recent and any(each.player or each.has_owned_up for each in people):
        turn.update(false_alarms=turn.state.false_alarms - 1, alarm_is_recent=False)
