"""A full disk, and traffic all through boot and shutdown."""

import itertools
import shutil
import socket
import subprocess
import threading
from contextlib import suppress

import pytest
from labs import running_lab
from netconf import Site
from processes import restart
from savin_lab import wait_for
from servers import udp_server

POLICY = "set security policies from-zone inside to-zone outside policy out"
FIREWALL = f"""
set interfaces ge-0/0/0 unit 0 family inet address 10.0.0.1/24
set interfaces ge-0/0/1 unit 0 family inet address 10.0.1.1/24
set security zones security-zone inside interfaces ge-0/0/0.0
set security zones security-zone outside interfaces ge-0/0/1.0
set applications application allowed protocol udp destination-port 7000
{POLICY} match source-address any destination-address any application [ allowed junos-ping ]
{POLICY} then permit
{POLICY} then log session-init
"""
PORTS = {"ge-0/0/0": "inside", "ge-0/0/1": "outside"}


def add_hosts(lab):
    return (lab.host("inside", "inside", ["10.0.0.2/24"], ["10.0.0.1"]),
            lab.host("outside", "outside", ["10.0.1.2/24"], ["10.0.1.1"]))


@pytest.fixture
def small_disk(tmp_path):
    """A lab whose router keeps all its state on 8 MiB."""
    disk = tmp_path / "r1"
    disk.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=8m", "small", disk], check=True)
    try:
        with running_lab(tmp_path) as lab:
            yield lab
    finally:
        subprocess.run(["umount", "--lazy", disk], check=True)


def test_logs_cannot_fill_the_disk_and_a_full_one_stops_only_commits(small_disk):
    inside, _ = add_hosts(small_disk)
    site = Site(small_disk, FIREWALL + "set system syslog file all any any\n"
                                       "set system syslog file all archive size 1g\n", PORTS)
    router = site.router
    ports = itertools.cycle(range(1024, 65536))  # Only a new session is logged.

    def logs_are_stopped():
        for port in itertools.islice(ports, 1000):
            with inside.socket(kind=socket.SOCK_DGRAM) as udp:
                udp.bind(("", port))
                udp.sendto(b"x", ("10.0.1.2", 7000))
        return "disk is nearly full" in router.cli("show system alarms")

    def works():
        wait_for(lambda: inside.can_ping("10.0.1.2"), "the router to forward")
        site.wait_for_port(22)
        assert "Hostname: before" in site.host.run(*site.ssh("admin", "show version")).stdout

    wait_for(logs_are_stopped, "the logs to reach their limit", 180)
    assert logs_are_stopped()
    room = shutil.disk_usage(router.dir).free
    assert logs_are_stopped() and logs_are_stopped()
    assert room - shutil.disk_usage(router.dir).free < 64 << 10
    router.configure("set system host-name before")

    filler = router.dir / "home/filler"
    with suppress(OSError), filler.open("wb", buffering=0) as file:
        while file.write(bytes(4096)):
            pass
    result = router.try_cli("configure private", "set system host-name after",
                            f"set interfaces ge-0/0/0 description {'x' * 100_000}", "commit")
    assert result.returncode != 0 and "disk is full" in result.stderr
    works()

    router.stop()
    # At a start this is written afresh, and the room that it had may have gone.
    (router.dir / "state/config/config.db-shm").unlink()
    with suppress(OSError), filler.open("ab", buffering=0) as file:
        while file.write(bytes(4096)):
            pass
    restart(router)
    works()

    router.cli(f"file delete {filler}")
    router.configure("set system host-name after")


def test_nothing_that_the_policy_denies_passes_during_boot_or_shutdown(lab):
    inside, outside = add_hosts(lab)
    router = lab.router("r1", FIREWALL, PORTS)
    router.stop()
    # With no ARP to wait for, the hosts send from the first moment to the last.
    for host, port, address in (inside, "ge-0/0/0", "10.0.0.1"), (outside, "ge-0/0/1", "10.0.1.1"):
        link = router.interfaces[port]
        mac = router.run("ip", "-brief", "link", "show", link).stdout.split()[2]
        host.ip(f"neighbour replace {address} lladdr {mac} dev eth0 nud permanent")

    allowed, leaked, done = [], [], threading.Event()
    flows = [(inside, "10.0.1.2", 7000), (inside, "10.0.1.2", 7001), (outside, "10.0.0.2", 7000)]

    def send():
        while not done.wait(0.001):
            for host, address, port in flows:
                # A denial is remembered, so only a new source port asks the policies again.
                with host.socket(kind=socket.SOCK_DGRAM) as udp, suppress(OSError):
                    udp.sendto(b"x", (address, port))

    sender = threading.Thread(target=send, daemon=True)
    with (udp_server(outside, 7000, lambda *seen: allowed.append(seen)),
          udp_server(outside, 7001, lambda *seen: leaked.append(seen)),
          udp_server(inside, 7000, lambda *seen: leaked.append(seen))):
        sender.start()
        try:
            for stop in router.stop, lambda: router.process.kill(), router.stop:
                router.start()
                router.wait_until_ready()
                allowed.clear()
                wait_for(lambda: allowed, "the permitted flow")
                stop()
                router.process.wait()
        finally:
            done.set()
            sender.join()
    assert not leaked
