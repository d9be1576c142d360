"""The `setting` event, which follows any step that changes one."""

from voicecaller.dialogue.state import State
from voicecaller.dialogue.turn import Turn

_PLAIN = ("volume", "speed", "taglines", "twice", "brief", "nudge", "british", "deck", "theme_deck")
_PERSONAL = ("looked_after", "nudge", "hits")


def report_changes(turn: Turn, before: State) -> None:
    now = turn.state
    if (now.settings, now.pace) == (before.settings, before.pace):
        return
    was = _settings_of(before)
    for (name, *game), value in _settings_of(now).items():
        if was.get((name, *game)) != value:
            turn.report("setting", name=name, value=value)
    for player in dict.fromkeys(a.player for s in (now, before) for a in s.settings.assistance):
        had, has = (state.settings.assistance_for(player) for state in (before, now))
        for name in _PERSONAL:
            if getattr(had, name) != getattr(has, name):
                turn.report("setting", name=name, value=getattr(has, name), player=player)


def _settings_of(state: State) -> dict[tuple[str, ...], object]:
    """By name and, for a house rule that a game keeps apart, by that game."""
    settings = state.settings
    shared = (rule.split("=") for rule in settings.rules.in_force)
    own = ((game, *rule.split("=")) for game, rule in settings.own_rules)
    return {
        ("gap",): state.pace or settings.gap,
        ("timed",): state.pace is not None,
        **{(name,): getattr(settings, name) for name in _PLAIN},
        **{(name,): value for name, value in shared},
        **{(name, game): value for game, name, value in own},
    }
