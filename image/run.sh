#!/bin/bash
# Builds the ISO and boots it in QEMU on this terminal.
set -euo pipefail

usage() {
	cat <<'END'
Usage: ./dev run [--disk FILE] [-- QEMU_OPTION...]

  --disk FILE  The disk that keeps commits, made if absent (default build/savin-data.img)
END
}

die() {
	echo "run: $*" >&2
	exit 2
}

need_disk() {
	[ -e "$disk" ] && return
	truncate -s 1G "$disk.partial"
	mkfs.ext4 -q -L savin-data "$disk.partial"
	mv "$disk.partial" "$disk"
}

free_port() {
	local port=$1
	while [ "$(ss -Hltn "sport = :$port")" ]; do port=$((port + 1)); done
	echo "$port"
}

# Each NIC has a network of its own inside QEMU, from which nothing can leave.
add_nic() {
	qemu+=(-netdev "user,id=$1,restrict=on,ipv6=off,$2" -device "virtio-net-pci,netdev=$1,romfile=")
}

project=$(dirname "$(dirname "$(readlink -f "$0")")")
disk=$project/build/savin-data.img
while [ $# != 0 ]; do
	case $1 in
	--disk=?*) disk=${1#*=} && shift ;;
	--disk)
		[ "${2:-}" ] || die "--disk needs a file name"
		disk=$2 && shift 2
		;;
	--) shift && break ;;
	-h | --help) usage && exit ;;
	*) die "unknown option '$1'; see ./dev run --help" ;;
	esac
done

iso=$("$project/image/build.sh")
need_disk
exec 9<"$disk"
flock -n 9 || die "another guest is using $disk; stop it, or name another disk with --disk"
ssh_port=$(free_port 2222)

# QEMU reads two commas as one in a file name.
qemu=(qemu-system-x86_64 -accel "$SAVIN_ACCEL" -m 1G -display none -serial mon:stdio
	-drive "file=${iso//,/,,},media=cdrom,format=raw" -boot d
	-drive "file=${disk//,/,,},if=virtio,format=raw" -device virtio-rng-pci)
# Emulating two CPUs, QEMU can crash as the guest reboots.
if [ "$SAVIN_ACCEL" = kvm ]; then qemu+=(-cpu host -smp 2); else qemu+=(-cpu Westmere); fi
add_nic fxp0 "hostfwd=tcp:127.0.0.1:$ssh_port-:22"
for port in 0 1 2; do
	add_nic "ge$port" "net=192.168.$port.0/24"
done

cat <<END

Log in   as root, with no password. Commits are kept in $disk.
SSH      Add a user, then: ssh -p $ssh_port admin@127.0.0.1
           configure
           set system login user admin class super-user authentication plain-text-password
           commit
Ports    fxp0 uses DHCP. ge-0/0/N (0 to 2) faces a host at 192.168.N.2/24.
Quit     Ctrl-A, then X

END
exec "${qemu[@]}" "$@"
