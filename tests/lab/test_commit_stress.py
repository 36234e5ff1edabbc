"""Commits while daemons refuse, processes die, clocks jump and operators collide."""

import random
import sqlite3
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import frr
import pytest
from processes import cut_power, frozen, kill
from rpc import Session, errors
from savin_lab import wait_for
from traffic import FULL_SIZE, Server, who_answers

CONFIG = """
set system host-name old
set interfaces ge-0/0/0 unit 0 family inet address 10.0.1.1/24
set interfaces ge-0/0/1 unit 0 family inet address 10.0.2.1/24
set routing-options static route 10.9.0.0/16 next-hop 10.0.2.2
set security zones security-zone all interfaces ge-0/0/0.0
set security zones security-zone all interfaces ge-0/0/1.0
set security policies default-policy permit-all
"""
# Each changes something in Linux, in FRR and in fwdd.
CHANGES = {
    "old": ["set system host-name old",
            "delete routing-options static",
            "set routing-options static route 10.9.0.0/16 next-hop 10.0.2.2",
            "set security policies default-policy permit-all"],
    "new": ["set system host-name new",
            "delete routing-options static",
            "set routing-options static route 10.8.0.0/16 next-hop 10.0.2.2",
            "set security policies default-policy deny-all"],
}
COMMIT = "<commit-configuration/>"


@pytest.fixture(scope="module")
def network(shared_lab):
    shared_lab.router("r1", CONFIG, {"ge-0/0/0": "left", "ge-0/0/1": "right"})
    shared_lab.host("client", "left", ["10.0.1.2/24"], ["10.0.1.1"])
    with Server(shared_lab.host("server", "right", ["10.0.2.2/24"], ["10.0.2.1"]), "server"):
        yield shared_lab.wait_until_ready()


@pytest.fixture
def router(network):
    router = network.routers["r1"]
    router.configure(f"load override {network.dir}/r1.conf")
    return router


def in_linux(network):
    return network.routers["r1"].inside("cat", "/proc/sys/kernel/hostname").stdout.strip()


def in_fwdd(network):
    return "old" if who_answers(network.hosts["client"], "10.0.2.2", seconds=1) else "new"


def in_force(network):
    """Which configuration the store, Linux, FRR and fwdd each have."""
    router = network.routers["r1"]
    routes = ""
    with suppress(OSError):  # FRR may be restarting.
        routes = frr.ask(router, "zebra", "show ip route")
    return {
        "store": "old" if "host-name old" in router.cli("show configuration") else "new",
        "linux": in_linux(network),
        "frr": "old" if "10.9.0.0/16" in routes else "new" if "10.8.0.0/16" in routes else None,
        "fwdd": in_fwdd(network),
    }


def expect_everywhere(network, name, seconds=60):
    def agrees():
        state = in_force(network)
        print(state)
        return set(state.values()) == {name}

    wait_for(agrees, f"{name} everywhere", seconds)


def kill_mgmtd(router):
    kill(router.pids("savin-mgmtd"))
    router.wait_until_ready()


def kill_everything(router, while_down):
    cut_power(router)
    while_down()
    router.start()
    router.wait_until_ready()


def shift_deadline(router, change):
    """The host's clocks cannot be moved, so this moves the stored readings of them instead."""
    [database] = router.dir.glob("state/**/config.db")
    with closing(sqlite3.connect(database)) as connection, connection:
        assert connection.execute(f"UPDATE deadline SET {change}").rowcount == 1


def test_an_unconfirmed_commit_rolls_back_whoever_dies(network, router):
    router.cli("configure exclusive", *CHANGES["new"], "commit confirmed 1")
    expect_everywhere(network, "new")
    kill_mgmtd(router)
    kill_everything(router, lambda: shift_deadline(router, "time = time + 86400"))
    expect_everywhere(network, "old", 120)
    assert "by root via other" in router.cli("show system commit").splitlines()[0]


@pytest.mark.parametrize("clock_change, expected", [(60, "new"), (601, "old"), (-86400, "old")])
def test_a_reboot_keeps_an_unconfirmed_commit_only_while_it_has_time(network, router,
                                                                     clock_change, expected):
    router.cli("configure", *CHANGES["new"], "commit confirmed 10")
    kill_everything(router, lambda: shift_deadline(
        router, f"boot_id = 'an earlier boot', time = time - {clock_change}"))
    assert in_force(network)["store"] == expected
    expect_everywhere(network, expected)


def expect_refusal(network, router, lines, cause):
    history = router.cli("show system commit")
    result = router.try_cli("configure", *lines, "commit")
    assert result.returncode and cause in result.stdout + result.stderr
    expect_everywhere(network, "old")
    assert router.cli("show system commit") == history


def test_what_frr_refuses_is_in_force_nowhere(network, router):
    bgp = ["set routing-options autonomous-system 65001",
           "set protocols bgp group peers type internal neighbor 10.0.2.2"]
    router.configure(*bgp)
    frr.ask(router, "bgpd", "configure", "no router bgp", "router bgp 65099")
    expect_refusal(network, router,
                   [*CHANGES["new"], "set protocols bgp group peers neighbor 10.0.2.3"], "65099")

    router.configure()
    expect_everywhere(network, "new")


def test_what_fwdd_refuses_is_in_force_nowhere(network, router):
    saved_plan = Path(f"/proc/{router.pids('runsvdir')[0]}/root/run/inputs/fwdd/plan")
    saved_plan.unlink()
    saved_plan.mkdir()
    try:
        expect_refusal(network, router, CHANGES["new"], saved_plan.name)
    finally:
        saved_plan.rmdir()

    router.configure()
    expect_everywhere(network, "new")


@pytest.mark.parametrize("held_up, reached", [("savin-fwdd", in_linux), ("savin-frr", in_fwdd)])
def test_a_commit_that_mgmtd_leaves_half_applied_is_undone(network, router, held_up, reached):
    with Session(router) as session:
        session.load(*CHANGES["new"])
        with frozen(router.pids(held_up)):
            session.send(f"<rpc>{COMMIT}</rpc>")
            wait_for(lambda: reached(network) == "new", "the commit to get half way")
            router.inside("sv", "once", "/run/service/mgmtd")
            kill(router.pids("savin-mgmtd"))
    router.inside("sv", "up", "/run/service/mgmtd")
    router.wait_until_ready()
    expect_everywhere(network, "old")


if FULL_SIZE:
    def test_operators_are_let_in_once_fwdd_has_failed_to_start(network, router):
        router.inside("sv", "-w", "30", "down", "/run/service/fwdd")
        try:
            kill(router.pids("savin-mgmtd"))
            wait_for(lambda: "not in force" in router.try_cli("show system alarms").stdout,
                     "mgmtd to answer, without a second wait for fwdd", 150)
        finally:
            router.inside("sv", "up", "/run/service/fwdd")
        wait_for(lambda: "not in force" not in router.cli("show system alarms"), "fwdd's return")
        expect_everywhere(network, "old")


def test_mgmtds_death_in_a_commit_leaves_old_or_new_everywhere(network, router):
    chance = random.Random(8)
    started = time.monotonic()
    router.configure(*CHANGES["new"])
    commit_seconds = time.monotonic() - started

    for _ in range(40 if FULL_SIZE else 2):
        wanted = "old" if in_force(network)["store"] == "new" else "new"
        acknowledged = False
        with Session(router) as session:
            session.load(*CHANGES[wanted])
            session.send(f"<rpc>{COMMIT}</rpc>")
            time.sleep(chance.uniform(0, commit_seconds))
            kill_mgmtd(router)
            with suppress(ConnectionError):
                acknowledged = not errors(session.receive())
        expect_everywhere(network, wanted if acknowledged else in_force(network)["store"])


def add_address(router, number, opening):
    """Returns once an address of its own is committed."""
    with Session(router) as session:
        wait_for(lambda: not errors(session.try_call(opening)), "its turn", 300)
        line = f"set security address-book global address host-{number} 10.1.0.0/16"
        for call in (f"<edit-configuration>{line}</edit-configuration>", COMMIT):
            wait_for(lambda: not errors(session.try_call(call)), "the lock to be free", 300)


def test_twenty_editors_at_once_lose_no_update(router):
    openings = ["<open-configuration><private/></open-configuration>",
                "<open-configuration><shared/></open-configuration>", "<lock-configuration/>"]
    count = 600 if FULL_SIZE else 40
    with ThreadPoolExecutor(20) as pool:
        list(pool.map(lambda n: add_address(router, n, openings[n % 3]), range(count)))
    with Session(router) as session:
        assert session.committed().count(" address host-") == count


def test_killing_the_holder_frees_the_lock_and_drops_its_edits(router):
    holder = router.spawn("savin", "cli", "--dir", str(router.dir), stdin=subprocess.PIPE,
                          stdout=subprocess.DEVNULL, text=True)
    print("configure exclusive\nset system host-name lost", file=holder.stdin, flush=True)
    with Session(router) as session:
        status = "<get-database-status-information/>"
        wait_for(lambda: session.call(status).find(".//modified") is not None, "the edit")
        assert "locked by: root" in errors(session.try_call(COMMIT))[0]

        holder.kill()
        wait_for(lambda: not errors(session.try_call("<lock-configuration/>")), "the lock")
        session.call(COMMIT)
        assert "host-name old" in session.committed()
        session.call("<unlock-configuration/>")
