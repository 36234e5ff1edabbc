"""A network namespace that lasts only as long as this process holds it."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from socket import AF_INET, SOCK_STREAM, socket as Socket
from typing import Any

from .waiting import LabError

CURRENT = "/proc/thread-self/ns/net"


@contextmanager
def _returning_home() -> Iterator[None]:
    with open(CURRENT) as home:
        try:
            yield
        finally:
            os.setns(home, os.CLONE_NEWNET)


class Namespace:
    def __init__(self) -> None:
        with _returning_home():
            os.unshare(os.CLONE_NEWNET)
            self._fd = os.open(CURRENT, os.O_RDONLY)
        self._processes: list[subprocess.Popen[Any]] = []
        self.path = f"/proc/{os.getpid()}/fd/{self._fd}"

    @contextmanager
    def entered(self) -> Iterator[None]:
        """Sockets opened and programs started meanwhile belong to this namespace."""
        with _returning_home():
            os.setns(self._fd, os.CLONE_NEWNET)
            yield

    def socket(self, family: int = AF_INET, kind: int = SOCK_STREAM, protocol: int = 0) -> Socket:
        with self.entered():
            return Socket(family, kind, protocol)

    def run(self, *command: str, check: bool = True, stdin: str = "",
            timeout: float = 120) -> subprocess.CompletedProcess[str]:
        with self.entered():
            result = subprocess.run(command, input=stdin, capture_output=True, text=True,
                                    timeout=timeout)
        if check and result.returncode:
            raise LabError(f"{' '.join(command)} failed: {result.stdout}{result.stderr}")
        return result

    def ip(self, *commands: str) -> None:
        """Runs commands of ip(8), such as "link set eth0 up"."""
        self.run("ip", "-batch", "-", stdin="\n".join(commands))

    def spawn(self, *command: str, **options: Any) -> subprocess.Popen[Any]:
        """Starts a program that is killed with the namespace, or with the calling thread."""
        options.setdefault("stdin", subprocess.DEVNULL)
        with self.entered():
            process = subprocess.Popen(["setpriv", "--pdeathsig", "KILL", *command], **options)
        self._processes.append(process)
        return process

    def sysctl(self, name: str, value: int) -> None:
        """Sets a parameter of this namespace, by its path below /proc/sys/net."""
        with self.entered():
            Path("/proc/sys/net", name).write_text(str(value))

    def close(self) -> None:
        for process in self._processes:
            process.kill()
            process.wait()
        os.close(self._fd)
