"""Junos's usual clients, unchanged, against a running router."""

import json
import os
from pathlib import Path

import pytest
from jnpr.junos import Device, exception
from jnpr.junos.op.arp import ArpTable
from jnpr.junos.op.ethport import EthPortTable
from jnpr.junos.op.phyport import PhyPortErrorTable, PhyPortTable
from jnpr.junos.op.routes import RouteSummaryTable, RouteTable
from jnpr.junos.utils.config import Config
from ncclient import manager
from ncclient.operations import RPCError
from netconf import ADDRESS, PASSWORD, Client, Site, errors
from netmiko import ConnectHandler
from savin_lab import wait_for

CONFIG = """
set system domain-name lab.test
set interfaces ge-0/0/0 description "to the LAN"
set interfaces ge-0/0/0 unit 0 family inet address 10.0.0.1/24
set interfaces ge-0/0/1 disable
set routing-options static route 10.7.0.0/16 next-hop 10.0.0.2
"""
SECONDS = "{http://xml.juniper.net/junos/*/junos}seconds"
EXAMPLES = Path(__file__).parents[2] / "examples/automation"
PLAYBOOK = """
- import_playbook: EXAMPLE
- {hosts: all, gather_facts: false, tasks: [set_fact: {first: "{{ change.changed }}"}]}
- import_playbook: EXAMPLE
- hosts: all
  gather_facts: false
  tasks:
    - junipernetworks.junos.junos_facts:
        gather_subset: all
    - ansible.builtin.copy:
        dest: "{{ playbook_dir }}/results.json"
        content: "{{ [first, change.changed, shown.stdout, ansible_facts] | to_json }}"
      delegate_to: localhost
""".replace("EXAMPLE", str(EXAMPLES / "playbook.yml"))


@pytest.fixture(scope="module")
def site(shared_lab):
    lan = shared_lab.host("lan", "lan", ["10.0.0.2/24"])
    site = Site(shared_lab, CONFIG, {"ge-0/0/0": "lan"})
    wait_for(lambda: lan.can_ping("10.0.0.1"), "the port to come up")
    return site


@pytest.fixture
def committing(site):
    yield
    site.reset()


def open_device(site, user="admin", **options):
    with site.host.entered():
        return Device(ADDRESS, user=user, passwd=PASSWORD, ssh_config=os.devnull, **options).open()


@pytest.fixture(scope="module")
def device(site):
    device = open_device(site)
    device.timeout = 120
    yield device
    device.close()


def description(site):
    return site.router.cli("show configuration interfaces ge-0/0/1 description").strip()


def test_pyez_gathers_facts(device):
    device.facts_refresh()
    facts = device.facts
    assert (facts["hostname"], facts["fqdn"], facts["model"]) == ("r1", "r1.lab.test", "SAVIN")
    assert facts["version_info"].major == (25, 4) and facts["HOME"] == "/var/home/admin"
    assert facts["RE0"]["mastership_state"] == "master" and facts["2RE"] is False
    assert (facts["switch_style"], facts["vc_capable"]) == ("NONE", False)
    assert facts["serialnumber"] and device.uptime < 24 * 3600 * 365


def test_pyez_reads_its_stock_tables(site, device):
    ports = EthPortTable(device).get()
    assert ports.keys() == ["ge-0/0/0", "ge-0/0/1"]
    lan = ports["ge-0/0/0"]
    assert (lan.oper, lan.description, lan.mtu, lan.running) == ("up", "to the LAN", 1514, True)
    assert int(lan.rx_packets) > 0 and not ports["ge-0/0/1"].present
    assert PhyPortTable(device).get()["ge-0/0/1"].admin == "down"
    assert PhyPortErrorTable(device).get()["ge-0/0/0"].tx_err_drops == 0

    route = wait_for(lambda: RouteTable(device).get("10.7.0.0/16")["10.7.0.0/16"], "the route")
    assert (route.protocol, route.nexthop, route.via) == ("Static", "10.0.0.2", "ge-0/0/0.0")
    assert RouteSummaryTable(device).get()["inet.0"].proto["Static"].count == 1
    assert ("10.0.0.2", "ge-0/0/0.0") in [(entry.ip_address, entry.interface_name)
                                          for entry in ArpTable(device).get()]


@pytest.mark.parametrize("text, options", [
    ("set interfaces ge-0/0/1 description new", {}),
    ("interfaces { ge-0/0/1 { description new; } }", {"merge": True}),
    ("interfaces { replace: ge-0/0/1 { disable; description new; } }", {"format": "text"}),
    ("<interfaces><interface><name>ge-0/0/1</name><description>new</description></interface>"
     "</interfaces>", {}),
    ('{"configuration": {"interfaces": {"interface": [{"name": "ge-0/0/1", '
     '"description": "new"}]}}}', {}),
    ("[edit interfaces ge-0/0/1]\n+ description new;", {"patch": True, "format": "text"}),
])
def test_pyez_loads_each_format(device, text, options):
    with Config(device, mode="private") as config:
        assert config.diff() is None
        config.load(text, **options)
        assert config.diff().split() == "[edit interfaces ge-0/0/1] + description new;".split()


def test_pyez_commits_confirms_rescues_and_rolls_back(site, device, committing):
    with Config(device, mode="exclusive") as config:
        config.rescue("save")
        config.load("set interfaces ge-0/0/1 description pyez\nset system services telnet")
        assert config.commit_check() and config.commit(comment="by a script", confirm=5)
        assert "rollback pending" in site.router.cli("show system commit")
        assert config.commit() and description(site) == "description pyez;"
        config.rollback(2)
        assert "-   description pyez;" in config.diff()
        config.rollback()
        config.rescue("reload")
        assert "-   description pyez;" in config.diff()

        config.load(config.rescue("get"), format="text", overwrite=True)
        assert config.commit() and description(site) == ""


def test_pyez_raises_the_exception_for_each_failure(site, device):
    with Config(device, mode="exclusive") as config:
        with pytest.raises(exception.ConfigLoadError) as load:
            config.load("set interfaces ge-0/0/1 mtu big")
        assert load.value.rpc_error["bad_element"] == "big"
        config.load("delete interfaces ge-0/0/9", ignore_warning="statement not found")
        config.load("set routing-instances blue interface ge-0/0/9.0")
        with pytest.raises(exception.CommitError) as commit:
            config.commit()
        assert commit.value.rpc_error["edit_path"].startswith("[edit routing-instances")

    viewer = open_device(site, "viewer", port=22)
    with pytest.raises(exception.PermissionError):
        viewer.rpc.commit_configuration()
    with pytest.raises(exception.LockError):
        Config(viewer).lock()
    viewer.close()


def test_pyez_runs_commands_and_filters_the_configuration(device):
    assert "Hostname: r1" in device.cli("show version", warning=False)
    assert device.cli_to_rpc_string("show interfaces terse") == (
        "rpc.get_interface_information(terse=True)")
    assert device.rpc.get_config("system/host-name", {"format": "json"}) == {
        "configuration": {"system": {"host-name": "r1"}}}


def test_the_pyez_example_leaves_a_confirmed_change(site, committing):
    command = ["env", f"ROUTER_PASSWORD={PASSWORD}", str(EXAMPLES / "describe.py"), ADDRESS,
               "admin", "ge-0/0/1", "a; b"]
    assert "description" in site.host.run(*command).stdout
    assert description(site) == 'description "a; b";'
    assert "rollback pending" not in site.router.cli("show system commit")
    assert site.host.run(*command).stdout == ""


def connect(site, **options):
    with site.host.entered():
        return manager.connect(host=ADDRESS, username="admin", password=PASSWORD, timeout=120,
                               hostkey_verify=False, allow_agent=False, look_for_keys=False,
                               **options)


def test_ncclient_speaks_the_standard_operations(site, committing):
    change = ("<config><configuration><interfaces><interface><name>ge-0/0/1</name><description>"
              "é &lt;b&gt;</description></interface></interfaces></configuration></config>")
    with connect(site) as session, session.locked("candidate"):
        assert ":base:1.1" in session.server_capabilities
        session.edit_config(change, target="candidate")
        assert session.validate().ok and session.commit(confirmed=True, timeout="300").ok
        assert session.commit().ok
        reply = session.get_config("running", ("subtree", change[8:-9]))
        assert list(reply.data_ele.itertext())[:2] == ["ge-0/0/1", "é <b>"]
        with pytest.raises(RPCError) as refusal:
            session.lock("candidate")
        assert refusal.value.tag == "lock-denied"


def test_ncclient_falls_back_to_the_cli_command(site, committing):
    site.router.configure("delete system services netconf")
    wait_for(lambda: site.listens(22) and not site.listens(830), "sshd to restart")
    with connect(site, port=22, device_params={"name": "junos"}) as session:
        session.load_configuration(action="set", config=["set system services netconf ssh"])
        assert "netconf" in session.compare_configuration().findtext(".//configuration-output")
        session.commit(comment="back")
        assert "Hostname: r1" in session.command("show version", "text").findtext("output")
    site.wait_for_port(830)


def test_netmiko_configures_through_the_terminal(site, committing):
    with site.host.entered():
        shell = ConnectHandler(device_type="juniper_junos", host=ADDRESS, username="admin",
                               password=PASSWORD, read_timeout_override=120, conn_timeout=60)
    with shell:
        assert "Hostname: r1" in shell.send_command("show version")
        shell.send_config_set(["set interfaces ge-0/0/1 description netmiko"],
                              exit_config_mode=False)
        assert "rolled back in 5 minutes" in shell.commit(confirm=True, confirm_delay=5)
        assert "configuration check succeeds" in shell.commit(check=True)
        shell.send_config_set(["set interfaces ge-0/0/1 mtu 2000"], exit_config_mode=False)
        assert "commit complete" in shell.commit(comment="by netmiko", and_quit=True)
        assert not shell.check_config_mode()
    assert description(site) == "description netmiko;"


def test_ansible_changes_once_and_reads_commands_and_facts(site, tmp_path, committing):
    (tmp_path / "play.yml").write_text(PLAYBOOK)
    variables = {"ansible_connection": "ansible.netcommon.netconf", "ansible_user": "admin",
                 "ansible_network_os": "junipernetworks.junos.junos", "ansible_password": PASSWORD,
                 "ansible_command_timeout": 120, "ansible_connect_timeout": 120,
                 "ansible_python_interpreter": "/usr/bin/python3"}
    (tmp_path / "hosts.json").write_text(json.dumps({"all": {"hosts": {ADDRESS: variables}}}))
    site.host.run("env", f"ANSIBLE_HOME={tmp_path}", "ANSIBLE_HOST_KEY_CHECKING=no",
                  f"ANSIBLE_REMOTE_TMP={tmp_path}", "ANSIBLE_PERSISTENT_CONTROL_PATH_DIR=/run",
                  "ansible-playbook", "-i", str(tmp_path / "hosts.json"),
                  str(tmp_path / "play.yml"), timeout=600)

    first, second, shown, facts = json.loads((tmp_path / "results.json").read_text())
    assert first and not second and description(site) == "description uplink;"
    assert "Hostname: r1" in shown[0] and "description uplink;" in shown[1]
    assert "arp-table-information" in shown[2]
    assert (facts["net_hostname"], facts["net_model"]) == ("r1", "savin")
    assert 0 < facts["net_memfree_mb"] < facts["net_memtotal_mb"] and facts["net_filesystems"]
    assert facts["net_interfaces"]["ge-0/0/0"]["oper-status"] == "up"
    assert "host-name r1;" in facts["net_config"]


def test_what_napalm_asks_is_answered(site, committing):
    def revision():
        return client.call("<get-commit-revision-information><detail/>"
                           "</get-commit-revision-information>")[0]

    with Client(site) as client:
        before = revision().findtext("revision")
        client.call("<load-configuration><configuration-set>set interfaces ge-0/0/0 unit 0 disable"
                    "</configuration-set></load-configuration>")
        arp = client.call("<get-arp-table-information><expiration-time/><no-resolve/>"
                          "</get-arp-table-information>")
        assert 0 <= int(arp.findtext(".//time-to-expire")) <= 30
        client.call("<commit-configuration><confirmed/><confirm-timeout>2</confirm-timeout>"
                    "</commit-configuration>")
        assert revision().findtext("comment") == "commit confirmed, rollback in 2mins"
        assert revision().findtext("revision") != before
        now = client.call("<get-system-uptime-information/>").find(".//current-time/date-time")
        assert 0 <= int(now.get(SECONDS)) - int(revision().find("date-time").get(SECONDS)) < 120
        client.call("<commit-configuration><check/></commit-configuration>")
        assert revision().find("comment") is None

        units = client.call("<get-interface-information/>").iter("logical-interface")
        assert [unit.findtext("name") for unit in units
                if unit.find("if-config-flags/iff-down") is not None] == ["ge-0/0/0.0"]
        assert client.call("<get-instance-information/>").findtext(".//instance-name") == "master"
        for call in "get-bgp-neighbor-information", "get-bgp-summary-information":
            reply = client.try_call(f"<{call}><instance>master</instance></{call}>")
            assert not errors(reply)
        client.call("<get-bgp-neighbor-information><instance>master</instance><neighbor-address/>"
                    "</get-bgp-neighbor-information>")
        assert errors(client.try_call("<clear-bgp-neighbor><neighbor/></clear-bgp-neighbor>"))[0][
            0] == "invalid-value"


@pytest.mark.parametrize("command, expected", [
    ("show version", "\nModel: savin\n"),
    ("show chassis hardware", "\nChassis "),
    ("show system license", "none"),
    ("show system license keys", "none"),
    ("show configuration | display omit", "\n    host-name r1;\n"),
])
def test_what_oxidized_runs_prints_the_same_each_time(site, command, expected):
    first, second = (site.host.run(*site.ssh("viewer", command)).stdout for _ in range(2))
    assert expected in first and first == second
