"""What rooms and clocks do to the caller's voice."""

import numpy as np
import soxr
from bench import rooms

from voicecaller.sound import HEARING_RATE

LINES = ("Shall we have a game of bingo?", "Eyes down, and here is the first call.")


def echo_of(played, room, seconds_late):
    late = np.pad(played, (int(seconds_late * HEARING_RATE), 0))
    return rooms.through(late, rooms.response(room, direct_db=5))[: len(played)]


def drifted(wave, ppm):
    stretched = soxr.resample(wave, HEARING_RATE, HEARING_RATE * (1 + ppm / 1e6))
    return np.pad(stretched, (0, HEARING_RATE))[: len(wave)]
