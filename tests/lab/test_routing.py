"""Static routes, the router's own traffic, and FRR's restarts, on one router."""

import os
import re
import signal
from concurrent.futures import ThreadPoolExecutor, wait

import frr
import pytest
from frr import CORE, kill_and_await_restart
from processes import frozen
from savin_lab import wait_for
from traffic import FULL_SIZE, Server, who_answers

CONFIG = """
set interfaces lo0 unit 0 family inet address 192.0.2.1/32
set interfaces fxp0 unit 0 family inet address 192.168.9.1/24
set interfaces ge-0/0/0 unit 0 family inet address 10.0.0.1/24
set interfaces ge-0/0/0 unit 0 family inet6 address 2001:db8::1/64
set interfaces ge-0/0/1 unit 0 family inet address 10.0.1.1/24
set interfaces ge-0/0/1 unit 0 family inet6 address 2001:db8:1::1/64
set interfaces ge-0/0/2 unit 0 family inet address 10.0.2.1/24
set interfaces ge-0/0/3 unit 0 family inet address 10.0.3.1/24
set routing-options static route 0.0.0.0/0 next-hop 192.168.9.2
set routing-options static route 172.16.0.0/16 next-hop 10.0.1.2
set routing-options static route 172.16.0.0/16 qualified-next-hop 10.0.2.2 preference 9
set routing-options rib inet6.0 static route 2001:db8:9::/48 next-hop 2001:db8:1::2
set routing-instances blue instance-type virtual-router
set routing-instances blue interface ge-0/0/3.0
"""


@pytest.fixture(scope="module")
def net(shared_lab):
    lab = shared_lab
    ports = {"fxp0": "oob", **{f"ge-0/0/{n}": f"lan{n}" for n in range(4)}}
    lab.router("r", CONFIG, ports)
    lab.host("client", "lan0", ["10.0.0.2/24", "2001:db8::2/64"], ["10.0.0.1", "2001:db8::1"])
    main = lab.host("main", "lan1",
                    ["10.0.1.2/24", "172.16.0.1/32", "2001:db8:1::2/64", "2001:db8:9::1/128"],
                    ["10.0.1.1", "2001:db8:1::1"])
    spare = lab.host("spare", "lan2", ["10.0.2.2/24", "172.16.0.1/32"], ["10.0.2.1"])
    lab.host("oob", "oob", ["192.168.9.2/24", "198.51.100.1/32"], ["192.168.9.1"])
    with Server(main, "main"), Server(spare, "spare"):
        yield lab.wait_until_ready()


@pytest.fixture
def router(net):
    await_answer(net, "main")
    yield net.routers["r"]
    net.routers["r"].configure(f"load override {net.dir / 'r.conf'}")


def await_answer(net, name, address="172.16.0.1"):
    wait_for(lambda: who_answers(net.hosts["client"], address, seconds=1) == name,
             f"{name} to answer at {address}")


def own_route(router, address):
    return router.inside("ip", "route", "get", address, check=False).stdout


def pings(router, address):
    return " 0% packet loss" in router.try_cli(f"ping {address} count 1 wait 1").stdout


def test_an_ipv6_static_route_carries_transit_and_the_routers_own_traffic(net, router):
    await_answer(net, "main", "2001:db8:9::1")
    wait_for(lambda: pings(router, "2001:db8:9::1"), "the router's own ping")
    assert "to 2001:db8:1::2 via ge-0/0/1.0" in router.cli("show route table inet6.0")


def test_a_floating_route_takes_over_while_the_link_is_down(net, router):
    net.wiring.ip(f"link set {router.plugs['ge-0/0/1']} down")
    try:
        await_answer(net, "spare")
    finally:
        net.wiring.ip(f"link set {router.plugs['ge-0/0/1']} up")
    await_answer(net, "main")


@pytest.mark.parametrize("action, complains", [("discard", False), ("reject", True)])
def test_a_route_may_drop_packets(net, router, action, complains):
    router.configure(f"set routing-options static route 172.16.0.0/24 {action}")
    await_answer(net, None)
    ping = net.hosts["client"].run("ping", "-c1", "-W2", "172.16.0.1", check=False)
    assert ("From 10.0.0.1" in ping.stdout) == complains
    assert action.title() in router.cli("show route 172.16.0.1")


def test_own_traffic_follows_one_longest_match_across_fxp0_and_the_data_ports(net, router):
    assert "dev fw0 src 10.0.1.1" in own_route(router, "172.16.0.1")
    assert pings(router, "172.16.0.1")
    assert pings(router, "198.51.100.1")
    assert not net.hosts["client"].can_ping("198.51.100.1")

    router.configure("set routing-options static route 172.16.0.1/32 next-hop 192.168.9.2")
    wait_for(lambda: "via 192.168.9.2 dev fxp0" in own_route(router, "172.16.0.1"), "fxp0 to win")


def test_own_traffic_takes_a_units_new_address(router):
    router.configure("rename interfaces ge-0/0/1 unit 0 family inet address 10.0.1.1/24 "
                     "to address 10.0.1.7/24")
    wait_for(lambda: "dev fw0 src 10.0.1.7" in own_route(router, "172.16.0.1"), "the new source")


def test_routes_on_fxp0_work_while_fwdd_is_stopped(router):
    fwdd, = router.pids("savin-fwdd")
    os.kill(fwdd, signal.SIGSTOP)
    try:
        assert pings(router, "198.51.100.1")
    finally:
        os.kill(fwdd, signal.SIGCONT)


@pytest.mark.parametrize("kind", ["virtual-router", "vrf route-distinguisher 1:1"])
def test_a_static_route_of_an_instance_never_appears_in_inet_0(router, kind):
    router.configure(f"set routing-instances blue instance-type {kind}")
    route = "routing-instances blue routing-options static route 203.0.113.0/24"
    for verb, present in [(f"set {route} next-hop 10.0.3.2", True), (f"delete {route}", False)]:
        router.configure(verb)

        def settled():
            assert "203.0.113" not in router.cli("show route table inet.0")
            return ("203.0.113" in router.cli("show route table blue.inet.0")) == present

        wait_for(settled, verb)
        assert "dev fxp0" in own_route(router, "203.0.113.1")


def test_an_instance_that_goes_takes_nothing_from_the_default_one(router):
    def direct_routes():
        return re.findall(r"(\S+) +\*\[Direct", router.cli("show route table inet.0"))

    before = direct_routes()
    for _ in range(100 if FULL_SIZE else 12):
        router.configure("set interfaces lo0 unit 1 family inet address 192.0.2.9/32",
                         "set routing-instances red instance-type virtual-router interface lo0.1",
                         "set routing-instances red interface ge-0/0/4.0",
                         "set interfaces ge-0/0/4 unit 0 family inet address 10.0.4.1/24")
        router.configure("rollback 1")
    assert direct_routes() == before and "192.0.2.1/32" in before
    assert pings(router, "172.16.0.1")


def test_instances_go_though_staticd_is_slow_to_hear_of_it(router):
    staticd = router.pids("staticd")
    with ThreadPoolExecutor() as pool:
        for _ in range(2):
            router.configure("wildcard range set routing-instances v[1-8] "
                             "instance-type virtual-router")
            commit = pool.submit(router.configure, "rollback 1")
            while not wait([commit], timeout=0.002).done:
                with frozen(staticd):
                    wait([commit], timeout=0.2)
            commit.result()
            assert frr.ask(router, "mgmtd", "show running-config").count("\nvrf ") == 1


@pytest.mark.parametrize("program", [*CORE, "savin-frr", "savin-keeper"])
def test_frr_returns_by_itself_and_static_routes_lose_nothing(net, router, program):
    ping = net.hosts["client"].spawn("ping", "-q", "-i0.01", "172.16.0.1", stdout=-1, text=True)
    kill_and_await_restart(router, program)
    wait_for(lambda: "Static/5" in router.cli("show route 172.16.0.0/16"), "the route to return")
    ping.send_signal(signal.SIGINT)
    sent, received = (int(part.split()[0]) for part in
                      ping.communicate()[0].splitlines()[3].split(",")[:2])
    assert sent - received <= 1 < sent  # The last one may be on its way.
    assert len(router.pids("zebra")) == 1

    router.configure("delete routing-options static route 172.16.0.0/16 next-hop")
    await_answer(net, "spare")


def test_a_new_fwdd_is_given_every_route(net, router):
    old, = router.pids("savin-fwdd")
    os.kill(old, signal.SIGKILL)
    wait_for(lambda: router.pids("savin-fwdd") not in ([], [old]), "a new fwdd")
    await_answer(net, "main")


def test_a_long_table_is_listed_whole(router):
    prefixes = [f"100.{64 + n // 256}.{n % 256}.0/24" for n in range(2000 if FULL_SIZE else 300)]
    router.configure(*(f"set routing-options static route {prefix} discard" for prefix in prefixes))
    wait_for(lambda: prefixes == [line.split()[0] for line in
                                  router.cli("show route 100.64.0.0/10").splitlines()
                                  if "Static" in line], "every route, in order")
    wait_for(lambda: prefixes == re.findall(r"\n(100\.\S+) +user", router.cli(
        "show route forwarding-table table default")), "every route in fwdd")


def test_routes_that_change_as_a_daemon_stops_are_not_lost(router):
    def static_routes():
        return router.cli("show route forwarding-table table default").count("\n100.")

    ospf = "set protocols ospf area 0 interface ge-0/0/1.0"
    routes = [f"set routing-options static route 100.64.{n}.0/24 discard" for n in range(50)]
    for _ in range(3):
        router.configure(ospf, *routes)
        wait_for(lambda: static_routes() == len(routes), "the routes to come")
        router.configure("rollback 1")
        wait_for(lambda: static_routes() == 0, "the routes to go")


def test_a_subnet_has_one_route(router):
    units = range(1, 21)
    router.configure("delete interfaces ge-0/0/2", "set interfaces ge-0/0/2 vlan-tagging", *(
        f"set interfaces ge-0/0/2 unit {n} vlan-id {n} family inet address 10.9.{n}.1/24"
        for n in units))
    wait_for(lambda: re.findall(r"\[([\w-]+)/", router.cli("show route 10.9.0.0/16"))
             == ["Direct", "Local"] * len(units), "a direct and a local route for each unit")
