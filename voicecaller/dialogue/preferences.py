"""The pace of the calls, and how the caller sounds. All are remembered."""

from dataclasses import dataclass, replace
from typing import cast

from voicecaller.dialogue.confirming import ask_whose
from voicecaller.dialogue.effects import Say, saying
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.request import Request
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.settings import GAP_SECONDS, SPEED_PERCENT, VOLUME_LEVELS, SettingsChanges

_SPEED_STEP_PERCENT = 10
_GAPS = (2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 30, 45, 60)

_VOLUME_RANGE = Phrasing("Volume goes from {least} to {most}.")
_SWITCHES = {
    "taglines=on": (Phrasing("Taglines on."), "taglines on"),
    "taglines=off": (Phrasing("Taglines off."), "taglines off"),
    "twice=on": (Phrasing("I'll say each call twice."), "each call twice"),
    "twice=off": (Phrasing("I'll say each call once."), "each call once"),
    "brief=on": (Phrasing("Short wording."), "short replies"),
    "brief=off": (Phrasing("Full wording."), "full replies"),
    "nudge=on": (Phrasing("Nudges on."), "nudges on"),
    "nudge=off": (Phrasing("Nudges off."), "nudges off"),
    "british=on": (Phrasing("British voice."), "the British voice"),
    "british=off": (Phrasing("Usual voice."), "the American voice"),
}
"""What the caller says of each, and what it calls it in a guess."""
_NUDGES_FOR = Phrasing("Nudges {position} for {players:and}.")
_DID_YOU_WANT = Phrasing("Did you want {what}?")


class Setting(Request):
    is_aside = True


class Louder(Setting):
    act = "louder"
    question = "Did you want me louder?"
    opposite = ("quieter",)

    def carry_out(self, turn: Turn) -> None:
        _step_volume(turn, 1)


class Quieter(Setting):
    act = "quieter"
    question = "Did you want me quieter?"
    opposite = ("louder",)

    def carry_out(self, turn: Turn) -> None:
        _step_volume(turn, -1)


@dataclass(frozen=True)
class SetVolume(Setting):
    act = "set_volume"
    question = "Did you want volume {number}?"
    needs = ("number",)

    number: int | None = None

    def carry_out(self, turn: Turn) -> None:
        least, most = VOLUME_LEVELS
        if self.number is not None and least <= self.number <= most:
            _set_volume(turn, self.number)
        else:
            turn.remark(_VOLUME_RANGE, least=least, most=most)


class TalkFaster(Setting):
    act = "talk_faster"
    question = "Did you want me to talk faster?"
    alike = ("call_faster",)
    opposite = ("talk_slower", "call_slower")

    def carry_out(self, turn: Turn) -> None:
        _step_speed(turn, _SPEED_STEP_PERCENT)


class TalkSlower(Setting):
    act = "talk_slower"
    question = "Did you want me to talk slower?"
    alike = ("call_slower",)
    opposite = ("talk_faster", "call_faster")

    def carry_out(self, turn: Turn) -> None:
        _step_speed(turn, -_SPEED_STEP_PERCENT)


class CallFaster(Setting):
    act = "call_faster"
    question = "Did you want faster calls?"
    alike = ("talk_faster",)
    opposite = ("call_slower", "talk_slower")

    def carry_out(self, turn: Turn) -> None:
        _step_gap(turn, max((gap for gap in _GAPS if gap < _gap(turn)), default=None))


class CallSlower(Setting):
    act = "call_slower"
    question = "Did you want slower calls?"
    alike = ("talk_slower",)
    opposite = ("call_faster", "talk_faster")

    def carry_out(self, turn: Turn) -> None:
        _step_gap(turn, min((gap for gap in _GAPS if gap > _gap(turn)), default=None))


@dataclass(frozen=True)
class SetGap(Setting):
    act = "set_gap"
    needs = ("amount",)

    amount: float | None = None
    """In seconds."""

    def guess(self) -> Say:
        what = f"a call every {self.amount:g} seconds" if self.amount else "another pace"
        return Say(_DID_YOU_WANT, {"what": what})

    def carry_out(self, turn: Turn) -> None:
        least, most = GAP_SECONDS
        if self.amount is not None and least <= self.amount <= most:
            _time_calls(turn, self.amount)
        else:
            turn.remark(Line.GAP_RANGE, least=least, most=most)


@dataclass(frozen=True)
class SetTimed(Setting):
    act = "set_timed"

    position: str = "on"

    def guess(self) -> Say:
        what = "timed calls" if self.position == "on" else "me to wait for next"
        return Say(_DID_YOU_WANT, {"what": what})

    def carry_out(self, turn: Turn) -> None:
        if self.position == "on":
            _time_calls(turn, turn.state.settings.gap)
        else:
            turn.update(pace=None)
            turn.remember(timed=False)
            turn.remark(Line.MANUAL)


@dataclass(frozen=True)
class Switch(Setting):
    act = "switch"

    setting: str = "taglines=on"

    @classmethod
    def labelled(cls, value: str | None) -> "Switch":
        kind = Nudges if value and value.startswith("nudge=") else Switch
        return kind(value) if value else kind()

    def guess(self) -> Say:
        _, what = _SWITCHES[self.setting]
        return Say(_DID_YOU_WANT, {"what": what})

    def carry_out(self, turn: Turn) -> None:
        name, _, position = self.setting.partition("=")
        turn.remember(**cast(SettingsChanges, {name: position == "on"}))
        reply, _ = _SWITCHES[self.setting]
        must_wait = self.setting == "british=on" and not turn.state.options.has_british_voice
        turn.remark(Line.BRITISH_TO_COME if must_wait else reply)


@dataclass(frozen=True)
class Nudges(Switch):
    """The one switch that a player can have for themselves."""

    players: tuple[str, ...] = ()

    def carry_out(self, turn: Turn) -> None:
        game, settings = turn.state.game, turn.state.settings
        _, _, position = self.setting.partition("=")
        is_on = position == "on"
        seated = map(settings.assistance_for, game.people if game else ())
        differing = [each.player for each in seated if each.nudge is (not is_on)]
        if differing[1:] and not (is_on or self.players):
            # One player's "don't nudge me" must not cost another their win.
            ask_whose(
                turn, saying(Line.WHO_DO_YOU_MEAN), lambda named: replace(self, players=named)
            )
            return
        for player in self.players or differing:
            turn.assist(replace(settings.assistance_for(player), nudge=is_on))
        if self.players:
            turn.remark(_NUDGES_FOR, position=position, players=self.players)
        else:
            super().carry_out(turn)


def _step_volume(turn: Turn, step: int) -> None:
    if _within(turn, level := turn.state.settings.volume + step, VOLUME_LEVELS):
        _set_volume(turn, level)


def _set_volume(turn: Turn, level: int) -> None:
    turn.remember(volume=level)
    turn.remark(Line.VOLUME, level=level)


def _step_speed(turn: Turn, step: int) -> None:
    if _within(turn, speed := turn.state.settings.speed + step, SPEED_PERCENT):
        turn.remember(speed=speed)
        turn.remark(Line.SPEED)


def _gap(turn: Turn) -> float:
    return turn.state.pace or turn.state.settings.gap


def _step_gap(turn: Turn, gap: int | None) -> None:
    if gap is None:
        turn.remark(Line.AT_LIMIT)
    elif turn.state.pace is None:
        turn.remember(gap=gap)
        turn.remark(Line.GAP_WHEN_TIMED, seconds=gap)
    else:
        _time_calls(turn, gap)


def _time_calls(turn: Turn, gap: float) -> None:
    turn.update(pace=gap)
    turn.remember(gap=gap, timed=True)
    turn.remark(Line.GAP, seconds=f"{gap:g}")


def _within(turn: Turn, value: int, limits: tuple[int, int]) -> bool:
    if not (is_within := limits[0] <= value <= limits[1]):
        turn.remark(Line.AT_LIMIT)
    return is_within
