"""`io`: frames pass between fwdd's own ports, untouched."""

from ..load import Direction
from ..machine import FORWARDING_CORE, Helper
from .system import PollingPeer


class BareIo(PollingPeer):
    name = "io"
    filters = False

    def start(self) -> None:
        self._io = Helper(self.home, FORWARDING_CORE, "savin-bench-io",
                          *(f"memif:{path}" for path in self.sockets))
        self.process = self._io.process
        self.connect()

    def busy_cycles(self) -> float:
        return float(self._io.ask(None)["busy_cycles"])

    def sessions(self) -> int:
        return 0

    def expected(self, direction: Direction, sample: bytes) -> bytes:
        return direction.untouched(sample)
