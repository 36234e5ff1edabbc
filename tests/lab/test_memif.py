"""memif ports, against DPDK's client and against one that describes its memory wrongly."""

import mmap
import os
import socket
import struct

import pytest
from savin_lab import wait_for
from scapy.all import ARP, Ether

ACK, HELLO, INIT, ADD_REGION, ADD_RING, CONNECT, CONNECTED, DISCONNECT = range(1, 9)
SIZE, SLOTS_LOG2 = 1 << 16, 3
TO_CLIENT, TO_SERVER = RINGS = 0, 1
RING_BYTES, BUFFERS = 1024, 4096
HEAD, TAIL, SLOTS = 6, 64, 128
ASKING = bytes(Ether(src="02:00:00:00:00:09", dst="ff:ff:ff:ff:ff:ff")
               / ARP(hwsrc="02:00:00:00:00:09", psrc="192.0.2.9", pdst="192.0.2.1"))


def configuration(host):
    return ("set interfaces ge-0/0/0 mtu 9014\n"
            f"set interfaces ge-0/0/0 unit 0 family inet address 192.0.2.{host}/24\n"
            "set security forwarding-options family inet mode packet-based\n")


@pytest.fixture(scope="module")
def path(shared_lab):
    path = shared_lab.dir / "memif"
    shared_lab.router("server", configuration(1),
                      options=[f"--port=ge-0/0/0=memif:{path}"]).wait_until_ready()
    return path


class Client:
    def __init__(self, path):
        self.socket = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        self.socket.settimeout(60)
        self.socket.connect(str(path))
        self.file = os.memfd_create("memif")
        os.ftruncate(self.file, SIZE)
        self.memory = mmap.mmap(self.file, SIZE)
        self.heads = [0, 0]
        assert self.socket.recv(128)[0] == HELLO

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()
        os.close(self.file)

    def ask(self, kind, body=b"", fds=()):
        socket.send_fds(self.socket, [(struct.pack("H", kind) + body).ljust(128, b"\0")], fds)
        return self.socket.recv(128)

    def add_region(self, size=SIZE):
        assert self.ask(INIT, struct.pack("H", 0x200))[0] == ACK
        return self.ask(ADD_REGION, struct.pack("=HQ", 0, size), [self.file])

    def add_ring(self, ring, offset):
        with open(os.eventfd(0)) as signal:
            return self.ask(ADD_RING, struct.pack("=3HIB", ring, 0, 0, offset, SLOTS_LOG2),
                            [signal.fileno()])

    def connect(self):
        self.add_region()
        for ring in RINGS:
            struct.pack_into("I", self.memory, ring * RING_BYTES, 0x3E31F20)
            self.add_ring(ring, ring * RING_BYTES)
        assert self.ask(CONNECT)[0] == CONNECTED

    def post(self, ring, *slots):
        """Each slot is its flags, region, size and offset."""
        for slot in slots:
            struct.pack_into("2H2I", self.memory, ring * RING_BYTES + SLOTS + 16 * self.heads[ring],
                             *slot)
            self.heads[ring] += 1
        struct.pack_into("H", self.memory, ring * RING_BYTES + HEAD, self.heads[ring])

    def tail(self, ring):
        return struct.unpack_from("H", self.memory, ring * RING_BYTES + TAIL)[0]


def test_memory_that_is_not_there_is_refused(path):
    with Client(path) as client:
        assert b"larger than its file" in client.add_region(2 * SIZE)
    with Client(path) as client:
        client.add_region()
        assert b"outside its region" in client.add_ring(TO_SERVER, SIZE - 128)
    with Client(path) as client:
        client.add_region()
        assert b"a ring is missing" in client.ask(CONNECT)


def test_slots_outside_the_memory_are_dropped_and_chains_are_joined(shared_lab, path):
    with Client(path) as client:
        client.connect()
        wait_for(lambda: "192.0.2.0/24" in shared_lab.routers["server"].cli("show route"), "a link")
        client.memory[BUFFERS:BUFFERS + len(ASKING)] = ASKING
        answer = 2 * BUFFERS
        client.post(TO_CLIENT, (0, 0, 16, answer), (0, 0, 2048, answer + 16))
        client.post(TO_SERVER, (0, 0, 64, SIZE - 32), (0, 5, 64, BUFFERS), (0, 0, 20000, BUFFERS),
                    (1, 0, 20, BUFFERS), (0, 0, len(ASKING) - 20, BUFFERS + 20))
        wait_for(lambda: client.tail(TO_CLIENT) == 2, "an answer in two slots")
        reply = Ether(client.memory[answer:answer + len(ASKING)])
        assert (reply[ARP].op, reply[ARP].psrc, reply[ARP].pdst) == (2, "192.0.2.1", "192.0.2.9")
        assert client.tail(TO_SERVER) == 5


def test_a_dpdk_client_exchanges_frames_and_may_come_again(shared_lab, path):
    device = f"dpdk:net_memif0,role=client,socket-abstract=no,socket={path},mac=02:00:00:00:00:02"
    client = shared_lab.router("client", configuration(2).replace("9014", "1400"),
                               options=[f"--port=ge-0/0/0={device}"])
    for size in 56, 1300:
        client.wait_until_ready()
        wait_for(lambda: " 0% packet loss" in client.try_cli(
            f"ping 192.0.2.1 count 1 size {size}").stdout, "an answer")
        client.stop()
        client.start()
