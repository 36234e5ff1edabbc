"""savin check in a team's own CI: its JSON, and flows that must pass or be dropped."""

import json
import subprocess
from pathlib import Path

import pytest

POLICY = "set security policies from-zone lan to-zone wan policy web"
CONFIG = f"""
set system services telnet
set interfaces ge-0/0/0 unit 0 family inet address 10.0.0.1/24
set interfaces ge-0/0/1 unit 0 family inet address 192.0.2.1/24
set routing-options static route 198.51.100.0/24 next-hop 192.0.2.2
set security zones security-zone lan interfaces ge-0/0/0.0 host-inbound-traffic system-services ssh
set security zones security-zone wan interfaces ge-0/0/1.0
{POLICY} match source-address any destination-address any application junos-https
{POLICY} then permit
"""


def flow(destination="198.51.100.7", port="https", unit="ge-0/0/0.0"):
    return (f"interface {unit} source-ip 10.0.0.9 destination-ip {destination} protocol tcp "
            f"destination-port {port}")


def check(*arguments, config=CONFIG):
    return subprocess.run(["savin", "check", "-", *arguments], input=config, text=True,
                          capture_output=True)


def test_expectations_that_hold_leave_the_check_green():
    result = check("--pass", flow(), "--pass", flow("192.0.2.9"), "--pass", flow("10.0.0.1", 22),
                   "--drop", flow(port=80), "--drop", flow("10.0.0.1", 23), "--json")
    assert result.returncode == 0
    assert [(answer["verdict"], answer.get("drop-reason"))
            for answer in json.loads(result.stdout)["flows"]] == [
        ("forwarded", None), ("forwarded", None), ("delivered to the router", None),
        ("dropped", "policy-deny"), ("dropped", "host-inbound")]


@pytest.mark.parametrize("option, question, cause", [
    ("--pass", flow(port=80), "it must pass"),
    ("--drop", flow(), "it must be dropped"),
    ("--drop", flow("203.0.113.1"), "only for lack of a route"),
    ("--drop", flow(unit="ge-0/0/7.0"), "ge-0/0/7.0 is not a unit"),
    ("--drop", flow(port="99999"), "<destination-port>"),
    ("--drop", flow(port="80-443"), "not a range"),
    ("--explain", flow() + " colour red", "<colour>"),
    ("--explain", "interface", "needs a value"),
])
def test_a_wrong_or_unanswerable_flow_fails_the_check(option, question, cause):
    result = check(option, question)
    assert result.returncode == 1 and cause in result.stderr.removeprefix(f"error: {question}")


def test_an_explanation_cites_the_statements():
    result = check("--explain", flow())
    assert result.returncode == 0
    assert "from: security policies from-zone lan to-zone wan policy web" in result.stdout
    assert "Egress: ge-0/0/1.0" in result.stdout


def test_json_gives_each_finding_with_its_line():
    result = check("--json", "--pass", flow(),
                   config=CONFIG + "set security zones security-zone wan screen absent\n")
    report = json.loads(result.stdout)
    assert result.returncode == 1 and not report["commits"] and report["flows"] == []
    assert {(finding["kind"], finding["line"]) for finding in report["findings"]} == {
        ("inert", 2), ("error", 10)}
    assert report["deactivate"] == ["security zones security-zone wan screen"]
    assert not json.loads(check("--json", config="set sistem").stdout)["commits"]


def test_the_example_passes_until_a_policy_opens_too_much(tmp_path):
    examples = Path(__file__).parents[2] / "examples"
    script = examples / "automation/check-flows.sh"
    assert subprocess.run([script], capture_output=True).returncode == 0

    opened = tmp_path / "opened.conf"
    opened.write_text((examples / "internet-for-tenants/gateway.conf").read_text() +
                      "set security policies from-zone internet to-zone red policy files "
                      "match application junos-http\n")
    result = subprocess.run([script, opened], capture_output=True, text=True)
    assert result.returncode == 1 and "it must be dropped" in result.stderr
