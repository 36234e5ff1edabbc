"""A Linux host with one interface, eth0."""

from collections.abc import Sequence
from pathlib import Path
from subprocess import DEVNULL

from .namespace import Namespace
from .tagger import Tagger
from .wiring import Wiring, open_tap

# dhcpcd gets folders of its own, and a hook that only prints, so the machine's files are safe.
DHCPCD = """mount -t tmpfs tmpfs /run && mount -t tmpfs tmpfs /var/lib/dhcpcd &&
exec dhcpcd --config /dev/null --script /usr/bin/env --nobackground --ipv4only --noarp --noipv4ll \\
--nodelay --nodev --timeout 0 \
--option domain_name_servers,domain_name,ntp_servers,bootfile_name eth0
"""


class Host(Namespace):
    def __init__(self) -> None:
        super().__init__()
        self._tagger: Tagger | None = None
        self._dhcp_events: Path | None = None

    def connect(self, wiring: Wiring, segment: str, vlan: int | None) -> None:
        self.sysctl("ipv6/conf/default/accept_dad", 0)
        if vlan is None:
            wiring.plug(segment, self, "eth0")
        else:
            self._tagger = Tagger(open_tap(self, "eth0"), wiring.tap(segment), vlan)

    def address(self, addresses: Sequence[str], gateways: Sequence[str], mtu: int) -> None:
        self.ip("link set lo up", f"link set eth0 mtu {mtu} up",
                *(f"address add {address} dev eth0" for address in addresses),
                *(f"route add default via {gateway}" for gateway in gateways))

    def start_dhcp(self, events: Path) -> None:
        self._dhcp_events = events
        with events.open("w") as output:
            self.spawn("unshare", "--mount", "--pid", "--kill-child", "sh", "-c", DHCPCD,
                       stdout=output, stderr=DEVNULL)

    def lease(self) -> dict[str, str]:
        """What a DHCP server last told it, by dhcpcd's names, such as ip_address."""
        lines = self._dhcp_events.read_text().splitlines() if self._dhcp_events else []
        pairs = (line.removeprefix("new_").partition("=") for line in lines
                 if line.startswith("new_"))
        return {name: value for name, _, value in pairs}

    def can_ping(self, address: str, *options: str, seconds: float = 1) -> bool:
        return self.run("ping", "-n", "-c1", f"-W{seconds}", *options, address,
                        check=False).returncode == 0

    def close(self) -> None:
        if self._tagger:
            self._tagger.close()
        super().close()
