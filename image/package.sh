#!/bin/bash
# Builds a .deb of build/release for Debian 13, and prints its path.
set -euo pipefail
umask 022

cd "$(dirname "$0")/.."
mkdir -p build/package
root=$(mktemp -d build/package/work.XXXXXX)
trap 'rm -rf "$root"' EXIT

version=$(build/release/bin/savin --version | cut -d' ' -f2)
package=$PWD/build/package/savin_${version}_amd64.deb
# The zebra plugin fits only the release of FRR that it was built for.
frr=$(dpkg-query -W -f '${source:Upstream-Version}' frr)
depends=$(sed 's/#.*//' image/debian/packages.txt | xargs | sed 's/ /, /g')

cmake --install build/release --prefix "$root/usr" --strip >/dev/null
rm "$root/usr/libexec/savin/savin-appliance"
install -D -m 644 -t "$root/usr/share/doc/savin" README.md docs/*.md
install -m 644 LICENSE "$root/usr/share/doc/savin/copyright"
install -D -m 644 /dev/stdin "$root/DEBIAN/control" <<END
Package: savin
Version: $version
Architecture: amd64
Maintainer: The Savin project
Section: net
Priority: optional
Depends: $depends, frr (>= $frr), frr (<< $frr.0)
Description: firewall and MPLS router with a Junos-style command line
 Runs a router on Linux interfaces with "savin start".
END
chmod 755 "$root"
dpkg-deb --root-owner-group -Zzstd --build "$root" "$package" >&2
echo "$package"
