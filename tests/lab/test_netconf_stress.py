"""NETCONF clients that send too much, too little or nonsense, or that go away."""

import os
import signal

import pytest
from netconf import Client, Site, errors
from savin_lab import wait_for

VERSION = "<get-software-information/>"
LAUGHS = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))


@pytest.fixture(scope="module")
def site(shared_lab):
    return Site(shared_lab)


@pytest.fixture(scope="module", params=["1.0", "1.1"])
def client(site, request):
    with Client(site, base=request.param) as client:
        yield client


def rpc(content):
    return f'<rpc message-id="9">{content}</rpc>'


def wait_until_nothing_is_left(site, sessions):
    wait_for(lambda: len(site.router.pids("savin-cli")) == sessions, "its process to end")
    wait_for(lambda: site.router.try_cli("configure exclusive").returncode == 0, "its lock to go")
    assert "doomed" not in site.router.cli("configure", "show")


def lock_and_edit(client):
    client.call("<lock-configuration/>")
    client.call("<load-configuration><configuration-set>set system host-name doomed"
                "</configuration-set></load-configuration>")


@pytest.mark.parametrize("message, tag, cause", [
    (lambda: rpc(VERSION + " " * (65 << 20)), "too-big", "limit of 64"),
    (lambda: rpc("<a/>" * 2_100_000), "malformed-message", "elements"),
    (lambda: rpc("<a>" * 100_000), "malformed-message", "too deeply"),
    (lambda: f'<!DOCTYPE rpc [<!ENTITY e0 "ha">{LAUGHS}]>' + rpc("<command>&e9;</command>"),
     "malformed-message", "DOCTYPE"),
    (lambda: '<!DOCTYPE rpc [<!ENTITY e SYSTEM "file:///etc/passwd">]>'
     + rpc("<command>&e;</command>"), "malformed-message", "DOCTYPE"),
    (lambda: rpc("<commit"), "malformed-message", "not well-formed"),
    (lambda: rpc("<command>\0</command>"), "malformed-message", "not well-formed"),
    (lambda: rpc(VERSION * 2), "malformed-message", "exactly one"),
], ids="huge wide deep laughs external unfinished nul double".split())
def test_a_hostile_request_is_refused_and_the_session_goes_on(client, message, tag, cause):
    client.send(message())
    reply = client.receive()
    [error] = errors(reply)
    assert error[0] == tag and cause in error[1] and reply.get("message-id") == "9"
    assert client.call(VERSION).findtext(".//host-name") == "r1"


def test_a_user_who_may_not_configure_can_send_only_a_little(site):
    with Client(site, "viewer") as viewer:
        assert errors(viewer.try_call(VERSION + " " * 100_000))[0][0] == "too-big"


@pytest.mark.parametrize("framing", [b"\n#0\n", b"\n#4294967296\n", b"\n#-1\n", b"<rpc>" * 9])
def test_a_bad_chunk_ends_the_session(site, framing):
    with Client(site) as client:
        client.write(framing)
        assert errors(client.receive())[0][0] == "malformed-message"
        assert client.read() == b""


def test_clients_that_stop_reading_or_writing_stall_nobody(site):
    lines = "\n".join(f"set interfaces ge-0/0/0 unit {n} description {'x' * 900}"
                      for n in range(6000))
    with Client(site) as reader, Client(site) as writer, Client(site) as other:
        reader.call("<open-configuration><private/></open-configuration>")
        reader.call(f"<load-configuration><configuration-set>{lines}</configuration-set>"
                    "</load-configuration>")
        reader.send(rpc("<get-configuration/>"))
        writer.write(b"\n#4000000000\n<rpc><commit")
        other.call("<commit/>")
        assert len(reader.receive().findall(".//unit/description")) == 6000


@pytest.mark.parametrize("last_words", [
    "", "\n#99\n<rpc><commit/></rpc>",
    "\n#46\n<rpc><ping><host>10.9.0.77</host></ping></rpc>\n##\n",
], ids=["idle", "within a message", "within an endless call"])
def test_a_client_that_dies_leaves_nothing_behind(site, last_words):
    wait_for(lambda: len(site.router.pids("savin-cli")) <= 1, "earlier sessions to end")
    sessions = len(site.router.pids("savin-cli"))
    with Client(site) as client:
        lock_and_edit(client)
        client.write(last_words.encode())
        if "ping" in last_words:
            wait_for(lambda: "10.9.0.77" in site.router.inside("ip", "neigh").stdout, "the ping")
    wait_until_nothing_is_left(site, sessions)


def test_a_client_that_falls_silent_is_probed_and_dropped(site):
    site.router.configure("set system services netconf ssh port 8300",
                          "set system services netconf ssh client-alive-interval 2")
    site.wait_for_port(8300)
    sessions = len(site.router.pids("savin-cli"))
    with Client(site, way=("-p8300", "-s", "netconf")) as client:
        lock_and_edit(client)
        client.process.send_signal(signal.SIGSTOP)
        wait_until_nothing_is_left(site, sessions)
    site.reset()
    site.wait_for_port(830)


def test_a_session_ends_when_its_lock_is_lost_to_a_restart(site):
    with Client(site) as client:
        lock_and_edit(client)
        os.kill(site.router.pids("savin-mgmtd")[0], signal.SIGKILL)
        assert client.read() == b""
