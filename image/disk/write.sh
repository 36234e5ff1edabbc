#!/bin/sh
# Usage: write.sh DISK IMAGE_FOLDER
# Erases a disk, or a file that stands for one, and makes it boot this image under
# BIOS and UEFI. The installer and the build both use it, beside the loaders' files.
set -eu
[ "${OWN_MOUNTS:-}" ] || OWN_MOUNTS=1 exec unshare --mount "$0" "$@"

disk=$1
image=$2
here=$(dirname "$0")

# Places and sizes, in MiB. The last one of the disk holds the GPT's copy.
core_at=1 esp_at=2 images_at=34 data_at=1234
end=$(($(blockdev --getsize64 "$disk" 2>/dev/null || stat -c %s "$disk") / 1048576 - 1))
images_uuid=$(cat /proc/sys/kernel/random/uuid)
data_uuid=$(cat /proc/sys/kernel/random/uuid)

put() {
	dd if="$here/$1" of="$disk" bs=1M seek="$2" conv=notrunc,fsync status=none
}

# Usage: make_filesystem LABEL UUID START END [OPTION...]
make_filesystem() {
	label=$1 uuid=$2 start=$3 size=$(($4 - $3))
	shift 4
	mkfs.ext4 -q -F -F -b 4096 -L "$label" -U "$uuid" -E "offset=$((start << 20)),nodiscard" "$@" \
		"$disk" "${size}M"
}

# GRUB's environment block is 1024 bytes, padded with #.
environment() {
	printf '# GRUB Environment Block\ncurrent=%s\nmedium=UUID=%s\ndata=UUID=%s\n' \
		"$(basename "$image")" "$images_uuid" "$data_uuid"
	printf %1024s '' | tr ' ' '#'
}

tree=$(mktemp -d)
trap 'umount --recursive "$tree" && rmdir "$tree"' EXIT
mount -t tmpfs -o mode=755 tree "$tree"
mount --mkdir --bind "$image" "$tree/images/$(basename "$image")"
install -D -m 644 "$here/grub.cfg" "$tree/boot/grub/grub.cfg"
environment | head -c 1024 >"$tree/boot/grub/grubenv"

sfdisk --quiet --wipe always --no-reread --no-tell-kernel "$disk" <<END
label: gpt
start=${core_at}MiB, size=$((esp_at - core_at))MiB, type="BIOS boot"
start=${esp_at}MiB, size=$((images_at - esp_at))MiB, type=uefi
start=${images_at}MiB, size=$((data_at - images_at))MiB, name=savin-images
start=${data_at}MiB, size=$((end - data_at))MiB, name=savin-data
END
make_filesystem savin-images "$images_uuid" $images_at $data_at -m 0 -T largefile -d "$tree"
make_filesystem savin-data "$data_uuid" $data_at $end
put esp.img $esp_at
put core.img $core_at
put boot.img 0
