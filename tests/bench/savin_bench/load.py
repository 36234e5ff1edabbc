"""What the generator is to send, and what each frame must have become."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from ipaddress import IPv4Address
from typing import Any

from .frames import LOAD, PROBE, TAG, Link, Packet
from .jobs import DENIED_PORT, NAT_POOL

NOWHERE = IPv4Address(0)


class Translation(Enum):
    NONE = auto()
    OUT = auto()   # the source becomes any address and port of the pool
    BACK = auto()  # sent to that address and port, it must reach the flow's own


@dataclass(frozen=True)
class Field:
    """Adds (flow >> shift) % values to part of a packet, `raised` bits up."""

    name: str  # an address or a port of Packet
    shift: int
    values: int
    raised: int = 0

    def reply(self) -> "Field":
        swapped = {"source": "destination", "destination": "source"}
        end, _, port = self.name.partition("_")
        return replace(self, name=swapped[end] + (port and "_port"))

    def apply(self, packet: Packet, flow: int) -> Packet:
        value = (flow >> self.shift) % self.values << self.raised
        return replace(packet, **{self.name: getattr(packet, self.name) + value})

    def describe(self, packet: Packet) -> dict[str, int]:
        address, ports = len(packet.source.packed), packet.header_size
        last_word = {"source": ports - address - 2, "destination": ports - 2,
                     "source_port": ports, "destination_port": ports + 2}[self.name]
        return {"offset": last_word - self.raised // 16 * 2, "shift": self.shift,
                "values": self.values, "raised": self.raised % 16}


@dataclass(frozen=True)
class Template:
    packet: Packet
    arrives: Link
    leaves: Link


def _text(frame: bytes) -> str:
    return base64.b64encode(frame).decode()


@dataclass(frozen=True)
class Stream:
    """One frame for each flow. The flows take the templates in turn."""

    port: int
    templates: Sequence[Template]
    fields: Sequence[Field]
    translation: Translation = Translation.NONE
    lag: int = 0

    def describe(self, number: int) -> dict[str, Any]:
        changes: dict[str, Any] = {"tag": TAG.pack(0, LOAD, number)}
        fields = self.fields
        if self.translation is Translation.BACK:
            changes |= {"destination": NOWHERE, "destination_port": 0}
            fields = [field for field in fields if field.name.startswith("source")]
        first = self.templates[0]
        return {"port": self.port, "lag": self.lag, "ip": first.arrives.header_size,
                "checksum": first.packet.checksum_offset,
                "to_translation": self.translation is Translation.BACK,
                "fields": [field.describe(first.packet) for field in fields],
                "templates": [_text(each.arrives.frame(replace(each.packet, **changes)))
                              for each in self.templates]}

    def probe(self) -> bytes:
        """A frame that the rules deny, and that no session expects."""
        first = self.templates[0]
        packet = replace(first.packet, destination_port=DENIED_PORT, segment=None,
                         tag=TAG.pack(0, PROBE, 0))
        if self.translation is Translation.BACK:
            packet = replace(packet, destination=NAT_POOL[0])
        return first.arrives.frame(packet)


@dataclass(frozen=True)
class Direction:
    """The streams that are sent together, and measured as one."""

    name: str
    streams: Sequence[Stream]
    flow_bits: int
    filtered: bool = True

    def describe(self) -> dict[str, Any]:
        return {"streams": [stream.describe(number) for number, stream in enumerate(self.streams)],
                "flow_bits": self.flow_bits,
                "probe": _text(self.streams[0].probe() if self.filtered else b"")}

    def _origin(self, sample: bytes) -> tuple[Stream, Template]:
        tag = sample[-TAG.size:]
        flow, _, number = TAG.unpack(tag)
        stream = self.streams[number % len(self.streams)]
        template = stream.templates[flow % len(stream.templates)]
        packet = replace(template.packet, tag=tag)
        for field in stream.fields:
            packet = field.apply(packet, flow)
        return stream, replace(template, packet=packet)

    def untouched(self, sample: bytes) -> bytes:
        """The sample as it was sent."""
        _, origin = self._origin(sample)
        return origin.arrives.frame(origin.packet)

    def forwarded(self, sample: bytes, label_ttl: int | None = None) -> bytes:
        """What the sample should be, to the byte."""
        stream, origin = self._origin(sample)
        packet = replace(origin.packet, ttl=origin.packet.ttl - 1)
        if stream.translation is Translation.OUT:
            ip = sample[origin.leaves.header_size:].ljust(packet.size)
            address = IPv4Address(ip[12:16])
            packet = replace(packet, source=address if address in NAT_POOL else NAT_POOL[0],
                             source_port=int.from_bytes(ip[20:22]))
        return origin.leaves.frame(packet, label_ttl)

    def agrees(self, sample: bytes, expected: bytes) -> bool:
        """A checksum of zero has two spellings, but for UDP, where one of them means none."""
        if sample == expected:
            return True
        packet = self._origin(expected)[1].packet
        ip = len(expected) - packet.size
        places = [ip + 10] * (packet.source.version == 4)
        places += [ip + packet.checksum_offset] * bool(packet.segment)
        return any({sample[at:at + 2], expected[at:at + 2]} == {b"\0\0", b"\xff\xff"}
                   and sample[:at] + sample[at + 2:] == expected[:at] + expected[at + 2:]
                   for at in places)
