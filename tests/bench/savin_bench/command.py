"""The command line of `savin bench`, and its report."""

import argparse
import json
import os
import runpy
import statistics
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from savin_lab import Lab, LabError

from .cases import CASES, Direction
from .network import Network
from .systems import FORWARDING_CORE, GENERATOR_CORE, BareIo, Run, Savin, System

ABSENT_SYSTEMS = ("linux", "ovs", "vpp")
WARM_UP_SECONDS = 0.2

Row = dict[str, Any]


def say(message: str) -> None:
    print(f"savin bench: {message}", file=sys.stderr, flush=True)


def summary(runs: Sequence[Run]) -> Row:
    rates = [run.mpps for run in runs]
    return {"mpps": round(statistics.median(rates), 2),
            "min_mpps": round(min(rates), 2), "max_mpps": round(max(rates), 2),
            "cycles_per_packet": round(statistics.median(run.cycles for run in runs), 1),
            "generator_limited": statistics.mode(run.generator_limited for run in runs)}


def measure_case(case: str, directions: Sequence[Direction], systems: Sequence[System],
                 repeats: int, seconds: float) -> Iterator[Row]:
    runs: dict[tuple[System, str], list[Run]] = defaultdict(list)
    for direction in directions:
        # Sessions are made in one order and used in another.
        opening, frames = direction.frames(seed=0), direction.frames(seed=1)
        for system in systems:
            system.send(direction.port, opening, WARM_UP_SECONDS)
        for _ in range(repeats):
            for system in systems:
                runs[system, direction.name].append(system.measure(direction, frames, seconds))
    for system in systems:
        each = {direction.name: summary(runs[system, direction.name]) for direction in directions}
        slowest = min(each.values(), key=lambda figures: figures["mpps"])
        yield {"system": system.name, "case": case, **slowest, "directions": each}


def measure(cases: Sequence[str], repeats: int, seconds: float) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder, Lab(Path(folder)) as lab:
        say("starting three routers, and waiting for OSPF, LDP and BGP")
        network = Network(lab)
        savin = Savin(lab, network)
        systems = [savin, BareIo(lab)]
        for case in cases:
            say(f"measuring {case}")
            savin.forget_sessions()
            yield from measure_case(case, CASES[case](network), systems, repeats, seconds)


def print_table(rows: Sequence[Row]) -> None:
    print(f"{'Case':11}{'System':8}{'Direction':10}{'Mpps':>7}{'Range':>16}{'Cycles':>9}")
    for row in rows:
        for direction, figures in row["directions"].items():
            spread = f"{figures['min_mpps']:.2f} - {figures['max_mpps']:.2f}"
            note = "  limited by the generator" if figures["generator_limited"] else ""
            print(f"{row['case']:11}{row['system']:8}{direction:10}{figures['mpps']:7.2f}"
                  f"{spread:>16}{figures['cycles_per_packet']:9.1f}{note}")


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="savin bench", description=(
        "Measures how many packets one core forwards, beside the limit that its ports set."))
    parser.add_argument("--quick", action="store_true", help="fewer and shorter runs")
    parser.add_argument("--json", action="store_true", help="print a list of rows")
    parser.add_argument("--vpp", metavar="PATH", help="VPP's program; it is not measured yet")
    parser.add_argument("--case", action="append", choices=list(CASES), help="only this case")
    parser.add_argument("--commit", action="store_true", help="time large commits instead")
    return parser.parse_args()


def main() -> None:
    arguments = read_arguments()
    if os.geteuid():
        sys.exit("savin bench: it makes network namespaces, so run it as root")
    if arguments.commit:
        sys.argv[1:] = ["--json"] if arguments.json else []
        runpy.run_module("commit_scale", run_name="__main__")
        return
    for system in ABSENT_SYSTEMS:
        say(f"no rows for {system}: the benchmark cannot set it up yet")
    if FORWARDING_CORE == GENERATOR_CORE:
        say("there is only one core, so the generator takes half of it")
    try:
        rows = list(measure(arguments.case or list(CASES), *((3, 0.5) if arguments.quick else (7, 2))))
    except LabError as error:
        sys.exit(f"savin bench: {error}")
    if arguments.json:
        print(json.dumps(rows, indent=2))
    else:
        print_table(rows)
