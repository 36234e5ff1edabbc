"""Ethernet segments: a bridge for each, all in one namespace. They carry any VLAN."""

import fcntl
import itertools
import os
import struct
from contextlib import suppress

from .namespace import Namespace

MTU = 9216
TUNSETIFF = 0x400454CA
IFF_TAP_NO_PI = 0x1002


def open_tap(namespace: Namespace, name: str) -> int:
    """Makes a TAP that lasts until the returned descriptor is closed."""
    with namespace.entered():
        fd = os.open("/dev/net/tun", os.O_RDWR | os.O_NONBLOCK)
    fcntl.ioctl(fd, TUNSETIFF, struct.pack("16sH22x", name.encode(), IFF_TAP_NO_PI))
    return fd


class Wiring(Namespace):
    def __init__(self) -> None:
        super().__init__()
        self._bridges: dict[str, str] = {}
        self._numbers = itertools.count()
        self.sysctl("ipv6/conf/default/disable_ipv6", 1)
        # Where the kernel has bridge filtering, it would mend or drop malformed packets.
        for table in "arptables", "iptables", "ip6tables":
            with suppress(FileNotFoundError):
                self.sysctl(f"bridge/bridge-nf-call-{table}", 0)

    def bridge(self, segment: str) -> str:
        """The interface on which to capture a segment."""
        if segment not in self._bridges:
            name = self._bridges[segment] = f"segment{len(self._bridges)}"
            self.ip(f"link add {name} up type bridge mcast_snooping 0")
        return self._bridges[segment]

    def plug(self, segment: str, namespace: Namespace, name: str) -> str:
        """Gives the namespace an interface on the segment. Returns the far end's name."""
        far = f"plug{next(self._numbers)}"
        self.ip(f"link add {far} mtu {MTU} master {self.bridge(segment)} up "
                f"type veth peer name {name} netns {namespace.path}")
        return far

    def tap(self, segment: str) -> int:
        """A descriptor that reads and writes the segment's frames, tags and all."""
        name = f"tap{next(self._numbers)}"
        fd = open_tap(self, name)
        self.ip(f"link set {name} mtu {MTU} master {self.bridge(segment)} up")
        return fd
