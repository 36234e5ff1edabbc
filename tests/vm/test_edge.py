"""The ISO as pe1 of examples/l3vpn: under UEFI, from a USB stick, with no disk for commits.

The other routers and the hosts run natively. fxp0 learns a default route by DHCP, which must
capture neither BGP to a loopback nor the tenants' traffic.
"""

import pytest
from savin_lab import wait_for
from savin_lab.topology import Topology
from traffic import EXAMPLES, Server, capture, connect, echoes, label_stack, who_answers
from vm.guest import PATIENCE, PROMPT, UEFI, Guest, SshClient, qemu
from vm.network import GATEWAY, LEASE, office_gateway, plug_nic

EXAMPLE = EXAMPLES / "l3vpn"
EAST_SERVER = "10.2.0.1"
# In bus order. The e1000 is in the middle, so Linux's own numbering differs from this.
NICS = {"office": "virtio-net-pci", "core": "e1000", "west": "virtio-net-pci"}


def mac(segment):
    return bytes([2, 0, 0, 0, 0, list(NICS).index(segment) + 1])


@pytest.fixture(scope="module")
def office(shared_lab):
    return office_gateway(shared_lab)


@pytest.fixture(scope="module")
def guest(iso, shared_lab, office):
    wiring = shared_lab.wiring
    command = qemu(*UEFI, "-drive", f"file={iso},format=raw,if=none,readonly=on,id=stick",
                   "-device", "qemu-xhci", "-device", "usb-storage,drive=stick,bootindex=0",
                   *(option for segment, model in NICS.items()
                     for option in plug_nic(wiring, segment, model, mac(segment).hex(":"))))
    with capture(wiring, "core") as core, capture(wiring, "west") as west:
        guest = Guest(wiring, shared_lab.dir, *command)
        guest.log_in()
    guest.frames_from_boot = [f for f in core + west if f[6:12] in (mac("core"), mac("west"))]
    with guest:
        yield guest


@pytest.fixture(scope="module")
def pe1(guest, shared_lab, office):
    """An SSH session on the guest, through which pe1's configuration was pasted."""
    Topology.read(EXAMPLE).build(shared_lab, without=["pe1"])
    ssh = SshClient(office, shared_lab.dir, LEASE)
    guest.configure("set system login user admin class super-user authentication "
                    f'ssh-ed25519 "{ssh.public_key}"')
    wait_for(ssh.is_served, "SSH on fxp0", PATIENCE)
    with ssh.log_in("admin") as session:
        session.cli("configure")
        session.child.sendline("load merge terminal")
        session.read_until("to end input")
        session.child.send((EXAMPLE / "pe1.conf").read_text())
        session.child.send("\x04")
        session.read_until("load complete")
        session.read_until(PROMPT)
        session.commit()
        yield session


@pytest.fixture(scope="module")
def tenants(pe1, shared_lab):
    """Each tenant's western host, once it reaches its own server in the east."""
    hosts = {tenant: shared_lab.hosts[f"{tenant}-west"] for tenant in ("blue", "red")}
    with (Server(shared_lab.hosts["blue-east"], "blue"),
          Server(shared_lab.hosts["red-east"], "red")):
        wait_for(lambda: all(who_answers(host, EAST_SERVER) for host in hosts.values()),
                 "both VPNs to converge", PATIENCE)
        yield hosts


def test_the_login_screen_warns_that_commits_will_be_lost(guest):
    assert "Commits will not survive a reboot" in guest.greeting


def test_data_ports_are_silent_until_configured(guest):
    assert guest.frames_from_boot == []


def test_dpdk_drives_both_data_ports(guest):
    assert guest.cli("show chassis hardware").count("Binding: igb_uio (no IOMMU)") == 2


def test_the_screen_echoes_the_keyboard(guest):
    letters = "m" * 12
    before = guest.screen_ink()
    guest.type(letters)
    wait_for(lambda: guest.screen_ink() > before + 20 * len(letters), "typing to show", PATIENCE)


def test_fxp0_has_the_default_route(pe1):
    wait_for(lambda: f"to {GATEWAY} via fxp0.0" in pe1.cli("show route 0.0.0.0/0 exact"),
             "the default route", PATIENCE)


def test_tcp_crosses_each_vpn_to_its_own_tenant(tenants):
    for tenant, host in tenants.items():
        client, name = connect(host, EAST_SERVER, seconds=PATIENCE)
        with client:
            assert name == tenant
            assert echoes(client, 200_000, PATIENCE)


def test_the_guest_pushes_two_labels(tenants, shared_lab):
    with capture(shared_lab.wiring, "core") as frames:
        assert who_answers(tenants["blue"], EAST_SERVER, seconds=PATIENCE)
    assert 2 in {len(label_stack(frame)) for frame in frames if frame[6:12] == mac("core")}


def test_deleting_a_policy_blocks_one_tenant_until_it_is_rolled_back(pe1, tenants):
    pe1.configure("delete security policies from-zone blue-site to-zone blue-vpn")
    assert who_answers(tenants["red"], EAST_SERVER, seconds=PATIENCE) == "red"
    assert who_answers(tenants["blue"], EAST_SERVER) is None
    pe1.configure("rollback 1")
    assert who_answers(tenants["blue"], EAST_SERVER, seconds=PATIENCE) == "blue"


def test_a_pulled_cable_takes_the_routes_away(pe1, tenants, guest):
    assert "Full" in pe1.cli("show ospf neighbor")
    guest.control("set_link", name="core", up=False)
    wait_for(lambda: "up    down" in pe1.cli("show interfaces terse ge-0/0/0"), "the link",
             PATIENCE)
    wait_for(lambda: "OSPF" not in pe1.cli("show route table inet.0"), "the routes", PATIENCE)
