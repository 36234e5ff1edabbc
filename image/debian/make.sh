#!/bin/bash
# Usage: make.sh FOLDER FRR_VERSION
# Makes the part of the image that comes from Debian, and so can be cached:
#   vmlinuz          the kernel
#   debian.squashfs  the root filesystem
#   initramfs/       busybox, and the modules that mount the root
#   files.txt        what the root holds
#   packages.txt     its packages and their versions
set -euo pipefail
shopt -s inherit_errexit

words() { sed 's/#.*//' "$@" | xargs -n 1; }

# The kernel is only unpacked, since installing it would bring in an initramfs generator.
# shellcheck disable=SC2016
unpack_kernel='
	export APT_CONFIG=$MMDEBSTRAP_APT_CONFIG
	cd "$1/tmp"
	apt-get -qq download dpdk-kmods-dkms $(apt-cache depends --important --recurse \
		linux-image-amd64 linux-headers-amd64 | grep -E "^linux-(image|headers|kbuild)-[0-9]" |
		grep -v unsigned)
	dpkg-deb --extract linux-image-*.deb "$1"
	for package in linux-headers-*.deb linux-kbuild-*.deb dpdk-kmods-*.deb; do
		dpkg-deb --extract "$package" "$1/kernel-build"
	done'

bootstrap() {
	grep '^deb ' /etc/apt/sources.list | mmdebstrap --mode=unshare --variant=essential \
		--include="$(words "$here"/packages*.txt | sed "s/^frr$/frr=$frr_version/" | xargs)" \
		--aptopt=/etc/apt/apt.conf.d/99mmdebstrap --dpkgopt=force-unsafe-io \
		--customize-hook="$unpack_kernel" \
		trixie "$root" - && return
	echo "Debian's packages could not be installed. If the mirror no longer has FRR $frr_version," \
		"for which the zebra plugin was built, remove $SAVIN_CACHE/root-* and try again." >&2
	return 1
}

# Prints the files of the modules in these lists and of those that they need, below $1.
module_files() {
	local base=$1 pattern
	shift
	pattern=$(words "$@" | paste -sd '|')
	grep -E "/($pattern)(/|\.ko$)" "$base/lib/modules/$kernel/modules.order" |
		xargs basename -s .ko |
		xargs modprobe -C /dev/null -d "$base" -S "$kernel" --show-depends -a |
		sed -n "s|^insmod $base/\([^ ]*\).*|\1|p" | sort -u
}

# Usage: copy_modules FROM TO LIST...
# They are stored unpacked: the filesystem around them packs tighter and unpacks faster.
copy_modules() {
	local from=$1 to=$2 files
	shift 2
	files=$(module_files "$from" "$@")
	# shellcheck disable=SC2086
	(cd "$from" && cp --parents -t "$to" $files "lib/modules/$kernel"/modules.{order,builtin*})
	find "$to/lib/modules" -name '*.ko.xz' -exec unxz {} +
	depmod -b "$to" "$kernel"
}

split_kernel() {
	local all=$work/all-modules
	mv "$root/boot/vmlinuz-$kernel" "$out/vmlinuz"
	mkdir -p "$all/lib" "$out/initramfs"
	mv "$root/usr/lib/modules" "$all/lib"
	depmod -b "$all" "$kernel"
	copy_modules "$all" "$out/initramfs" "$here/modules-initramfs.txt"
	copy_modules "$all" "$root/usr" "$here"/modules-*.txt
}

# Debian ships this driver as source only. Most virtual machines have no IOMMU, and need it.
add_igb_uio() {
	local sources=$root/kernel-build/usr/src folder
	folder=$(dirname "$(find "$sources" -name igb_uio.c)")
	sed -i "s|/usr/src|$sources|" "$sources/linux-headers-$kernel/Makefile"
	make -s -C "$sources/linux-headers-$kernel" M="$folder" modules \
		CONFIG_DEBUG_INFO_BTF_MODULES= KCFLAGS="-g0 -ffile-prefix-map=$sources=."
	strip --strip-debug -o "$root/usr/lib/modules/$kernel/igb_uio.ko" "$folder/igb_uio.ko"
	depmod -b "$root/usr" "$kernel"
}

list_packages() {
	echo "linux-image-$kernel"
	dpkg-query --admindir="$root/var/lib/dpkg" -W
}

prune() {
	# shellcheck disable=SC2046
	(cd "$root" && rm -rf $(words "$here/prune.txt"))
}

here=$(dirname "$(readlink -f "$0")")
out=$1
frr_version=$2
work=$out/work
root=$work/root

mkdir -p "$work"
bootstrap
kernel=$(ls "$root/usr/lib/modules")
split_kernel
add_igb_uio
list_packages >"$out/packages.txt"
install -D "$root/usr/bin/busybox" "$out/initramfs/bin/busybox"
prune
find "$root" -printf '/%P\n' | sort >"$out/files.txt"
mksquashfs "$root" "$out/debian.squashfs" -quiet -no-progress -comp zstd -Xcompression-level 12
rm -rf "$work"
