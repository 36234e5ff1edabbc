"""Custom login classes, as mgmtd enforces them on its socket, and the record of who did what."""

import re
from xml.sax.saxutils import escape

import pytest
from rpc import Session, errors
from savin_lab import wait_for

HASH = "$6$salt$" + "A" * 86
UID = 2001
POLICY = "security policies global policy"
MATCH = "match source-address any destination-address any application any"
CONFIG = f"""
set system host-name r1
set system root-authentication encrypted-password "{HASH}"
set system syslog file changes change-log info
set system login class custom permissions view
set system login user bob uid {UID} class custom
set interfaces lo0 unit 0 family inet address 10.255.0.1/32
set interfaces ge-0/0/0 description uplink
set groups spare system login user mallory class super-user
set {POLICY} blocker {MATCH}
set {POLICY} blocker then deny
set {POLICY} second {MATCH}
set {POLICY} second then permit
"""
PING = "<ping><host>10.255.0.1</host><count>1</count></ping>"
PRIVATE = "<open-configuration><private/></open-configuration>"


@pytest.fixture(scope="module")
def router(shared_lab):
    return shared_lab.router("r1", CONFIG).wait_until_ready()


@pytest.fixture
def bob(router):
    with Session(router, UID) as session:
        yield session


def define(router, *statements):
    router.configure("delete system login class custom", "edit system login class custom",
                     *(f"set {statement}" for statement in statements))


def denied(session, call):
    return any("permission denied" in error for error in errors(session.try_call(call)))


def edit(line):
    return f"<edit-configuration>{escape(line)}</edit-configuration>"


def logged(router, file, text):
    wait_for(lambda: text in router.cli(f"show log {file}"), f"'{text}' in the log {file}")


def test_patterns_add_and_remove_commands(router, bob):
    define(router, "permissions view", 'deny-commands "route|arp"',
           'allow-commands "ping 10\\\\.255|show route summary"')
    bob.call(PING)
    bob.call("<get-software-information/>")
    bob.call("<get-route-summary-information/>")
    assert denied(bob, "<get-route-information/>")
    assert denied(bob, "<get-arp-table-information/>")
    assert denied(bob, "<ping><host>10.1.1.1</host><count>1</count></ping>")
    assert denied(bob, "<get-log><filename>show route summary</filename></get-log>")


def test_denying_configure_or_commit_holds_for_netconf_too(router, bob):
    define(router, "permissions all", "deny-commands ^configure")
    for call in PRIVATE, edit("set system host-name x"), "<discard-changes/>", "<commit/>":
        assert denied(bob, call), call
    define(router, "permissions all", 'deny-commands "^(commit|delete)"')
    bob.call(PRIVATE)
    bob.call(edit("set system host-name x"))
    for call in edit("del system host-name"), "<commit/>", "<commit-configuration/>":
        assert denied(bob, call), call


def test_a_class_changes_only_its_part_by_any_means(router, bob):
    define(router, "permissions [ configure rollback interface-control ]",
           'deny-configuration "^interfaces lo0$"',
           f'allow-configuration "system ntp|{POLICY} second|apply-groups"')
    bob.call(PRIVATE)
    for line in ("set system host-name mine", "delete interfaces lo0 unit 0", "delete interfaces",
                 "deactivate interfaces", "deactivate system", "replace pattern r1 with r2",
                 f"insert {POLICY} second before policy blocker", "set apply-groups spare",
                 "set groups g system host-name mine", f'set {POLICY} "system ntp" then permit',
                 'annotate system "mine"'):
        assert denied(bob, edit(line)), line
    assert denied(bob, '<load-configuration factory-default="factory-default"/>')
    assert denied(bob, "<delete-config><target><candidate/></target></delete-config>")

    for line in ("set interfaces ge-0/0/1 description new", "set system ntp trusted-key 1",
                 f"set {POLICY} second then count"):
        bob.call(edit(line))
    bob.call("<commit-configuration/>")
    assert "description new;" in router.cli("show configuration interfaces ge-0/0/1")


def test_a_class_cannot_commit_what_another_left_in_the_shared_candidate(router, bob):
    define(router, "permissions [ configure interface-control ]")
    with Session(router) as root:
        root.call(edit("set system host-name unfinished"))
        assert denied(bob, "<commit-configuration/>")
        assert denied(bob, '<load-configuration rollback="1"/>')
        root.call("<discard-changes/>")


def test_a_class_sees_only_its_part_and_secrets_need_their_own_permission(router, bob):
    define(router, "permissions [ view configure interface admin-control ]",
           'deny-configuration "ge-0/0/0"')
    shown = bob.committed()
    assert "lo0" in shown and "root-authentication" in shown
    for call in ('<get-configuration format="set"/>', "<get/>",
                 "<get-rollback-information><rollback>1</rollback></get-rollback-information>",
                 "<complete-configuration>show interfaces </complete-configuration>",
                 f"<complete-configuration>show {POLICY} </complete-configuration>"):
        text = "".join(bob.call(call).itertext())
        assert not re.search(f"uplink|ge-0/0/0|blocker|{re.escape(HASH)}", text), call
    assert denied(bob, edit("delete system root-authentication"))

    define(router, "permissions [ admin secret ]")
    assert HASH in bob.committed()


def test_commands_refusals_and_commits_are_logged_with_their_user_and_no_secret(router, bob):
    define(router, "permissions all", 'deny-commands "^clear"')
    bob.call(PING)
    assert denied(bob, "<clear-flow-statistics/>")
    bob.call(PRIVATE)
    bob.call(edit('set system ntp authentication-key 7 type md5 val hush-one'))
    bob.try_call(edit('set system ntp authentication-key x type md5 value hush-two'))
    bob.call(edit("replace pattern hush-three with hush-four"))
    bob.call("<commit-configuration><log>two\nlines {username}</log></commit-configuration>")

    logged(router, "messages", "UI_COMMIT: User 'bob' committed via cli "
                               "(comment: two lines {username})")
    log = router.cli("show log interactive-commands")
    assert "UI_CMDLINE_READ_LINE: User 'bob', command 'ping 10.255.0.1 count 1'" in log
    assert "User 'bob' may not run 'clear security flow statistics'" in log
    assert "User 'root', command 'show log messages'" in log
    change = "set system ntp authentication-key 7 value /* SECRET-DATA */"
    assert f"User 'bob' {change}" in router.cli("show log changes")
    assert change in log and "hush" not in log


@pytest.mark.parametrize("line, cause", [
    ("user eve class missing", "'missing' is not defined"),
    ("class operator permissions all", "'operator' is built in"),
    ('class custom deny-commands "(open"', "not a regular expression"),
])
def test_an_unsound_class_is_refused(router, line, cause):
    result = router.try_cli("configure private", f"set system login {line}", "commit check")
    assert result.returncode != 0 and cause in result.stderr
