"""The appliance's first boot stage, on a pretended machine whose data disk fails."""

import subprocess
from pathlib import Path

import pytest

STAGE = Path(__file__).parents[2] / "image/root/etc/runit/1"
# It stands in for boot.sh. With no PATH, the stage can run nothing but these.
MACHINE = """
PATH=/nonexistent appliance=true data=data router_dir=data/router
for tool in grep ln load_drivers lsblk mkdir modprobe say sysctl; do eval "$tool() { :; }"; done
kernel_argument() { case $1 in savin.data) echo UUID=1 ;; savin.trial) echo "$TRIAL" ;; esac; }
retry() { shift; "$@"; }
findfs() { [ "$FAULT" != absent ] && echo disk; }
e2fsck() { [ "$FAULT" != damaged ] || return 4; }
mount() { echo "mount $*"; }
paste() { echo 0; }
give_up() { echo "gave up: $*"; exit; }
"""


def boot(folder, fault, trial):
    (folder / "savin").mkdir()
    (folder / "issue.d").mkdir()
    (folder / "savin/boot.sh").write_text(MACHINE)
    script = STAGE.read_text().replace("/etc/", "./")
    return subprocess.run(["/bin/sh", "-c", script], cwd=folder, check=True, text=True,
                          env={"FAULT": fault, "TRIAL": trial}, stdout=subprocess.PIPE).stdout


@pytest.mark.parametrize("fault", ["absent", "damaged"])
def test_software_on_trial_gives_up_without_the_saved_configuration(tmp_path, fault):
    assert "gave up" in boot(tmp_path, fault, trial="1")


@pytest.mark.parametrize("fault", ["absent", "damaged"])
def test_the_current_software_runs_from_memory_instead(tmp_path, fault):
    assert "gave up" not in boot(tmp_path, fault, trial="")
    assert "will not survive" in (tmp_path / "issue.d/savin.issue").read_text()


def test_software_on_trial_goes_on_with_a_sound_disk(tmp_path):
    output = boot(tmp_path, "none", trial="1")
    assert "mount -t ext4" in output and "gave up" not in output
