"""Waiting for a condition, never for a fixed time."""

import time
from collections.abc import Callable


class LabError(Exception):
    """A failure whose message is meant for the user."""


def wait_for[T](condition: Callable[[], T], what: str, seconds: float = 60) -> T:
    """Returns the first true value of condition()."""
    deadline = time.monotonic() + seconds
    pause = 0.05
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise LabError(f"gave up after {seconds:g} s waiting for {what}")
        time.sleep(pause)
        pause = min(pause * 1.5, 0.5)
    return result
