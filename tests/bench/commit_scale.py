#!/usr/bin/env python3
"""Times loading and committing many policies, through the CLI of a real router."""

import argparse
import json
import os
import statistics
import sys
import tempfile
import time
from ipaddress import IPv4Address
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2] / "lab"))

from savin_lab import Lab  # noqa: E402

BASE = """
set interfaces ge-0/0/0 unit 0 family inet address 192.0.2.1/24
set interfaces ge-0/0/1 unit 0 family inet address 198.51.100.1/24
set security zones security-zone inside interfaces ge-0/0/0.0
set security zones security-zone outside interfaces ge-0/0/1.0
"""
POLICY = "set security policies from-zone inside to-zone outside policy"


def policy(number):
    return (f"set security address-book global address host-{number} "
            f"{IPv4Address('10.0.0.1') + number}/32\n"
            f"{POLICY} rule-{number} match source-address host-{number}\n"
            f"{POLICY} rule-{number} match destination-address any\n"
            f"{POLICY} rule-{number} match application junos-https\n"
            f"{POLICY} rule-{number} then permit\n")


def processor_seconds(pids):
    """Of these processes so far, with their threads that have ended."""
    stats = (Path(f"/proc/{pid}/stat").read_text().split() for pid in pids)
    return sum(int(stat[13]) + int(stat[14]) for stat in stats) / os.sysconf("SC_CLK_TCK")


def timed(router, *lines):
    daemons = router.pids("savin-mgmtd") + router.pids("savin-fwdd")
    started, used = time.perf_counter(), processor_seconds(daemons)
    router.cli("configure", *lines)
    return time.perf_counter() - started, processor_seconds(daemons) - used


def measure(lab, router, policies, runs):
    file = lab.dir / f"{policies}.set"
    file.write_text("".join(map(policy, range(policies))))
    cases = {
        "load-commit": [f"load set {file}", "commit"],
        "one-more-line": [f"{POLICY} rule-0 match application junos-ssh", "commit"],
        "list-addresses": [f"{POLICY} rule-0 match source-address ?"],
    }
    samples = {case: [] for case in cases}
    for _ in range(runs):
        router.configure(f"load override {lab.dir}/r1.conf")
        for case, lines in cases.items():
            samples[case].append(timed(router, *lines))
    return [{"case": case, "policies": policies,
             "seconds": round(statistics.median(elapsed for elapsed, _ in times), 3),
             "cpu_seconds": round(statistics.median(used for _, used in times), 2)}
            for case, times in samples.items()]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="print the rows as JSON")
    parser.add_argument("--policies", type=int, nargs="+", default=[1000, 10000])
    parser.add_argument("--runs", type=int, default=5, help="take the median of this many")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder, Lab(Path(folder)) as lab:
        router = lab.router("r1", BASE, {"ge-0/0/0": "in", "ge-0/0/1": "out"}).wait_until_ready()
        rows = [row for count in options.policies
                for row in measure(lab, router, count, options.runs)]
    if options.json:
        print(json.dumps(rows))
        return
    for row in rows:
        print(f"{row['case']:<14} {row['policies']:>6} policies {row['seconds']:>8.3f} s "
              f"{row['cpu_seconds']:>6.2f} s of CPU")


if __name__ == "__main__":
    main()
