#!/bin/sh
# Formats every C file in place.
set -eu
cd "$(dirname "$0")/.."
git ls-files -z --cached --others --exclude-standard '*.[ch]' | xargs -0 clang-format -i
