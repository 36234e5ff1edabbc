"""One `savin start`, in a namespace that holds its ports."""

import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from .namespace import Namespace
from .waiting import LabError, wait_for
from .wiring import Wiring


def _descendants(pid: int) -> list[int]:
    children: list[int] = []
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):  # It has just ended.
            children += map(int, listing.read_text().split())
    return [process for child in children for process in (child, *_descendants(child))]


def _program(pid: int) -> str:
    with suppress(OSError):
        return Path(f"/proc/{pid}/comm").read_text().strip()
    return ""


class Router(Namespace):
    def __init__(self, directory: Path, options: Sequence[str]) -> None:
        super().__init__()
        self.dir = directory
        self.options = list(options)
        self.process: subprocess.Popen[Any] | None = None
        #: By port: its interface in this namespace, and that cable's far end in the wiring.
        self.interfaces: dict[str, str] = {}
        self.plugs: dict[str, str] = {}
        self._output = directory.with_name(f"{directory.name}.out")

    def connect(self, wiring: Wiring, port: str, segment: str) -> None:
        interface = self.interfaces[port] = f"eth{len(self.interfaces)}"
        self.plugs[port] = wiring.plug(segment, self, interface)
        self.options.append(f"--port={port}={interface}")

    def start(self) -> None:
        with self._output.open("w") as output:
            self.process = self.spawn("savin", "start", "--dir", str(self.dir), *self.options,
                                      stdout=output, stderr=output)

    def wait_until_ready(self) -> "Router":
        def answers() -> bool:
            if not self.process or self.process.poll() is not None:
                raise LabError(f"{self.dir.name} stopped: {self._output.read_text()}")
            return self.try_cli("show version").returncode == 0

        wait_for(answers, f"{self.dir.name} to answer", 120)
        return self

    def stop(self) -> None:
        if self.process:
            self.process.terminate()
            self.process.wait()

    def try_cli(self, *lines: str) -> subprocess.CompletedProcess[str]:
        return self.run("savin", "cli", "--dir", str(self.dir), check=False,
                        stdin="".join(f"{line}\n" for line in lines))

    def cli(self, *lines: str) -> str:
        """Runs commands that must succeed, and returns what they print."""
        result = self.try_cli(*lines)
        if result.returncode:
            raise LabError(f"{self.dir.name}: {lines[:9]}: {result.stdout}{result.stderr}")
        return result.stdout

    def configure(self, *lines: str) -> str:
        """Runs commands in configuration mode, and commits."""
        return self.cli("configure", *lines, "commit and-quit")

    def pids(self, program: str = "") -> list[int]:
        """The router's processes, or those of one program, such as savin-fwdd or zebra."""
        everything = [self.process.pid, *_descendants(self.process.pid)] if self.process else []
        return [pid for pid in everything if not program or _program(pid) == program]

    def inside(self, *command: str, check: bool = True) -> subprocess.CompletedProcess[str]:
        """Runs a command, such as vtysh or sv, as the router's own daemons run."""
        return self.run("nsenter", "--mount", "--net", "--pid", "--uts", "--target",
                        str(self.pids("runsvdir")[0]), *command, check=check)

    def logs(self, lines: int = 20) -> str:
        """The end of every daemon's log."""
        return "".join(f"{self.dir.name} {log.parent.name}: {line}\n"
                       for log in sorted(self.dir.glob("log/*/current"))
                       for line in log.read_text(errors="replace").splitlines()[-lines:])

    def close(self) -> None:
        self.stop()
        super().close()
