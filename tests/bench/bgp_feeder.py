"""A BGP speaker that only sends a table made beforehand, so that it costs almost nothing."""

import struct
import threading
import time
from contextlib import contextmanager, suppress
from socket import AF_INET6, inet_aton, inet_pton

from savin_lab import wait_for

AS_NUMBER = 64502
OPEN, UPDATE, KEEPALIVE = 1, 2, 4
ORIGIN, AS_PATH, NEXT_HOP, MP_REACH = 1, 2, 3, 14
PREFIXES_IN_PATH = 5
#: Each lies in the last route of its family.
LAST_ADDRESSES = ["198.51.100.1", "2001:db8:ffff::1"]


def message(kind, body=b""):
    return b"\xff" * 16 + struct.pack("!HB", 19 + len(body), kind) + body


def attribute(kind, value):
    return bytes([0x80 if kind == MP_REACH else 0x40, kind, len(value)]) + value


def update(origin_as, ipv4=b"", ipv6=b""):
    path = struct.pack("!BBIII", 2, 3, AS_NUMBER, 65000, origin_as)
    next_hop = inet_pton(AF_INET6, "2001:db8::2")
    attributes = attribute(ORIGIN, b"\0") + attribute(AS_PATH, path) + (
        attribute(NEXT_HOP, inet_aton("10.0.0.2")) if ipv4 else
        attribute(MP_REACH, struct.pack("!HBB16sB", 2, 1, 16, next_hop, 0) + ipv6))
    return message(UPDATE, struct.pack("!HH", 0, len(attributes)) + attributes + ipv4)


def in_paths(prefixes):
    return [b"".join(prefixes[start:start + PREFIXES_IN_PATH])
            for start in range(0, len(prefixes), PREFIXES_IN_PATH)]


def full_table(ipv4_count, ipv6_count):
    """Every fourth /24 from 11.0.0.0, and /48s spread over 2400::/12."""
    ipv4 = [b"\x18" + ((11 << 16) + 4 * n).to_bytes(3) for n in range(ipv4_count - 1)]
    ipv6 = [b"\x30" + ((0x2400 << 32) + (n // 8 << 18) + n % 8).to_bytes(6)
            for n in range(ipv6_count - 1)]
    ipv4.append(b"\x18" + inet_aton(LAST_ADDRESSES[0])[:3])
    ipv6.append(b"\x30" + inet_pton(AF_INET6, LAST_ADDRESSES[1])[:6])
    return b"".join([
        *(update(100_000 + n, ipv4=some) for n, some in enumerate(in_paths(ipv4))),
        *(update(100_000 + n, ipv6=some) for n, some in enumerate(in_paths(ipv6)))])


def open_session(host, address):
    """With a hold time of 0, so that a busy router cannot lose it."""
    capabilities = struct.pack("!BBHH BBHH BBI", 1, 4, 1, 1, 1, 4, 2, 1, 65, 4, AS_NUMBER)
    body = struct.pack("!BHH4sBBB", 4, AS_NUMBER, 0, inet_aton("10.0.0.2"),
                       2 + len(capabilities), 2, len(capabilities)) + capabilities
    session = host.socket()
    with suppress(OSError):
        session.connect((address, 179))
        session.sendall(message(OPEN, body) + message(KEEPALIVE))
        if session.recv(19)[18:] == bytes([OPEN]):
            return session
    session.close()


def drain(session):
    with suppress(OSError):
        while session.recv(1 << 16):
            pass


def send(session, updates):
    with suppress(OSError):
        session.sendall(updates)
        # bgpd leaves the end of a long burst in its buffer until more arrives.
        while True:
            time.sleep(0.1)
            session.sendall(message(KEEPALIVE))


@contextmanager
def feeding(host, address, updates):
    with wait_for(lambda: open_session(host, address), "a BGP session") as session:
        for work in (lambda: drain(session)), (lambda: send(session, updates)):
            threading.Thread(target=work, daemon=True).start()
        yield
