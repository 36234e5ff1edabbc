"""Open vSwitch: the DPDK datapath with its own conntrack, programmed by OpenFlow."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path as File

from savin_lab import wait_for

from ..frames import Link
from ..jobs import ACCESS, ANYWHERE, CORE, FAR, NAT_POOL, NEAR, PORTS, Job, Path, Role, Rule
from ..machine import FORWARDING_CORE, GENERATOR_CORE, give_huge_pages
from .system import PollingPeer, Unable

VSWITCHD = File("/usr/lib/openvswitch-switch-dpdk/ovs-vswitchd-dpdk")
HIGHEST = 65535
LONGEST_FRAME = 1518
NEAR_PORT, FAR_PORT = ACCESS + 1, CORE + 1


def rule_match(rule: Rule, ip: str) -> str:
    words = [ip] + [f"nw_{end}={prefix}" for end, prefix in
                    [("src", rule.source), ("dst", rule.destination)] if prefix != ANYWHERE]
    if rule.ports is not None:  # Every range of the benchmark is a power of two, and aligned.
        words[0] = "udp" if ip == "ip" else "udp6"
        words.append(f"tp_dst={rule.ports[0]:#x}/{-len(rule.ports) & 0xFFFF:#x}")
    return ",".join(words)


def leave_by(link: Link, port: int) -> str:
    actions = ["dec_ttl"]
    for label in reversed(link.labels):
        actions += ["push_mpls:0x8847", f"set_field:{label}->mpls_label"]
    if link.vlan:
        actions += ["push_vlan:0x8100", f"set_field:{link.vlan | 0x1000}->vlan_vid"]
    return ",".join([*actions, f"set_field:{link.source_mac.hex(':')}->eth_src",
                     f"set_field:{link.destination_mac.hex(':')}->eth_dst", f"output:{port}"])


def arrive_by(link: Link, port: int, ip: str) -> str:
    """A match, and the start of its actions."""
    match = f"in_port={port},dl_dst={link.destination_mac.hex(':')}"
    match += f",dl_vlan={link.vlan}" * bool(link.vlan)
    match += f",mpls,mpls_label={link.labels[0]}" if link.labels else f",{ip}"
    return (f"{match} actions=" + "pop_vlan," * bool(link.vlan)
            + "pop_mpls:0x0800," * len(link.labels))


def flows(job: Job, zone: int, path: Path) -> Iterator[str]:
    """Table 0 takes frames in. Each zone then has tables that track, filter and route."""
    track, judge, route = (10 * zone + step for step in range(3))
    ip, to, nat = "ipv6" if job.ipv6 else "ip", "ipv6_dst" if job.ipv6 else "nw_dst", ""
    for link, port in (path.from_near, NEAR_PORT), (path.from_far, FAR_PORT):
        yield (f"table=0,{arrive_by(link, port, ip)}"
               f"goto_table:{route if job.role is Role.ROUTER else track}")
    for side, link, port in (NEAR, path.to_near, NEAR_PORT), (FAR, path.to_far, FAR_PORT):
        yield (f"table={route},{ip},{to}={side.hosts6 if job.ipv6 else side.hosts} "
               f"actions={leave_by(link, port)}")
    yield f"table={track},{ip} actions=ct(zone={zone},table={judge}" + (
        ",nat)" if job.role is Role.NAT else ")")
    yield f"table={judge},priority={HIGHEST},ct_state=+trk+est,{ip} actions=goto_table:{route}"
    if job.role is Role.NAT:
        nat = f",nat(src={NAT_POOL[0]}-{NAT_POOL[-1]})"
    opener = "" if job.role is Role.VPN else f"in_port={NEAR_PORT},"
    for rank, rule in enumerate(job.rules, 1):
        action = f"ct(commit,zone={zone}{nat}),goto_table:{route}" if rule.permit else "drop"
        yield (f"table={judge},priority={HIGHEST - rank},ct_state=+trk+new,{opener}"
               f"{rule_match(rule, ip)} actions={action}")


class OpenVswitch(PollingPeer):
    name = "ovs"

    def _run(self, *command: str, stdin: str = "") -> str:
        return self.home.run("env", *self._environment, *command, stdin=stdin).stdout

    def _control(self, *command: str) -> str:
        return self._run("ovs-appctl", "--target", str(self.dir / "control"), *command)

    def start(self) -> None:
        if not VSWITCHD.exists() or not shutil.which("ovsdb-server"):
            raise Unable("openvswitch-switch-dpdk is not installed")
        if self.job.routes:
            raise Unable("a million routes are more flows than its datapath keeps")
        if any(template.leaves.header_size + template.packet.size > LONGEST_FRAME
               for stream in self.setting.case.directions(self.paths)[0].streams
               for template in stream.templates):
            raise Unable("it holds a memif port to an MTU of 1500, which leaves no room for labels")
        self._environment = [f"{name}={self.dir}" for name in
                             ("OVS_RUNDIR", "OVS_LOGDIR", "OVS_DBDIR", "OVS_SYSCONFDIR",
                              "RUNTIME_DIRECTORY")]
        self._start_daemons()
        self._run("ovs-vsctl", "add-br", "bench", "--", "set", "bridge", "bench",
                  "datapath_type=netdev", "fail_mode=secure")
        for port, socket in zip(PORTS, self.sockets):
            self._run("ovs-vsctl", "add-port", "bench", f"port{port}", "--", "set", "interface",
                      f"port{port}", "type=dpdk", f"ofport_request={port + 1}",
                      f'options:dpdk-devargs="net_memif{port},role=server,socket-abstract=no,'
                      f'socket={socket}"')
        self._run("ovs-ofctl", "-O", "OpenFlow13", "add-flows", "bench", "-", stdin="\n".join(
            flow for zone, path in enumerate(self.paths, 1)
            for flow in flows(self.job, zone, path)))
        self._control("dpctl/ct-set-maxconns", str(8 << 20))
        self.connect("memif2")  # Its first queue is its main thread's.

    def _start_daemons(self) -> None:
        database = self.dir / "db.sock"
        self._run("ovsdb-tool", "create")
        self.process = self.spawn_confined("env", *self._environment, "ovsdb-server",
                                           f"--remote=punix:{database}")
        wait_for(lambda: self.is_listening(database), "ovsdb-server")
        self._run("ovs-vsctl", "--no-wait", "init", "--", "set", "Open_vSwitch", ".", *(
            f"other_config:{setting}" for setting in [
                "dpdk-init=true", "per-port-memory=true",
                f"dpdk-lcore-mask={1 << GENERATOR_CORE:x}",
                f"pmd-cpu-mask={1 << FORWARDING_CORE:x}",
                'dpdk-extra="--no-huge --legacy-mem --no-pci --no-shconf --no-telemetry -m 512"']))
        self.process = self.spawn_confined("env", *self._environment, str(VSWITCHD),
                                           f"--unixctl={self.dir}/control")
        wait_for(lambda: self.is_listening(self.dir / "control"), "ovs-vswitchd")

    def opened(self) -> None:
        give_huge_pages(self.process.pid)

    def busy_cycles(self) -> float:
        statistics = self._control("dpif-netdev/pmd-stats-show")
        return sum(map(int, re.findall(r"processing cycles: (\d+)", statistics)))

    def sessions(self) -> int:
        return int(self._control("dpctl/ct-get-nconns"))
