"""The .deb, on a Debian 13 that has only what the package depends on."""

import subprocess
from pathlib import Path

from savin_lab import wait_for
from vm.guest import IMAGE

ROUTER = """
set interfaces ge-0/0/0 unit 0 family inet address 10.0.0.1/24
set protocols ospf area 0 interface ge-0/0/0.0
set system services ssh
"""
ENTER = """
mount --bind "$0" "$0"
for folder in /dev /proc /sys; do mount --rbind $folder "$0$folder"; done
exec chroot "$0" "$@"
"""


def install(package, root):
    sources = [line for line in Path("/etc/apt/sources.list").read_text().splitlines()
               if line.startswith("deb ")]
    subprocess.run(["mmdebstrap", "--mode=unshare", "--variant=apt", f"--include={package}",
                    "--hook-dir=/usr/share/mmdebstrap/hooks/file-mirror-automount",
                    "--aptopt=/etc/apt/apt.conf.d/99mmdebstrap", "--dpkgopt=force-unsafe-io",
                    "trixie", root, "-"], input="\n".join(sources), text=True, check=True)


def test_savin_start_runs_from_the_package(lab, tmp_path):
    root = tmp_path / "debian"
    install(subprocess.check_output(IMAGE / "package.sh", text=True).strip(), root)
    (root / "router.conf").write_text(ROUTER)
    savin = ["unshare", "--mount", "sh", "-ec", ENTER, str(root), "/usr/bin/savin"]
    server, neighbour = lab.host("server", "lan"), lab.host("neighbour", "lan", ["10.0.0.2/24"])

    def cli(command):
        return server.run(*savin, "cli", "--dir", "/router", "-c", command, check=False).stdout

    server.spawn(*savin, "start", "--dir", "/router", "--config", "/router.conf",
                 "--port=ge-0/0/0=eth0")
    wait_for(lambda: "in force" in cli("show system health"), "the router")
    wait_for(lambda: neighbour.can_ping("10.0.0.1"), "its port")
    assert "Binding: af_packet" in cli("show chassis hardware")
