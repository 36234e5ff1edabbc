"""The CLI as a user meets it: over SSH, with a password that was set in plain text."""

import pexpect
from savin_lab import wait_for

ROUTER = """
set system host-name r1
set system services ssh
set interfaces fxp0 unit 0 family inet address 10.9.0.1/24
"""


def test_a_user_lands_in_the_cli_and_can_save_a_file(lab):
    host = lab.host("host", "management", ["10.9.0.2/24"])
    router = lab.router("r1", ROUTER, {"fxp0": "management"}).wait_until_ready()
    router.configure("set system login user bob class super-user authentication "
                     "plain-text-password", "Open sesame 1", "Open sesame 1")
    wait_for(lambda: host.run("nc", "-zw1", "10.9.0.1", "22", check=False).returncode == 0, "sshd")

    with host.entered():
        client = pexpect.spawn("env TERM=vt100 ssh -F/dev/null -oStrictHostKeyChecking=no "
                               "-oUserKnownHostsFile=/dev/null bob@10.9.0.1", timeout=60)
    with client:
        for awaited, keys in [
            ("password:", "Open sesame 1\r"),
            ("bob@r1> ", "conf\t"),
            ("configure ", "\r"),
            ("[edit]\r\nbob@r1# ", "save mine.conf\r"),
            ("lines of configuration to 'mine.conf'", "exit\r"),
            ("bob@r1> ", "exit\r"),
        ]:
            client.expect_exact(awaited)
            client.send(keys)
        client.expect(pexpect.EOF)
    assert client.exitstatus == 0
