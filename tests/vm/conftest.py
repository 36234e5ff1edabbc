import subprocess

import pytest
from vm.guest import IMAGE


@pytest.fixture(scope="session")
def iso():
    return subprocess.check_output(IMAGE / "build.sh", text=True).strip()
