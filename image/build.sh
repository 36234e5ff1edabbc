#!/bin/bash
# Usage: build.sh [ISO [OVERLAY]]
# Builds build/image/savin.iso, or ISO, from build/release, and prints its path.
# The files in the folder OVERLAY are added to the image's root.
#
# The ISO boots under BIOS and UEFI, from a CD or a disk. The software is one
# folder on it, /images/VERSION-ID, where ID is a hash of its contents. The
# same source and Debian packages always give the same bytes.
set -euo pipefail
umask 022

# The date of every file: the release of Debian 13.
export SOURCE_DATE_EPOCH=1754697600

say() { echo "image: $*" >&2; }

# Sets $debian to the cached Debian layer, which it makes if need be.
need_debian_layer() {
	local frr_version recipe
	frr_version=$(dpkg-query -W -f '${Version}' frr)
	recipe=$(sed '/^[[:space:]]*#/d' image/debian/* | sha256sum | cut -c1-12)
	debian=$SAVIN_CACHE/image-$recipe-frr-$frr_version
	(
		flock 9
		[ -d "$debian" ] && exit
		say "making the Debian layer in $debian (once; a minute or two)"
		rm -rf "$debian.partial"
		image/debian/make.sh "$debian.partial" "$frr_version" >&2
		mv "$debian.partial" "$debian"
	) 9>"$SAVIN_CACHE/image.lock"
}

check_libraries() {
	local library
	for library in $(find "$@" -type f -exec objdump -p {} + | awk '$1 == "NEEDED" { print $2 }' |
		sort -u); do
		grep -qF "/$library" "$debian/files.txt" && continue
		say "a program needs $library; add its package to image/debian/packages.txt"
		exit 1
	done
}

# Usage: make_grub FORMAT FILE OPTION_OR_MODULE...
make_grub() {
	grub-mkimage --format="$1" --output="$2" "${@:3}" \
		part_gpt normal configfile loadenv linux serial terminal test echo
}

# Usage: make_esp FILE KIBIBYTES FOLDER
make_esp() {
	find "$3" -exec touch -d "@$SOURCE_DATE_EPOCH" {} +
	mkfs.vfat --invariant -C "$1" "$2" >/dev/null
	TZ=UTC mcopy -s -m -i "$1" "$3/EFI" ::
}

# Usage: poke FILE OFFSET BYTES
poke() {
	printf %b "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none
}

# What disk/write.sh puts on a disk. GRUB finds its files in the third partition of its own disk.
add_disk_loaders() {
	local folder=$1 prefix='--prefix=(,gpt3)/boot/grub'
	mkdir -p "$folder" "$work/disk-esp/EFI/BOOT"
	cp image/disk/write.sh image/boot/grub.cfg "$folder"
	make_grub x86_64-efi "$work/disk-esp/EFI/BOOT/BOOTX64.EFI" "$prefix" ext2 efi_gop
	make_esp "$folder/esp.img" 32768 "$work/disk-esp"
	# The boot sector loads sector 2048, the first of core.img, which loads the rest from 2049.
	head -c 440 /usr/lib/grub/i386-pc/boot.img >"$folder/boot.img"
	poke "$folder/boot.img" 92 '\x00\x08'
	make_grub i386-pc "$folder/core.img" "$prefix" ext2 biosdisk
	poke "$folder/core.img" 500 '\x01\x08'
}

make_savin_layer() {
	cp -R image/root "$root"
	cmake --install build/release --prefix "$root/usr" --strip >/dev/null
	check_libraries "$root/usr/bin" "$root/usr/libexec"
	add_disk_loaders "$root/usr/share/savin/disk"
	[ -z "$overlay" ] || cp -R "$overlay/." "$root"
	# A checkout's modes depend on its owner's umask.
	chmod -R u=rwX,go=rX,ug-s "$root"
	mksquashfs "$root" "$1" -quiet -no-progress -comp zstd -Xcompression-level 9 -all-root -no-xattrs
}

make_initramfs() {
	local tree=$work/initramfs
	cp -R "$debian/initramfs" "$tree"
	install image/boot/init.sh "$tree/init"
	install -D -m 644 "$root/etc/savin/boot.sh" "$tree/etc/savin/boot.sh"
	find "$tree" -exec touch -d "@$SOURCE_DATE_EPOCH" {} +
	(cd "$tree" && find . | sort | cpio --quiet -o -H newc --reproducible -R 0:0) | zstd -q -o "$1"
}

# Puts the software in the ISO's tree, and sets $id and $name.
add_software() {
	local folder=$work/software sums
	mkdir -p "$folder" "$iso_tree/images"
	cp "$debian"/{vmlinuz,debian.squashfs,packages.txt} image/boot/boot.cfg "$folder"
	make_savin_layer "$folder/savin.squashfs"
	make_initramfs "$folder/initramfs"
	sums=$(cd "$folder" && sha256sum -- *)
	echo "$sums" >"$folder/SHA256SUMS"
	id=$(sha256sum "$folder/SHA256SUMS" | cut -c1-12)
	name=$(build/release/bin/savin --version | cut -d' ' -f2)-$id
	mv "$folder" "$iso_tree/images/$name"
}

add_boot_loaders() {
	local folder=$iso_tree/boot/grub
	local options=(--prefix=/boot/grub --config="$work/early.cfg" iso9660 part_msdos search)
	mkdir -p "$folder" "$iso_tree/EFI/BOOT"
	cp image/boot/grub.cfg "$folder"
	grub-editenv "$folder/grubenv" set "current=$name" "medium=LABEL=$label" data=LABEL=savin-data
	echo "search --no-floppy --label $label --set=root; set prefix=(\$root)/boot/grub" |
		tr ';' '\n' >"$work/early.cfg"
	make_grub i386-pc-eltorito "$folder/bios.img" "${options[@]}" biosdisk
	make_grub x86_64-efi "$iso_tree/EFI/BOOT/BOOTX64.EFI" "${options[@]}" efi_gop
	make_esp "$work/esp.img" 2048 "$iso_tree"
}

make_iso() {
	xorriso -report_about SORRY -as mkisofs -r -V "$label" -o "$1" \
		-b boot/grub/bios.img -no-emul-boot -boot-load-size 4 -boot-info-table --grub2-boot-info \
		--grub2-mbr /usr/lib/grub/i386-pc/boot_hybrid.img --mbr-force-bootable \
		-append_partition 2 0xef "$work/esp.img" -partition_offset 16 \
		-eltorito-alt-boot -e --interval:appended_partition_2:all:: -no-emul-boot \
		"$iso_tree" 2> >(sed '/^xorriso .* RockRidge/d; /^$/d' >&2)
}

output=${1:+$(realpath "$1")}
overlay=${2:+$(realpath "$2")}
cd "$(dirname "$0")/.."
output=${output:-$PWD/build/image/savin.iso}
mkdir -p build/image
work=$(mktemp -d build/image/work.XXXXXX)
trap 'rm -rf "$work"' EXIT
iso_tree=$work/iso
root=$work/root

need_debian_layer
add_software
label=SAVIN_${id^^}
add_boot_loaders
make_iso "$work/savin.iso"
# A guest that runs from the previous ISO keeps reading that one.
mv "$work/savin.iso" "$output"
echo "$output"
