"""examples/virtual-router, as it is."""

from savin_lab import Topology, wait_for
from traffic import EXAMPLES, Server, who_answers


def test_the_site_exports_one_network_and_reaches_the_outside(lab):
    Topology.read(EXAMPLES / "virtual-router").build(lab).wait_until_ready()
    with Server(lab.hosts["remote"], "remote"):
        wait_for(lambda: who_answers(lab.hosts["server"], "198.51.100.10", seconds=1), "traffic")
    received = lab.routers["provider"].cli("show route receive-protocol bgp 172.16.23.2")
    assert [line.split() for line in received.splitlines() if "/" in line] == [
        ["*", "10.223.0.0/24", "172.16.23.2", "65234", "I"]]
