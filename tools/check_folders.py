#!/usr/bin/env python3
"""Fails unless the includes of the C sources point one way.

A top folder uses only those before it in CMakeLists.txt. Within one, no two folders use each other,
however indirectly.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

# A packet may pass a stage twice, or make another, so these count as one folder with fwdd/ itself.
STAGES = {Path("fwdd", name) for name in "alg ethernet filter flow forward host log monitor "
          "screen".split()}

Include = tuple[Path, Path]


def top_folders() -> list[str]:
    names: list[str] = re.findall(r"foreach\(folder (.*?)\)", Path("CMakeLists.txt").read_text())
    return names[0].split()


def includes(tops: list[str]) -> Iterator[Include]:
    for source in sorted(source for top in tops for source in Path(top).rglob("*.[ch]")):
        for name in re.findall(r'^#include "(.*)"', source.read_text(), re.MULTILINE):
            if Path(name).parts[0] in tops:
                yield source, Path(name)


def upward(tops: list[str]) -> Iterator[str]:
    for source, header in includes(tops):
        if tops.index(header.parts[0]) > tops.index(source.parts[0]):
            yield f"{source} includes {header}, but {source.parts[0]}/ comes before it"


def home(file: Path) -> Path:
    """A header of a library's interface counts where its source is."""
    if file.suffix == ".h" and not file.with_suffix(".c").exists():
        file = next(file.parent.glob(f"*/{file.stem}.c"), file)
    return Path("fwdd") if file.parent in STAGES else file.parent


def circular(tops: list[str]) -> Iterator[str]:
    uses: dict[Path, dict[Path, Include]] = defaultdict(dict)
    for source, header in includes(tops):
        # Nothing uses a program's main file, so it may use whatever lies below its folder.
        if home(source) != home(header) and source.name != "main.c":
            uses[home(source)][home(header)] = source, header
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as error:
        circle = error.args[1]
        for used, user in zip(circle, circle[1:]):
            yield "{} includes {}, in a circle of folders".format(*uses[user][used])


if __name__ == "__main__":
    sys.exit("\n".join([*upward(top_folders()), *circular(top_folders())]) or None)
