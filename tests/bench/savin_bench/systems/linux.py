"""Linux: nftables and conntrack between two veths."""

from pathlib import Path

from savin_lab import Namespace

from ..generator import Generator
from ..jobs import ANYWHERE, NAT_POOL, PORTS, SIDES, Job, Role, Rule
from ..machine import FORWARDING_CORE, GENERATOR_CORE
from .system import Peer, Unable

CONNTRACK = Path("/proc/sys/net/netfilter")
FLOWTABLE = """
add flowtable inet bench fast { hook ingress priority 0; devices = { port0, port1 }; }
insert rule inet bench forward ct state established flow add @fast
"""


def nft_rule(rule: Rule) -> str:
    words = [f"ip {end} {prefix}" for end, prefix in
             [("saddr", rule.source), ("daddr", rule.destination)] if prefix != ANYWHERE]
    if rule.ports is not None:
        words.append(f"udp dport {rule.ports[0]}-{rule.ports[-1]}")
    return " ".join(['iif "port0"', *words, "accept" if rule.permit else "drop"])


def ruleset(job: Job) -> str:
    text = "table inet bench { chain forward { type filter hook forward priority 0; policy drop\n"
    text += "\n".join(["ct state established accept", *map(nft_rule, job.rules), "}"])
    if job.role is Role.NAT:
        text += ("\nchain out { type nat hook postrouting priority srcnat\n"
                 f'oif "port1" snat ip to {NAT_POOL[0]}-{NAT_POOL[-1]}\n}}')
    return text + "\n}\n"


def steer_to_core(namespace: Namespace, interface: str, core: int) -> None:
    """A veth's receive work is otherwise done by whoever sends to it."""
    mask = f"{1 << core % 32:x}" + ",00000000" * (core // 32)
    namespace.run("unshare", "--mount", "sh", "-c", "mount -t sysfs none /sys && "
                  f"echo {mask} >/sys/class/net/{interface}/queues/rx-0/rps_cpus")


class Linux(Peer):
    name = "linux"

    def start(self) -> None:
        job, [path, *_] = self.job, self.paths
        if job.role is Role.VPN:
            raise Unable("the benchmark has no VRF and MPLS set-up for it")
        self._outside = self.namespace()
        for port, side, link in zip(PORTS, SIDES, (path.from_near, path.from_far)):
            neighbour = f"lladdr {link.source_mac.hex(':')} dev port{port}"
            self.home.ip(
                f"link add port{port} address {link.destination_mac.hex(':')} up "
                f"type veth peer name cable{port} netns {self._outside.path}",
                f"address add {side.link[1]}/24 dev port{port}",
                f"address add {side.link6[1]}/64 dev port{port} nodad",
                f"neighbour add {side.gateway} {neighbour}",
                f"neighbour add {side.gateway6} {neighbour}")
            self._outside.ip(f"link set cable{port} up")
            self.home.ip(f"route add {side.hosts} via {side.gateway}",
                         f"route add {side.hosts6} via {side.gateway6}")
            steer_to_core(self.home, f"port{port}", FORWARDING_CORE)
            steer_to_core(self._outside, f"cable{port}", GENERATOR_CORE)
        self.home.ip(*(f"route add {prefix} via {SIDES[1].gateway}"
                       for prefix in job.many_routes()))
        self.home.sysctl("ipv4/ip_forward", 1)
        self.home.sysctl("ipv6/conf/all/forwarding", 1)
        if job.role is not Role.ROUTER:
            self._filter(job)
        self.generator = Generator(self._outside, [f"cable{port}" for port in PORTS])

    def _filter(self, job: Job) -> None:
        self.home.run("nft", "-f", "-", stdin=ruleset(job))
        self.home.run("nft", "-f", "-", stdin=FLOWTABLE, check=False)  # Not every kernel has it.
        self.home.sysctl("netfilter/nf_conntrack_udp_timeout", 120)
        if self.setting.case.sessions > (limit := self._conntrack("max")):
            raise Unable(f"nf_conntrack_max is {limit}, and belongs to the whole machine")

    def _conntrack(self, name: str) -> int:
        with self.home.entered():
            return int((CONNTRACK / f"nf_conntrack_{name}").read_text())

    def sessions(self) -> int:
        return self._conntrack("count")
