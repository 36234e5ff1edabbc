"""`monitor traffic` and `monitor security packet-drop`, on live packets."""

import re
import subprocess
from contextlib import ExitStack, contextmanager

import pexpect
import pytest
from savin_lab import wait_for
from tenants import INET, INET6, start_tenants
from traffic import Server, connect, echoes, who_answers


@pytest.fixture(scope="module")
def gateway(shared_lab):
    return start_tenants(shared_lab)


@pytest.fixture(scope="module")
def pc(shared_lab, gateway):
    return shared_lab.hosts["red-pc"]


@contextmanager
def monitoring(gateway, words):
    """Yields the CLI once it has said that it is listening."""
    with gateway.spawn("savin", "cli", "--dir", str(gateway.dir), "-c", f"monitor {words}",
                       stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as cli:
        try:
            assert re.match("Listening on|Starting packet drop", cli.stdout.readline())
            yield cli
        finally:
            cli.kill()


def rest_of(cli):
    return cli.communicate(timeout=60)[0]


def read_capture(host, path):
    with path.open("rb") as capture, host.entered():
        return subprocess.run(["tcpdump", "-n", "-r", "-"], stdin=capture, capture_output=True,
                              text=True, check=True).stdout


def test_a_drop_names_its_reason_and_policy(gateway, pc):
    words = "security packet-drop from-zone red destination-port 25 count 1"
    with monitoring(gateway, words) as cli:
        who_answers(pc, INET.distant, 26, seconds=0.1)
        who_answers(pc, INET.distant, 25, source=(INET.pc, 4000), seconds=0.1)
        assert re.fullmatch(
            r"\d\d:\d\d:\d\d\.\d{6}:LSYS-ID-00 10.0.0.2/4000-->198.51.100.10/25;tcp,ipid-\d+,"
            r"ge-0/0/2.0,Dropped by policy-deny:Denied by a security policy \(rest\)\n",
            rest_of(cli))


def test_a_packet_for_a_silent_neighbour_is_shown(gateway, pc):
    with monitoring(gateway, "security packet-drop destination-prefix 203.0.113.99 count 1") as cli:
        assert not pc.can_ping("203.0.113.99", seconds=0.1)
        assert re.search("-->203.0.113.99.*Dropped by no-neighbour", rest_of(cli))


def test_traffic_shows_a_packet_before_and_after_translation(gateway, pc):
    words = 'traffic matching "icmp6 and host 2001:db8:1::10" count 4 no-timestamp'
    with monitoring(gateway, words) as cli:
        assert pc.can_ping(INET.distant, seconds=30) and pc.can_ping(INET6.distant, seconds=30)
        assert [line.split(", id")[0] for line in rest_of(cli).splitlines()] == [
            "ge-0/0/2.0 In  IP6 fd00::2 > 2001:db8:1::10: ICMP echo request",
            "ge-0/0/0.0 Out IP6 2001:db8::20 > 2001:db8:1::10: ICMP echo request",
            "ge-0/0/0.0 In  IP6 2001:db8:1::10 > 2001:db8::20: ICMP echo reply",
            "ge-0/0/2.0 Out IP6 2001:db8:1::10 > fd00::2: ICMP echo reply"]


def test_a_port_is_shown_with_its_headers_and_bytes(gateway, pc):
    words = 'traffic interface ge-0/0/2 matching "tcp port 25" count 1 extensive print-hex size 18'
    with monitoring(gateway, words) as cli:
        who_answers(pc, INET.distant, 25, seconds=0.1)
        line, first, second = rest_of(cli).splitlines()
    assert re.search(r" In  \S+ > \S+, ethertype 0x0800, length 74: IP \(ttl 64, id \d+\) "
                     r"10.0.0.2.\d+ > 198.51.100.10.25: Flags \[S\], seq \d+, win \d+, length 0",
                     line)
    assert first.endswith(" 0800 4500") and second == "    0x0010:  003c"


def test_tcpdump_reads_the_capture_file(gateway, pc, tmp_path):
    path = tmp_path / "ping.pcapng"
    with monitoring(gateway, f"traffic matching icmp count 4 write-file {path}") as cli:
        assert pc.can_ping(INET.distant, "-s", "1001", seconds=30)
        assert rest_of(cli).startswith("4 packets written")
    assert path.stat().st_mode & 0o777 == 0o600
    assert re.findall(r"IP (\S+) > .* length 1009", read_capture(pc, path)) == [
        INET.pc, INET.red_pool, INET.distant, INET.distant]


@pytest.mark.filterwarnings("ignore:.*forkpty")
def test_ctrl_c_ends_a_quiet_capture_with_a_sound_file(gateway, pc, tmp_path):
    path = tmp_path / "empty.pcapng"
    with pexpect.spawn("savin", ["cli", "--dir", str(gateway.dir)], timeout=60) as cli:
        cli.expect("@gateway> ")
        cli.sendline(f'monitor traffic write-file {path} matching "port 7"')
        cli.expect("Listening on all data ports")
        cli.sendintr()
        cli.expect("0 packets written.*@gateway> ")
    assert read_capture(pc, path) == ""


def test_a_stalled_reader_misses_packets_and_forwarding_does_not(shared_lab, gateway, pc):
    with Server(shared_lab.hosts["internet"], "internet", 80), monitoring(
            gateway, "traffic print-hex") as cli:
        connection, _ = connect(pc, INET.distant, 80, seconds=30)
        with connection:
            assert echoes(connection, 4_000_000)
            gateway.configure("set security policies global policy rest description watched")
            assert echoes(connection)
        assert any("came too fast" in line for line in cli.stdout)


def test_monitors_are_limited_and_their_places_come_back(gateway, pc):
    def one_more():
        return gateway.try_cli("monitor traffic count 1")

    pinging = pc.spawn("ping", "-n", "-i0.2", INET.distant, stdout=subprocess.DEVNULL)
    with ExitStack() as running:
        for _ in range(7):
            running.enter_context(monitoring(gateway, 'traffic matching "port 7"'))
        wait_for(lambda: one_more().returncode == 0, "the earlier tests' monitors to end")
        running.enter_context(monitoring(gateway, 'traffic matching "port 7"'))
        assert "8 monitors are running already" in one_more().stderr
    wait_for(lambda: one_more().returncode == 0, "a place for a monitor")
    pinging.kill()


@pytest.mark.parametrize("words, cause", [
    ('traffic matching "tcp and and"', "cannot match 'tcp and and'"),
    ('traffic matching "ip6 protochain 6"', "needs a loop"),
    ("traffic interface fxp0", "fxp0 is not a data port"),
    ("traffic write-file /missing/folder/file", "cannot write '/missing/folder/file'"),
    ("traffic count 1 interface ge-0/0/9.0", "ge-0/0/9.0 is not a data port or a unit of one"),
    ("security packet-drop from-zone lan", "there is no zone 'lan'"),
])
def test_a_bad_argument_is_refused_with_its_cause(gateway, words, cause):
    result = gateway.try_cli(f"monitor {words}")
    assert result.returncode and cause in result.stderr
