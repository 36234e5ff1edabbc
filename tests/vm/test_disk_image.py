"""The ready disk image on a cloud's machine: UEFI, NVMe, an IOMMU, and many kinds of NIC."""

import hashlib
import re
import subprocess
import threading
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import TCPServer

import pytest
from savin_lab import wait_for
from traffic import Server, connect, echoes
from vm.guest import IMAGE, PATIENCE, UEFI, Guest, SshClient, blank_disk, qemu
from vm.network import LEASE, office_gateway, plug_nic

# A mock of EC2's service has this address, inside the lab.
METADATA = "169.254.169.254"
MODELS = {"office": "virtio-net-pci", "a": "e1000", "b": "virtio-net-pci", "c": "virtio-net-pci",
          "d": "rtl8139", "added": "e1000e"}
MACS = {segment: f"02:00:00:00:00:0{number}" for number, segment in enumerate(MODELS)}
# Each segment has a host on VLAN 7, in the network 10.N.0.0/24.
PORTS = {"a": "ge-0/0/0", "b": "ge-0/0/1", "c": "ge-0/0/2", "d": "ge-0/0/3"}
NETWORKS = {segment: f"10.{number}.0" for number, segment in enumerate(PORTS)}


def unit(segment, port):
    return [f"set interfaces {port} vlan-tagging unit 7 vlan-id 7 family inet "
            f"address {NETWORKS[segment]}.1/24",
            f"set security zones security-zone all interfaces {port}.7"]


USER_DATA = "\n".join([
    "set system services ssh", "set interfaces fxp0 unit 0 family inet dhcp",
    "set security policies default-policy permit-all",
    *(line for segment, port in PORTS.items() for line in unit(segment, port))])


def serve_metadata(host, key):
    pages = {"/latest/user-data": USER_DATA, "/latest/meta-data/public-keys/0/openssh-key": key}

    class Handler(BaseHTTPRequestHandler):
        def send(self, text):
            self.send_response(200 if text else 401)
            self.end_headers()
            self.wfile.write((text or "").encode())

        def do_PUT(self):
            self.send(self.headers["X-aws-ec2-metadata-token-ttl-seconds"] and "a-token")

        def do_GET(self):
            self.send(self.headers["X-aws-ec2-metadata-token"] == "a-token" and pages[self.path])

    host.ip(f"address add {METADATA}/32 dev eth0")
    with host.entered():
        server = TCPServer((METADATA, 80), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()


@pytest.fixture(scope="module")
def artifacts():
    paths = subprocess.check_output(IMAGE / "artifacts.sh", text=True).split("\n")[:-1]
    return {Path(path).name: Path(path) for path in paths}


@pytest.fixture(scope="module")
def ssh(shared_lab):
    office = office_gateway(shared_lab)
    client = SshClient(office, shared_lab.dir, LEASE)
    serve_metadata(office, client.public_key)
    return client


@pytest.fixture(scope="module")
def nics(shared_lab):
    return {segment: plug_nic(shared_lab.wiring, segment, model, MACS[segment])
            for segment, model in MODELS.items()}


@pytest.fixture(scope="module")
def hosts(shared_lab):
    hosts = {segment: shared_lab.host(segment, segment, [f"{network}.2/24"], [f"{network}.1"], 7)
             for segment, network in NETWORKS.items()}
    with Server(hosts["d"], "d"):
        yield hosts


@pytest.fixture(scope="module")
def sata(shared_lab):
    disk = blank_disk(shared_lab.dir / "sata", 2 * 10**9)
    return ["-drive", f"file={disk},format=raw,if=none,id=sata", "-device", "ide-hd,drive=sata"]


def cards(nics, *segments):
    return [option for segment in segments for option in nics[segment]]


@pytest.fixture(scope="module")
def guest(artifacts, shared_lab, ssh, nics, sata):
    disk = shared_lab.dir / "disk.qcow2"
    subprocess.run(["qemu-img", "create", "-q", "-f", "qcow2", "-F", "qcow2",
                    "-b", artifacts["savin.qcow2"], disk, "8G"], check=True)
    spare = blank_disk(shared_lab.dir / "spare", 2 * 10**9)
    command = qemu("-machine", "q35", "-device", "intel-iommu", *UEFI, *sata,
                   "-smbios", "type=1,manufacturer=Amazon EC2",
                   "-drive", f"file={disk},if=none,id=root",
                   "-device", "nvme,drive=root,serial=1,bootindex=0",
                   "-drive", f"file={spare},format=raw,if=none,id=spare",
                   "-device", "nvme,drive=spare,serial=2",
                   *cards(nics, "office", *PORTS))
    with Guest(shared_lab.wiring, shared_lab.dir, *command) as guest:
        guest.log_in()
        yield guest


def hardware(guest):
    """The name and the binding with its reason, for each segment's card."""
    rows = re.findall(r"^(\S+) +(02:\S+) .*\n.*Binding: (.*)", guest.cli("show chassis hardware"),
                      re.MULTILINE)
    segments = {mac: segment for segment, mac in MACS.items()}
    return {segments[mac]: (name, binding) for name, mac, binding in rows}


def assert_forwards(host):
    client, _ = wait_for(lambda: (c := connect(host, f"{NETWORKS['d']}.2"))[0] and c,
                         "a connection through the guest", PATIENCE)
    with client:
        assert echoes(client, 100_000, PATIENCE)


def test_the_artifacts_match_their_checksums(artifacts):
    sums = dict(line.split()[::-1] for line in artifacts["SHA256SUMS"].read_text().splitlines())
    assert sums.keys() == {"savin.iso", "savin.qcow2", "savin.raw", "packages.txt"}
    with artifacts["savin.qcow2"].open("rb") as disk:
        assert hashlib.file_digest(disk, "sha256").hexdigest() == sums["savin.qcow2"]
    assert re.search(r"^frr\t\d", artifacts["packages.txt"].read_text(), re.MULTILINE)


def test_ec2_gives_the_first_configuration_and_key(guest, ssh):
    wait_for(ssh.is_served, "SSH on fxp0", PATIENCE)
    with ssh.log_in("admin") as session:
        assert "permit-all" in session.cli("show configuration security policies")


def test_the_data_partition_takes_the_rest_of_the_disk(guest):
    assert re.search(r" 6\.\dG .*/var/home", guest.cli("show system storage"))


def test_an_uploaded_image_is_read_and_verified(guest, ssh, artifacts):
    ssh.upload("admin", artifacts["savin.iso"], "/var/tmp/savin.iso")
    output = guest.cli("request system software add /var/tmp/savin.iso")
    assert "is the current software already" in output


def test_it_installs_on_nvme(guest):
    [spare] = re.findall(r"^(nvme\S+) .* yes$", guest.cli("show system disks"), re.MULTILINE)
    assert "Savin is installed" in guest.cli(f"request system install disk {spare} no-confirm")


def test_tagged_traffic_crosses_from_vfio_to_af_packet(guest, hosts):
    found = hardware(guest)
    assert found["a"] == ("ge-0/0/0", "vfio-pci (the fastest)")
    assert found["d"][1].startswith("af_packet (no DPDK driver for the card")
    for segment in "abc":
        assert_forwards(hosts[segment])


def test_an_install_on_sata_keeps_names_and_choices_as_cards_move(guest, nics, sata, hosts):
    for change in ["ge-0/0/0 binding uio_pci_generic", "ge-0/0/1 binding vfio-pci",
                   "ge-0/0/2 binding af_xdp name et-1/0/0"]:
        assert "next reboot" in guest.cli(f"request chassis port {change}")
    guest.cli("request chassis forwarding workers 2 sessions 5000")
    guest.configure("delete interfaces ge-0/0/2", "delete security zones security-zone all "
                    "interfaces ge-0/0/2.7", *unit("c", "et-1/0/0"))
    assert "Savin is installed" in guest.cli("request system install disk sda no-confirm")
    guest.cut_power()

    guest.power_on(*qemu("-machine", "q35", *sata, *cards(nics, "added", *"dcba", "office")))
    guest.log_in()
    found = hardware(guest)
    assert {segment: name for segment, (name, _) in found.items()} == PORTS | {
        "office": "fxp0", "c": "et-1/0/0", "added": "ge-0/0/2"}
    assert found["a"][1].startswith("uio_pci_generic (the operator chose")
    assert re.match(r"igb_uio \(.*vfio-pci failed", found["b"][1])
    assert found["c"][1].startswith("af_xdp")
    assert "Workers: 2" in guest.cli("show chassis hardware")
    assert "Maximum-sessions: 5000" in guest.cli("show security flow session summary")
    for segment in "abc":
        assert_forwards(hosts[segment])
