"""`./dev run`: the ISO under BIOS, with a savin-data disk, and another that it must leave alone."""

import hashlib
import subprocess

import pytest
from savin_lab import wait_for
from vm.guest import IMAGE, PATIENCE, PROMPT, Guest, SshClient

PASSWORD = "a $ecret; 'quoted'"
USUAL_SSH_PORT = 2222
DATA_DISK = "my data, kept.img"


def digest(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


@pytest.fixture(scope="module")
def folder(shared_lab):
    return shared_lab.dir


@pytest.fixture(scope="module")
def laptop(shared_lab):
    """Where QEMU runs. Another program has the usual port for SSH."""
    host = shared_lab.host("laptop", "desk")
    with host.socket() as other_program:
        other_program.bind(("127.0.0.1", USUAL_SSH_PORT))
        other_program.listen()
        yield host


@pytest.fixture(scope="module")
def other_disk(folder):
    disk = folder / "other.img"
    subprocess.run(["mkfs.ext4", "-q", "-L", "savin-data-old", disk, "16M"], check=True)
    return disk, digest(disk)


@pytest.fixture(scope="module")
def guest(iso, laptop, folder, other_disk):
    with Guest(laptop, folder, IMAGE / "run.sh", "--disk", folder / DATA_DISK, "--",
               "-drive", f"file={other_disk[0]},format=raw,if=ide") as guest:
        guest.log_in()
        yield guest


@pytest.fixture(scope="module")
def ssh(guest, laptop, folder):
    port = USUAL_SSH_PORT + 1
    assert f"ssh -p {port} " in guest.greeting
    client = SshClient(laptop, folder, "127.0.0.1", port)
    wait_for(client.is_served, "SSH on fxp0", PATIENCE)
    return client


@pytest.fixture(scope="module")
def admin(guest, ssh):
    """A user with a key and a password, made on the console."""
    guest.cli("configure", "edit system login user admin", "set class super-user",
              f'set authentication ssh-ed25519 "{ssh.public_key}"')
    guest.child.sendline("set authentication plain-text-password")
    guest.answer("New password:", PASSWORD)
    guest.answer("Retype new password:", PASSWORD)
    guest.read_until(PROMPT)
    guest.cli("top")
    guest.commit()
    return "admin"


def host_name(terminal):
    return terminal.cli("show configuration system host-name")


def test_root_lands_in_the_cli_on_the_serial_console(guest):
    assert "Savin" in guest.cli("show version")
    assert "will not survive" not in guest.greeting
    assert "savin cli" not in guest.greeting


def test_root_lands_in_the_cli_on_the_vga_console(guest):
    wait_for(lambda: "login:" in guest.screen_text(), "a login on the screen", PATIENCE)
    guest.type("root\n")
    wait_for(lambda: "root>" in guest.screen_text(), "the CLI on the screen", PATIENCE)


def test_the_first_nic_is_fxp0_with_dhcp_and_the_others_are_data_ports(guest, ssh):
    interfaces = guest.cli("show interfaces terse | no-more")
    ports = {line.split()[0] for line in interfaces.splitlines() if line.startswith("ge-")}
    assert ports == {"ge-0/0/0", "ge-0/0/1", "ge-0/0/2"}
    assert "10.0.2.15/24" in guest.cli("show interfaces fxp0.0 terse")


def test_root_cannot_log_in_over_ssh_without_a_credential(ssh, admin):
    assert ssh.is_refused("root", password="")
    assert ssh.is_refused("root")


def test_a_user_logs_in_over_ssh_with_their_password_only(ssh, admin):
    with ssh.log_in(admin, PASSWORD) as session:
        assert "Savin" in session.cli("show version")
    assert ssh.is_refused(admin, "wrong")


def test_a_user_with_a_key_commits_and_rolls_back(ssh, admin):
    with ssh.log_in(admin) as session:
        session.configure("set system host-name first")
        session.configure("set system host-name second")
        assert "second" in host_name(session)
        session.configure("rollback 1")
        assert "first" in host_name(session)


def test_a_second_guest_cannot_share_the_disk(guest, laptop, folder):
    second = laptop.run(str(IMAGE / "run.sh"), f"--disk={folder / DATA_DISK}", check=False)
    assert second.returncode and "another guest is using" in second.stderr


def test_commits_and_the_host_key_survive_a_power_cut_during_a_commit(guest, ssh, admin):
    guest.configure("set system host-name earlier")
    guest.configure("set system host-name before-the-cut")
    guest.cli("configure", "set system host-name during-the-cut")
    flushes = guest.disk_count("flush_operations")
    guest.child.sendline("commit")
    guest.read_until("\n")
    wait_for(lambda: guest.disk_count("flush_operations") > flushes,
             "the commit to reach the disk", PATIENCE)
    guest.cut_power()
    guest.power_on()
    guest.log_in()
    wait_for(ssh.is_served, "SSH on fxp0", PATIENCE)
    with ssh.log_in(admin) as session:
        session.configure("rollback 2" if "during-the-cut" in host_name(session) else "rollback 1")
        assert "earlier" in host_name(session)


def test_commits_survive_a_reboot(guest):
    guest.configure("set system host-name before-the-reboot")
    guest.press("ctrl", "alt", "delete")
    guest.read_until("Savin has stopped")
    guest.log_in()
    assert "before-the-reboot" in host_name(guest)


def test_the_power_button_leaves_the_data_disk_clean_and_the_other_untouched(guest, folder,
                                                                             other_disk):
    guest.press_power_button()
    superblock = subprocess.check_output(["dumpe2fs", "-h", folder / DATA_DISK], text=True)
    assert "has_journal" in superblock and "needs_recovery" not in superblock
    disk, before = other_disk
    assert digest(disk) == before
