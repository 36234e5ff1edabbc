#!/bin/busybox sh
# shellcheck shell=sh
# The initramfs. It stacks the image's two read-only layers and a tmpfs into a
# root, and hands over to runit. The kernel's command line says where they are:
# savin.medium=LABEL=NAME (or UUID=) and savin.image=FOLDER.
set -eu

# Opening a watchdog starts it. savin-appliance stops them once the router is healthy.
start_watchdogs() {
	modprobe softdog "soft_margin=$trial_seconds"
	modprobe i6300esb "heartbeat=$trial_seconds"
	for watchdog in /dev/watchdog[0-9]*; do
		: >"$watchdog"
	done
}

find_medium() {
	load_drivers
	device=$(findfs "$medium")
}

mount_root() {
	mkdir -p /run/boot/medium /run/boot/debian /run/boot/savin /run/boot/changes /run/boot/work
	mount -t iso9660,ext4 -o ro "$device" /run/boot/medium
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
trap 'give_up "The boot medium cannot be read. Write or install it again."' EXIT

medium=$(kernel_argument savin.medium)
image=$(kernel_argument savin.image)
[ "$(kernel_argument savin.trial)" ] && start_watchdogs
modprobe -a isofs crc32c_generic ext4 loop squashfs overlay
retry 60 find_medium ||
	give_up "No drive holds the boot medium ($medium). Attach it by SATA, IDE, NVMe, virtio or USB."
mount_root

for folder in /dev /proc /sys /run; do
	mount --move "$folder" "/root$folder"
done
exec switch_root /root /usr/sbin/runit
