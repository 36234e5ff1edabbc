"""The network under test: a PE on memif ports, with a real P router and far PE behind it."""

import json
import re
import socket
from ipaddress import IPv4Network
from typing import Any

from savin_lab import Host, Lab, Router, wait_for

from .frames import Link

ACCESS, CORE = 0, 1
TENANTS = (1, 2)
CORE_VLAN, INSIDE_VLAN, OUTSIDE_VLAN = 11, 201, 202
DENIED_PORT = 23
NAT_POOL = IPv4Network("203.0.113.0/28")


def statements(prefix: str, *endings: str) -> str:
    return "".join(f"set {prefix} {ending}\n" for ending in endings)


def unit(port: int, vlan: int, address: str) -> str:
    return statements(f"interfaces ge-0/0/{port}", "vlan-tagging", f"unit {vlan} vlan-id {vlan}",
                      f"unit {vlan} family inet address {address}")


def core_link(vlan: int, address: str) -> str:
    name = f"ge-0/0/{CORE}.{vlan}"
    return (unit(CORE, vlan, address) + statements("interfaces", f"{name} family mpls")
            + statements("protocols", f"ldp interface {name}", f"mpls interface {name}",
                         f"ospf area 0 interface {name} interface-type p2p",
                         f"ospf area 0 interface {name} hello-interval 1"))


def backbone(address: str, *peers: str) -> str:
    return (statements("interfaces", f"lo0.0 family inet address {address}/32")
            + statements("routing-options", "autonomous-system 64512")
            + statements("protocols", "ospf area 0 interface lo0.0 passive")
            + statements("protocols bgp group core", "type internal", f"local-address {address}",
                         "family inet-vpn unicast", *(f"neighbor {peer}" for peer in peers)))


def edge(site: int, core_vlan: int, core_address: str) -> str:
    text = backbone(f"192.0.2.{site}", "192.0.2.100") + core_link(core_vlan, core_address)
    for tenant in TENANTS:
        text += unit(ACCESS, 100 + tenant, f"172.16.{site}.1/24") + statements(
            f"routing-instances tenant{tenant}", "instance-type vrf", "vrf-table-label",
            f"interface ge-0/0/{ACCESS}.{100 + tenant}", f"vrf-target target:64512:{tenant}",
            f"route-distinguisher 192.0.2.{site}:{tenant}",
            f"routing-options static route 10.{site}.0.0/16 next-hop 172.16.{site}.10")
    return text


def policies(source: str, destination: str) -> str:
    return "".join(
        statements(f"security policies from-zone {source} to-zone {destination} policy {name}",
                   "match source-address any", "match destination-address any",
                   f"match application {application}", f"then {action}")
        for name, application, action in [("probes", "probe", "deny"), ("rest", "any", "permit")])


def firewall() -> str:
    text = (statements("applications application probe", "protocol udp",
                       f"destination-port {DENIED_PORT}")
            + statements("security", "forwarding-options family mpls mode packet-based")
            + statements("security zones security-zone core", "interfaces lo0.0",
                         f"interfaces ge-0/0/{CORE}.{CORE_VLAN}",
                         "host-inbound-traffic protocols all") + policies("core", "core"))
    for tenant in TENANTS:
        site, vpn = f"site{tenant}", f"vpn{tenant}"
        text += statements("security zones security-zone", f"{vpn} vrf tenant{tenant}",
                           f"{site} interfaces ge-0/0/{ACCESS}.{100 + tenant}")
        text += policies(site, vpn) + policies(vpn, site)
    return text


def internet_exit() -> str:
    return (unit(ACCESS, INSIDE_VLAN, "172.17.0.1/24") + unit(CORE, OUTSIDE_VLAN, "172.18.0.1/24")
            + statements("routing-options static route", "10.1.0.0/16 next-hop 172.17.0.10",
                         "10.2.0.0/16 next-hop 172.18.0.10")
            + statements("security zones security-zone",
                         f"inside interfaces ge-0/0/{ACCESS}.{INSIDE_VLAN}",
                         f"outside interfaces ge-0/0/{CORE}.{OUTSIDE_VLAN}")
            + policies("inside", "outside")
            + statements("security nat source", f"pool public address {NAT_POOL}")
            + statements("security nat source rule-set out", "from zone inside", "to zone outside",
                         "rule all match source-address 10.1.0.0/16",
                         "rule all then source-nat pool public"))


PE = edge(1, CORE_VLAN, "198.51.100.1/30") + firewall() + internet_exit()
FAR_PE = edge(2, 12, "198.51.100.5/30")
P = (backbone("192.0.2.100", "192.0.2.1", "192.0.2.2")
     + statements("protocols bgp group core", "cluster 192.0.2.100")
     + core_link(CORE_VLAN, "198.51.100.2/30") + core_link(12, "198.51.100.6/30"))


def ask_fwdd(router: Router, request: str) -> list[dict[str, Any]]:
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(str(router.dir / "run/fwdd.sock"))
        connection.sendall(json.dumps({"request": request}).encode() + b"\n")
        return [json.loads(line) for line in connection.makefile()][:-1]


def mac_bytes(text: str) -> bytes:
    return bytes.fromhex(text.replace(":", ""))


def port_mac(router: Router, port: int) -> bytes:
    return next(mac_bytes(row["mac"]) for row in ask_fwdd(router, "ports")
                if row["port"] == f"ge-0/0/{port}")


def host_mac(host: Host) -> bytes:
    return mac_bytes(json.loads(host.run("ip", "-json", "link", "show", "eth0").stdout)[0]["address"])


def vpn_label(router: Router, tenant: int) -> int:
    running = router.inside("vtysh", "-c", "show running-config").stdout
    [label] = {label for block in running.split("\nexit\n") if f"both 64512:{tenant}\n" in block
               for label in re.findall(r"label vpn export (\d+)", block)}
    return int(label)


class Network:
    """Expected labels and MACs are those that the neighbours gave out, not what the PE learned."""

    def __init__(self, lab: Lab) -> None:
        self.pe = lab.router("pe", PE, options=[
            f"--port=ge-0/0/{port}=memif:/run/savin/memif{port}" for port in (ACCESS, CORE)])
        self.p = lab.router("p", P, {f"ge-0/0/{CORE}": "core"})
        self.far_pe = lab.router("far", FAR_PE, {f"ge-0/0/{CORE}": "core", f"ge-0/0/{ACCESS}": "far"})
        self.taps = [lab.wiring.tap("access"), lab.wiring.tap("core")]
        self._hosts = {vlan: lab.host(f"vlan{vlan}", segment, [address], vlan=vlan)
                       for vlan, segment, address in [
                           *((100 + tenant, "access", "172.16.1.10/24") for tenant in TENANTS),
                           (INSIDE_VLAN, "access", "172.17.0.10/24"),
                           (OUTSIDE_VLAN, "core", "172.18.0.10/24")]}
        lab.wait_until_ready()

    def wait_until_converged(self) -> None:
        for tenant in TENANTS:
            wait_for(lambda: re.search(r"10\.2\.0\.0/16.*?Push \d+, Push \d+", self.pe.cli(
                f"show route table tenant{tenant}.inet.0"), re.DOTALL), "the VPN routes", 180)

    def from_host(self, vlan: int, port: int = ACCESS) -> Link:
        return Link(host_mac(self._hosts[vlan]), port_mac(self.pe, port), vlan)

    def from_core(self, tenant: int) -> Link:
        return Link(port_mac(self.p, CORE), port_mac(self.pe, CORE), CORE_VLAN,
                    (vpn_label(self.pe, tenant),))

    def to_core(self, tenant: int) -> Link:
        answer = self.p.inside("vtysh", "-c", "show mpls ldp binding json").stdout
        transport = next(int(row["localLabel"]) for row in json.loads(answer)["bindings"]
                         if row["prefix"] == "192.0.2.2/32")
        return self.from_core(tenant).back(transport, vpn_label(self.far_pe, tenant))
