#!/bin/bash
# Usage: build.sh PRESET [TARGET...]
# Builds what is stale in build/PRESET, and says nothing when nothing is.
set -euo pipefail
cd "$(dirname "$0")/.."
tree=build/$1
mkdir -p "$tree"
exec 9>"$tree/lock"
flock 9
[ -e "$tree/build.ninja" ] || cmake --preset "$1" --log-level=WARNING
shift
ninja -C "$tree" -j "$(nproc)" "$@" |
	sed -u '/^ninja: Entering/d; /^ninja: no work/d; /Re-checking globbed/d'
