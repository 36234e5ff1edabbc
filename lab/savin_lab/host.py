"""A Linux host with one interface, eth0."""

from collections.abc import Sequence

from .namespace import Namespace
from .tagger import Tagger
from .wiring import Wiring, open_tap


class Host(Namespace):
    def __init__(self) -> None:
        super().__init__()
        self._tagger: Tagger | None = None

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

    def can_ping(self, address: str, *options: str, seconds: float = 1) -> bool:
        return self.run("ping", "-n", "-c1", f"-W{seconds}", *options, address,
                        check=False).returncode == 0

    def close(self) -> None:
        if self._tagger:
            self._tagger.close()
        super().close()
