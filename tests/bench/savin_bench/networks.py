"""Savin on two memif ports, with real neighbours behind them.

Expected labels and MACs are those that the neighbours gave out, not what Savin learned."""

import json
import re
import socket
from typing import Any

from savin_lab import Host, Lab, Router, wait_for

from .configurations import CORE_VLAN, FAR_LOOPBACK, TENANT_VLANS, P, configuration, far_edge
from .frames import Link
from .jobs import ACCESS, CORE, FAR, NEAR, PORTS, SIDES, Job, Path, Role

SEGMENTS = ("access", "core")


def ask_fwdd(router: Router, request: str) -> list[dict[str, Any]]:
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(str(router.dir / "run/fwdd.sock"))
        connection.sendall(json.dumps({"request": request}).encode() + b"\n")
        return [json.loads(line) for line in connection.makefile()][:-1]


def mac_bytes(text: str) -> bytes:
    return bytes.fromhex(text.replace(":", ""))


def port_mac(router: Router, port: int) -> bytes:
    """That by which the port is routed: irb's, if the access port is switched."""
    macs = {row["port"]: mac_bytes(row["mac"]) for row in ask_fwdd(router, "ports")}
    return macs["irb" if port == ACCESS and "irb" in macs else f"ge-0/0/{port}"]


def host_mac(host: Host) -> bytes:
    [link] = json.loads(host.run("ip", "-json", "link", "show", "eth0").stdout)
    return mac_bytes(link["address"])


def vpn_label(router: Router, tenant: int) -> int:
    running = router.inside("vtysh", "-c", "show running-config").stdout
    [label] = {label for block in running.split("\nexit\n") if f"64512:{tenant}\n" in block
               for label in re.findall(r"label vpn export (\d+)", block)}
    return int(label)


class Network:
    """A host on each side."""

    def __init__(self, lab: Lab, job: Job) -> None:
        self.router = lab.router("savin", configuration(job), options=[
            f"--port=ge-0/0/{port}=memif:/run/savin/memif{port}" for port in PORTS])
        self.sockets = [self.router.dir / f"run/memif{port}" for port in PORTS]
        self.taps = [lab.wiring.tap(segment) for segment in SEGMENTS]
        self._add_neighbours(lab)
        lab.wait_until_ready()

    def _add_neighbours(self, lab: Lab) -> None:
        self._hosts = [lab.host(segment, segment, [f"{side.gateway}/24", f"{side.gateway6}/64"])
                       for segment, side in zip(SEGMENTS, SIDES)]

    def paths(self) -> list[Path]:
        """Waits until Savin has its routes, for which the generator must be relaying."""
        wait_for(lambda: all(str(prefix) in self.router.cli("show route")
                             for prefix in (FAR.hosts, FAR.hosts6)), "the static routes")
        from_near, from_far = (Link(host_mac(host), port_mac(self.router, port))
                               for port, host in zip(PORTS, self._hosts))
        return [Path(from_near, from_far.back(), from_far)]


class VpnNetwork(Network):
    """A host for each tenant on one side, and on the other a P router and the far edge."""

    def _add_neighbours(self, lab: Lab) -> None:
        self._p = lab.router("p", P, {f"ge-0/0/{CORE}": "core"})
        self._far = lab.router("far", far_edge(TENANT_VLANS),
                               {f"ge-0/0/{CORE}": "core", f"ge-0/0/{ACCESS}": "far"})
        self._hosts = [lab.host(f"vlan{vlan}", "access", [f"{NEAR.gateway}/24"], vlan=vlan)
                       for vlan in TENANT_VLANS.values()]

    def _transport_label(self) -> int:
        answer = self._p.inside("vtysh", "-c", "show mpls ldp binding json").stdout
        return next(int(row["localLabel"]) for row in json.loads(answer)["bindings"]
                    if row["prefix"] == f"{FAR_LOOPBACK}/32")

    def _path(self, tenant: int, host: Host) -> Path:
        wait_for(lambda: re.search(r"Push \d+, Push \d+", self.router.cli(
            f"show route table tenant{tenant}.inet.0")), "the VPN routes", 180)
        from_far = Link(port_mac(self._p, CORE), port_mac(self.router, CORE), CORE_VLAN,
                        (vpn_label(self.router, tenant),))
        return Path(Link(host_mac(host), port_mac(self.router, ACCESS), TENANT_VLANS[tenant]),
                    from_far.back(self._transport_label(), vpn_label(self._far, tenant)), from_far)

    def paths(self) -> list[Path]:
        return [self._path(tenant, host) for tenant, host in zip(TENANT_VLANS, self._hosts)]


def network_for(lab: Lab, job: Job) -> Network:
    return (VpnNetwork if job.role is Role.VPN else Network)(lab, job)
