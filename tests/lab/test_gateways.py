"""How hosts find their gateway: VRRP, and router advertisements."""

import re

from savin_lab import wait_for
from scapy.layers.l2 import Ether
from scapy.layers.vrrp import VRRP
from traffic import capture

GATEWAY = """
set interfaces ge-0/0/0 unit 0 family ethernet-switching
set vlans default l3-interface irb.0
set interfaces ge-0/0/1 unit 0 family inet address 192.0.2.{host}/24
edit interfaces irb unit 0 family inet address 10.0.0.{host}/24 vrrp-group 7
set virtual-address 10.0.0.1 priority {priority} accept-data
set track interface ge-0/0/1.0 priority-cost 150
top
set security zones security-zone lan interfaces irb.0
set security zones security-zone lan host-inbound-traffic protocols vrrp
set security zones security-zone lan host-inbound-traffic system-services ping
set security zones security-zone wan interfaces ge-0/0/1.0
set security policies default-policy permit-all
edit security nat source rule-set out
set from zone lan
set to zone wan
set rule all match source-address 0.0.0.0/0
set rule all then source-nat interface
"""


def test_the_backup_takes_over_the_gateway_address(lab):
    ports = {"ge-0/0/0": "lan", "ge-0/0/1": "wan"}
    first = lab.router("first", GATEWAY.format(host=2, priority=200), ports)
    second = lab.router("second", GATEWAY.format(host=3, priority=100), ports)
    client = lab.host("client", "lan", ["10.0.0.9/24"], ["10.0.0.1"])
    server = lab.host("server", "wan", ["192.0.2.9/24"])
    lab.wait_until_ready()

    def states():
        return [re.search(r"irb\.0 +\w+ +7 +(\w+)", router.cli("show vrrp"))[1]
                for router in (first, second)]

    def translators():
        with capture(server, "eth0") as frames:
            answered = client.can_ping("192.0.2.9")
        return answered and [packet["IP"].src for packet in map(Ether, frames)
                             if "ICMP" in packet and packet["ICMP"].type == 8]

    wait_for(lambda: states() == ["master", "backup"] and translators() == ["192.0.2.2"],
             "the first to be master")
    assert client.can_ping("10.0.0.1")
    assert "00:00:5e:00:01:07" in client.run("ip", "neighbour", "show", "10.0.0.1").stdout

    lab.wiring.ip(f"link set {first.plugs['ge-0/0/1']} down")
    wait_for(lambda: states() == ["backup", "master"] and translators() == ["192.0.2.3"],
             "the first to give way with its uplink down")
    with capture(client, "eth0") as frames:
        lab.wiring.ip(f"link set {first.plugs['ge-0/0/1']} up")
        wait_for(lambda: states() == ["master", "backup"], "the first to take over again")
    heard = [packet[VRRP] for packet in map(Ether, frames) if VRRP in packet][-1]
    assert bytes(heard)[:20] == bytes(VRRP(vrid=7, priority=200, addrlist=["10.0.0.1"]))

    first.stop()
    wait_for(lambda: translators() == ["192.0.2.3"], "the second to replace a dead master")


def test_a_host_configures_itself_from_advertisements(lab):
    router = lab.router("router", """
        set interfaces ge-0/0/0 unit 0 family inet6 address 2001:db8:1::1/64
        set interfaces ge-0/0/1 unit 0 family inet6 address 2001:db8:2::1/64
        set routing-instances blue instance-type virtual-router interface ge-0/0/0.0
        set routing-instances blue interface ge-0/0/1.0
        set security zones security-zone all interfaces all
        set security policies default-policy permit-all
        edit protocols router-advertisement interface ge-0/0/0.0
        set max-advertisement-interval 4 default-lifetime 600 link-mtu
        set dns-server-address 2001:db8:2::2
        set prefix 2001:db8:1::/64 valid-lifetime 900
        set prefix 2001:db8:3::/64 no-autonomous
        """, {"ge-0/0/0": "lan", "ge-0/0/1": "far"})
    client = lab.host("client", "lan")
    lab.host("server", "far", ["2001:db8:2::2/64"], ["2001:db8:2::1"])
    router.wait_until_ready()

    wait_for(lambda: client.can_ping("2001:db8:2::2"), "the host to have an address and a gateway")
    assert "2001:db8:3::/64" in client.run("ip", "-6", "route").stdout
    assert "2001:db8:3:" not in client.run("ip", "-6", "address").stdout
    router.configure("delete protocols router-advertisement")
    wait_for(lambda: "default" not in client.run("ip", "-6", "route").stdout, "a farewell")
