"""examples/l3vpn end to end: as it is, and with other names, addresses and targets."""

import shutil
from dataclasses import dataclass

import pytest
from labs import running_lab
from savin_lab import Lab, Topology, wait_for
from traffic import EXAMPLES, Server, capture, connect, echoes, label_stack, who_answers

CONVERGENCE_SECONDS = 90
RENAMED = {
    "blue": "a-tenant-whose-name-is-far-too-long-for-linux",
    "red": "a-tenant-whose-name-is-far-too-long-for-linux-2",
    "ge-0/0/0": "et-11/2/30",
    "ge-0/0/1": "xe-0/1/3:2",
    "target:64512:": "target:4200000007L:",
    "autonomous-system 64512": "autonomous-system 4200000007",
    "192.0.2.1:": "4200000007L:1",
    "192.0.2.": "100.64.9.",
    "198.51.100.": "100.65.0.",
    "172.16.": "192.168.",
    "10.2.0.": "10.77.0.",
}


@dataclass
class Vpn:
    lab: Lab
    words: dict

    def say(self, text):
        """The text, in this variant's words."""
        for word, replacement in self.words.items():
            text = text.replace(word, replacement)
        return text

    def host(self, name):
        return self.lab.hosts[self.say(name)]

    def cli(self, router, *lines):
        return self.lab.routers[router].cli(*map(self.say, lines))

    def answer(self, host, address="10.2.0.1", **options):
        return who_answers(self.host(host), self.say(address), **options)

    def connects_both_tenants(self):
        return all(self.answer(f"{tenant}-west", seconds=1) for tenant in ("blue", "red"))


@pytest.fixture(scope="module")
def variants(tmp_path_factory):
    """Both networks, so that they converge at the same time."""
    with (running_lab(tmp_path_factory.mktemp("example")) as example,
          running_lab(tmp_path_factory.mktemp("renamed")) as renamed):
        vpns = {"example": Vpn(example, {}), "renamed": Vpn(renamed, RENAMED)}
        for vpn in vpns.values():
            folder = shutil.copytree(EXAMPLES / "l3vpn", vpn.lab.dir / "files")
            for file in folder.iterdir():
                file.write_text(vpn.say(file.read_text()))
            Topology.read(folder).build(vpn.lab)
            for name in "blue-west", "red-west", "blue-east", "red-east":
                Server(vpn.host(name), name)
        wait_for(lambda: all(vpn.connects_both_tenants() for vpn in vpns.values()),
                 "TCP to cross both VRFs", CONVERGENCE_SECONDS)
        yield vpns


@pytest.fixture(params=["example", "renamed"])
def vpn(variants, request):
    return variants[request.param]


@pytest.mark.parametrize("tenant", ["blue", "red"])
def test_each_tenant_reaches_its_own_host_at_the_shared_address(vpn, tenant):
    assert vpn.answer(f"{tenant}-west", "10.2.0.1") == f"{tenant}-east"
    assert vpn.answer(f"{tenant}-east", "10.1.0.1") == f"{tenant}-west"


def test_equal_connections_of_two_tenants_stay_apart(vpn):
    source = (vpn.say("172.16.1.10"), 40000)
    blue, blue_server = connect(vpn.host("blue-west"), vpn.say("10.2.0.1"), source=source)
    red, red_server = connect(vpn.host("red-west"), vpn.say("10.2.0.1"), source=source)
    with blue, red:
        assert (blue_server, red_server) == ("blue-east", "red-east")
        assert echoes(blue, 1_000_000) and echoes(red, 1_000_000) and echoes(blue)


def test_no_tenant_reaches_an_address_that_only_the_other_has(vpn):
    vpn.host("red-east").ip(vpn.say("address add 10.2.0.99/32 dev eth0"))
    assert vpn.answer("red-west", "10.2.0.99") == "red-east"
    with capture(vpn.host("red-east"), "eth0") as frames:
        assert not vpn.host("blue-west").can_ping(vpn.say("10.2.0.99"), "-p", "b1deb1de")
    assert not any(bytes.fromhex("b1deb1de") in frame for frame in frames)


def test_the_core_carries_two_labels_then_one(vpn):
    inner = {}
    for tenant in "blue", "red":
        with capture(vpn.lab.wiring, vpn.lab.routers["p"].plugs[vpn.say("ge-0/0/0")]) as frames:
            assert vpn.host(f"{tenant}-west").can_ping(vpn.say("10.2.0.1"), "-p", "c0ffee00")
        request_in, request_out, *_ = [label_stack(frame) for frame in frames
                                       if bytes.fromhex("c0ffee00") in frame]
        assert len(request_in) == 2
        assert request_out == request_in[1:]
        inner[tenant] = request_out
    assert inner["blue"] != inner["red"]


def test_deleting_a_policy_blocks_one_tenant_and_rollback_restores_it(vpn):
    blue, _ = connect(vpn.host("blue-west"), vpn.say("10.2.0.1"))
    red, _ = connect(vpn.host("red-west"), vpn.say("10.2.0.1"))
    with blue, red:
        vpn.cli("pe1", "configure",
                "delete security policies from-zone blue-site to-zone blue-vpn", "commit")
        try:
            assert not echoes(blue, seconds=1)
            assert vpn.answer("blue-west", seconds=1) is None
            assert echoes(red)
            assert vpn.answer("red-west") == "red-east"
        finally:
            vpn.cli("pe1", "configure", "rollback 1", "commit")
        assert vpn.answer("blue-west") == "blue-east"


def test_the_router_pings_across_the_vpn(vpn):
    output = vpn.cli("pe1", "ping 10.2.0.1 routing-instance red source 172.16.1.1 rapid count 3")
    assert "!!!\n" in output
    assert "3 packets transmitted, 3 packets received, 0% packet loss" in output


@pytest.mark.parametrize("command, words", [
    ("show ospf neighbor", ["198.51.100.2", "ge-0/0/0.11", "Full", "192.0.2.100"]),
    ("show ldp neighbor", ["198.51.100.2", "ge-0/0/0.11", "192.0.2.100:0"]),
    ("show bgp summary", ["192.0.2.100", "Establ"]),
    ("show route table blue.inet.0", ["10.2.0.0/16", "*[BGP/170]"]),
    ("show interfaces terse", ["ge-0/0/1.101", "up", "inet", "172.16.1.1/24"]),
    ("show arp no-resolve vpn red", ["172.16.1.10", "ge-0/0/1.102"]),
    ("show security zones", ["Security zone: blue-vpn"]),
    ("show security policies hit-count", ["blue-site", "blue-vpn", "blue-out"]),
    ("show security flow session", ["Policy name: routing"]),
])
def test_a_show_command_has_its_line(vpn, command, words):
    output = vpn.cli("pe1", command)
    assert any(all(vpn.say(word) in line for word in words) for line in output.splitlines()), output
