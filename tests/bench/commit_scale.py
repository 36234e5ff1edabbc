#!/usr/bin/env python3
"""Times loading and committing many policies, through the CLI of a real router."""

import argparse
import json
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


def seconds_to_commit(router, line):
    started = time.perf_counter()
    router.configure(line)
    return time.perf_counter() - started


def measure(lab, router, policies, runs):
    file = lab.dir / f"{policies}.set"
    file.write_text("".join(map(policy, range(policies))))
    samples = {"load-commit": [], "one-more-line": []}
    for _ in range(runs):
        router.configure(f"load override {lab.dir}/r1.conf")
        samples["load-commit"].append(seconds_to_commit(router, f"load set {file}"))
        samples["one-more-line"].append(
            seconds_to_commit(router, f"{POLICY} rule-0 match application junos-ssh"))
    return [{"case": case, "policies": policies, "seconds": round(statistics.median(times), 3)}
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
        print(f"{row['case']:<14} {row['policies']:>6} policies {row['seconds']:>8.3f} s")


if __name__ == "__main__":
    main()
