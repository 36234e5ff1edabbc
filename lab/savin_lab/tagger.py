"""Puts a host on a VLAN, on kernels that have no 802.1Q devices."""

import os
import select
import struct
import threading
from contextlib import suppress

MACS = 12
LARGEST_FRAME = 65536


class Tagger:
    """Carries frames between two TAPs, which it owns, adding and removing one tag."""

    def __init__(self, host: int, segment: int, vlan: int) -> None:
        self._host, self._segment = host, segment
        self._tag = struct.pack("!HH", 0x8100, vlan)
        self._stop = os.eventfd(0)
        self._thread = threading.Thread(target=self._relay, daemon=True)
        self._thread.start()

    def _relay(self) -> None:
        poller = select.poll()
        for fd in self._host, self._segment, self._stop:
            poller.register(fd, select.POLLIN)
        while True:
            for fd, _ in poller.poll():
                if fd == self._stop:
                    return
                with suppress(OSError):  # A link that is down loses the frame.
                    self._pass_on(fd, os.read(fd, LARGEST_FRAME))

    def _pass_on(self, source: int, frame: bytes) -> None:
        if source == self._host:
            os.write(self._segment, frame[:MACS] + self._tag + frame[MACS:])
        elif frame[MACS:MACS + 2] == self._tag[:2] and self._is_ours(frame):
            os.write(self._host, frame[:MACS] + frame[MACS + 4:])

    def _is_ours(self, frame: bytes) -> bool:
        return frame[MACS + 2] & 0x0F == self._tag[2] and frame[MACS + 3] == self._tag[3]

    def close(self) -> None:
        os.eventfd_write(self._stop, 1)
        self._thread.join()
        for fd in self._host, self._segment, self._stop:
            os.close(fd)
