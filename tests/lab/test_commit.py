"""The commit model, as an operator meets it on a running router."""

import re
import time

import pytest
from rpc import Session
from savin_lab import wait_for

CONFIG = "set system host-name start\nset security policies default-policy deny-all\n"


@pytest.fixture(scope="module")
def shared_router(shared_lab):
    return shared_lab.router("r1", CONFIG).wait_until_ready()


@pytest.fixture
def router(shared_router):
    shared_router.configure("rollback", "set system host-name start")
    return shared_router


def host_name(router):
    return router.inside("cat", "/proc/sys/kernel/hostname").stdout.strip()


def test_history_lists_commits_and_shows_each(router):
    router.cli("configure", "set system host-name one", 'commit comment "<a> & $(b) %n"',
               "set system host-name two", "commit confirmed 5")
    when = r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d UTC"
    assert re.search(rf"^0   {when} by root via cli commit confirmed, rollback in 5mins\n"
                     rf"    rollback pending\n1   {when} by root via cli\n    <a> & \$\(b\) %n\n",
                     router.cli("show system commit"), re.MULTILINE)
    assert "host-name one;" in router.cli("show system rollback 1")
    assert re.search(r"- +host-name start;\n\+ +host-name one;",
                     router.cli("show system rollback 1 compare 2"))

    router.cli("configure", "commit check")
    assert "rollback pending" not in router.cli("show system commit")


def test_rollback_only_loads_the_candidate(router):
    router.configure("set system host-name one")
    router.cli("configure", "rollback 1")
    assert host_name(router) == "one"
    router.configure()
    assert host_name(router) == "start"


def test_the_rescue_configuration_is_saved_loaded_and_deleted(router):
    router.cli("request system configuration rescue save")
    router.configure("set system host-name broken")
    assert "host-name start;" in router.cli("show system configuration rescue")
    assert "\nrescue " in router.cli("show system commit")
    router.configure("rollback rescue")
    assert host_name(router) == "start"

    router.cli("request system configuration rescue delete")
    result = router.try_cli("configure", "rollback rescue")
    assert result.returncode and "no rescue configuration" in result.stdout + result.stderr


def test_a_scheduled_commit_is_listed_and_can_be_cleared(router):
    router.cli("configure", "set system host-name later", 'commit at "2999-01-01 00:00"')
    assert "commit requested by root via cli at 2999-01-01" in router.cli("show system commit")
    router.cli("clear system commit")
    assert "commit requested" not in router.cli("show system commit")
    assert host_name(router) == "start"


def test_a_scheduled_commit_runs_and_open_sessions_hear_of_it(router):
    with Session(router) as session:
        session.load("set system host-name later")
        soon = time.strftime("%F %T", time.gmtime(time.time() + 5))
        session.call(f"<commit-configuration><at-time>{soon}</at-time></commit-configuration>")
        notice = wait_for(lambda: session.call("<get-session-information/>").findtext(".//notice"),
                          "a notice")
    assert notice == "The scheduled commit is complete."
    assert host_name(router) == "later"


def test_turning_the_firewall_off_warns_once(router):
    def commit(*lines):
        result = router.try_cli("configure", *lines, "commit")
        assert result.returncode == 0
        return result.stdout + result.stderr

    assert "turns the firewall" in commit("delete security")
    assert "turns the firewall" not in commit("set system host-name one")
    assert "turns the firewall" not in commit("rollback 2")


def test_a_router_with_no_file_starts_from_the_factory_default(lab):
    with Session(lab.router("new").wait_until_ready()) as session:
        assert sorted(session.committed().splitlines()) == [
            "set interfaces fxp0 unit 0 family inet dhcp",
            "set security policies default-policy deny-all",
            "set system services ssh",
        ]
