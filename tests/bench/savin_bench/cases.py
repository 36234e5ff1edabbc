"""What each case sends, and what must come out."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from ipaddress import IPv4Address

from .frames import PAYLOAD_SIZE, PROBE, Datagram, Link, flow_of, payload
from .network import (ACCESS, CORE, DENIED_PORT, INSIDE_VLAN, NAT_POOL, OUTSIDE_VLAN, TENANTS,
                      Network)

FRAMES_FOR_A_PROBE = 4096
NEAR, FAR = IPv4Address("10.1.0.0"), IPv4Address("10.2.0.0")


@dataclass(frozen=True)
class Flow:
    datagram: Datagram
    arrives: Link
    leaves: Link


@dataclass(frozen=True)
class Direction:
    name: str
    port: int
    flows: Sequence[Flow]
    translated: bool = False

    def frames(self, seed: int) -> list[bytes]:
        """Every flow, in an order that no prefetcher can guess, with denied probes among them."""
        frames = [flow.arrives.frame(flow.datagram) for flow in self.flows]
        frames *= max(1, FRAMES_FOR_A_PROBE // len(frames))
        probe = replace(self.flows[0].datagram, destination_port=DENIED_PORT,
                        payload=payload(0, PROBE))
        frames += [self.flows[0].arrives.frame(probe)] * (len(frames) // FRAMES_FOR_A_PROBE)
        random.Random(seed).shuffle(frames)
        return frames

    def sent(self, sample: bytes) -> bytes:
        flow = self.flows[flow_of(sample)]
        return flow.arrives.frame(flow.datagram)

    def forwarded(self, sample: bytes) -> bytes:
        """What the sample should be, to the byte. NAT may choose any address of its pool."""
        flow = self.flows[flow_of(sample)]
        datagram = replace(flow.datagram, ttl=flow.datagram.ttl - 1)
        if self.translated:
            udp = sample[-PAYLOAD_SIZE - 8:]
            address = IPv4Address(sample[-len(udp) - 8:][:4])
            datagram = replace(datagram, source=address if address in NAT_POOL else NAT_POOL[0],
                               source_port=int.from_bytes(udp[:2]))
        return flow.leaves.frame(datagram)


def datagram(flow: int, pair: int) -> Datagram:
    """Pairs make a full mesh of up to 256 hosts on each side."""
    return Datagram(NEAR + 1 + pair // 256, 1024, FAR + 1 + pair % 256, 1024, payload(flow))


def l3vpn(network: Network, sessions: int) -> list[Direction]:
    links = [(network.from_host(100 + tenant), network.to_core(tenant), network.from_core(tenant))
             for tenant in TENANTS]
    push, pop = [], []
    for flow in range(sessions):
        pair, tenant = divmod(flow, len(TENANTS))
        from_site, to_core, from_core = links[tenant]
        push.append(Flow(datagram(flow, pair), from_site, to_core))
        pop.append(Flow(datagram(flow, pair).reply(), from_core, from_site.back()))
    return [Direction("push", ACCESS, push), Direction("pop", CORE, pop)]


def nat(network: Network, sessions: int) -> list[Direction]:
    inside, outside = network.from_host(INSIDE_VLAN), network.from_host(OUTSIDE_VLAN, CORE).back()
    flows = [Flow(datagram(flow, flow), inside, outside) for flow in range(sessions)]
    return [Direction("out", ACCESS, flows, translated=True)]


CASES: dict[str, Callable[[Network], list[Direction]]] = {
    "l3vpn-1": lambda network: l3vpn(network, 1),
    "l3vpn-64k": lambda network: l3vpn(network, 65536),
    "nat-64k": lambda network: nat(network, 65536),
}
