"""The cases: for each, a job and the traffic that is sent through it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from ipaddress import IPv4Network

from .frames import ACK, FIN, SHORTEST, SYN, TCP_HEADER, Packet, Segment
from .jobs import (ACCESS, ALL_PORTS, CORE, DENY_PROBES, FAR, MANY_ROUTES_START, NEAR, Job, Path,
                   Role, Rule)
from .load import Direction, Field, Stream, Template, Translation

DATAGRAM = Packet(NEAR.hosts[1], 1024, FAR.hosts[1], 1024)
DATAGRAM6 = Packet(NEAR.hosts6[1], 1024, FAR.hosts6[1], 1024, size=56)
IMIX = 7 * [SHORTEST] + 4 * [576] + [1500]
CONCURRENT_CONNECTIONS = 750_000
# More steps than the rings hold, so that no segment overtakes the one that it answers.
ROUND_TRIP = 2048
KINDS_OF_RULE = 5


@dataclass(frozen=True)
class Case:
    job: Job
    directions: Callable[[Sequence[Path]], list[Direction]]
    #: How many sessions there are to be, at least, while it is measured.
    sessions: int = 0
    #: If set, every step starts a new flow, and a run is this many steps.
    fresh_steps: int = 0
    packets_per_flow: int = 1
    #: Whether its no-drop rate and latency are measured too.
    paced: bool = False


def outward(paths: Sequence[Path], packets: Sequence[Packet], fields: Sequence[Field]) -> Stream:
    return Stream(ACCESS, [Template(packet, path.from_near, path.to_far)
                           for packet in packets for path in paths], fields)


def inward(paths: Sequence[Path], packets: Sequence[Packet], fields: Sequence[Field]) -> Stream:
    """The replies to outward() of the same."""
    return Stream(CORE, [Template(packet.reply(), path.from_far, path.to_near)
                         for packet in packets for path in paths],
                  [field.reply() for field in fields])


def mesh(job: Job, flow_bits: int, packets: Sequence[Packet], paths: Sequence[Path]
         ) -> list[Direction]:
    """Each near host talks to 256 far ones. Every tenant uses the same addresses."""
    tenant_bits = len(paths).bit_length() - 1
    fields = [Field("destination", tenant_bits, 256), Field("source", tenant_bits + 8, 4096)]
    out, back = outward(paths, packets, fields), inward(paths, packets, fields)
    if job.role is Role.NAT:
        out = replace(out, translation=Translation.OUT)
        back = replace(back, translation=Translation.BACK)
    names = ("push", "pop") if job.role is Role.VPN else ("out", "back")
    return [Direction(name, [stream], flow_bits) for name, stream in zip(names, (out, back))]


def established(job: Job, flow_bits: int, sizes: Sequence[int] = (), paced: bool = False) -> Case:
    packet = DATAGRAM6 if job.ipv6 else DATAGRAM
    packets = [replace(packet, size=size) for size in sizes] or [packet]
    return Case(job, partial(mesh, job, flow_bits, packets), 1 << flow_bits, paced=paced)


def one_route(paths: Sequence[Path]) -> list[Direction]:
    fields = [Field("destination", 0, 256)]
    return [Direction("out", [outward(paths, [DATAGRAM], fields)], 8, filtered=False)]


def every_route(paths: Sequence[Path]) -> list[Direction]:
    fields = [Field("destination", 0, 256, raised=8), Field("destination", 8, 4096, raised=16)]
    packet = replace(DATAGRAM, destination=MANY_ROUTES_START + 1)
    return [Direction("out", [outward(paths, [packet], fields)], 20, filtered=False)]


def connections(paths: Sequence[Path]) -> list[Direction]:
    """A handshake, a request and its answer; and, much later, a close by both ends."""
    fields = [Field("destination", 1, 1024), Field("source", 11, 32768),
              Field("source_port", 26, 16)]
    request, answer, late = 64, 128, CONCURRENT_CONNECTIONS
    client, server = 1 + request, 1 + answer
    script = [(outward, 0, Segment(SYN, 0, 0), 0),
              (inward, 1 * ROUND_TRIP, Segment(SYN | ACK, 0, 1), 0),
              (outward, 2 * ROUND_TRIP, Segment(ACK, 1, 1), 0),
              (outward, 2 * ROUND_TRIP, Segment(ACK, 1, 1), request),
              (inward, 3 * ROUND_TRIP, Segment(ACK, 1, client), answer),
              (outward, late, Segment(FIN | ACK, client, server), 0),
              (inward, late + ROUND_TRIP, Segment(FIN | ACK, server, client + 1), 0),
              (outward, late + 2 * ROUND_TRIP, Segment(ACK, client + 1, server + 1), 0)]
    http = replace(DATAGRAM, destination_port=80)
    streams = [replace(way(paths, [replace(http, segment=segment, size=20 + TCP_HEADER + data)],
                           fields), lag=lag) for way, lag, segment, data in script]
    return [Direction("both", streams, 30)]


def _block(hosts: IPv4Network, start: int, size: int, number: int) -> IPv4Network:
    return IPv4Network((hosts[start + size * number], 33 - size.bit_length()))


def mixed_rules(count: int) -> tuple[Rule, ...]:
    """Five kinds in turn. No rule matches a flow of rule_traffic() that is meant for another."""
    return (DENY_PROBES, *(rule for n in range(count // KINDS_OF_RULE) for rule in [
        Rule(source=_block(NEAR.hosts, 0x0000, 1, n)),
        Rule(destination=_block(FAR.hosts, 0x0000, 8, n), ports=ALL_PORTS),
        Rule(_block(NEAR.hosts, 0x4000, 4, n), FAR.hosts, range(1024, 2048)),
        Rule(ports=range(16384 + 4 * n, 16384 + 4 * (n + 1))),
        Rule(NEAR.hosts, _block(FAR.hosts, 0x8000, 1, n), range(1024, 1025))]))


def rule_traffic(count: int, paths: Sequence[Path]) -> list[Direction]:
    """A stream for each kind of rule, spread evenly over the rules of that kind."""
    each = count // KINDS_OF_RULE
    plain = replace(DATAGRAM, source=NEAR.hosts[0xC001], destination=FAR.hosts[0xC001])
    kinds = [(replace(plain, source=NEAR.hosts[0x0000]), Field("source", 0, each)),
             (replace(plain, destination=FAR.hosts[0x0000]), Field("destination", 0, 8 * each)),
             (replace(plain, source=NEAR.hosts[0x4000]), Field("source", 0, 4 * each)),
             (replace(plain, destination_port=16384), Field("destination_port", 0, 4 * each)),
             (replace(plain, destination=FAR.hosts[0x8000]), Field("destination", 0, each))]
    return [Direction("out", [
        outward(paths, [packet], [field, Field("source_port", 0, 32768), Field(
            "destination" if field.name == "source" else "source", 15, 4096)])
        for packet, field in kinds], 27)]


def policies(count: int) -> Case:
    return Case(Job(Role.FIREWALL, mixed_rules(count)), partial(rule_traffic, count),
                sessions=500_000, fresh_steps=100_000)


VPN, NAT = Job(Role.VPN), Job(Role.NAT)

# The cases of one job share a router. They stand in order of size, so that none
# meets tables that an earlier one has grown.
CASES = {
    "route-1": Case(Job(Role.ROUTER), one_route),
    "route-1m": Case(Job(Role.ROUTER, routes=1 << 20), every_route),
    "l3vpn-1": established(VPN, 0),
    "l3vpn-64k": established(VPN, 16, paced=True),
    "imix": established(VPN, 16, IMIX),
    "1518": established(VPN, 16, [1500]),
    "jumbo": established(VPN, 16, [9000]),
    "l3vpn-1m": established(VPN, 20),
    "connections": Case(VPN, connections, CONCURRENT_CONNECTIONS, fresh_steps=1_000_000,
                        packets_per_flow=8),
    "nat-64k": established(NAT, 16, paced=True),
    "nat-1m": established(NAT, 20),
    "branch": established(replace(NAT, switched=True), 16),
    "ipv6-64k": established(Job(Role.FIREWALL, ipv6=True), 16),
    "policies-10": policies(10),
    "policies-10k": policies(10_000),
}
QUICK_CASES = ["l3vpn-1", "l3vpn-64k", "nat-64k"]
