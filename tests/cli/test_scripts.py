"""The CLI without a terminal: transcripts, exit status, files, and other forms of output.

In a transcript, a line that starts with "> " is typed, and the others are what the CLI prints.
"..." in those stands for any text on that line.
"""

import json
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

TRANSCRIPTS = sorted(Path(__file__).with_name("transcripts").glob("*.txt"))


def run(router, *arguments, **options):
    options.setdefault("input", "")
    options.setdefault("stderr", subprocess.PIPE)
    return subprocess.run(["savin", "cli", "--dir", router.dir, *arguments], text=True,
                          stdout=subprocess.PIPE, timeout=120, **options)


def fits(expected, line):
    return re.fullmatch(".*".join(map(re.escape, expected.split("..."))), line)


@pytest.mark.parametrize("transcript", TRANSCRIPTS, ids=lambda path: path.stem)
def test_transcript(router, transcript):
    lines = transcript.read_text().replace("> ^D", "> \x04").splitlines()
    typed = "".join(f"{line[2:]}\n" for line in lines if line.startswith("> "))
    expected = [line for line in lines if line and not line.startswith("> ")]
    output = run(router, input=typed, stderr=subprocess.STDOUT).stdout
    printed = [line for line in output.splitlines() if line]
    for i, (pattern, line) in enumerate(zip(expected, printed)):
        printed[i] = pattern if fits(pattern, line) else line
    assert "\n".join(printed) == "\n".join(expected)


@pytest.mark.parametrize("lines", [
    ["nonsense"],
    ["show version | match ("],
    ["show version | save /nowhere/file"],
    ["show version | save /dev/full"],
    ["show arp vpn absent"],
    ["configure", "set interfaces lo0 unit x"],
    ["configure", "load merge absent.conf"],
    ["configure", "load merge /dev/zero"],
    ["configure", "rollback 99"],
    ["show configuration | compare absent.conf"],
    ["configure", "set security zones security-zone b interfaces ge-0/0/0.0", "commit"],
], ids=lambda lines: lines[-1])
def test_one_failure_fails_the_script_but_the_rest_runs(router, lines):
    result = router.try_cli(*lines, "help")
    assert result.returncode == 1 and result.stderr
    assert "error" not in result.stdout and "help apropos" in result.stdout


def test_a_warning_is_no_failure(router):
    result = router.try_cli("configure", "delete interfaces ge-0/0/5")
    assert (result.returncode, result.stderr) == (0, "warning: statement not found\n")


def test_no_router_is_a_failure(tmp_path):
    result = subprocess.run(["savin", "cli", "--dir", tmp_path], input="", capture_output=True,
                            text=True)
    assert result.returncode == 1 and "no router answers" in result.stderr


def test_commands_can_be_given_as_an_option(router):
    result = run(router, "-c", "configure; load set terminal; commit and-quit; show version",
                 input="set system host-name r2")
    assert result.returncode == 0 and "Hostname: r2" in result.stdout


@pytest.mark.parametrize("start", ["exec savin-cli -c 'show version'",
                                   "echo show version | (exec -a -savin-cli savin-cli)"])
def test_it_works_as_a_login_shell(router, start):
    assert "Hostname: r1" in router.inside("bash", "-c", f"PATH=/run/libexec; {start}").stdout


def test_files_are_opened_with_the_callers_rights(router):
    result = router.inside("setpriv", "--reuid=alice", "--clear-groups", "--regid=65534",
                           "/run/libexec/savin-cli", "-c",
                           "configure; load merge /etc/shadow; save /etc/saved", check=False)
    assert "cannot read '/etc/shadow': Permission denied" in result.stderr
    assert "cannot write '/etc/saved': Permission denied" in result.stderr


def test_a_script_as_an_editor_saves_it(router):
    router.cli("\ufeffconfigure\r", "# a comment\r", "", "/* another */",
               "set\u00a0system host-name r2; ## and another\r", "commit\r")
    assert "Hostname: r2" in router.cli("show version")


@pytest.mark.parametrize("pipe", ["", "| display set", "| display xml", "| display json"])
def test_what_is_saved_loads_back(router, pipe):
    router.configure(r'set interfaces lo0 description "a \"b\" <c> & é \\ | ; # ]]>]]> %n"')
    router.cli(f"show configuration {pipe} | save saved")
    assert "a " in Path("saved").read_text()
    assert router.cli("configure", "delete", "load override saved", "show | compare").endswith(
        "load complete\n")


def test_a_failed_command_leaves_the_file_alone(router):
    Path("saved").write_text("precious")
    assert router.try_cli("show configuration systm | save saved").returncode
    assert Path("saved").read_text() == "precious"


def show_commands(router, words="show"):
    """Every show command that needs no argument, found as an operator would find them."""
    choices = re.findall(r"^  (\S+)", router.cli(f"{words} ?"), re.M)
    if "<[Enter]>" in choices:
        yield words
    elif not choices[0].startswith("<"):
        for word in choices:
            yield from show_commands(router, f"{words} {word}")


def test_every_show_command_answers_in_every_form(router):
    router.cli("request system configuration rescue save")
    commands = [command for command in show_commands(router) if command != "show cli"]
    assert "show security zones" in commands
    for command in commands:
        text, xml, as_json = (router.try_cli(command + pipe)
                              for pipe in ("", "| display xml", "| display json"))
        refused = re.search("is not running|runs on no port|name a zone|own its machine",
                            text.stderr)
        assert text.returncode == 0 or refused, command
        assert ElementTree.fromstring(xml.stdout).tag == "rpc-reply"
        assert json.loads(as_json.stdout) or text.returncode, command


def test_xml_and_json_say_the_same(router):
    xml = ElementTree.fromstring(router.cli("show interfaces terse | display xml"))
    reply = json.loads(router.cli("show interfaces terse | display json"))
    names = [port["name"][0]["data"]
             for port in reply["interface-information"][0]["physical-interface"]]
    assert "ge-0/0/0" in names
    assert names == [name.text for name in xml.findall("*/physical-interface/name")]


def test_the_routers_text_cannot_steer_the_terminal(router):
    router.cli("configure", 'commit comment "a\u009b2Jb\x7fc"')
    for command in "show system commit", "show system commit | display xml":
        output = router.cli(command)
        assert "2Jb" in output and not re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f]", output)
    assert "\x1b" not in router.try_cli("show \x1b[2J").stderr


def test_a_plain_text_password_is_hashed(router):
    shown = router.cli("configure", "edit system root-authentication", "set plain-text-password",
                       "Open sesame 1", "Open sesame 1", "show")
    stored = re.search(r'encrypted-password "(\$6\$(.*)\$.*)"', shown)
    again = subprocess.check_output(["openssl", "passwd", "-6", "-salt", stored[2],
                                     "Open sesame 1"], text=True)
    assert again.strip() == stored[1]


@pytest.mark.parametrize("path", ["system login user alice", "interfaces lo0 unit x"])
def test_a_misplaced_password_is_neither_stored_nor_repeated(router, path):
    result = router.try_cli("configure", f"set {path} plain-text-password-value Opensesame1",
                            "show")
    assert "host-name r1" in result.stdout and "sesame" not in result.stdout + result.stderr
