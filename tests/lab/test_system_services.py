"""Names, time, syslog, the management instance, and the commands that look after a router."""

import os
import re
import time

import pexpect
import pytest
from netconf import ADDRESS, PASSWORD, Site
from savin_lab import wait_for
from servers import ask_time, name_server, time_server, udp_server, web_server

MANAGEMENT = "routing-instance mgmt_junos"
CONFIG = f"""
set system management-instance
set system domain-name lab.test
set system name-server 10.9.0.2 {MANAGEMENT}
set system static-host-mapping far inet 10.1.0.2
set routing-instances mgmt_junos routing-options static route 0/0 next-hop 10.9.0.2
set interfaces ge-0/0/0 unit 0 family inet address 10.0.0.1/24
set interfaces ge-0/0/0 unit 0 family inet address 10.0.0.7/24
set interfaces ge-0/0/0 unit 0 family inet6 address 2001:db8::1/64
set routing-options static route 10.1.0.0/24 next-hop 10.0.0.2
"""


@pytest.fixture(scope="module")
def lan(shared_lab):
    """A Linux router, with another host behind it."""
    lan = shared_lab.host("lan", "lan", ["10.0.0.2/24", "2001:db8::2/64"])
    shared_lab.host("far", "far", ["10.1.0.2/24"], ["10.1.0.1"])
    shared_lab.wiring.plug("far", lan, "eth1")
    lan.ip("link set eth1 up", "address add 10.1.0.1/24 dev eth1")
    lan.sysctl("ipv4/ip_forward", 1)
    return lan


@pytest.fixture(scope="module")
def started(shared_lab, lan):
    site = Site(shared_lab, CONFIG, {"ge-0/0/0": "lan"})
    site.host.ip("address add 192.0.2.9/32 dev lo")
    wait_for(lambda: lan.can_ping("10.0.0.1"), "the port to come up")
    with name_server(site.host, {"server.lab.test": "10.9.0.2", "lan.lab.test": "10.0.0.2"}):
        yield site


@pytest.fixture
def site(started):
    yield started
    started.reset()


@pytest.fixture
def router(started):
    return started.router


def pings(router, words):
    return "1 packets received" in router.cli(f"ping {words} count 1 wait 1")


def test_fxp0_has_an_instance_of_its_own_and_can_leave_it(site, router):
    wait_for(lambda: pings(router, f"192.0.2.9 {MANAGEMENT}"), "the management route")
    assert not pings(router, "10.9.0.2")
    assert "0.0.0.0/0" not in router.cli("show route table inet.0")
    assert "via fxp0.0" in router.cli("show route table mgmt_junos.inet.0 protocol static")
    assert re.search(r"fxp0.0 +up +up", router.cli("show interfaces terse"))

    router.configure("delete system management-instance", "delete routing-instances",
                     "delete system name-server",
                     "set routing-options static route 192.0.2.0/24 next-hop 10.9.0.2")
    wait_for(lambda: pings(router, "192.0.2.9"), "fxp0 to return")
    site.wait_for_port(22)
    site.reset()
    wait_for(lambda: pings(router, f"192.0.2.9 {MANAGEMENT}"), "fxp0 to leave again")
    site.wait_for_port(22)


def test_names_come_from_the_mapping_and_from_the_server(router):
    assert "PING lan (10.0.0.2)" in router.cli("ping lan count 1")
    assert "cannot resolve 'nowhere'" in router.try_cli("ping nowhere").stderr
    hops = router.cli("traceroute far").splitlines()
    assert [hop.split()[:2] for hop in hops[1:]] == [["1", "10.0.0.2"], ["2", "10.1.0.2"]]
    assert " 1  2001:db8::2 " in router.cli("traceroute 2001:db8::2")
    assert "no route" in router.try_cli("traceroute 10.77.0.1").stderr


def test_time_is_learned_and_served_in_every_instance_and_the_machine_keeps_its_own(site, router,
                                                                                    lan):
    senders, boot_time = set(), time.time() - time.monotonic()
    with time_server(site.host, 1000, senders):
        router.configure(f"set system ntp server server {MANAGEMENT}")
        wait_for(lambda: "*10.9.0.2 " in router.try_cli("show ntp associations").stdout, "NTP")
    assert senders == {ADDRESS}
    for host, address in (site.host, ADDRESS), (lan, "10.0.0.7"), (lan, "2001:db8::1"):
        stratum, ahead = wait_for(lambda: ask_time(host, address), f"the time from {address}")
        assert stratum == 2 and 900 < ahead < 1100
    assert "Time Source: NTP CLOCK" in router.cli("show system uptime")
    assert "Sets the machine's clock: no" in router.cli("show ntp status")
    assert abs(time.time() - time.monotonic() - boot_time) < 100

    router.configure("delete system ntp")
    assert not ask_time(lan, "10.0.0.7") and not router.pids("chronyd")


def test_a_server_that_lacks_the_key_is_not_believed(site, router, lan):
    senders = set()
    with time_server(lan, 1000, senders):
        router.configure(r'set system ntp authentication-key 1 type md5 value "a\n2 MD5 b"',
                         "set system ntp trusted-key 1", "set system ntp server 10.0.0.2 key 1",
                         "set system ntp source-address 10.0.0.7")
        assert wait_for(lambda: senders, "a request") == {"10.0.0.7"}
        assert re.search(r"\?10.0.0.2 +server +0 ", router.cli("show ntp associations"))
    assert "The clock is not synchronized" in router.cli("show system alarms")
    assert len(router.inside("cat", "/etc/chrony.keys").stdout.splitlines()) == 1


def test_a_named_syslog_host_gets_its_facilities_in_local_time(site, router):
    lines = []
    with udp_server(site.host, 514, lambda line, _: lines.append(line.decode())):
        router.configure("set system time-zone Asia/Kathmandu", "edit system syslog host server",
                         "set interactive-commands any", "set match-strings uptime",
                         "set facility-override local3", "set log-prefix edge",
                         "set explicit-priority", f"set {MANAGEMENT}")
        wait_for(lambda: "+0545" in router.cli("show version", "show system uptime") and lines,
                 "a record")
    assert all("show system uptime" in line for line in lines)
    hour, minute = re.match(r"<158>\w+ +\d+ (\d+):(\d+):\d+ r1 edge: mgd: "
                            r"%INTERACTIVE-COMMANDS-6-UI_CMDLINE_READ_LINE: ", lines[0]).groups()
    assert (time.time() // 60 + 345 - int(hour) * 60 - int(minute)) % 1440 < 10


def test_files_are_copied_here_and_by_url(router, tmp_path, started):
    files, content = {"/image": os.urandom(300_000)}, "\n".join(map(str, range(1000))) + "\n"
    (tmp_path / "text").write_text(content)
    with web_server(started.host, files):
        router.cli(f"set cli directory {tmp_path}", "file copy text copy", "file rename copy moved",
                   f"file copy http://server/image . {MANAGEMENT}",
                   f"file copy moved http://me:hush@server/put {MANAGEMENT}")
        missing = router.try_cli(f"file copy http://server/none {tmp_path}/text {MANAGEMENT}")
    assert missing.returncode != 0 and "404" in missing.stderr
    assert (tmp_path / "image").read_bytes() == files["/image"]
    assert files["/put"].decode() == content == router.cli(f"file show {tmp_path}/text")
    assert router.cli(f"file list {tmp_path}").split()[1:] == ["image", "moved", "text"]
    router.cli(f"file delete {tmp_path}/*e*")
    assert not os.listdir(tmp_path)
    assert "hush" not in router.cli("show log interactive-commands")
    assert "not a plain file" in router.try_cli("file show /dev/zero").stderr


def test_ssh_and_scp_leave_by_the_chosen_instance(started):
    with started.host.entered():
        client = pexpect.spawn("env", ["TERM=vt100", *started.ssh("admin")], timeout=60)
    with client:
        for awaited, line in [
            ("admin@r1> ", "ssh viewer@10.9.0.1"),
            ("Network is unreachable", ""), ("admin@r1> ", "ssh -oProxyCommand=id"),
            ("is not a HOST", "ssh viewer@10.0.0.7 source 10.0.0.1"),
            ("continue connecting", "yes"), ("password:", PASSWORD),
            ("viewer@r1> ", "show system users"), (" 10.0.0.1 ", "exit"),
            ("admin@r1> ", "show version | save a"),
            ("Wrote", f"file copy a admin@{ADDRESS}:b {MANAGEMENT}"),
            ("continue connecting", "yes"), ("password:", PASSWORD), ("admin@r1> ", "file show b"),
        ]:
            client.expect_exact(awaited)
            client.sendline(line)
        client.expect_exact("Hostname: r1")


def test_monitor_interface_counts_the_traffic(router, lan):
    flood = lan.spawn("ping", "-qi0.01", "10.0.0.1")
    rows = [row.split() for row in router.cli("monitor interface ge-0/0/0 count 2").splitlines()]
    flood.kill()
    assert [row[1:3] for row in rows[1:]] == [["ge-0/0/0", "up"]] * 2
    assert int(rows[2][3]) > int(rows[1][3]) and int(rows[2][5]) > int(rows[2][4]) > 0
    assert " fxp0 " in router.cli("monitor interface traffic count 1")
    assert "not found" in router.try_cli("monitor interface ge-9/9/9").stderr


@pytest.mark.parametrize("daemon, program", [("routing", "zebra"), ("forwarding", "savin-fwdd")])
def test_a_restarted_daemon_returns_with_its_configuration(router, daemon, program):
    before = router.pids(program)
    assert "process started" in router.cli(f"restart {daemon}")
    wait_for(lambda: router.pids(program) not in ([], before) and pings(router, "far"), "traffic")


def test_support_information_has_the_state_and_no_secret(site, router):
    router.configure("set system ntp authentication-key 1 type md5 value hush",
                     "set snmp community hush-too")
    text = router.cli("request support information")
    for part in ("Last configured: ", "savin-mgmtd", "/var/lib/savin/config", "host-name r1;",
                 "Physical interface: ge-0/0/0", "UI_COMMIT", "Rescue configuration is not set"):
        assert part in text
    assert site.hash not in text and "hush" not in text and "$9$" not in text
    assert "> show ospf neighbor\n\n(not available)" in text


def test_a_key_of_ssh_version_1_is_inert(router):
    statement = 'system login user admin authentication ssh-rsa "1024 35 12345"'
    result = router.try_cli("configure private", f"set {statement}", "commit check")
    assert result.returncode == 0 and "authentication ssh-rsa" in result.stdout + result.stderr


@pytest.mark.parametrize("line, cause", [
    ("time-zone Mars/Olympus", "not a time zone"),
    ("time-zone ../../../etc/passwd", "not a time zone"),
    ("ntp server 10.0.0.2 key 9", "key 9 is not defined"),
    ('ntp server "a b"', "an address or a host name"),
    ("name-server 10.0.0.2", "must all be in one routing instance"),
])
def test_a_bad_statement_is_refused(router, line, cause):
    result = router.try_cli("configure private", f"set system {line}", "commit check")
    assert result.returncode != 0 and cause in result.stderr
