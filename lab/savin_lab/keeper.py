"""The background process that holds a lab between `savin lab up` and `down`.

It keeps DIR/lab.json locked while it lives, so a file that a killed lab left
behind is never mistaken for a running one.
"""

import fcntl
import json
import os
import select
import shutil
import signal
import sys
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TextIO

from .lab import Lab
from .topology import Topology
from .waiting import LabError

RECORD = "lab.json"
NODES = "savin-routers"
READY = "ready"


@dataclass
class Record:
    pid: int
    routers: dict[str, str]  # the DIR of each
    hosts: dict[str, str]  # the network namespace of each


def _lock(file: TextIO) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def find(directory: Path) -> Record:
    if (directory / RECORD).exists():
        with (directory / RECORD).open() as file:
            if not _lock(file):
                if not (text := file.read()):
                    raise LabError("the lab is still starting")
                return Record(**json.loads(text))
    raise LabError(f"no lab is running in {directory}; start one with `savin lab up FILE`")


def _keep(topology: Topology, nodes: Path, record: TextIO, news: TextIO) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with Lab(nodes) as lab:
        topology.build(lab).wait_until_ready()
        json.dump(asdict(Record(os.getpid(),
                                {name: str(router.dir) for name, router in lab.routers.items()},
                                {name: host.path for name, host in lab.hosts.items()})), record)
        record.flush()
        with news:
            news.write(READY)
        signal.pause()


def _become_keeper(topology: Topology, nodes: Path, record: TextIO, news: TextIO) -> None:
    os.setsid()
    quiet = os.open(os.devnull, os.O_RDWR)
    for fd in range(3):
        os.dup2(quiet, fd)
    try:
        _keep(topology, nodes, record, news)
    except (LabError, OSError) as error:
        with news:
            news.write(str(error))
    finally:
        os._exit(0)


def start(topology: Topology, directory: Path) -> None:
    """Returns once every router answers. Each starts afresh from its file."""
    directory.mkdir(mode=0o700, parents=True, exist_ok=True)
    with (directory / RECORD).open("a") as record:
        if not _lock(record):
            raise LabError(f"a lab is running in {directory}; end it with `savin lab down`")
        record.truncate(0)
        shutil.rmtree(directory / NODES, ignore_errors=True)
        (directory / NODES).mkdir()
        reading, writing = os.pipe()
        if os.fork() == 0:
            _become_keeper(topology, directory / NODES, record, open(writing, "w"))
    os.close(writing)
    with open(reading) as news:
        if (outcome := news.read()) != READY:
            raise LabError(outcome.strip() or "the lab stopped while it was starting")


def stop(directory: Path) -> None:
    keeper = os.pidfd_open(find(directory).pid)
    signal.pidfd_send_signal(keeper, signal.SIGTERM)
    select.select([keeper], [], [])
    shutil.rmtree(directory / NODES)
    (directory / RECORD).unlink()
