# shellcheck shell=sh
# What the initramfs and runit's stages share.

# Where the savin-data filesystem is mounted, and the router's DIR on it.
data=/data
# shellcheck disable=SC2034
router_dir=$data/router
# shellcheck disable=SC2034
appliance=/usr/libexec/savin/savin-appliance

# How long a new image has to become healthy.
# shellcheck disable=SC2034
trial_seconds=300

kernel_argument() {
	tr ' ' '\n' </proc/cmdline | sed -n "s/^$1=//p"
}

# Prints the consoles that this machine has. A missing serial port still has a device file.
consoles() {
	for console in ttyS0 tty1; do
		if stty -F "/dev/$console" >/dev/null 2>&1; then echo "$console"; fi
	done
}

say() {
	for console in $(consoles); do
		echo "$*" >"/dev/$console"
	done
}

# Stops the boot, with the reason left on the screen. A trial makes way for the old image.
give_up() {
	say "Savin cannot start. $*"
	[ "$(kernel_argument savin.trial)" ] && sleep 5 && echo b >/proc/sysrq-trigger
	while :; do sleep 3600; done
}

# Usage: retry SECONDS COMMAND...
retry() {
	seconds=$1
	shift
	until "$@"; do
		[ $((seconds -= 1)) -ge 0 ] || return 1
		sleep 1
	done
}

device_aliases() {
	cat /sys/bus/*/devices/*/modalias | sort -u
}

# Loads the driver of each device. A driver may reveal more devices, as a disk controller does.
load_drivers() {
	while aliases=$(device_aliases) && [ "$aliases" != "${known_aliases:-}" ]; do
		known_aliases=$aliases
		# Many devices have no driver here, and need none.
		echo "$aliases" | tr '\n' '\0' | xargs -0 modprobe -qa || true
	done
}
