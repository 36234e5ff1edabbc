"""examples/internet-for-tenants end to end: every kind of NAT, for IPv4 and IPv6."""

import os
import re
import socket

import pytest
from savin_lab import wait_for
from tenants import FAMILIES, INET, restore, start_tenants
from traffic import Server, connect, echoes, who_answers


@pytest.fixture(scope="module")
def started(shared_lab):
    return start_tenants(shared_lab)


@pytest.fixture
def gateway(started):
    yield started
    restore(started)


@pytest.fixture(scope="module")
def hosts(shared_lab, started):
    return shared_lab.hosts


@pytest.fixture(scope="module")
def servers(hosts):
    return {name: Server(hosts[name], name, 80)
            for name in ("internet", "blue-server", "red-server")}


@pytest.fixture(params=FAMILIES)
def at(request):
    return FAMILIES[request.param]


def udp_socket(host, address, port=0):
    udp = host.socket(socket.AF_INET6 if ":" in address else socket.AF_INET, socket.SOCK_DGRAM)
    udp.bind((address, port))
    udp.settimeout(30)
    return udp


def explain(gateway, *edits, unit="ge-0/0/1.0", source="10.0.0.2", destination=INET.distant):
    return gateway.cli("configure private", *edits,
                       f"run show security explain interface {unit} source-ip {source} "
                       f"destination-ip {destination} protocol tcp destination-port 80 candidate",
                       "rollback 0")


def test_equal_connections_of_two_tenants_leave_by_their_own_addresses(hosts, servers, at):
    blue, _ = connect(hosts["blue-pc"], at.distant, 80, source=(at.pc, 40000), seconds=30)
    red, _ = connect(hosts["red-pc"], at.distant, 80, source=(at.pc, 40000), seconds=30)
    with blue, red:
        assert servers["internet"].clients[-2:] == [at.gateway, at.red_pool]
        assert echoes(blue, 1_000_000) and echoes(red, 1_000_000) and echoes(blue)


def test_two_tenants_can_share_one_address(gateway, hosts, servers, at):
    gateway.configure("delete security nat source rule-set red-out",
                      "set security nat source rule-set blue-out from routing-instance red")
    blue, _ = connect(hosts["blue-pc"], at.distant, 80, source=(at.pc, 40001), seconds=30)
    red, _ = connect(hosts["red-pc"], at.distant, 80, source=(at.pc, 40001), seconds=30)
    with blue, red:
        assert servers["internet"].clients[-2:] == [at.gateway, at.gateway]
        assert echoes(blue, 100_000) and echoes(red, 100_000)


def test_a_forwarded_port_is_reached_from_outside_and_by_hairpin(hosts, servers, at):
    assert who_answers(hosts["internet"], at.gateway, 80, source=(at.distant, 0)) == "blue-server"
    assert servers["blue-server"].clients[-1] == at.distant
    assert who_answers(hosts["blue-pc"], at.gateway, 80) == "blue-server"
    assert servers["blue-server"].clients[-1] != at.pc


def test_a_static_address_works_both_ways_and_only_as_far_as_policy_allows(hosts, servers, at):
    assert who_answers(hosts["red-server"], at.distant, 80) == "internet"
    assert servers["internet"].clients[-1] == at.red_server
    with Server(hosts["red-server"], "files", 21):
        assert who_answers(hosts["internet"], at.red_server, 21) == "files"
    assert who_answers(hosts["internet"], at.red_server, 80, seconds=0.5) is None


def test_twenty_kilobytes_cross_both_ways(hosts, at):
    sent = os.urandom(20_000)
    with (udp_socket(hosts["internet"], at.distant, 53) as server,
          udp_socket(hosts["red-pc"], at.pc) as client):
        client.sendto(sent, (at.distant, 53))
        received, sender = server.recvfrom(65536)
        server.sendto(received, sender)
        assert sender[0] == at.red_pool
        assert client.recv(65536) == sent


def test_traceroute_hears_every_hop(hosts, at):
    output = hosts["blue-pc"].run("traceroute", "-n", "-q1", "-N1", "-m3", at.distant).stdout
    assert re.findall(r"^ \d  (\S+)", output, re.MULTILINE) == [at.pc[:-1] + "1", at.distant]


def test_a_small_uplink_is_discovered(gateway, hosts, servers, at):
    gateway.configure("set interfaces ge-0/0/0 mtu 1414")
    wait_for(lambda: hosts["red-pc"].can_ping(at.distant), "the uplink to return")
    assert not hosts["red-pc"].can_ping(at.distant, "-Mdo", "-s1440")
    assert "mtu 1400" in hosts["red-pc"].run("ip", "route", "get", at.distant).stdout


def test_the_summaries_have_a_line_for_each_pool_and_rule(gateway):
    source = gateway.cli("show security nat source summary")
    assert re.search(r"\nred4 +203.0.113.20-203.0.113.20 +1024-63487 +\d+\n", source)
    assert re.search(r"\nblue +blue-out +blue +internet +interface\n", source)
    assert re.search(r"\nweb6 +blue-in +internet,blue +web6\n",
                     gateway.cli("show security nat destination summary"))


def test_a_denied_flow_is_logged(gateway, hosts):
    assert who_answers(hosts["red-pc"], INET.distant, 25, seconds=0.2) is None
    wait_for(lambda: re.search(r"session denied .*/25 .* rest red internet",
                               gateway.cli("show log traffic")), "the record")


def test_explain_follows_a_flow_through_both_tables(gateway):
    text = explain(gateway)
    assert "next-table inet.0" in text and "0.0.0.0/0 in inet.0, to 203.0.113.254" in text
    assert "from: security nat source rule-set blue-out rule blue" in text
    assert re.search("Verdict: +forwarded", text)


def test_explain_uses_the_candidates_own_routes(gateway):
    route = "routing-options static route"
    assert "no-route" in explain(gateway, f"delete {route} 0.0.0.0/0")
    assert "discard-route" in explain(gateway, f"set {route} 198.51.100.0/24 discard")
    assert "198.51.100.0/24 in inet.0, to 203.0.113.9 via ge-0/0/0.0" in explain(
        gateway, f"set {route} 198.51.100.0/24 next-hop 203.0.113.9")
    assert "198.51.100.0/24 in inet.0, direct" in explain(
        gateway, "set interfaces ge-0/0/0 unit 0 family inet address 198.51.100.1/24")
    assert "no-route" in explain(
        gateway, "rename interfaces ge-0/0/0 unit 0 family inet address 203.0.113.1/24 "
        "to address 192.0.2.1/24")
    assert "none in blue.inet.0" in explain(gateway,
                                            "delete routing-instances blue routing-options")
    assert re.search("Verdict: +forwarded", explain(gateway, f"set {route} 192.0.2.0/24 discard"))


def test_commit_check_lists_what_a_change_of_routes_would_cut(gateway, hosts, servers):
    def cut_by(edit):
        text = gateway.cli("configure private", edit, "commit check sessions", "rollback 0")
        return re.findall(r"/80;tcp.*If: ge-0/0/([12])", text), text

    gateway.cli("clear security flow session all")
    blue, _ = connect(hosts["blue-pc"], INET.distant, 80, seconds=30)
    red, _ = connect(hosts["red-pc"], INET.distant, 80, seconds=30)
    with blue, red:
        units, text = cut_by("delete routing-options static route 0.0.0.0/0")
        assert sorted(units) == ["1", "2"] and "its route would be gone" in text
        assert cut_by("delete routing-instances red routing-options")[0] == ["2"]
        assert cut_by("set routing-options static route 192.0.2.0/24 discard")[0] == []
        assert echoes(blue) and echoes(red)


def test_explain_names_host_inbound_traffic_where_a_policy_alone_permits(gateway):
    policy = "set security policies from-zone blue to-zone junos-host policy web"
    text = explain(gateway, f"{policy} match source-address any destination-address any",
                   f"{policy} match application junos-http", f"{policy} then permit",
                   destination="10.0.0.1")
    assert "dropped (host-inbound" in text
    assert "needs: set security zones security-zone blue host-inbound-traffic" in text
