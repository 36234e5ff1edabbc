"""A set of routers and hosts, joined by named segments."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

from .host import Host
from .router import Router
from .wiring import Wiring


class Lab:
    def __init__(self, directory: Path) -> None:
        self.dir = directory
        self.wiring = Wiring()
        self.routers: dict[str, Router] = {}
        self.hosts: dict[str, Host] = {}

    def router(self, name: str, config: str | Path | None = None,
               ports: Mapping[str, str] | None = None, options: Sequence[str] = ()) -> Router:
        """Starts a router, without waiting for it.

        `config` is a file or its text, and `ports` gives the segment of each port.
        """
        if isinstance(config, str):
            text, config = config, self.dir / f"{name}.conf"
            config.write_text(text)
        if config:
            options = [*options, f"--config={config}"]
        router = self.routers[name] = Router(self.dir / name, options)
        for port, segment in (ports or {}).items():
            router.connect(self.wiring, port, segment)
        router.start()
        return router

    def host(self, name: str, segment: str, addresses: Sequence[str] = (),
             gateways: Sequence[str] = (), vlan: int | None = None, mtu: int = 1500,
             dhcp: bool = False) -> Host:
        host = self.hosts[name] = Host()
        host.connect(self.wiring, segment, vlan)
        host.address(addresses, gateways, mtu)
        if dhcp:
            host.start_dhcp(self.dir / f"{name}.dhcp")
        return host

    def wait_until_ready(self) -> Self:
        for router in self.routers.values():
            router.wait_until_ready()
        return self

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for router in self.routers.values():
            if router.process:
                router.process.terminate()
        for namespace in [*self.routers.values(), *self.hosts.values(), self.wiring]:
            namespace.close()
