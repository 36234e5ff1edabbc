"""The frames of the benchmark, as values."""

import struct
from dataclasses import dataclass, replace
from ipaddress import IPv4Address

LOAD, PROBE = b"LOAD", b"DENY"
PAYLOAD_SIZE = 18  # for the 46 bytes that the shortest Ethernet frame carries
IPV4, MPLS, VLAN = 0x0800, 0x8847, 0x8100
UDP = 17


def checksum(data: bytes) -> bytes:
    """Never zero, which to UDP would mean that there is none."""
    return (0xFFFF - int.from_bytes(data) % 0xFFFF).to_bytes(2)


@dataclass(frozen=True)
class Datagram:
    source: IPv4Address
    source_port: int
    destination: IPv4Address
    destination_port: int
    payload: bytes
    ttl: int = 64

    def reply(self) -> "Datagram":
        return replace(self, source=self.destination, source_port=self.destination_port,
                       destination=self.source, destination_port=self.source_port)

    def __bytes__(self) -> bytes:
        addresses = self.source.packed + self.destination.packed
        size = 8 + len(self.payload)
        udp = struct.pack("!3H", self.source_port, self.destination_port, size)
        ip = struct.pack("!BxH4xBB", 0x45, 20 + size, self.ttl, UDP)
        # The same sum has two spellings, and a header's checksum is never 0xffff.
        ip_sum = checksum(ip + addresses).replace(b"\xff\xff", b"\0\0")
        udp_sum = checksum(addresses + struct.pack("!2H", UDP, size) + udp + self.payload)
        return ip + ip_sum + addresses + udp + udp_sum + self.payload


@dataclass(frozen=True)
class Link:
    """One direction of a VLAN, with the labels that its packets carry."""

    source_mac: bytes
    destination_mac: bytes
    vlan: int
    labels: tuple[int, ...] = ()

    def back(self, *labels: int) -> "Link":
        return Link(self.destination_mac, self.source_mac, self.vlan, labels)

    def frame(self, datagram: Datagram) -> bytes:
        stack = [label << 12 | (depth == len(self.labels)) << 8 | datagram.ttl
                 for depth, label in enumerate(self.labels, 1)]
        return (self.destination_mac + self.source_mac
                + struct.pack(f"!3H{len(stack)}I", VLAN, self.vlan, MPLS if stack else IPV4, *stack)
                + bytes(datagram))


def payload(flow: int, mark: bytes = LOAD) -> bytes:
    return flow.to_bytes(PAYLOAD_SIZE - len(mark)) + mark


def flow_of(frame: bytes) -> int:
    return int.from_bytes(frame[-PAYLOAD_SIZE:-len(LOAD)])
