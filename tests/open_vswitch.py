"""Open vSwitch with its userspace datapath, as a peer that shares no code with Savin."""

import subprocess

from savin_lab import wait_for


class OpenVswitch:
    """One bridge, br0, in the lab's wiring namespace, where the cables' far ends are."""

    def __init__(self, lab, *settings):
        self.wiring = lab.wiring
        self.dir = lab.dir / "ovs"
        self.dir.mkdir()
        self._env = ["env", *(f"OVS_{kind}DIR={self.dir}" for kind in ("RUN", "LOG", "DB"))]
        self._run("ovsdb-tool", "create")
        self._start("ovsdb-server", f"--remote=punix:{self.dir}/db.sock")
        wait_for((self.dir / "db.sock").exists, "Open vSwitch's database")
        self.vsctl("--no-wait init")
        self._start("ovs-vswitchd", "--disable-system")
        self.vsctl(" ".join(["add-br br0 -- set bridge br0 datapath_type=netdev", *settings]))

    def _run(self, *command):
        return self.wiring.run(*self._env, *command).stdout

    def _start(self, *command):
        self.wiring.spawn(*self._env, *command, "--pidfile", "--log-file",
                          stderr=subprocess.DEVNULL)

    def vsctl(self, words):
        return self._run("ovs-vsctl", "--timeout=60", *words.split())

    def appctl(self, words):
        return self._run("ovs-appctl", *words.split())

    def add_flows(self, *flows):
        for flow in flows:
            self._run("ovs-ofctl", "add-flow", "br0", flow)

    def take(self, router, port):
        """Pulls the far end of a router's cable out of its segment, and returns its name."""
        self.wiring.ip(f"link set {router.plugs[port]} nomaster")
        return router.plugs[port]

    def attach(self, host, name, settings=""):
        """Gives a host that has no interface yet a cable to the bridge."""
        self.wiring.ip(f"link add {name} up type veth peer name eth0 netns {host.path}")
        # This datapath would pass on the checksums that Linux leaves to the device.
        host.run("ethtool", "-K", "eth0", "tx", "off")
        self.vsctl(f"add-port br0 {name} {settings}")
