"""The traffic generator, savin-bench-traffic."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass

from savin_lab import Namespace

from .load import Direction, Translation
from .machine import GENERATOR_CORE, Helper

# The longest that a run of so many steps may take, and the most steps in one of so many seconds.
PATIENCE_SECONDS, ENDLESS = 120, 1 << 60


@dataclass(frozen=True)
class Result:
    seconds: float
    cycles: float
    steps: int
    sent: int
    overflowed: int  # found no room, at a set rate
    received: int
    received_bytes: int
    misdirected: int
    probes: int
    probes_passed: int
    waited_share: float
    undisturbed_rate: float
    delay_p50_us: float
    delay_p99_us: float
    samples: Sequence[bytes]


class Generator:
    def __init__(self, home: Namespace, devices: Sequence[str], taps: Sequence[int] = ()) -> None:
        self._helper = Helper(home, GENERATOR_CORE, "savin-bench-traffic", *devices,
                              *map(str, taps), fds=taps)
        self._helper.answer()

    def send(self, direction: Direction, *, seed: int, first_step: int = 0, steps: int = ENDLESS,
             seconds: float = PATIENCE_SECONDS, rate: float = 0, learns: bool = False) -> Result:
        answer = self._helper.ask(direction.describe() | {
            "seed": seed, "first_step": first_step, "steps": steps, "seconds": seconds,
            "steps_per_second": rate,
            "learns": learns and direction.streams[0].translation is Translation.OUT})
        return Result(**answer | {"samples": list(map(base64.b64decode, answer["samples"]))})
