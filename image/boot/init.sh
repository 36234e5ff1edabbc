#!/bin/busybox sh
# shellcheck shell=sh
# The initramfs. It stacks the image's two read-only layers and a tmpfs into a
# root, and hands over to runit. The kernel's command line says where they are:
# savin.medium=LABEL=NAME and savin.image=FOLDER.
set -eu

kernel_argument() {
	tr ' ' '\n' </proc/cmdline | sed -n "s/^$1=//p"
}

find_medium() {
	load_drivers
	device=$(findfs "$medium")
}

mount_root() {
	mkdir -p /run/boot/medium /run/boot/debian /run/boot/savin /run/boot/changes /run/boot/work
	mount -t iso9660 -o ro "$device" /run/boot/medium
	for layer in debian savin; do
		mount -t squashfs -o ro,loop "/run/boot/medium$image/$layer.squashfs" "/run/boot/$layer"
	done
	mount -t overlay root /root \
		-o lowerdir=/run/boot/savin:/run/boot/debian,upperdir=/run/boot/changes,workdir=/run/boot/work
}

/bin/busybox --install -s /bin
mkdir -p /dev /proc /sys /run /root
mount -t devtmpfs -o nosuid dev /dev
mount -t proc proc /proc
mount -t sysfs sys /sys
mount -t tmpfs -o mode=755 run /run

# shellcheck source=image/root/etc/savin/boot.sh
. /etc/savin/boot.sh
trap 'give_up "The boot medium cannot be read. Write the ISO to it again."' EXIT

medium=$(kernel_argument savin.medium)
image=$(kernel_argument savin.image)
modprobe -a isofs loop squashfs overlay
retry 60 find_medium ||
	give_up "No drive holds the boot medium ($medium). Attach it by SATA, IDE, virtio or USB."
mount_root

for folder in /dev /proc /sys /run; do
	mount --move "$folder" "/root$folder"
done
exec switch_root /root /usr/sbin/runit
