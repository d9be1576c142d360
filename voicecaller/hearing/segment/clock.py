"""Follows the loudspeaker's clock, which on separate devices is not the microphone's."""

from voicecaller.sound import FRAME_SAMPLES

_USUAL_DRIFT = 200e-6 * FRAME_SAMPLES  # Samples a frame. Real devices measured 120 and 140 ppm.
# Variance added each frame. With a tenth of _LAG_WANDER, half of a real device's drift was missed.
_LAG_WANDER, _DRIFT_WANDER = 1e-2, 1e-7


class Clock:
    """A Kalman filter of how far the echo lags, and how fast that is changing."""

    def __init__(self, lag: float, drift: float) -> None:
        self.lag = lag
        """In samples."""
        self.drift = drift
        """In samples a frame."""
        self._lag_doubt = self._joint_doubt = 0.0
        self._drift_doubt = _USUAL_DRIFT**2
        self._frames = 0

    def rewind(self) -> None:
        """The drift since the last rewinding has been undone, to within about a sample."""
        self.lag -= self.drift * self._frames
        self._lag_doubt, self._joint_doubt, self._frames = 1.0, 0.0, 0

    def tick(self) -> None:
        """A frame has passed. The clocks part in silence too."""
        self._frames += 1
        self.lag += self.drift
        self._lag_doubt += 2 * self._joint_doubt + self._drift_doubt + _LAG_WANDER
        self._joint_doubt += self._drift_doubt
        self._drift_doubt += _DRIFT_WANDER

    def correct(self, late: float, certainty: float) -> None:
        """The echo came `late` samples after it was due, with a variance of 1 / certainty."""
        weight = certainty / (1 + certainty * self._lag_doubt)
        self.lag += weight * self._lag_doubt * late
        self.drift += weight * self._joint_doubt * late
        self._drift_doubt -= weight * self._joint_doubt**2
        kept = 1 - weight * self._lag_doubt
        self._joint_doubt *= kept
        self._lag_doubt *= kept
