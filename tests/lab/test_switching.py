"""The switch with Linux hosts, and RSTP, LACP and LLDP against other people's code."""

import re
import subprocess

import pytest
from open_vswitch import OpenVswitch
from savin_lab import wait_for
from savin_lab.host import Host
from traffic import Server, capture, connect, echoes

OFFICE = """
set system host-name office
set system syslog file messages any warning
set interfaces interface-range desks member "ge-0/0/[1-2]"
set interfaces interface-range desks unit 0 family ethernet-switching vlan members staff
set interfaces ge-0/0/3 unit 0 family ethernet-switching port-mode trunk vlan members all
set interfaces vlan unit 0 family inet address 10.0.10.1/24
set interfaces vlan unit 0 family inet6 address fd10::1/64
set interfaces irb unit 20 family inet address 10.0.20.1/24
set vlans staff vlan-id 10 l3-interface vlan.0
set vlans guests vlan-id 20 l3-interface irb.20
set switch-options interface ge-0/0/2 interface-mac-limit 1 packet-action drop
set security zones security-zone staff interfaces vlan.0 host-inbound-traffic system-services ping
set security zones security-zone guests interfaces irb.20
set security policies from-zone staff to-zone guests policy out match source-address any
set security policies from-zone staff to-zone guests policy out match destination-address any
set security policies from-zone staff to-zone guests policy out match application any
set security policies from-zone staff to-zone guests policy out then permit
"""


def host_on(switch, lab, name, address, settings=""):
    host = lab.hosts[name] = Host()
    switch.attach(host, name, settings)
    host.address([address], [], 1500)
    return host


def test_vlans_are_switched_and_routed(lab):
    router = lab.router("office", OFFICE, {"ge-0/0/1": "a", "ge-0/0/2": "b", "ge-0/0/3": "trunk"})
    ann = lab.host("ann", "a", ["10.0.10.2/24", "fd10::2/64"], ["10.0.10.1"])
    bob = lab.host("bob", "b", ["10.0.10.3/24"])
    guest = lab.host("guest", "trunk", ["10.0.20.2/24"], ["10.0.20.1"], vlan=20)
    Server(bob, "bob")
    router.wait_until_ready()

    for address in "10.0.10.3", "10.0.10.1", "fd10::1", "10.0.20.2":
        wait_for(lambda: ann.can_ping(address), f"{address} to answer")
    assert echoes(connect(ann, "10.0.10.3")[0], 1 << 20)
    assert not guest.can_ping("10.0.10.2")
    assert re.search(r"guests +20\n +ge-0/0/3\.0\*\n.*staff", router.cli("show vlans"))
    mac = ann.run("ip", "-br", "link", "show", "eth0").stdout.split()[2]
    assert re.search(rf"staff +{mac} +D +\d+ +ge-0/0/1\.0",
                     router.cli("show ethernet-switching table"))
    assert re.search(r": 1 entries\n.*\n.*ge-0/0/1\.0\n\Z",
                     router.cli("show ethernet-switching table interface ge-0/0/1.0"))
    assert "Layer 3 interface: irb.20" in router.cli("show vlans guests detail")
    assert re.search(r"ge-0/0/1\.0 +up +up +eth-switch", router.cli("show interfaces terse"))

    intruder = lab.host("intruder", "b", ["10.0.10.4/24"])
    assert not intruder.can_ping("10.0.10.2")
    assert re.search(r"ge-0/0/2\.0 +access +Forwarding +1 +1 +[1-9]",
                     router.cli("show ethernet-switching interface"))
    wait_for(lambda: "L2ALD_MAC_LIMIT_REACHED: ge-0/0/2" in router.cli("show log messages"),
             "the limit to be logged")
    bob.ip("link set eth0 down")
    router.cli("clear ethernet-switching table interface ge-0/0/2.0")
    assert mac in router.cli("show ethernet-switching table")
    wait_for(lambda: intruder.can_ping("10.0.10.2"), "the freed place to be taken")

    lab.wiring.ip(f"link set {router.plugs['ge-0/0/3']} down")
    wait_for(lambda: re.search(r"irb\.20 +up +down", router.cli("show interfaces terse")),
             "irb.20 to go down with its last port")


def tree_of(router):
    return dict(re.findall(r"^(ge-\S+) .* (\w+ +\w+)$", router.cli("show spanning-tree interface"),
                           re.MULTILINE))


@pytest.mark.parametrize("priority, roles", [
    ("60k", ["FWD    ROOT", "BLK    ALT"]), ("4k", ["FWD    DESG", "FWD    DESG"])])
def test_rstp_breaks_a_loop_and_mends_a_cut(lab, priority, roles):
    router = lab.router("switch", f"""
        set interfaces interface-range all member-range ge-0/0/0 to ge-0/0/2
        set interfaces interface-range all unit 0 family ethernet-switching
        set protocols rstp bridge-priority {priority} interface all
        """, {"ge-0/0/0": "desk", "ge-0/0/1": "first", "ge-0/0/2": "second"})
    switch = OpenVswitch(lab, "rstp_enable=true")
    for port in "ge-0/0/1", "ge-0/0/2":
        switch.vsctl(f"add-port br0 {switch.take(router, port)}")
    near = lab.host("near", "desk", ["10.0.0.2/24"])
    far = host_on(switch, lab, "far", "10.0.0.3/24", "other_config:rstp-port-admin-edge=true")
    router.wait_until_ready()

    wait_for(lambda: list(tree_of(router).values()) == ["FWD    DESG", *roles], "the tree")
    wait_for(lambda: near.can_ping("10.0.0.3"), "the far host")
    assert ("Alternate" in switch.appctl("rstp/show")) == (priority == "4k")
    assert router.cli("show spanning-tree").count("ge-") == 3
    assert router.cli("show spanning-tree interface ge-0/0/1").count("ge-") == 1
    assert ("Root port" in router.cli("show spanning-tree bridge")) == (priority == "60k")
    with capture(far, "eth0") as frames:
        near.can_ping("10.0.0.255", "-b", "-pabcdef")
    assert sum(b"\xab\xcd\xef" * 4 in frame for frame in frames) == 1

    lab.wiring.ip(f"link set {router.plugs['ge-0/0/1']} down")
    wait_for(lambda: tree_of(router)["ge-0/0/1"] == "BLK    DIS" and near.can_ping("10.0.0.3"),
             "the second link to take over")


def test_lacp_leaves_a_member_whose_partner_falls_silent(lab):
    router = lab.router("router", """
        set interfaces ge-0/0/0 gigether-options 802.3ad ae0
        set interfaces ge-0/0/1 ether-options 802.3ad ae0
        set interfaces ae0 vlan-tagging aggregated-ether-options lacp active system-priority 99
        set interfaces ae0 unit 7 vlan-id 7 family inet address 10.0.7.1/24
        set interfaces ge-0/0/2 unit 0 family inet address 10.0.2.1/24
        """, {"ge-0/0/0": "first", "ge-0/0/1": "second", "ge-0/0/2": "lan"})
    switch = OpenVswitch(lab)
    first, second = (switch.take(router, port) for port in ("ge-0/0/0", "ge-0/0/1"))
    switch.vsctl(f"add-bond br0 bond {first} {second} lacp=passive bond_mode=balance-tcp "
                 "other_config:lacp-time=fast")
    far = host_on(switch, lab, "far", "10.0.7.2/24", "tag=7")
    far.ip("route add default via 10.0.7.1")
    near = lab.host("near", "lan", ["10.0.2.2/24"], ["10.0.2.1"])
    router.wait_until_ready()

    def members():
        return router.cli("show lacp interfaces").count("Collecting distributing")

    def all_flows_pass():
        return all(near.can_ping("10.0.7.2", f"-e{flow}") for flow in range(1, 17))

    wait_for(lambda: members() == 2 and all_flows_pass(), "both members to carry flows")
    assert switch.appctl("lacp/show").count("current attached") == 2
    assert "partner sys_priority: 99" in switch.appctl("lacp/show")
    assert re.search(r"ge-0/0/1\.7 +up +up +aenet +--> ae0\.7.*ae0\.7 +up +up",
                     router.cli("show interfaces terse"), re.DOTALL)

    # The link stays up, so only LACP can tell.
    switch.vsctl(f"del-bond-iface bond {first} -- add-bond-iface bond {second}x "
                 f"-- set interface {second}x type=internal")
    wait_for(lambda: members() == 1 and all_flows_pass(), "one member to carry every flow")


def test_lldp_with_lldpd(lab):
    router = lab.router("router", """
        set system host-name office
        set interfaces ge-0/0/0 description "To the core"
        set protocols lldp interface all
        """, {"ge-0/0/0": "link"})
    peer = lab.host("peer", "link")
    lab.wiring.ip(f"link set {lab.wiring.bridge('link')} type bridge group_fwd_mask 0x4000")
    socket, settings = str(lab.dir / "lldpd.sock"), lab.dir / "lldpd.conf"
    settings.write_text("configure system hostname core\nconfigure lldp tx-interval 1\n")
    # lldpd forks, and by changing its rights escapes --kill-child, so a shell comes first.
    peer.spawn("unshare", "--pid", "--kill-child", "sh", "-c", 'lldpd "$@" & wait', "sh",
               "-d", "-u", socket, "-O", str(settings), stderr=subprocess.DEVNULL)
    router.wait_until_ready()

    wait_for(lambda: re.search(r"ge-0/0/0 +- +\S{17} +eth0 +core",
                               router.cli("show lldp neighbors")), "the neighbour")
    wait_for(lambda: re.search(r"SysName: +office.*ifname ge-0/0/0.*To the core",
                               peer.run("lldpcli", "-u", socket, "show", "neighbors").stdout,
                               re.DOTALL), "lldpd to hear of the router")
