"""Savin's configuration for each job, and that of the routers behind a provider edge."""

from collections.abc import Mapping, Sequence

from .jobs import (ACCESS, ANYWHERE, CORE, FAR, MTU, NAT_POOL, NEAR, PORTS, SIDES, Job, Role, Rule,
                   Side)

TENANT_VLANS = {1: 101, 2: 102}
CORE_VLAN, FAR_CORE_VLAN = 11, 12
FAR_LOOPBACK = "192.0.2.2"


def statements(prefix: str, *endings: str) -> str:
    return "".join(f"set {prefix} {ending}\n" for ending in endings)


def unit(port: int, vlan: int, address: str) -> str:
    """Unit 0 is untagged."""
    tagging = ["vlan-tagging", f"unit {vlan} vlan-id {vlan}"] if vlan else []
    return statements(f"interfaces ge-0/0/{port}", *tagging, f"mtu {MTU + 18}",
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


def provider_edge(loopback: str, side: Side, core: str, vlans: Mapping[int, int]) -> str:
    text = backbone(loopback, "192.0.2.100") + core
    for tenant, vlan in vlans.items():
        text += unit(ACCESS, vlan, f"{side.link[1]}/24") + statements(
            f"routing-instances tenant{tenant}", "instance-type vrf", "vrf-table-label",
            f"interface ge-0/0/{ACCESS}.{vlan}", f"vrf-target target:64512:{tenant}",
            f"route-distinguisher {loopback}:{tenant}",
            f"routing-options static route {side.hosts} next-hop {side.gateway}")
    return text


def policies(source: str, destination: str, rules: Sequence[Rule]) -> str:
    text = ""
    for number, rule in enumerate(rules):
        matches = [f"match application {'any' if rule.ports is None else f'udp{number}'}"]
        if rule.ports is not None:
            text += statements(f"applications application udp{number}", "protocol udp",
                               f"destination-port {rule.ports[0]}-{rule.ports[-1]}")
        for end, prefix in ("source", rule.source), ("destination", rule.destination):
            matches.append(f"match {end}-address {'any' if prefix == ANYWHERE else prefix}")
            if prefix != ANYWHERE:
                text += statements("security address-book global", f"address {prefix} {prefix}")
        text += statements(
            f"security policies from-zone {source} to-zone {destination} policy rule{number}",
            *matches, "then permit" if rule.permit else "then deny")
    return text


def vpn_firewall(rules: Sequence[Rule], vlans: Mapping[int, int]) -> str:
    text = (statements("security", "forwarding-options family mpls mode packet-based",
                       "flow tcp-session fin-invalidate-session")
            + statements("security zones security-zone core", "interfaces lo0.0",
                         f"interfaces ge-0/0/{CORE}.{CORE_VLAN}",
                         "host-inbound-traffic protocols all") + policies("core", "core", rules))
    for tenant, vlan in vlans.items():
        site, vpn = f"site{tenant}", f"vpn{tenant}"
        text += statements("security zones security-zone", f"{vpn} vrf tenant{tenant}",
                           f"{site} interfaces ge-0/0/{ACCESS}.{vlan}")
        text += policies(site, vpn, rules) + policies(vpn, site, rules)
    return text


def two_ports() -> str:
    return "".join(
        statements(f"interfaces ge-0/0/{port} unit 0 family", f"inet address {side.link[1]}/24",
                   f"inet6 address {side.link6[1]}/64")
        + statements("routing-options", f"static route {side.hosts} next-hop {side.gateway}",
                     f"rib inet6.0 static route {side.hosts6} next-hop {side.gateway6}")
        for port, side in zip(PORTS, SIDES))


def firewall(rules: Sequence[Rule]) -> str:
    return statements("security zones security-zone", f"inside interfaces ge-0/0/{ACCESS}.0",
                      f"outside interfaces ge-0/0/{CORE}.0") + policies("inside", "outside", rules)


SOURCE_NAT = (statements("security nat source", f"pool public address {NAT_POOL}")
              + statements("security nat source rule-set out", "from zone inside",
                           "to zone outside", f"rule all match source-address {NEAR.hosts}",
                           "rule all then source-nat pool public"))
SWITCH = (statements("interfaces", f"ge-0/0/{ACCESS}.0 family ethernet-switching")
          + statements("vlans", "default l3-interface irb.0"))
P = (backbone("192.0.2.100", "192.0.2.1", FAR_LOOPBACK)
     + statements("protocols bgp group core", "cluster 192.0.2.100")
     + core_link(CORE_VLAN, "198.51.100.2/30") + core_link(FAR_CORE_VLAN, "198.51.100.6/30"))


def near_edge(job: Job, vlans: Mapping[int, int]) -> str:
    return (provider_edge("192.0.2.1", NEAR, core_link(CORE_VLAN, "198.51.100.1/30"), vlans)
            + vpn_firewall(job.rules, vlans))


def far_edge(vlans: Mapping[int, int]) -> str:
    return provider_edge(FAR_LOOPBACK, FAR, core_link(FAR_CORE_VLAN, "198.51.100.5/30"), vlans)


def configuration(job: Job) -> str:
    if job.role is Role.VPN:
        return near_edge(job, TENANT_VLANS)
    if job.role is Role.ROUTER:
        return two_ports() + statements("security forwarding-options family",
                                        "inet mode packet-based")
    text = two_ports() + firewall(job.rules) + SOURCE_NAT * (job.role is Role.NAT)
    return text.replace(f"ge-0/0/{ACCESS}", "irb") + SWITCH if job.switched else text
