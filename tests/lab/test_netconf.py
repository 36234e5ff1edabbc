"""NETCONF over SSH, byte for byte: framing, the standard operations, and Junos's own."""

import json

import pytest
from netconf import BASE, Client, Site, errors
from savin_lab import wait_for

CONFIG = """
set interfaces ge-0/0/0 description first
set interfaces ge-0/0/0 unit 0 family inet address 10.0.0.1/24
set interfaces ge-0/0/1 description second
set interfaces ge-0/0/1 mtu 9000
set groups wide interfaces <ge-0/0/0> mtu 4000
set apply-groups wide
set snmp community one authorization read-only
set snmp community two authorization read-write
"""
VERSION = "<get-software-information/>"
LOCK = "<lock><target><candidate/></target></lock>"
UNLOCK = "<unlock><target><candidate/></target></unlock>"


@pytest.fixture(scope="module")
def site(shared_lab):
    return Site(shared_lab, CONFIG)


@pytest.fixture(scope="module")
def shared_client(site):
    with Client(site) as client:
        yield client


@pytest.fixture
def client(shared_client):
    yield shared_client
    shared_client.call("<close-configuration/>")
    shared_client.call("<discard-changes/>")


@pytest.fixture
def committing(site):
    yield
    site.reset()


def edit(content, options=""):
    return (f"<edit-config><target><candidate/></target>{options}"
            f"<config><configuration>{content}</configuration></config></edit-config>")


def named(name):
    return edit(f"<system><host-name>{name}</host-name></system>")


def port(name, content="", attributes=""):
    return (f"<interfaces><interface {attributes}><name>{name}</name>{content}</interface>"
            "</interfaces>")


def host_name(client, source):
    return client.call(f"<get-config><source><{source}/></source></get-config>").findtext(
        "data/configuration/system/host-name")


def changes(client):
    patch = "".join(client.call('<get-configuration compare="rollback"/>').itertext())
    return [" ".join(line.split()) for line in patch.splitlines() if line.startswith(("+", "-"))]


@pytest.mark.parametrize("base, way, typed", [
    ("1.0", ("-p830", "-s", "netconf"), b""),
    ("1.1", ("-p830", "-s", "netconf"), b""),
    ("1.1", ("-p22", "-s", "netconf"), b""),
    ("1.1", ("-p830", "show version"), b""),
    ("1.0", ("xml-mode netconf need-trailer",), b""),
    ("1.1", ("-T",), b"netconf\n"),
    ("1.0", ("-tt",), b"netconf\n"),
])
def test_every_way_in_gives_a_session_that_closes_cleanly(site, base, way, typed):
    with Client(site, base=base, way=way, typed=typed) as client:
        assert client.call(VERSION).findtext("software-information/host-name") == "r1"
        assert client.call("<close-session/>").find("ok") is not None
        assert client.process.wait(60) == 0


def test_a_file_of_calls_can_be_piped_in(site):
    output = site.host.run(*site.ssh("admin", "-T"), stdin=f"netconf\n<rpc>{VERSION}</rpc>]]>]]>")
    assert "<host-name>r1</host-name>" in output.stdout


def test_the_statement_opens_and_closes_the_port(site, committing):
    site.router.configure("delete system services ssh", "set system services netconf ssh port 8300")
    site.wait_for_port(8300)
    assert not site.listens(22) and not site.listens(830)
    site.router.configure("set system services ssh", "delete system services netconf")
    site.wait_for_port(22)
    assert not site.listens(8300)
    assert "subsystem request failed" in site.host.run(*site.ssh("admin", "-s", "netconf"),
                                                       check=False).stderr
    site.reset()
    site.wait_for_port(830)


def test_a_reply_repeats_the_attributes_of_a_request_in_any_chunks(client):
    request = (f'<nc:rpc xmlns:nc="{BASE}" xmlns:x="urn:x" message-id="a&amp;b" x:who="é">'
               "<!-- ]]>]]> --><nc:get-software-information/></nc:rpc>").encode()
    client.write(b"".join(b"\n#1\n%c" % byte for byte in request) + b"\n##\n")
    reply = client.receive()
    assert reply.attrib == {"message-id": "a&b", "{urn:x}who": "é"} and not errors(reply)


@pytest.mark.parametrize("subtree, selected", [
    ("<system><host-name/></system>", ["system host-name r1"]),
    (port("ge-0/0/1"), ["interfaces ge-0/0/1 description second", "interfaces ge-0/0/1 mtu 9000"]),
    (port("ge-0/0/1", "<mtu/>"), ["interfaces ge-0/0/1 mtu 9000"]),
    (port("ge-0/0/9"), []),
    ("<interfaces><interface><description/></interface></interfaces>",
     ["interfaces ge-0/0/0 description first", "interfaces ge-0/0/1 description second"]),
    ("<interfaces><interface><mtu>9000</mtu><name/></interface></interfaces>",
     ["interfaces ge-0/0/1 mtu 9000"]),
    ('<interfaces><interface recurse="false"/></interfaces>',
     ["interfaces ge-0/0/0", "interfaces ge-0/0/1", "interfaces fxp0"]),
    ("<snmp><community><name>two</name></community></snmp>",
     ["snmp community two authorization read-write"]),
    ("<no-such-thing/>", []),
])
def test_a_subtree_filter_selects_in_any_format(client, subtree, selected):
    reply = client.call(f'<get-configuration format="set"><configuration>{subtree}</configuration>'
                        "</get-configuration>")
    assert sorted(reply.findtext("configuration-set").splitlines()) == sorted(
        f"set {line}" for line in selected)


def test_get_takes_a_filter_and_an_empty_one_selects_nothing(client):
    reply = client.call(f"<get><filter><configuration>{port('ge-0/0/1', '<mtu/>')}</configuration>"
                        "</filter></get>")
    assert list(reply.itertext()) == ["ge-0/0/1", "9000"]
    assert len(client.call("<get><filter/></get>").find("data")) == 0


def test_get_configuration_inherits_and_gives_bare_json(client):
    reply = client.call('<get-configuration format="json" inherit="inherit" database="committed">'
                        f"<configuration>{port('ge-0/0/0', '<mtu/>')}</configuration>"
                        "</get-configuration>")
    assert json.loads(reply.text)["configuration"]["interfaces"]["interface"] == [
        {"name": "ge-0/0/0", "mtu": 4000}]


NONE = "<default-operation>none</default-operation>"


@pytest.mark.parametrize("call, expected", [
    (edit(port("ge-0/0/1", "<mtu>2000</mtu>")), ["- mtu 9000;", "+ mtu 2000;"]),
    (edit(port("ge-0/0/1", "<mtu>9000</mtu>", 'operation="replace"')), ["- description second;"]),
    (edit(port("ge-0/0/1", f'<mtu xmlns:nc="{BASE}" nc:operation="delete"/>')), ["- mtu 9000;"]),
    (edit(port("ge-0/0/0", '<mtu operation="create">2000</mtu>')), ["+ mtu 2000;"]),
    (edit(port("ge-0/0/0", '<mtu operation="remove"/>')), []),
    (edit(port("ge-0/0/1", '<description>x</description><mtu operation="delete"/>'), NONE),
     ["- mtu 9000;"]),
    (edit(port("ge-0/0/7", '<mtu operation="remove"/>'), NONE), []),
    (edit(port("ge-0/0/1", "<mtu>2000</mtu>"), "<test-option>test-only</test-option>"), []),
    ("<edit-config><target><candidate/></target><config-text><configuration-text>system { "
     "host-name r2; }</configuration-text></config-text></edit-config>",
     ["- host-name r1;", "+ host-name r2;"]),
])
def test_edit_config_heeds_each_operation(client, call, expected):
    assert [child.tag for child in client.call(call)] == ["ok"]
    assert changes(client) == expected


def test_the_whole_candidate_can_be_replaced_emptied_and_copied(client):
    client.call(edit("<system><host-name>only</host-name></system>",
                     "<default-operation>replace</default-operation>"))
    assert list(client.call("<get-configuration/>").itertext()) == ["only"]
    client.call("<delete-config><target><candidate/></target></delete-config>")
    assert host_name(client, "candidate") is None
    client.call("<copy-config><target><candidate/></target><source><running/></source>"
                "</copy-config>")
    assert changes(client) == []


@pytest.mark.parametrize("call, tag, word", [
    (edit(port("ge-0/0/1", '<mtu operation="create">2000</mtu>')), "operation-failed", "mtu"),
    (edit(port("ge-0/0/1", '<mtu operation="destroy"/>')), "operation-failed", "mtu"),
    (edit(port("ge-0/0/1", "<description>x</description><mtu>big</mtu>")),
     "operation-failed", "big"),
    (named("x").replace("candidate", "running"), "invalid-value", "running"),
    (edit("", "<error-option>continue-on-error</error-option>"), "invalid-value", "error-option"),
    ("<edit-config><target><candidate/></target><config><top/></config></edit-config>",
     "unknown-element", "top"),
    ("<get-config/>", "missing-element", "source"),
    ('<get><filter type="xpath" select="/"/></get>', "invalid-value", "filter"),
    ("<commit><confirmed/><persist>x</persist></commit>", "unknown-element", "persist"),
    ("<get-nothing/>", "operation-not-supported", "get-nothing"),
    ("<get-route-information><what/></get-route-information>", "unknown-element", "what"),
    ("<command>show nonsense</command>", "invalid-value", "nonsense"),
    ('<command format="yaml">show version</command>', "invalid-value", "format"),
    ("<kill-session><session-id>99999</session-id></kill-session>", "invalid-value", "session-id"),
])
def test_an_error_names_its_element_and_changes_nothing(client, call, tag, word):
    [error] = client.try_call(call).iter("rpc-error")
    assert (error.findtext("error-severity"), error.findtext("error-tag")) == ("error", tag)
    assert word in error.findtext("error-info/bad-element")
    assert changes(client) == []


def test_validate_and_commit_give_the_path_of_a_fault(client):
    client.call(edit("<system><login><user><name>classless</name></user></login></system>"))
    for call in "<validate><source><candidate/></source></validate>", "<commit/>":
        reply = client.try_call(call)
        assert reply.findtext("rpc-error/error-path").startswith("[edit system login")
        assert reply.find("ok") is None
    client.call("<validate><source><running/></source></validate>")


def test_a_confirmed_commit_counts_seconds_and_only_a_commit_confirms_it(site, client, committing):
    client.call(named("kept"))
    client.call("<commit><confirmed/></commit>")
    client.call("<validate><source><candidate/></source></validate>")
    assert int(client.call("<get-session-information/>").findtext(".//confirm-seconds")) > 400
    client.call("<commit/>")
    assert "admin via netconf" in site.router.cli("show system commit").splitlines()[0]

    client.call(named("lost"))
    client.call("<commit><confirmed/><confirm-timeout>1</confirm-timeout></commit>")
    wait_for(lambda: host_name(client, "running") == "kept", "the rollback", 50)
    assert "host-name lost" in site.router.cli("show system rollback 1")


def test_a_lock_names_its_holder_who_can_be_killed(site, client):
    with Client(site) as holder:
        holder.call(LOCK)
        holder.call(named("doomed"))
        refusal = client.try_call(LOCK).find("rpc-error")
        assert refusal.findtext("error-tag") == "lock-denied"
        assert refusal.findtext("error-info/session-id") == holder.id
        assert errors(client.try_call(named("mine"))) and errors(client.try_call(UNLOCK))

        client.call(f"<kill-session><session-id>{holder.id}</session-id></kill-session>")
        client.call(LOCK)
        assert changes(client) == []
        assert holder.read() == b""


def test_the_lock_is_held_until_both_datastores_are_unlocked(site, client):
    client.call(LOCK.replace("candidate", "running"))
    client.call(LOCK)
    client.call(named("dropped"))
    client.call(UNLOCK)
    assert changes(client) == []
    assert "locked by: admin" in site.router.try_cli("configure exclusive").stderr
    client.call(UNLOCK.replace("candidate", "running"))
    site.router.cli("configure exclusive")


def test_a_command_is_answered_in_each_format(site, client):
    def command(text, attributes=""):
        return client.call(f"<command {attributes}>{text}</command>")

    assert command("sh ver").findtext("software-information/host-name") == "r1"
    assert command("show version", 'format="text"').findtext("output") == "\n" + site.router.cli(
        "show version")
    assert command("show version | match host").findtext("output") == "\nHostname: r1\n"
    assert json.loads(command("show version", 'format="json"').text)["software-information"][0][
        "host-name"] == [{"data": "r1"}]
    assert command("show arp vpn x | display xml rpc").findtext(
        "rpc/get-arp-table-information/vpn") == "x"
    assert command("show configuration system host-name | display set", 'format="text"').findtext(
        "configuration-information/configuration-output") == "\nset system host-name r1\n"
    assert command("show configuration system").findtext("configuration/system/host-name") == "r1"
    assert "Hostname: r1" in client.call('<get-software-information format="text"/>')[0].text


@pytest.mark.parametrize("text, cause", [
    ("configure", "only in the CLI"),
    ("show version; show arp", "one command"),
    ("show version | refresh", "terminal"),
    ("show interfaces xe-9/9/9", "not found"),
    ("show version | match (", "("),
])
def test_a_command_that_cannot_run_says_why(client, text, cause):
    [(_, message)] = errors(client.try_call(f'<command format="text">{text}</command>'))
    assert cause in message


def test_files_are_read_with_the_rights_of_the_user(client):
    client.call("<command>show configuration system host-name | display set | save saved</command>")
    assert "saved" in client.call("<file-list><path>~</path></file-list>").itertext()
    assert client.call("<file-show><filename>~/saved</filename></file-show>").findtext(
        "file-content") == "set system host-name r1\n"
    client.call(named("other"))
    client.call('<load-configuration url="saved" action="set"/>')
    assert changes(client) == []
    for path in "/etc/shadow", "/var/lib/savin/config/config.db", "/dev/zero", "absent":
        assert errors(client.try_call(f"<file-show><filename>{path}</filename></file-show>"))


def test_login_classes_apply(site):
    with Client(site, "viewer") as viewer, Client(site, "banned") as banned:
        for call in (LOCK, named("x"), "<commit/>", "<discard-changes/>",
                     "<get-config><source><candidate/></source></get-config>",
                     '<command format="text">ping 10.9.0.2 count 1</command>',
                     f"<kill-session><session-id>{banned.id}</session-id></kill-session>"):
            assert errors(viewer.try_call(call)) == [("access-denied", "permission denied")], call
        assert errors(viewer.try_call("<file-show><filename>/etc/passwd</filename></file-show>"))
        for call in VERSION, "<get/>", "<file-list><path>~</path></file-list>":
            assert errors(banned.try_call(call)) == [("access-denied", "permission denied")], call
            assert site.hash not in "".join(viewer.call(call).itertext())

        guess = viewer.call("<get><filter><configuration><system><login><user><authentication>"
                            f"<encrypted-password>{site.hash}</encrypted-password></authentication>"
                            "</user></login></system></configuration></filter></get>")
        assert not list(guess.itertext())
