"""The firewall's show and clear commands, on a router with real traffic."""

import re
from types import SimpleNamespace

import pytest
from labs import running_lab
from savin_lab import wait_for
from traffic import Server, connect, echoes, who_answers

OUT = "security policies from-zone lan to-zone wan policy"
CONFIG = f"""
set interfaces ge-0/0/0 unit 0 family inet address 10.0.0.1/24
set interfaces ge-0/0/1 unit 0 family inet address 203.0.113.1/24
set applications application web protocol tcp destination-port 8080
set security address-book global address office 10.0.0.0/24
set security zones security-zone lan interfaces ge-0/0/0.0
set security zones security-zone lan host-inbound-traffic system-services ping
set security zones security-zone wan interfaces ge-0/0/1.0
set {OUT} web match source-address office destination-address any application web
set {OUT} web then permit
set {OUT} web then count
set security policies global policy rest match source-address any destination-address any
set security policies global policy rest match application any
set security policies global policy rest then deny
set security nat source pool public address 203.0.113.1/32
set security nat source rule-set out from zone lan
set security nat source rule-set out to zone wan
set security nat source rule-set out rule hide match source-address-name office
set security nat source rule-set out rule hide then source-nat pool public
"""
SERVER = "203.0.113.2"
FLOW = f"source-ip 10.0.0.2 destination-ip {SERVER} protocol tcp destination-port"


@pytest.fixture(scope="module")
def net(tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab")) as lab:
        router = lab.router("r", CONFIG, {"ge-0/0/0": "lan", "ge-0/0/1": "wan"}, ["--workers=2"])
        client = lab.host("client", "lan", ["10.0.0.2/24"], ["10.0.0.1"])
        server = lab.host("server", "wan", [f"{SERVER}/24"], [])
        router.wait_until_ready()
        with Server(server, "server"):
            wait_for(lambda: who_answers(client, SERVER), "the server to answer")
            yield SimpleNamespace(router=router, client=client)


@pytest.fixture
def cli(net):
    net.router.cli("clear security flow session all")
    net.router.cli("clear security policies hit-count")
    net.router.cli("clear security nat statistics source rule all")
    return net.router.cli


@pytest.fixture
def connection(net, cli):
    client, name = connect(net.client, SERVER, seconds=30)
    assert name == "server"
    with client:
        yield client


def test_zones_list_their_units(cli):
    text = cli("show security zones lan")
    assert "Security zone: lan\n" in text and "wan" not in text
    assert "  Interfaces bound: 1\n  Interfaces:\n    ge-0/0/0.0\n" in text
    assert re.findall(r"(\S+) +Security", cli("show security zones terse")) == [
        "lan", "wan", "junos-host"]


def test_an_unknown_zone_is_an_error(net):
    answer = net.router.try_cli("show security policies from-zone lna")
    assert answer.returncode and "there is no zone 'lna'" in answer.stdout + answer.stderr


def test_policies_show_in_order_and_in_detail(cli, connection):
    text = cli("show security policies")
    assert text.startswith("Default policy: deny-all\nFrom zone: lan, To zone: wan\n  Policy: web,")
    assert "Global policies:\n  Policy: rest," in text

    detail = cli("show security policies from-zone lan to-zone wan detail")
    assert "    office: 10.0.0.0/24\n" in detail and "rest" not in detail
    assert "Destination port range: [8080-8080]" in detail
    assert re.search(r"Input packets, reply +: +[1-9]", detail)


def test_hits_are_counted_and_outlive_a_commit(net, cli, connection):
    net.router.configure("set security policies global policy rest description last")
    assert re.search(r"lan +wan +web +1 +Permit", cli("show security policies hit-count"))
    assert echoes(connection)


def test_a_session_shows_both_wings(cli, connection):
    port = connection.getsockname()[1]
    text = cli(f"show security flow session source-port {port}")
    assert re.search(r"Session ID: \d+, Policy name: web/\d+, Timeout: \d+", text)
    assert f"  In: 10.0.0.2/{port} --> {SERVER}/8080;tcp, Conn Tag: 0x0, If: ge-0/0/0.0," in text
    assert f"  Out: {SERVER}/8080 --> 203.0.113.1/" in text
    assert "Source NAT pool: public" in cli("show security flow session nat extensive")
    assert re.search(r"Sessions-in-use: [1-9]", cli("show security flow session summary"))


@pytest.mark.parametrize("words, count", [
    ("source-prefix 10.0.0.0/24 protocol tcp", 1), ("destination-prefix 10.0.0.0/24", 0),
    ("destination-port 8000-9000", 1), ("protocol udp", 0), ("family inet6 protocol tcp", 0),
    ("interface ge-0/0/1.0 protocol tcp summary", 1), ("routing-instance default nat", 1),
    ("application ssh", 0), ("resource-manager", 0),
])
def test_sessions_are_filtered(cli, connection, words, count):
    assert cli(f"show security flow session {words}").endswith(f"Total sessions: {count}\n")


def test_clearing_closes_only_the_chosen_sessions(cli, connection):
    assert cli("clear security flow session destination-port 22").startswith("0 active")
    assert echoes(connection)
    assert cli("clear security flow session destination-port 8080").startswith("1 active")
    assert not echoes(connection, seconds=1)
    assert re.search(r"tcp-not-syn +[1-9]", cli("show security flow statistics"))


def test_statistics_are_cleared(net, cli):
    assert not who_answers(net.client, SERVER, 9, seconds=0.5)
    assert re.search(r"policy-deny +[1-9]", cli("show security flow statistics"))
    cli("clear security flow statistics")
    assert "policy-deny" not in cli("show security flow statistics")


def test_nat_rules_and_pools_show_their_use(cli, connection):
    rules = cli("show security nat source rule all")
    assert re.search(r"Translation hits +: 1\n", rules)
    assert re.search(r"Number of sessions +: 1\n", rules)
    assert "203.0.113.1 - 203.0.113.1" in cli("show security nat source pool public")
    assert cli("show security nat static rule all") == "Total rules: 0\n"


def test_match_policies_names_the_deciding_policy(cli):
    ask = f"show security match-policies from-zone lan to-zone wan {FLOW}"
    assert cli(f"{ask} 8080").startswith("Policy: web, action-type: permit")
    assert cli(f"{ask} ssh").startswith("Policy: rest, action-type: deny")


def test_explain_answers_for_the_candidate_too(cli):
    explain = f"show security explain interface ge-0/0/0.0 {FLOW} 8080"
    text = cli("configure private", f"delete {OUT} web", f"run {explain}",
               f"run {explain} candidate", "rollback 0")
    assert re.findall(r"Verdict: +(\w+)", text) == ["forwarded", "dropped"]
    assert "from: security nat source rule-set out rule hide" in text
    assert "from: security policies global policy rest" in text


def test_commit_check_lists_the_sessions_that_it_would_cut(cli, connection):
    def check(edit):
        return cli("configure private", edit, "commit check sessions", "rollback 0")

    assert "would cut: 0\n" in check(f"set {OUT} web description harmless")
    assert "Would be cut: the policies" in check(f"delete {OUT} web")
    assert "Would be cut: its translation" in check("delete security nat")
    assert echoes(connection)
