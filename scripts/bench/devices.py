"""Shouts over the echo of real devices, recorded with what each was playing.

The folder holds the `*_mic.wav` and `*_lpb.wav` files of `demo/test_wavs/` in fjiang9/NKF-AEC.
Someone talks through most of each, so only their pauses can be measured.
"""

import statistics
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from bench import people
from bench.recordings import read
from bench.report import Row, share_of
from bench.splits import Split
from bench.stage import Stage, speech_level, to_samples
from bench.store import Wave
from bench.trials import SHOUTS
from voicecaller.hearing.clips import first_acted_on, overhear
from voicecaller.hearing.ears import Ears
from voicecaller.hearing.events import Heard
from voicecaller.hearing.listener import Listener
from voicecaller.hearing.segment.echo import EchoCanceller
from voicecaller.language.phrasebook import phrasebook_for
from voicecaller.sound import FRAME_SAMPLES, FRAME_SECONDS, HEARING_RATE

# Seconds between which there is echo and no talker, model-labelled from spectrograms. They are the
# pauses of 0.6 s or more that end over 2 s into a file. The splits share no device.
_PAUSES = {
    Split.TUNING: {
        "QG4-PpzI-EmU-Qzb-7pSow_doubletalk": [(4.55, 5.2)],
        "QLaGxunnbUKP8t_ZHZAG4w_doubletalk": [(11.4, 12.2)],
        "QLaGxunnbUKP8t_ZHZAG4w_doubletalk_with_movement": [(3.5, 4.1), (6.3, 7.0)],
        "QtLE7-zrVkmlqiDjKli0kQ_doubletalk": [(0, 3.55)],
    },
    Split.HELD_OUT: {
        "q2x99Trf80SQ4ZJo9I01_A_doubletalk": [(0, 2.25), (9.2, 10.05)],
        "q2x99Trf80SQ4ZJo9I01_A_doubletalk_with_movement": [(4.0, 4.7), (6.5, 7.2), (8.8, 9.5)],
        "qJuAkf-g00CNrazjR6-JIg_doubletalk_with_movement": [(0, 2.6)],
    },
}
_SHOUT_DB = -5
_MEASURED_SAMPLES = HEARING_RATE  # At the end of a long pause, where its shout goes.
_ECHO_AFTER_SAMPLES = 7000  # If there is room. Silence would make the end of a shout easy to find.


@dataclass(frozen=True)
class _Pause:
    """A recording from its beginning to the end of a pause in the talk."""

    microphone: Wave
    played: Wave
    start: int

    @property
    def measured(self) -> slice:
        return slice(max(self.start, len(self.microphone) - _MEASURED_SAMPLES), None)


def rows(ears: Ears, stage: Stage) -> Iterator[Row]:
    """Every shout is tried in every pause that is long enough for it."""
    pauses = list(_pauses(stage.corpora_folder / "devices", stage.split))
    removed = sorted(map(_decibels_removed, pauses))
    yield Row(
        "Echo removed by the linear filter, real devices",
        f"{statistics.median(removed):.0f} dB median; "
        f"{removed[0]:.0f} to {removed[-1]:.0f} in {len(pauses)} pauses",
    )
    shouts = people.shouted(stage) or [
        (stage.speaker(voice).say(text), act)
        for voice, (text, act) in stage.cast(SHOUTS.items(), 3)
    ]
    for when, is_opening in (("before anyone has spoken", True), ("in a gap in the talk", False)):
        chosen = [pause for pause in pauses if (pause.start == 0) is is_opening]
        heard = [
            _act(ears, pause, _with_shout(pause, shout)) is act
            for pause in chosen
            for shout, act in shouts
            if len(shout) <= len(pause.microphone) - pause.start
        ]
        yield Row(f"Shout {-_SHOUT_DB} dB under a device's echo, {when}", share_of(heard), "90%")
    obeyed = [_act(ears, pause, pause.microphone) is not None for pause in pauses]
    yield Row("Those stretches acted on with no shout", share_of(obeyed), "none")


def _pauses(folder: Path, split: Split) -> Iterator[_Pause]:
    for name, spans in _PAUSES[split].items():
        microphone, played = (read(folder / f"{name}_{side}.wav") for side in ("mic", "lpb"))
        for span in spans:
            start, end = (round(seconds / FRAME_SECONDS) * FRAME_SAMPLES for seconds in span)
            yield _Pause(microphone[:end], played[:end], start)


def _decibels_removed(pause: _Pause) -> float:
    frames = (wave.reshape(-1, FRAME_SAMPLES) for wave in (pause.microphone, pause.played))
    left = np.concatenate([left for left, _ in map(EchoCanceller().cancel, *frames)])
    before, after = (np.square(wave[pause.measured]).sum() for wave in (pause.microphone, left))
    return float(10 * np.log10(before / after))


def _with_shout(pause: _Pause, shout: Wave) -> Wave:
    at = max(pause.start, len(pause.microphone) - len(shout) - _ECHO_AFTER_SAMPLES)
    mixed = pause.microphone.copy()
    level = speech_level(pause.microphone[pause.measured]) * 10 ** (_SHOUT_DB / 20)
    mixed[at : at + len(shout)] += shout * (level / speech_level(shout))
    return mixed


def _act(ears: Ears, pause: _Pause, microphone: Wave) -> str | None:
    """As `hear --played`, but for what ended before the pause, which was the talker's."""
    listener = Listener(ears)
    listener.expect(phrasebook_for(people.IN_PLAY))
    events = overhear(listener, to_samples(microphone), to_samples(pause.played))
    start = pause.start / HEARING_RATE
    heard = first_acted_on(e for e in events if isinstance(e, Heard) and e.ended > start)
    return heard.intent.act if heard and heard.intent else None
