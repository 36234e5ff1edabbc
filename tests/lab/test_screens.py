"""Screens against Linux's own TCP, with their counters and alarms."""

import re

import pytest
from savin_lab import wait_for
from traffic import Server, connect, echoes, who_answers

FIREWALL = """
set system services ssh
set system syslog file alarms any error
set interfaces ge-0/0/0 unit 0 family inet address 10.0.0.1/24
set interfaces ge-0/0/0 unit 0 family inet6 address fd00::1/64
set interfaces ge-0/0/1 unit 0 family inet address 10.0.1.1/24
set interfaces ge-0/0/1 unit 0 family inet6 address fd01::1/64
set security screen ids-option guard tcp syn-flood attack-threshold 1
set security screen ids-option guard icmp large
set security zones security-zone outside interfaces ge-0/0/0.0
set security zones security-zone outside screen guard
set security zones security-zone outside host-inbound-traffic system-services ssh
set security zones security-zone inside interfaces ge-0/0/1.0
set security policies default-policy permit-all
"""


@pytest.fixture(scope="module")
def client(shared_lab):
    return shared_lab.host("client", "outside", ["10.0.0.2/24", "fd00::2/64"],
                           ["10.0.0.1", "fd00::1"])


@pytest.fixture(scope="module")
def started(shared_lab, client):
    Server(shared_lab.host("server", "inside", ["10.0.1.2/24", "fd01::2/64"],
                           ["10.0.1.1", "fd01::1"]), "server")
    router = shared_lab.router("fw", FIREWALL, {"ge-0/0/0": "outside", "ge-0/0/1": "inside"})
    router.wait_until_ready()
    wait_for(lambda: client.can_ping("10.0.1.2") and client.can_ping("fd01::2"),
             "the router to forward")
    return router


@pytest.fixture
def router(started):
    started.cli("clear security screen statistics zone outside")
    return started


def caught(router, title):
    statistics = router.cli("show security screen statistics zone outside")
    return int(re.search(rf"^  {title} +(\d+)$", statistics, re.MULTILINE)[1])


def connect_by_cookie(router, client, address, port, greeting):
    def attempt():
        """Of two connections in one second, the second is past the threshold."""
        connect(client, address, port, seconds=30)[0].close()
        before = caught(router, "TCP SYN flood")
        connection, name = connect(client, address, port, seconds=30)
        assert name.startswith(greeting)
        if caught(router, "TCP SYN flood") > before:
            return connection
        connection.close()

    return wait_for(attempt, "a connection during a flood")


@pytest.mark.parametrize("address", ["10.0.1.2", "fd01::2"])
def test_a_real_client_gets_through_by_cookie(router, client, address):
    with connect_by_cookie(router, client, address, 8080, "server") as connection:
        assert echoes(connection, 1 << 20)


@pytest.mark.parametrize("address", ["10.0.0.1", "fd00::1"])
def test_the_router_itself_is_reached_by_cookie(router, client, address):
    wait_for(lambda: who_answers(client, address, 22), "the SSH server")
    with connect_by_cookie(router, client, address, 22, "SSH-2.0") as connection:
        connection.sendall(b"SSH-2.0-client\r\n")
        assert connection.recv(1), "no key exchange begins"


def test_a_screen_is_shown_with_its_defaults(router):
    shown = router.cli("show security screen ids-option guard")
    assert re.findall(r"^  (\S.*?)  +(\w+)$", shown, re.MULTILINE) == [
        ("TCP SYN flood threshold", "1"), ("SYN flood source threshold", "4000"),
        ("SYN flood destination threshold", "4000"), ("ICMP large packet", "enabled")]
    assert "no screen 'gard'" in router.try_cli("show security screen ids-option gard").stderr


def test_an_alarm_is_counted_and_logged(router, client):
    assert client.run("ping", "-c1", "-W1", "-s1200", "10.0.1.2", check=False).returncode
    assert caught(router, "ICMP large packet") == 1
    assert "ICMP large packet" in router.cli("show security screen statistics interface ge-0/0/0.0")
    alarm = ("RT_SCREEN_ICMP: Large ICMP packet! source: 10.0.0.2, destination: 10.0.1.2, "
             "zone name: outside, interface name: ge-0/0/0.0, action: drop")
    wait_for(lambda: alarm in router.cli("show log alarms"), "the alarm")
