"""Prefix delegation, from a server that is played here, as dnsmasq has none."""

import socket
import struct
import threading
from contextlib import suppress

from savin_lab import wait_for
from scapy.layers import dhcp6

HOME = """
set interfaces ge-0/0/1 unit 0 family inet6
set interfaces ge-0/0/2 unit 0 family inet6
set security zones security-zone wan interfaces ge-0/0/0.0
set security zones security-zone wan host-inbound-traffic system-services dhcpv6
set security zones security-zone lan host-inbound-traffic system-services ping
set security zones security-zone lan host-inbound-traffic protocols router-discovery
set security zones security-zone lan interfaces all
set security policies default-policy permit-all
edit interfaces ge-0/0/0 unit 0 family inet6 dhcpv6-client
set client-type stateful client-ia-type [ ia-na ia-pd ]
set prefix-delegating preferred-prefix-length 56
set update-router-advertisement interface ge-0/0/2.0
set update-router-advertisement interface ge-0/0/1.0
"""

PROVIDER = """
set interfaces ge-0/0/0 unit 0 family inet6 address 2001:db8::1/64
set interfaces lo0 unit 0 family inet6 address 2001:db8:ffff::1/128
set routing-options rib inet6.0 static route 2001:db8:1::/48 next-hop 2001:db8::99
set protocols router-advertisement interface ge-0/0/0.0 max-advertisement-interval 4
set protocols router-advertisement interface ge-0/0/0.0 default-lifetime 1800
"""


def answer(request, prefix):
    asked = dhcp6.DHCP6_Request(request)
    times = {"T1": 2, "T2": 600}
    lifetimes = {"preflft": 900, "validlft": 900}
    return ((dhcp6.DHCP6_Advertise if request[0] == 1 else dhcp6.DHCP6_Reply)(trid=asked.trid)
            / dhcp6.DHCP6OptClientId(duid=asked[dhcp6.DHCP6OptClientId].duid)
            / dhcp6.DHCP6OptServerId(duid=dhcp6.DUID_LL(lladdr="02:00:00:00:00:01"))
            / dhcp6.DHCP6OptIA_NA(iaid=1, **times, ianaopts=[
                dhcp6.DHCP6OptIAAddress(addr="2001:db8::99", **lifetimes)])
            / dhcp6.DHCP6OptIA_PD(iaid=2, **times, iapdopt=[
                dhcp6.DHCP6OptIAPrefix(prefix=prefix, plen=56, **lifetimes)]))


def serve(host, prefixes):
    """Delegates the last of the prefixes, until the returned socket is closed."""
    with host.entered():
        server = socket.socket(socket.AF_INET6, socket.SOCK_DGRAM)
        link = struct.pack("I", socket.if_nametoindex("eth0"))
    server.bind(("::", 547))
    server.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_JOIN_GROUP,
                      socket.inet_pton(socket.AF_INET6, "ff02::1:2") + link)

    def run():
        with suppress(OSError):
            while True:
                request, client = server.recvfrom(1500)
                server.sendto(bytes(answer(request, prefixes[-1])), client)

    threading.Thread(target=run, daemon=True).start()
    return server


def test_a_delegated_prefix_reaches_the_hosts_and_follows_a_change(lab):
    home = lab.router("home", HOME, {"ge-0/0/0": "wan", "ge-0/0/1": "lan"})
    lab.router("provider", PROVIDER, {"ge-0/0/0": "wan"})
    laptop = lab.host("laptop", "lan")
    prefixes = ["2001:db8:1:100::"]

    with serve(lab.host("server", "wan"), prefixes):
        lab.wait_until_ready()
        wait_for(lambda: laptop.can_ping("2001:db8:ffff::1"), "the laptop to reach the provider")
        assert "2001:db8:1:101:" in laptop.run("ip", "-6", "address").stdout
        assert "2001:db8:1:100::/56" in home.cli("show dhcpv6 client binding")

        prefixes.append("2001:db8:1:200::")
        wait_for(lambda: laptop.can_ping("2001:db8:1:201::1")
                 and "2001:db8:1:201:" in laptop.run("ip", "-6", "address").stdout,
                 "the new prefix")
        assert "2001:db8:1:10" not in home.cli("show route")
