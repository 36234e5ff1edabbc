#!/bin/bash
# Builds build/image/savin.iso from build/release, and prints its path.
#
# The ISO boots under BIOS and UEFI, from a CD or a disk. The software is one
# folder on it, /images/ID, where ID is a hash of that folder's contents. The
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
	for library in $(find "$1" -type f -exec objdump -p {} + | awk '$1 == "NEEDED" { print $2 }' |
		sort -u); do
		grep -qF "/$library" "$debian/files.txt" && continue
		say "a program needs $library; add its package to image/debian/packages.txt"
		exit 1
	done
}

make_savin_layer() {
	local root=$work/root
	cp -R image/root "$root"
	cmake --install build/release --prefix "$root/usr" --strip >/dev/null
	check_libraries "$root/usr"
	# A checkout's modes depend on its owner's umask.
	chmod -R u=rwX,go=rX,ug-s "$root"
	mksquashfs "$root" "$1" -quiet -no-progress -comp zstd -Xcompression-level 9 -all-root -no-xattrs
}

make_initramfs() {
	local tree=$work/initramfs
	cp -R "$debian/initramfs" "$tree"
	install image/boot/init.sh "$tree/init"
	install -D -m 644 image/root/etc/savin/boot.sh "$tree/etc/savin/boot.sh"
	find "$tree" -exec touch -d "@$SOURCE_DATE_EPOCH" {} +
	(cd "$tree" && find . | sort | cpio --quiet -o -H newc --reproducible -R 0:0) | zstd -q -o "$1"
}

# Puts the software in the ISO's tree, and sets $id.
add_software() {
	local folder=$work/software
	mkdir -p "$folder" "$iso_tree/images"
	cp "$debian"/{vmlinuz,debian.squashfs} "$folder"
	make_savin_layer "$folder/savin.squashfs"
	make_initramfs "$folder/initramfs"
	id=$(cat "$folder"/* | sha256sum | cut -c1-12)
	mv "$folder" "$iso_tree/images/$id"
}

# Usage: make_grub FORMAT FILE MODULE...
make_grub() {
	grub-mkimage --format="$1" --output="$2" --prefix=/boot/grub --config="$work/early.cfg" \
		iso9660 part_gpt part_msdos search normal linux serial terminal test echo "${@:3}"
}

add_boot_loaders() {
	local folder=$iso_tree/boot/grub
	mkdir -p "$folder" "$iso_tree/EFI/BOOT"
	sed "s/@ID@/$id/g; s/@LABEL@/$label/" image/boot/grub.cfg >"$folder/grub.cfg"
	echo "search --no-floppy --label $label --set=root; set prefix=(\$root)/boot/grub" |
		tr ';' '\n' >"$work/early.cfg"
	make_grub i386-pc-eltorito "$folder/bios.img" biosdisk
	make_grub x86_64-efi "$iso_tree/EFI/BOOT/BOOTX64.EFI" efi_gop
	find "$iso_tree" -exec touch -d "@$SOURCE_DATE_EPOCH" {} +
	mkfs.vfat --invariant -C "$work/esp.img" 2048 >/dev/null
	TZ=UTC mcopy -s -m -i "$work/esp.img" "$iso_tree/EFI" ::
}

make_iso() {
	xorriso -report_about SORRY -as mkisofs -r -V "$label" -o "$1" \
		-b boot/grub/bios.img -no-emul-boot -boot-load-size 4 -boot-info-table --grub2-boot-info \
		--grub2-mbr /usr/lib/grub/i386-pc/boot_hybrid.img --mbr-force-bootable \
		-append_partition 2 0xef "$work/esp.img" -partition_offset 16 \
		-eltorito-alt-boot -e --interval:appended_partition_2:all:: -no-emul-boot \
		"$iso_tree" 2> >(sed '/^xorriso .* RockRidge/d; /^$/d' >&2)
}

cd "$(dirname "$0")/.."
mkdir -p build/image
work=$(mktemp -d build/image/work.XXXXXX)
trap 'rm -rf "$work"' EXIT
iso_tree=$work/iso

need_debian_layer
add_software
label=SAVIN_${id^^}
add_boot_loaders
make_iso "$work/savin.iso"
# A guest that runs from the previous ISO keeps reading that one.
mv "$work/savin.iso" build/image/savin.iso
echo "$PWD/build/image/savin.iso"
