"""The systems under test, each on the forwarding core with a generator of its own."""

import base64
import json
import os
import shutil
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from savin_lab import Lab, LabError, Namespace

from .cases import Direction
from .network import Network, ask_fwdd

GENERATOR_CORE, FORWARDING_CORE = min(os.sched_getaffinity(0)), max(os.sched_getaffinity(0))
RING_SIZE_LOG2 = 10
# A port that seldom refused a burst was kept empty, so it could have taken more.
SATURATED_SHARE = 0.05


class WrongOutput(LabError):
    """A run that does not count."""


@dataclass(frozen=True)
class Run:
    mpps: float
    cycles: float
    generator_limited: bool


class Helper:
    """One of the benchmark's C programs, which answers each line with a line."""

    def __init__(self, home: Namespace, core: int, program: str, *arguments: str,
                 fds: Sequence[int] = ()) -> None:
        self._program = program
        path = Path(shutil.which("savin") or "").resolve().parents[1] / "libexec/savin" / program
        self._process = home.spawn("taskset", "-c", str(core), str(path), *arguments, text=True,
                                   stdin=subprocess.PIPE, stdout=subprocess.PIPE, pass_fds=fds)

    def ask(self, order: object) -> Any:
        assert self._process.stdin and self._process.stdout
        print(json.dumps(order), file=self._process.stdin, flush=True)
        if not (answer := self._process.stdout.readline()):
            raise LabError(f"{self._program} stopped")
        return json.loads(answer)


class System(ABC):
    name: str

    def __init__(self, lab: Lab, sockets: Sequence[Path], taps: Sequence[int] = ()) -> None:
        devices = [f"dpdk:net_memif{number},role=client,socket-abstract=no,socket={path},"
                   f"rsize={RING_SIZE_LOG2}" for number, path in enumerate(sockets)]
        self._file = lab.dir / f"{self.name}.frames"
        self._generator = Helper(lab.wiring, GENERATOR_CORE, "savin-bench-traffic", *devices,
                                 *map(str, taps), fds=taps)

    @abstractmethod
    def counters(self) -> dict[str, int]:
        """`received` and `busy_cycles` so far."""

    @abstractmethod
    def expected(self, direction: Direction, sample: bytes) -> bytes:
        """What the sample should have been."""

    def send(self, port: int, frames: list[bytes], seconds: float) -> Any:
        self._file.write_bytes(b"".join(frames))
        return self._generator.ask({"port": port, "file": str(self._file),
                                    "size": len(frames[0]), "seconds": seconds})

    def measure(self, direction: Direction, frames: list[bytes], seconds: float) -> Run:
        before = self.counters()
        result = self.send(direction.port, frames, seconds)
        after = self.counters()
        self.check(direction, result)
        cycles, packets = (after[key] - before[key] for key in ("busy_cycles", "received"))
        return Run(result["received"] / result["seconds"] / 1e6, cycles / packets,
                   result["refused_share"] < SATURATED_SHARE)

    def check(self, direction: Direction, result: Any) -> None:
        if not result["samples"]:
            raise WrongOutput(f"{self.name} forwarded nothing")
        if result["misdirected"]:
            raise WrongOutput(f"{self.name} sent packets back out of the port that they came in by")
        for sample in map(base64.b64decode, result["samples"]):
            if sample != (expected := self.expected(direction, sample)):
                raise WrongOutput(f"{self.name} sent\n{sample.hex()} in place of\n{expected.hex()}")


class Savin(System):
    name = "savin"

    def __init__(self, lab: Lab, network: Network) -> None:
        self._router = network.pe
        super().__init__(lab, [network.pe.dir / f"run/memif{port}" for port in (0, 1)],
                         network.taps)
        [pid] = network.pe.pids("savin-fwdd")
        for thread in Path(f"/proc/{pid}/task").glob("*/comm"):
            if thread.read_text().startswith("fwdd-worker"):
                os.sched_setaffinity(int(thread.parent.name), [FORWARDING_CORE])
        network.wait_until_converged()

    def counters(self) -> dict[str, int]:
        return ask_fwdd(self._router, "workers")[0]

    def expected(self, direction: Direction, sample: bytes) -> bytes:
        return direction.forwarded(sample)

    def check(self, direction: Direction, result: Any) -> None:
        super().check(direction, result)
        if result["probes_passed"]:
            raise WrongOutput(f"savin passed {result['probes_passed']} probes that it must deny")
        if (sessions := self.counters()["sessions"]) < len(direction.flows):
            raise WrongOutput(f"savin has {sessions} sessions for {len(direction.flows)} flows")

    def forget_sessions(self) -> None:
        self._router.cli("clear security flow session")


class BareIo(System):
    name = "io"

    def __init__(self, lab: Lab) -> None:
        sockets = [lab.dir / f"io{port}" for port in (0, 1)]
        self._io = Helper(lab.wiring, FORWARDING_CORE, "savin-bench-io",
                          *(f"memif:{path}" for path in sockets))
        self.counters()  # It answers once its sockets listen.
        super().__init__(lab, sockets)

    def counters(self) -> dict[str, int]:
        return dict(self._io.ask(None))

    def expected(self, direction: Direction, sample: bytes) -> bytes:
        return direction.sent(sample)
