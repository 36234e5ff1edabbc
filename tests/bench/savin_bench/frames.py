"""The frames of the benchmark, as values."""

import struct
from dataclasses import dataclass, replace
from ipaddress import IPv4Address, IPv6Address

LOAD, PROBE = b"LOD", b"DNY"
TAG = struct.Struct("!I3sB")  # the flow, a mark and the stream, at the end of every frame
IPV4, IPV6, MPLS, VLAN = 0x0800, 0x86DD, 0x8847, 0x8100
TCP, UDP = 6, 17
FIN, SYN, ACK = 0x01, 0x02, 0x10
SHORTEST = 46  # the IP packet in a frame of 64 bytes
TCP_HEADER = 32

Address = IPv4Address | IPv6Address


def checksum(data: bytes) -> bytes:
    """Never zero, which to UDP would mean that there is none."""
    return (0xFFFF - int.from_bytes(data) % 0xFFFF).to_bytes(2)


@dataclass(frozen=True)
class Segment:
    flags: int
    sequence: int
    acknowledged: int


@dataclass(frozen=True)
class Packet:
    """UDP, or TCP if it has a segment. TCP without data has its tag in the timestamp option."""

    source: Address
    source_port: int
    destination: Address
    destination_port: int
    size: int = SHORTEST
    segment: Segment | None = None
    tag: bytes = bytes(TAG.size)
    ttl: int = 64

    @property
    def header_size(self) -> int:
        return 20 if self.source.version == 4 else 40

    @property
    def checksum_offset(self) -> int:
        """That of UDP or TCP."""
        return self.header_size + (16 if self.segment else 6)

    def reply(self) -> "Packet":
        return replace(self, source=self.destination, source_port=self.destination_port,
                       destination=self.source, destination_port=self.source_port)

    def _transport(self, size: int) -> bytes:
        header = struct.pack("!2H", self.source_port, self.destination_port)
        if self.segment:
            header += struct.pack("!2I2BH4x4B", self.segment.sequence, self.segment.acknowledged,
                                  TCP_HEADER << 2, self.segment.flags, 65535, 1, 1, 8, 10)
        else:
            header += struct.pack("!H", size)
        return header.ljust(size - len(self.tag), b"\0") + self.tag

    def __bytes__(self) -> bytes:
        addresses = self.source.packed + self.destination.packed
        protocol, size = TCP if self.segment else UDP, self.size - self.header_size
        if self.source.version == 4:
            header = struct.pack("!BxH4xBB", 0x45, self.size, self.ttl, protocol)
            # The same sum has two spellings, and a header's checksum is never 0xffff.
            header += checksum(header + addresses).replace(b"\xff\xff", b"\0\0")
        else:
            header = struct.pack("!B3xHBB", 0x60, size, protocol, self.ttl)
        transport = self._transport(size)
        packet = bytearray(header + addresses + transport)
        packet[self.checksum_offset:self.checksum_offset + 2] = checksum(
            addresses + struct.pack("!2H", protocol, size) + transport)
        return bytes(packet)


@dataclass(frozen=True)
class Link:
    """One direction of a link or a VLAN, with the labels that its packets carry."""

    source_mac: bytes
    destination_mac: bytes
    vlan: int | None = None
    labels: tuple[int, ...] = ()

    @property
    def header_size(self) -> int:
        return 14 + 4 * (bool(self.vlan) + len(self.labels))

    def back(self, *labels: int) -> "Link":
        return Link(self.destination_mac, self.source_mac, self.vlan, labels)

    def frame(self, packet: Packet, label_ttl: int | None = None) -> bytes:
        stack = [label << 12 | (depth == len(self.labels)) << 8 | (label_ttl or packet.ttl)
                 for depth, label in enumerate(self.labels, 1)]
        kind = MPLS if stack else IPV4 if packet.source.version == 4 else IPV6
        return (self.destination_mac + self.source_mac
                + (struct.pack("!2H", VLAN, self.vlan) if self.vlan else b"")
                + struct.pack(f"!H{len(stack)}I", kind, *stack) + bytes(packet))
