"""How much the display will take from its viewers."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

MOST_VIEWERS = 200
"""Two screens for each player at the largest table."""
KEPT_FOR_THE_HOST = 10
"""Of those places, so that a crowd of players cannot shut the host out."""
MOST_CONNECTIONS = 400
"""Well under the usual 1,024 open files, so that a crowd cannot stop a game being saved."""
LONGEST_LINE = 1200
"""Characters: room to claim with five names of the greatest length."""
LONGEST_PRESS = 1 << 15
"""Bytes: room for a form with the most names, of the greatest length, in any script."""
LONGEST_HEADER = 4096
"""Bytes."""
LONGEST_SOUND = 1 << 16
"""Bytes in one message from the speaker."""
_REMEMBERED_DEVICES = 1024


@dataclass
class RateLimit:
    """A token bucket for each device."""

    burst: int
    per_second: float
    clock: Callable[[], float] = time.monotonic
    _buckets: dict[str | None, tuple[float, float]] = field(default_factory=dict)

    def allows(self, device: str | None) -> bool:
        now = self.clock()
        left, then = self._buckets.pop(device, (self.burst, now))
        left = min(self.burst, left + (now - then) * self.per_second)
        allowed = left >= 1
        self._buckets[device] = (left - allowed, now)
        if len(self._buckets) > _REMEMBERED_DEVICES:
            del self._buckets[next(iter(self._buckets))]
        return allowed


def request_limit() -> RateLimit:
    return RateLimit(burst=300, per_second=30)


def refusal_limit() -> RateLimit:
    return RateLimit(burst=20, per_second=1)


def line_limit() -> RateLimit:
    """The burst covers pressing "next" through a whole hand of 75."""
    return RateLimit(burst=100, per_second=10)
