"""Waiting for something to happen, however busy the machine is."""

import time

PATIENCE_SECONDS = 45


def wait_until(condition, what):
    """Return the first true result of `condition`."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.02)
    return result
