"""What a system under test is to do, in terms that each can be configured from."""

from dataclasses import dataclass
from enum import Enum, auto
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network

from .frames import Link

ACCESS, CORE = PORTS = 0, 1
MTU = 9100
DENIED_PORT = 23
ANYWHERE = IPv4Network("0.0.0.0/0")
ALL_PORTS = range(65536)
NAT_POOL = IPv4Network("203.0.113.0/26")


@dataclass(frozen=True)
class Side:
    """The hosts beyond one port, and the link to their gateway. Ours is its first address."""

    hosts: IPv4Network
    hosts6: IPv6Network
    link: IPv4Network
    link6: IPv6Network

    @property
    def gateway(self) -> IPv4Address:
        return self.link[10]

    @property
    def gateway6(self) -> IPv6Address:
        return self.link6[10]


NEAR, FAR = SIDES = [
    Side(IPv4Network(f"10.{n}.0.0/16"), IPv6Network(f"2001:db8:{n}::/48"),
         IPv4Network(f"172.16.{n}.0/24"), IPv6Network(f"2001:db8:ff:{n}::/64")) for n in (1, 2)]


class Role(Enum):
    VPN = auto()       # a provider edge with a stateful firewall in each of two VRFs
    NAT = auto()       # a stateful firewall with source NAT
    FIREWALL = auto()  # the same without NAT
    ROUTER = auto()    # no state, and no filter


@dataclass(frozen=True)
class Rule:
    """It permits, or denies, UDP to `ports`; or any protocol if those are None."""

    source: IPv4Network = ANYWHERE
    destination: IPv4Network = ANYWHERE
    ports: range | None = None
    permit: bool = True


DENY_PROBES = Rule(ports=range(DENIED_PORT, DENIED_PORT + 1), permit=False)


@dataclass(frozen=True)
class Job:
    role: Role
    #: For flows from the near side, and in a VPN also from the far one. The first match wins.
    rules: tuple[Rule, ...] = (DENY_PROBES, Rule())
    ipv6: bool = False
    #: How many of many_routes() lead to the far side.
    routes: int = 0
    #: Whether Savin reaches the near side through its switch. The peers route it directly.
    switched: bool = False

    def many_routes(self) -> list[IPv4Network]:
        return [IPv4Network((int(MANY_ROUTES_START) + (n << 8), 24)) for n in range(self.routes)]


MANY_ROUTES_START = IPv4Address("32.0.0.0")


@dataclass(frozen=True)
class Path:
    """The links of one way through the system: of one tenant, in a VPN."""

    from_near: Link
    to_far: Link
    from_far: Link

    @property
    def to_near(self) -> Link:
        return self.from_near.back()
