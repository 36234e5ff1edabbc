"""iperf3 between Linux hosts, through routers on veths; and what such a router costs when idle.

Nothing is pinned here, and the hosts share the machine with the routers."""

import json
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from savin_lab import Host, Lab, Namespace, Router, wait_for

from .checks import WrongOutput
from .configurations import P, configuration, far_edge, near_edge
from .jobs import FAR, NAT_POOL, NEAR, PORTS, SIDES, Job, Role
from .systems.linux import ruleset
from .trial import Row

SEGMENTS = ("near", "far")
NAT_SEGMENT_SIZES = (1460, 1200, 800, 400)
VPN_MTUS = (1500, 9000)
UNTAGGED = {1: 0}
IDLE_SECONDS = 5


@contextmanager
def lab_with_hosts() -> Iterator[Lab]:
    with tempfile.TemporaryDirectory() as folder, Lab(Path(folder)) as lab:
        for segment, side in zip(SEGMENTS, SIDES):
            host = lab.host(segment, segment, [f"{side.gateway}/24", f"{side.hosts[1]}/32"],
                            [str(side.link[1])])
            # Otherwise a veth carries 64 kB at a time, whatever the segment size.
            host.run("ethtool", "-K", "eth0", "tso", "off", "gso", "off")
        yield lab


def transfer(near: Host, far: Host, mss: int, seconds: int, translated: bool) -> Row:
    wait_for(lambda: near.can_ping(str(FAR.hosts[1]), "-I", str(NEAR.hosts[1])), "a path", 180)
    server = far.spawn("iperf3", "--server", "--one-off", "--json", stdout=subprocess.PIPE)
    wait_for(lambda: far.run("ss", "-Hltn").stdout, "iperf3 to listen")
    near.run("iperf3", "--client", str(FAR.hosts[1]), "--bind", str(NEAR.hosts[1]),
             "--set-mss", str(mss), "--time", str(seconds))
    report = json.loads(server.communicate()[0])
    source = report["start"]["connected"][0]["remote_host"]
    if translated != any(source == str(address) for address in NAT_POOL):
        raise WrongOutput(f"the server saw the client as {source}")
    bits = report["end"]["sum_received"]["bits_per_second"]
    return {"mpps": round(bits / 8 / mss / 1e6, 3), "gbps": round(bits / 1e9, 2)}


def through_nat(system: str, lab: Lab, seconds: int) -> Iterator[Row]:
    for mss in NAT_SEGMENT_SIZES:
        yield {"system": system, "case": f"tcp-nat-mss{mss}",
               **transfer(lab.hosts["near"], lab.hosts["far"], mss, seconds, translated=True)}


def savin_nat(seconds: int) -> Iterator[Row]:
    with lab_with_hosts() as lab:
        lab.router("savin", configuration(Job(Role.NAT)), {
            f"ge-0/0/{port}": segment for port, segment in zip(PORTS, SEGMENTS)}).wait_until_ready()
        yield from through_nat("savin", lab, seconds)


def linux_nat(seconds: int) -> Iterator[Row]:
    with lab_with_hosts() as lab, closing(Namespace()) as router:
        for port, segment, side in zip(PORTS, SEGMENTS, SIDES):
            lab.wiring.plug(segment, router, f"port{port}")
            router.ip(f"link set port{port} up", f"address add {side.link[1]}/24 dev port{port}",
                      f"route add {side.hosts} via {side.gateway}")
        router.sysctl("ipv4/ip_forward", 1)
        router.run("nft", "-f", "-", stdin=ruleset(Job(Role.NAT)))
        yield from through_nat("linux", lab, seconds)


def cpu_seconds(router: Router) -> float:
    total = 0
    for pid in router.pids():
        for statistics in Path(f"/proc/{pid}/task").glob("*/schedstat"):
            with suppress(OSError):  # It has just ended.
                total += int(statistics.read_text().split()[0])
    return total / 1e9


def idle_share(router: Router) -> float:
    before = cpu_seconds(router)
    time.sleep(IDLE_SECONDS)
    return (cpu_seconds(router) - before) / IDLE_SECONDS


def savin_vpn(seconds: int) -> Iterator[Row]:
    with lab_with_hosts() as lab:
        edge = lab.router("near-pe", near_edge(Job(Role.VPN), UNTAGGED),
                          {"ge-0/0/0": "near", "ge-0/0/1": "core"})
        lab.router("p", P, {"ge-0/0/1": "core"})
        lab.router("far-pe", far_edge(UNTAGGED), {"ge-0/0/0": "far", "ge-0/0/1": "core"})
        lab.wait_until_ready()
        for mtu in VPN_MTUS:
            for host in lab.hosts.values():
                host.ip(f"link set eth0 mtu {mtu}")
            yield {"system": "savin", "case": f"tcp-l3vpn-mtu{mtu}", **transfer(
                lab.hosts["near"], lab.hosts["far"], mtu - 40, seconds, translated=False)}
        yield {"system": "savin", "case": "idle", "mpps": 0,
               "percent_of_a_core": round(100 * idle_share(edge), 2)}


def measure_real_tcp(seconds: int) -> Iterator[Row]:
    for measurement in savin_nat, linux_nat, savin_vpn:
        yield from measurement(seconds)
