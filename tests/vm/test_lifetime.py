"""One box's life, in order: first boot, install, upgrades good and bad, recovery, zeroize.

It is an i440fx with a 2 GB virtio disk. Only the first test's boot is from the ISO.
"""

import re
import shutil
import subprocess

import pytest
from savin_lab import wait_for
from vm.guest import IMAGE, PATIENCE, PROMPT, Guest, SshClient, blank_disk, cidata, qemu
from vm.network import GATEWAY, LEASE, office_gateway, plug_nic

PASSWORD = "root's $ecret"
SERVER = f"http://{GATEWAY}"
FIRST = """\ufeff#junos-config\r
set system host-name seeded\r
set system services ssh\r
set interfaces fxp0 unit 0 family inet dhcp\r
"""


@pytest.fixture(scope="module")
def folder(shared_lab):
    (shared_lab.dir / "www").mkdir()
    return shared_lab.dir


@pytest.fixture(scope="module")
def office(shared_lab, folder):
    host = office_gateway(shared_lab)
    host.spawn("python3", "-m", "http.server", "-b", GATEWAY, "-d", f"{folder}/www", "80",
               stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return host


@pytest.fixture(scope="module")
def ssh(office, folder):
    return SshClient(office, folder, LEASE)


@pytest.fixture(scope="module")
def machine(shared_lab, folder):
    disks = [blank_disk(folder / "disk", 2 * 10**9), blank_disk(folder / "small", 10**9)]
    return qemu(*plug_nic(shared_lab.wiring, "office", "virtio-net-pci", "02:00:00:00:00:01"),
                "-device", "i6300esb",
                *(word for disk in disks
                  for word in ("-drive", f"file={disk},format=raw,if=virtio")))


@pytest.fixture(scope="module")
def guest(iso, shared_lab, folder, machine, ssh):
    seed = cidata(folder, FIRST, f"instance-id: one\npublic-keys:\n  - {ssh.public_key}\n")
    with Guest(shared_lab.wiring, folder, *machine, *seed, "-cdrom", iso, "-boot", "d") as guest:
        guest.log_in()
        yield guest


def publish(folder, name, files):
    """Builds an ISO with these files added to its root, for the office to serve."""
    overlay = folder / name
    for path, text in files.items():
        (overlay / path).parent.mkdir(parents=True, exist_ok=True)
        (overlay / path).write_text(text)
        (overlay / path).chmod(0o755)
    subprocess.run([IMAGE / "build.sh", folder / f"www/{name}.iso", overlay], check=True)
    return f"{SERVER}/{name}.iso"


@pytest.fixture(scope="module")
def newer(folder):
    return publish(folder, "newer", {"etc/release-notes": "newer"})


@pytest.fixture(scope="module")
def broken(folder):
    """Its forwarder never starts, and its check refuses one host name."""
    boot = (IMAGE / "root/etc/savin/boot.sh").read_text()
    return publish(folder, "broken", {
        "usr/libexec/savin/savin-fwdd": "#!/bin/sh\nsleep 5; exit 1\n",
        "usr/libexec/savin/savin-check": '#!/bin/sh\n! grep "host-name outdated" "$1" >&2\n',
        "etc/savin/boot.sh": boot + "trial_seconds=100\n"})


def images(guest):
    """The status of each, by name."""
    return dict(re.findall(r"^(\d\S+) +(.*\S)", guest.cli("show system software"), re.MULTILINE))


def statuses(guest):
    return sorted(images(guest).values())


def add(guest, arguments):
    return guest.cli(f"request system software add {arguments}")


def host_name(terminal):
    return terminal.cli("show configuration system host-name").split()[1].rstrip(";")


def wait_for_ssh(ssh):
    wait_for(ssh.is_served, "SSH on fxp0", PATIENCE)


def test_the_first_boot_takes_its_configuration_and_keys_from_cidata(guest, ssh):
    wait_for_ssh(ssh)
    with ssh.log_in("admin") as session:
        assert host_name(session) == "seeded"


@pytest.mark.parametrize("command, cause", [
    ("install disk vdb no-confirm", "smaller than the 2 GB"),
    ("install disk vdz no-confirm", "no disk 'vdz'"),
    ("install disk vdb", "smaller than the 2 GB"),
    ("install no-confirm", "needs both a disk and no-confirm"),
    ("software add /var/tmp/savin.iso", "running from its ISO"),
])
def test_what_cannot_be_done_is_refused(guest, folder, command, cause):
    assert cause in guest.cli(f"request system {command}")
    assert (folder / "small").stat().st_blocks == (folder / "disk").stat().st_blocks == 0


def test_answering_no_erases_nothing(guest, folder):
    guest.child.sendline("install image")
    guest.answer(r"which disk\? \(vda\) ", "")
    guest.answer(r"erases all that is on vda.*\(no\) ", "")
    guest.read_until(PROMPT)
    assert (folder / "disk").stat().st_blocks == 0


def test_an_install_keeps_the_configuration_its_history_and_later_commits(guest, machine, ssh):
    guest.configure("set system host-name before-the-install")
    guest.child.sendline("request system install")
    guest.answer("which disk", "vda")
    guest.answer(r"\[yes,no\]", "yes")
    guest.answer("New password:", PASSWORD)
    guest.answer("Retype new password:", PASSWORD)
    assert "Savin is installed on vda" in guest.read_until(PROMPT)
    guest.configure("set system host-name after-the-install")
    guest.power_off()

    guest.power_on(*machine)
    guest.log_in(PASSWORD)
    assert "will not survive" not in guest.greeting
    assert statuses(guest) == ["running"]
    wait_for_ssh(ssh)
    with ssh.log_in("admin") as session:
        assert host_name(session) == "after-the-install"
        assert "host-name seeded" in session.cli("show system rollback 3")
    assert "holds the running" in guest.cli("request system install disk vda no-confirm")


def test_a_bad_image_is_refused_and_changes_nothing(guest, folder, newer):
    whole = (folder / "www/newer.iso").read_bytes()
    middle = len(whole) // 2
    (folder / "www/text.iso").write_text("<html>Please log in</html>")
    (folder / "www/flipped.iso").write_bytes(whole[:middle] + b"rot" + whole[middle + 3:])

    assert "not a Savin ISO" in add(guest, f"{SERVER}/text.iso")
    assert "damaged" in add(guest, f"{SERVER}/flipped.iso")
    assert re.search("error: cannot fetch it: The .* 404", add(guest, f"{SERVER}/absent.iso"))
    assert ("error: cannot fetch it: /var/tmp/absent.iso: No such file"
            in add(guest, "/var/tmp/absent.iso"))
    assert "not the one given" in add(guest, f"{SERVER}/text.iso checksum {'0' * 64}")
    assert "no earlier software" in guest.cli("request system software rollback")
    assert statuses(guest) == ["running"]


def test_a_power_cut_during_an_upgrade_leaves_the_old_software(guest, newer):
    guest.child.sendline(f"request system software add {newer} no-validate")
    guest.read_until("Installing Savin")
    megabyte_on = guest.disk_count("wr_bytes") + 2**20
    wait_for(lambda: guest.disk_count("wr_bytes") > megabyte_on, "the copy to begin", PATIENCE)
    guest.cut_power()
    guest.power_on()
    guest.log_in(PASSWORD)
    assert statuses(guest) == ["running"]
    assert host_name(guest) == "after-the-install"


def test_a_signed_upgrade_passes_its_trial(guest, folder, newer, ssh):
    wait_for_ssh(ssh)
    signature = folder / "www/newer.iso.sig"
    assert "not an OpenSSH public key" in guest.cli('request system software key add a key "x"')
    guest.cli(f'request system software key add mine key "{ssh.public_key}"')
    assert ssh.public_key in guest.cli("show system software keys")
    assert "needs a signature" in add(guest, f"{SERVER}/text.iso")

    subprocess.run(["ssh-keygen", "-q", "-Y", "sign", "-n", "savin", "-f", folder / "key",
                    folder / "www/newer.iso"], check=True)
    shutil.copy(signature, folder / "www/text.iso.sig")
    assert "not signed by any installed key" in add(guest, f"{SERVER}/text.iso")

    [old] = images(guest)
    guest.child.sendline(f"request system software add {newer} reboot")
    guest.read_until("Savin has stopped")
    guest.log_in(PASSWORD)
    wait_for(lambda: statuses(guest) == ["previous", "running"], "the trial", PATIENCE)
    assert images(guest)[old] == "previous"
    assert host_name(guest) == "after-the-install"
    guest.cli("request system software key delete mine")


def test_a_rollback_can_be_ordered_and_cancelled(guest):
    guest.cli("request system software rollback")
    assert statuses(guest) == ["on trial at the next boot", "running"]
    guest.cli("request system software rollback")
    assert statuses(guest) == ["previous", "running"]


def test_the_new_software_checks_the_configuration(guest, broken, ssh):
    wait_for_ssh(ssh)
    guest.configure("set system host-name outdated")
    assert re.search("cannot run the current configuration.*outdated", add(guest, broken))
    assert statuses(guest) == ["previous", "running"]
    guest.configure("rollback 1")


def test_an_unhealthy_image_gives_way_to_the_old_one(guest, broken):
    before = images(guest)
    guest.child.sendline(f"request system software add {broken} reboot")
    guest.read_until("Savin has stopped")
    guest.read_until("Loading Savin")
    guest.read_until("Loading Savin")
    guest.log_in(PASSWORD)
    [(failed, status)] = images(guest).items() - before.items()
    assert status == "failed its trial"
    assert host_name(guest) == "after-the-install"

    guest.cli(f"request system software delete {failed}")
    for name in before:
        guest.cli(f"request system software delete {name}")
    assert statuses(guest) == ["running"]


def test_the_boot_menu_recovers_a_lost_password(guest):
    guest.request("reboot")
    guest.hold_key("r", until="Loading Savin")
    assert "Password recovery" in guest.read_until(PROMPT)
    guest.child.send("\x15")
    assert host_name(guest) == "after-the-install"


def test_zeroize_erases_all_and_a_bad_first_configuration_leaves_it_closed(guest, folder, machine,
                                                                           ssh):
    guest.request("zeroize")
    guest.cut_power()
    guest.power_on(*machine, *cidata(folder, FIRST + "set security zones sceurity-zone a\n",
                                     ssh.public_key))
    guest.log_in()
    assert re.search("was not loaded.*line 5.*sceurity-zone", guest.greeting, re.DOTALL)
    assert len(guest.cli("show system commit").strip().splitlines()) == 1
    assert not re.search("seeded|admin|root-authentication", guest.cli("show configuration"))
