"""VPP: its memif, stateful ACL and NAT44-ED plugins, with one worker."""

import re
from collections.abc import Iterator, Sequence

from savin_lab import LabError, wait_for

from ..frames import UDP, Link
from ..jobs import (ACCESS, ANYWHERE, CORE, FAR, MTU, NAT_POOL, NEAR, PORTS, Job, Path, Role, Rule,
                    Side)
from ..machine import FORWARDING_CORE, GENERATOR_CORE, give_huge_pages
from .system import PollingPeer, Unable

STARTUP = """
unix {{ nodaemon nosyslog runtime-dir {dir} cli-listen {dir}/cli.sock poll-sleep-usec 1000 }}
cpu {{ main-core {main_core} {worker} }}
memory {{ main-heap-size 3G main-heap-page-size 4k }}
buffers {{ page-size 4k buffers-per-numa 16384 }}
statseg {{ size 512M page-size 4k }}
plugins {{
  plugin default {{ disable }}
  plugin memif_plugin.so {{ enable }}
  plugin acl_plugin.so {{ enable }}
  plugin nat_plugin.so {{ enable }}
}}
acl-plugin {{ connection count max {sessions} connection hash buckets {buckets} }}
"""


def interface(port: int, link: Link) -> str:
    return f"memif{port + 1}/0" + f".{link.vlan}" * bool(link.vlan)


def acl(rules: Sequence[Rule], permit: str, ipv6: bool) -> str:
    def words(rule: Rule) -> str:
        source, destination = ("::/0" if ipv6 and prefix == ANYWHERE else prefix
                               for prefix in (rule.source, rule.destination))
        ports = rule.ports and f"proto {UDP} dport {rule.ports[0]}-{rule.ports[-1]}"
        return f"{permit if rule.permit else 'deny'} src {source} dst {destination} {ports or ''}"

    return "set acl-plugin acl " + ", ".join(map(words, rules))


def unit(port: int, link: Link, side: Side, table: int) -> Iterator[str]:
    name = interface(port, link)
    if link.vlan:
        yield f"create sub-interfaces memif{port + 1}/0 {link.vlan}"
        yield f"set interface mtu packet {MTU} {name}"
        yield f"set interface state {name} up"
    if table:
        yield f"set interface ip table {name} {table}"
    for address, gateway in (f"{side.link[1]}/24", side.gateway), (
            f"{side.link6[1]}/64", side.gateway6):
        if gateway.version == 4 or not link.vlan:
            yield f"set interface ip address {name} {address}"
            yield f"set ip neighbor {name} {gateway} {link.source_mac.hex(':')} static"


def vpn_routing(paths: Sequence[Path]) -> Iterator[str]:
    core = interface(CORE, paths[0].from_far)
    yield "mpls table add 0"
    yield from unit(CORE, paths[0].from_far, FAR, 0)
    yield f"set interface mpls {core} enable"
    for table, path in enumerate(paths, 1):
        yield f"ip table add {table}"
        yield from unit(ACCESS, path.from_near, NEAR, table)
        yield (f"ip route add {NEAR.hosts} table {table} via {NEAR.gateway} "
               + interface(ACCESS, path.from_near))
        yield (f"ip route add {FAR.hosts} table {table} via {FAR.gateway} {core} out-labels "
               + " ".join(map(str, path.to_far.labels)))
        yield f"mpls local-label add {path.from_far.labels[0]} eos via ip4-lookup-in-table {table}"


def plain_routing(job: Job, path: Path) -> Iterator[str]:
    for port, link, side in (ACCESS, path.from_near, NEAR), (CORE, path.from_far, FAR):
        yield from unit(port, link, side, 0)
        yield f"ip route add {side.hosts} via {side.gateway} {interface(port, link)}"
        yield f"ip route add {side.hosts6} via {side.gateway6} {interface(port, link)}"
    if job.routes:
        yield (f"ip route add count {job.routes} {job.many_routes()[0]} via {FAR.gateway} "
               + interface(CORE, path.from_far))


def filtering(job: Job, paths: Sequence[Path], sessions: int) -> Iterator[str]:
    """NAT keeps sessions of its own, so it needs only a stateless ACL before it."""
    yield acl(job.rules, "permit" if job.role is Role.NAT else "permit+reflect", job.ipv6)
    yield acl([Rule(permit=False)], "", job.ipv6)
    for path in paths:
        near = interface(ACCESS, path.from_near)
        yield f"set acl-plugin interface {near} input acl 0"
        if job.role is Role.NAT:
            yield f"nat44 plugin enable sessions {sessions}"
            yield f"set interface nat44 in {near} out {interface(CORE, path.from_far)}"
            yield f"nat44 add address {NAT_POOL[0]} - {NAT_POOL[-1]}"
        else:
            yield f"set acl-plugin interface {near} output acl {0 if job.role is Role.VPN else 1}"


class Vpp(PollingPeer):
    name = "vpp"
    label_ttl = 64

    def cli(self, command: str) -> str:
        return self.home.run(str(self.program.with_name("vppctl")), "-s",
                             str(self.dir / "cli.sock"), command, timeout=600).stdout

    def start(self) -> None:
        if not self.setting.vpp:
            raise Unable("give its program with --vpp")
        self.program, case = self.setting.vpp, self.setting.case
        if not self.program.with_name("vppctl").exists():
            raise LabError(f"there is no vppctl beside {self.program}")
        capacity = max(2 * case.sessions, 1024) * (4 if case.fresh_steps else 1)
        startup = self.dir / "startup.conf"
        startup.write_text(STARTUP.format(
            dir=self.dir, main_core=GENERATOR_CORE, sessions=capacity, buckets=capacity // 2,
            worker=f"corelist-workers {FORWARDING_CORE}" * (FORWARDING_CORE != GENERATOR_CORE)))
        self.process = self.spawn_confined(str(self.program), "-c", str(startup))
        wait_for(lambda: self.is_listening(self.dir / "cli.sock"), "VPP")
        script = self.dir / "commands"
        script.write_text("".join(f"{line}\n" for line in self._commands(capacity)))
        if "CLI line error" in (output := self.cli(f"exec {script}")):
            raise LabError(f"VPP refused its configuration: {output[-2000:]}")
        self.connect()

    def _commands(self, capacity: int) -> Iterator[str]:
        job, paths = self.job, self.paths
        for port, socket, link in zip(PORTS, self.sockets, (paths[0].from_near, paths[0].from_far)):
            yield f"create memif socket id {port + 1} filename {socket}"
            yield (f"create interface memif id 0 socket-id {port + 1} master "
                   f"hw-addr {link.destination_mac.hex(':')}")
            yield f"set interface mtu {MTU} memif{port + 1}/0"
            yield f"set interface state memif{port + 1}/0 up"
        yield from vpn_routing(paths) if job.role is Role.VPN else plain_routing(job, paths[0])
        if job.role is not Role.ROUTER:
            yield from filtering(job, paths, capacity)

    def opened(self) -> None:
        give_huge_pages(self.process.pid)

    def sessions(self) -> int:
        command, pattern = (("show nat44 summary", r"total sessions: (\d+)")
                            if self.job.role is Role.NAT else
                            ("show acl-plugin sessions", r"Sessions total: .* = (\d+)"))
        return int(re.findall(pattern, self.cli(command))[0])
