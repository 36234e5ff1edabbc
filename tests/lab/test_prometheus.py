"""The Prometheus endpoint, read by Prometheus's own parser while traffic passes."""

import socket
import urllib.error
import urllib.request

import pytest
from prometheus_client.parser import text_string_to_metric_families
from savin_lab import wait_for

POLICY = 'say "hi" \\'
POLICIES = "set security policies from-zone lan to-zone wan policy"
FIREWALL = rf"""
set system services prometheus
set interfaces fxp0 unit 0 family inet address 10.9.0.1/24
set interfaces fxp0 unit 0 family inet6 address 2001:db8::1/64
set interfaces ge-0/0/0 unit 0 family inet address 10.0.0.1/24
set interfaces ge-0/0/1 unit 0 family inet address 10.1.0.1/24
set routing-options autonomous-system 65001
set protocols bgp group peers type external
set protocols bgp group peers neighbor 10.1.0.2 peer-as 65002
set protocols bgp group peers neighbor 10.1.0.77 peer-as 65077
set protocols ospf area 0 interface ge-0/0/1.0 interface-type p2p
set protocols ospf area 0 interface ge-0/0/1.0 hello-interval 2
set security zones security-zone lan interfaces ge-0/0/0.0 host-inbound-traffic system-services ping
set security zones security-zone wan interfaces ge-0/0/1.0 host-inbound-traffic protocols all
{POLICIES} "say \"hi\" \\" match source-address any destination-address any application junos-ntp
{POLICIES} "say \"hi\" \\" then permit
set security nat source pool outside address 10.1.0.1/32
set security nat source rule-set out from zone lan
set security nat source rule-set out to zone wan
set security nat source rule-set out rule all match source-address 10.0.0.0/24
set security nat source rule-set out rule all then source-nat pool outside
"""
PEER = """
set interfaces ge-0/0/0 unit 0 family inet address 10.1.0.2/24
set routing-options autonomous-system 65002
set protocols bgp group peers type external
set protocols bgp group peers neighbor 10.1.0.1 peer-as 65001
set protocols ospf area 0 interface ge-0/0/0.0 interface-type p2p
set protocols ospf area 0 interface ge-0/0/0.0 hello-interval 2
"""


@pytest.fixture(scope="module")
def lab(shared_lab):
    shared_lab.host("monitor", "management", ["10.9.0.2/24", "2001:db8::2/64"])
    shared_lab.host("lan", "lan", ["10.0.0.2/24"], ["10.0.0.1"])
    shared_lab.router("fw", FIREWALL, {"fxp0": "management", "ge-0/0/0": "lan", "ge-0/0/1": "wan"})
    shared_lab.router("peer", PEER, {"ge-0/0/0": "wan"})
    shared_lab.wait_until_ready()
    wait_for(lambda: scrape(shared_lab), "the endpoint")
    return shared_lab


def get(host, url, seconds=60):
    with host.entered():
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        return opener.open(url, timeout=seconds).read().decode()


def scrape(lab, place="10.9.0.1:9100"):
    """Each sample by its name and the values of its labels; nothing if there is no answer."""
    try:
        text = get(lab.hosts["monitor"], f"http://{place}/metrics")
    except OSError:
        return {}
    samples = [sample for family in text_string_to_metric_families(text)
               for sample in family.samples]
    values = {(sample.name, *sample.labels.values()): sample.value for sample in samples}
    assert len(values) == len(samples)
    return values


def test_counters_follow_the_traffic(lab):
    lan = lab.hosts["lan"]
    wait_for(lambda: lan.can_ping("10.0.0.1"), "the port to come up")
    before = scrape(lab)
    senders = [lan.socket(kind=socket.SOCK_DGRAM) for _ in range(8)]
    for number, sender in enumerate(senders):
        sender.sendto(bytes(1000), ("10.1.0.2", 123 if number < 5 else 9))

    def growth(*key):
        return scrape(lab)[key] - before[key]

    wait_for(lambda: growth("savin_drops_total", "policy-deny") == 3, "the denied packets")
    assert growth("savin_policy_hits_total", "lan", "wan", POLICY) == 5
    assert growth("savin_nat_pool_sessions", "outside") == 5
    assert growth("savin_sessions_created_total") >= 5 and scrape(lab)["savin_sessions", ] >= 5
    assert 8000 < growth("savin_port_input_bytes_total", "ge-0/0/0") < 12000
    assert growth("savin_unit_input_packets_total", "ge-0/0/0.0") >= 8
    assert growth("savin_worker_busy_seconds_total", "0") > 0
    for sender in senders:
        sender.close()


def test_neighbours_are_up_or_down_and_every_source_answers(lab):
    wait_for(lambda: scrape(lab).get(("savin_bgp_neighbor_up", "master", "10.1.0.2")), "BGP")
    adjacency = "savin_ospf_neighbor_up", "master", "10.1.0.2", "ge-0/0/1.0"
    wait_for(lambda: scrape(lab).get(adjacency), "OSPF")
    values = scrape(lab, "[2001:db8::1]:9100")
    assert values["savin_bgp_neighbor_up", "master", "10.1.0.77"] == 0
    assert values["savin_routes", "inet.0"] >= 4
    assert {value for key, value in values.items() if key[0] == "savin_source_up"} == {1}


def test_strange_and_stalled_clients_do_not_stop_it(lab):
    monitor = lab.hosts["monitor"]
    with pytest.raises(urllib.error.HTTPError, match="404"):
        get(monitor, "http://10.9.0.1:9100/../etc/passwd")
    with monitor.socket() as silent, monitor.socket() as endless:
        silent.connect(("10.9.0.1", 9100))
        endless.connect(("10.9.0.1", 9100))
        with pytest.raises(ConnectionError):
            endless.sendall(b"GET /" + b"a" * (64 << 20))
        assert scrape(lab)


def test_it_answers_only_where_the_configuration_says(lab):
    router, lan = lab.routers["fw"], lab.hosts["lan"]
    with pytest.raises(OSError):
        get(lan, "http://10.0.0.1:9100/metrics", 1)
    router.configure("set security zones security-zone lan interfaces ge-0/0/0.0 "
                     "host-inbound-traffic system-services prometheus")
    assert "savin_sessions" in get(lan, "http://10.0.0.1:9100/metrics")

    router.configure("set system services prometheus port 9200 allowed-sources 10.9.0.0/24")
    wait_for(lambda: scrape(lab, "10.9.0.1:9200"), "the new port")
    assert not scrape(lab) and not scrape(lab, "[2001:db8::1]:9200")
    router.configure("delete system services prometheus")
    assert not scrape(lab, "10.9.0.1:9200")
