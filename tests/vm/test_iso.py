"""The ISO as a file, and on a machine that cannot run it."""

import os
import shutil
import subprocess
from filecmp import cmp

from vm.guest import IMAGE, Guest, qemu


def test_it_is_under_200_megabytes(iso):
    assert os.path.getsize(iso) < 200e6


def test_another_build_gives_the_same_bytes(iso, tmp_path):
    first = shutil.copy(iso, tmp_path)
    subprocess.run(IMAGE / "build.sh", check=True, umask=0o077, env=os.environ | {"TZ": "NZ-13"})
    assert cmp(first, iso, shallow=False)


def test_a_cpu_without_sse4_2_gets_a_plain_message(iso, lab, tmp_path):
    as_a_disk = f"file={iso},format=raw,if=virtio,readonly=on"
    with Guest(lab.wiring, tmp_path, *qemu("-drive", as_a_disk, cpu="qemu64")) as guest:
        guest.read_until("Savin cannot start. This CPU lacks SSE4.2.*choose the CPU model")
