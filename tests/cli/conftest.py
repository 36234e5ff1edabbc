"""Each module shares one router, and each test finds it as it started."""

import pytest

from cli.terminal import Terminal

CONFIGURATION = """
set system host-name r1
set system login user alice class super-user
set interfaces ge-0/0/0 unit 0 family inet address 10.0.0.1/24
set interfaces lo0 unit 0 family inet address 10.9.9.9/32
set security zones security-zone trust interfaces ge-0/0/0.0
set security zones security-zone untrust
"""


@pytest.fixture(scope="module")
def shared_router(shared_lab):
    return shared_lab.router("r1", CONFIGURATION, {"ge-0/0/0": "lan"}).wait_until_ready()


@pytest.fixture
def router(shared_router, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield shared_router
    shared_router.cli("configure", "load override terminal", CONFIGURATION, "\x04", "commit")


@pytest.fixture
def open_terminal(router):
    terminals = []

    def open_one(**options):
        terminals.append(Terminal(router, **options))
        return terminals[-1]

    yield open_one
    for terminal in terminals:
        terminal.close()


@pytest.fixture
def terminal(open_terminal):
    return open_terminal()
