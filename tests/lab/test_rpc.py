"""The management socket of a running router."""

import socket

import pytest
from rpc import Session, errors

HASH = "$6$salt$" + "A" * 86
UIDS = {"admin": 2001, "operator": 2002, "viewer": 2003, "banned": 2004, "stranger": 2005}
CONFIG = f"""
set system host-name r1
set system root-authentication encrypted-password "{HASH}"
set system login user admin uid 2001 class super-user
set system login user operator uid 2002 class operator
set system login user viewer uid 2003 class read-only
set system login user banned uid 2004 class unauthorized
set interfaces lo0 unit 0 family inet address 10.255.0.1/32
"""
PING = "<ping><host>10.255.0.1</host>{}</ping>"


@pytest.fixture(scope="module")
def router(shared_lab):
    return shared_lab.router("r1", CONFIG).wait_until_ready()


@pytest.fixture
def session(router):
    with Session(router) as session:
        session.call("<open-configuration><private/></open-configuration>")
        yield session


def test_the_greeting_names_the_user_and_the_router(router):
    with Session(router, UIDS["viewer"]) as viewer:
        assert [viewer.hello.findtext(name) for name in ("user", "class", "host-name")] == [
            "viewer", "read-only", "r1"]


@pytest.mark.parametrize("call, allowed", [
    ("<get-commit-information/>", "admin operator viewer"),
    ('<get-configuration database="committed"/>', "admin operator viewer"),
    (PING.format("<count>1</count>"), "admin operator"),
    ("<get-configuration/>", "admin"),
    ("<complete-configuration>set </complete-configuration>", "admin"),
    ("<open-configuration><shared/></open-configuration>", "admin"),
    ("<edit-configuration>set system host-name r1</edit-configuration>", "admin"),
    ('<load-configuration rollback="0"/>', "admin"),
    ("<commit-configuration><check/></commit-configuration>", "admin"),
    ("<request-save-rescue-configuration/>", "admin"),
])
def test_login_classes_are_enforced(router, call, allowed):
    for user, uid in UIDS.items():
        with Session(router, uid) as session:
            causes = [error.split(":")[0] for error in errors(session.try_call(call))]
            assert causes == ([] if user in allowed.split() else ["permission denied"]), user


def test_a_change_of_class_reaches_open_sessions(router):
    with Session(router, UIDS["admin"]) as admin:
        router.configure("set system login user admin class read-only")
        assert errors(admin.try_call("<lock-configuration/>"))
        router.configure("rollback 1")
        admin.call("<lock-configuration/>")
        admin.call("<unlock-configuration/>")


def test_only_those_who_may_configure_see_secrets(router):
    router.configure("delete system root-authentication")
    router.configure("rollback 1")
    router.cli("request system configuration rescue save")
    calls = [f'<get-configuration database="committed" {more}/>' for more in (
        "", 'format="text"', 'format="set"', 'format="json"', 'inherit="inherit"',
        'compare="rollback" rollback="1"', 'rollback="2"',
        'path="system root-authentication encrypted-password"')]
    calls += ["<get-rollback-information><rollback>2</rollback></get-rollback-information>",
              "<get-rescue-information/>"]
    with Session(router, UIDS["admin"]) as admin, Session(router, UIDS["operator"]) as operator:
        for call in calls:
            assert HASH in "".join(admin.call(call).itertext()), call
            assert HASH not in "".join(operator.call(call).itertext()), call
        offered = operator.call('<complete-configuration database="committed">show system '
                                "root-authentication encrypted-password </complete-configuration>")
        assert HASH not in "".join(offered.itertext())


def test_an_error_has_its_place_and_the_load_changes_nothing(session):
    session.load("set system host-name kept")
    reply = session.try_call("<load-configuration><configuration-set>set system host-name lost\n"
                             "set system services ssh root-login alow-me</configuration-set>"
                             "</load-configuration>")
    error = reply.find("load-configuration-results/rpc-error")
    assert error.findtext("line-number") == "2"
    assert "alow-me" in error.findtext("error-info/bad-element")
    assert session.call("<get-configuration/>").findtext("configuration/system/host-name") == "kept"


def test_xml_goes_in_and_a_patch_comes_out(session):
    compare = '<get-configuration compare="rollback"/>'
    assert session.call(compare).findtext(".//configuration-output") == "\n"
    session.call("<load-configuration><configuration><system><host-name>r2</host-name></system>"
                 "</configuration></load-configuration>")
    assert session.call(compare).findtext(".//configuration-output").split() == (
        "[edit system] - host-name r1; + host-name r2;".split())


def test_inert_statements_are_listed_and_are_no_errors(session):
    session.load("set system services web-management http")
    reply = session.call("<commit-configuration><check/></commit-configuration>")
    assert reply.find(".//rpc-error") is None
    assert "web-management" in reply.findtext("commit-results/inert-statements/statement")


@pytest.mark.parametrize("message, cause", [
    ("<rpc><unclosed></rpc>", "not well-formed"),
    ("<rpc/>", "exactly one call"),
    ("<get-commit-information/>", "must be an <rpc>"),
    ("<rpc><get-nothing/></rpc>", "<get-nothing>"),
    ("<rpc><get-rollback-information/></rpc>", "rollback"),
    ("<rpc><get-rollback-information><rollback>x</rollback></get-rollback-information></rpc>", "x"),
    ('<rpc><load-configuration rollback="99"/></rpc>', "no rollback 99"),
    ("<rpc><commit-configuration><confirm/></commit-configuration></rpc>", "<confirm>"),
    ("<rpc><unlock-configuration/></rpc>", "does not hold"),
    ("<rpc><load-configuration><configuration-text>a<b/></configuration-text>"
     "</load-configuration></rpc>", "only text"),
])
def test_a_bad_request_is_refused_and_the_session_goes_on(session, message, cause):
    session.send(message)
    [error] = errors(session.receive())
    assert cause in error
    assert session.call("<close-configuration/>").find("ok") is not None


def test_only_those_who_may_configure_can_send_much(router):
    large = "<get-commit-information/>" + " " * 100_000
    with Session(router, UIDS["admin"]) as admin, Session(router, UIDS["viewer"]) as viewer:
        admin.call(large)
        assert "larger than the limit" in errors(viewer.try_call(large))[0]


def test_an_abort_ends_its_own_call_only(session):
    session.send(f"<rpc>{PING.format('')}</rpc>", "<abort/>", "<abort/>")
    assert session.receive().find("ping-results") is not None
    reply = session.call(PING.format("<count>2</count>"))
    assert len(reply.findall("ping-results/probe-result")) == 2


def test_calls_may_be_sent_ahead_of_their_answers(session):
    session.send(*(f'<rpc message-id="{n}"><get-commit-information/></rpc>' for n in range(5)))
    session.socket.shutdown(socket.SHUT_WR)
    replies = [session.receive() for _ in range(5)]
    assert [reply.get("message-id") for reply in replies] == list("01234")
    assert all(reply.find("commit-information/commit-history") is not None for reply in replies)


def test_a_client_that_stops_reading_or_writing_stalls_nobody(router, session):
    session.load(*(f"set interfaces ge-0/0/0 unit {n} description {'x' * 900}"
                   for n in range(2000)))
    session.send("<rpc><get-configuration/></rpc>")
    session.socket.recv(1, socket.MSG_PEEK)
    with Session(router) as unfinished:
        unfinished.socket.sendall(b"<rpc><commit-conf")
        assert "commit complete" in router.configure("set system host-name r1")
    assert len(session.receive().findall(".//unit/description")) == 2000
