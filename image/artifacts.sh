#!/bin/bash
# Builds all that a release offers into build/image, and prints the paths, the ISO's last.
set -euo pipefail

here=$(dirname "$(readlink -f "$0")")
iso=$("$here/build.sh")
out=$(dirname "$iso")
work=$(mktemp -d "$out/work.XXXXXX")
trap 'rm -rf "$work"' EXIT
cd "$work"

# The disks hold the very image of the ISO, as an install would write it.
xorriso -report_about SORRY -osirrox on -indev "$iso" -extract /images images 2>/dev/null
unsquashfs -quiet -no-progress -d layer images/*/savin.squashfs usr/share/savin/disk
truncate -s 1800M savin.raw
layer/usr/share/savin/disk/write.sh savin.raw images/*
qemu-img convert -O qcow2 savin.raw savin.qcow2
cp images/*/packages.txt .
mv savin.raw savin.qcow2 packages.txt "$out"

cd "$out"
sha256sum savin.iso savin.qcow2 savin.raw packages.txt >SHA256SUMS
printf '%s\n' "$out"/{SHA256SUMS,packages.txt,savin.raw,savin.qcow2} "$iso"
