#!/bin/sh
# Unpacks and configures the source of the installed FRR in /usr/src/frr, and
# keeps its headers. Debian ships none, and the zebra plugin needs them.
# Runs inside the build root while that is being made.
set -eu

version=$(dpkg-query -W -f '${Version}' frr)
work=$(mktemp -d)
cd "$work"
apt-get -qq -o APT::Sandbox::User=root source "frr=$version"
cd frr-*/

# The options of Debian's build that change the layout of zebra's structures.
autoreconf -i
./configure -q --prefix=/usr --sysconfdir=/etc --localstatedir=/var \
	--enable-multipath=256 --enable-scripting --enable-pcre2posix \
	--enable-user=frr --enable-group=frr --enable-vty-group=frrvty \
	--disable-doc --disable-dependency-tracking LIBTOOLFLAGS=--silent
make -s lib/route_types.h lib/mgmt.pb-c.h

mkdir -p /usr/src/frr
find config.h include lib zebra -name '*.h' -exec cp --parents -t /usr/src/frr {} +
cd /
rm -rf "$work"
