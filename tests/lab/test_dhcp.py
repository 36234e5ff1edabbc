"""The DHCP server and relay, with dhcpcd as the client."""

import re

from savin_lab import wait_for

SERVER = r"""
set system syslog file messages any warning
set interfaces ge-0/0/0 unit 0 family inet address 10.0.0.1/24
set interfaces ge-0/0/1 unit 0 family inet dhcp vendor-id "odd #1 \"box\""
set security zones security-zone lan interfaces ge-0/0/0.0
set security zones security-zone wan interfaces ge-0/0/1.0 host-inbound-traffic system-services dhcp
edit routing-instances blue
set instance-type virtual-router interface ge-0/0/0.0
set interface ge-0/0/1.0
set system services dhcp-local-server group lan interface ge-0/0/0.0
edit access address-assignment pool lan family inet
set network 10.0.0.0/24 range two low 10.0.0.10 high 10.0.0.11
set excluded-address 10.0.0.10
set host printer hardware-address 02:00:00:00:00:05 ip-address 10.0.0.5
set dhcp-attributes maximum-lease-time 600 propagate-settings ge-0/0/1.0
set dhcp-attributes boot-file "a,b #c \"d\" \\e"
set dhcp-attributes option 42 ip-address 10.0.0.123
"""


def leases_of(router):
    return re.findall(r"^(10\.\S+) ", router.cli("show dhcp server binding routing-instance blue"),
                      re.MULTILINE)


def test_a_server_in_a_routing_instance(lab):
    router = lab.router("router", SERVER, {"ge-0/0/0": "lan", "ge-0/0/1": "wan"})
    lab.host("provider", "wan", ["192.0.2.1/24"]).spawn(
        "dnsmasq", "--no-daemon", "--conf-file=/dev/null", "--leasefile-ro", "--port=0",
        "--no-ping", "--log-facility=/dev/null", "--dhcp-range=192.0.2.9,192.0.2.9",
        "--dhcp-vendorclass=set:odd,odd #1", "--dhcp-option=tag:odd,6,192.0.2.53")
    router.wait_until_ready()
    wait_for(lambda: "192.0.2.9" in router.cli("show interfaces terse"), "the WAN's lease")
    wait_for(lambda: re.search(r"/12\].*\n.*192\.0\.2\.1 via ge-0/0/1\.0",
                               router.cli("show route table blue.inet.0")), "the default route")
    router.cli("request dhcp client renew all")

    first = lab.host("first", "lan", dhcp=True)
    wait_for(lambda: re.search(r"host-inbound +[1-9]", router.cli("show security flow statistics")),
             "the zone to refuse the request")
    assert not first.lease()
    router.configure("set security zones security-zone lan host-inbound-traffic "
                     "system-services dhcp")
    wait_for(first.lease, "a lease")
    assert first.lease().items() >= {
        "ip_address": "10.0.0.11", "dhcp_lease_time": "600", "domain_name_servers": "192.0.2.53",
        "ntp_servers": "10.0.0.123", "bootfile_name": r'a,b #c "d" \e'}.items()
    assert "routers" not in first.lease()

    printer = lab.host("printer", "lan")
    printer.ip("link set eth0 address 02:00:00:00:00:05")
    printer.start_dhcp(lab.dir / "printer.dhcp")
    wait_for(lambda: printer.lease().get("ip_address") == "10.0.0.5", "the reserved address")

    router.stop()
    router.start()
    router.wait_until_ready()
    late = lab.host("late", "lan", dhcp=True)
    wait_for(lambda: "DHCP_POOL_EXHAUSTED" in router.cli("show log messages"), "the alarm")
    assert re.search(r"No available addresses +[1-9]",
                     router.cli("show dhcp server statistics routing-instance blue"))
    assert sorted(leases_of(router)) == ["10.0.0.11", "10.0.0.5"]

    router.cli("clear dhcp server binding 10.0.0.11 routing-instance blue")
    wait_for(lambda: late.lease().get("ip_address") == "10.0.0.11", "the freed address")
    assert "10.0.0.5" in leases_of(router)


def test_a_relay_through_the_firewall(lab):
    lab.router("relay", """
        set interfaces ge-0/0/0 unit 0 family inet address 10.0.0.1/24
        set interfaces ge-0/0/1 unit 0 family inet address 10.0.1.1/24
        set forwarding-options dhcp-relay server-group central 10.0.1.2
        set forwarding-options dhcp-relay group lan active-server-group central interface ge-0/0/0.0
        set security zones security-zone lan host-inbound-traffic system-services dhcp
        set security zones security-zone lan interfaces ge-0/0/0.0
        set security zones security-zone wan interfaces ge-0/0/1.0
        """, {"ge-0/0/0": "lan", "ge-0/0/1": "wan"})
    lab.host("server", "wan", ["10.0.1.2/24"], ["10.0.1.1"]).spawn(
        "dnsmasq", "--no-daemon", "--conf-file=/dev/null", "--leasefile-ro", "--port=0",
        "--no-ping", "--log-facility=/dev/null", "--dhcp-range=10.0.0.9,10.0.0.9,255.255.255.0")
    lab.wait_until_ready()
    client = lab.host("client", "lan", dhcp=True)
    wait_for(lambda: client.lease().get("ip_address") == "10.0.0.9", "a lease from afar")
