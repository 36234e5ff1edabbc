"""The ISO as a file, and on a machine that cannot run it."""

import os
import shutil
import subprocess
from filecmp import cmp

import pytest
from vm.guest import IMAGE, UEFI, Guest, qemu


def test_it_is_under_200_megabytes(iso):
    assert os.path.getsize(iso) < 200e6


def test_another_build_gives_the_same_bytes(iso, tmp_path):
    first = shutil.copy(iso, tmp_path)
    subprocess.run(IMAGE / "build.sh", check=True, umask=0o077, env=os.environ | {"TZ": "NZ-13"})
    assert cmp(first, iso, shallow=False)


# The other modules boot a CD under BIOS and a disk under UEFI, so these are the other two ways.
@pytest.mark.parametrize("firmware, drive", [([], "if=virtio"), (UEFI, "media=cdrom")],
                         ids=["bios-disk", "uefi-cd"])
def test_a_cpu_without_sse4_2_gets_a_plain_message(iso, lab, tmp_path, firmware, drive):
    command = qemu(*firmware, "-drive", f"file={iso},format=raw,readonly=on,{drive}", cpu="qemu64")
    with Guest(lab.wiring, tmp_path, *command) as guest:
        guest.read_until("Savin cannot start. This CPU lacks SSE4.2.*choose the CPU model")
