"""examples/internet-for-tenants, as the tests of NAT, ALGs and monitors run it."""

from dataclasses import dataclass

from savin_lab import Topology, wait_for
from traffic import EXAMPLES

FOLDER = EXAMPLES / "internet-for-tenants"


@dataclass
class Addresses:
    """The example's addresses in one family."""

    pc: str
    server: str
    gateway: str
    red_pool: str
    red_server: str
    distant: str


INET = Addresses("10.0.0.2", "10.0.0.80", "203.0.113.1", "203.0.113.20", "203.0.113.21",
                 "198.51.100.10")
INET6 = Addresses("fd00::2", "fd00::80", "2001:db8::1", "2001:db8::20", "2001:db8::21",
                  "2001:db8:1::10")
FAMILIES = {"inet": INET, "inet6": INET6}


def start_tenants(lab):
    """Returns the gateway, with three workers, once both tenants reach the Internet."""
    topology = Topology.read(FOLDER)
    gateway = lab.router("gateway", FOLDER / "gateway.conf", topology.routers["gateway"]["ports"],
                         ["--workers=3"])
    topology.build(lab, without=["gateway"]).wait_until_ready()
    wait_for(lambda: all(lab.hosts[pc].can_ping(family.distant) for pc in ("blue-pc", "red-pc")
                         for family in FAMILIES.values()), "both tenants to reach the Internet")
    return gateway


def restore(gateway):
    gateway.configure(f"load override {FOLDER / 'gateway.conf'}")
