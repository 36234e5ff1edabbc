# shellcheck shell=bash
# The Debian 13 build root: making it once, and running commands inside it.
# Sourced by ./dev, which sets $project and $cache.
# shellcheck disable=SC2154

recipe_hash=$(cat "$project/tools/packages.txt" "$project/tools/frr-headers.sh" |
	sed '/^[[:space:]]*#/d' | sha256sum | cut -c1-12)
root=$cache/root-$recipe_hash

# Prints the host's Debian mirror, or nothing where it has none (Ubuntu).
host_mirror() {
	# shellcheck disable=SC2016
	apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1
}

# Prints the apt settings that the root inherits: the host's proxies, then
# $SAVIN_APT_OPTIONS, for example 'Acquire::Check-Valid-Until "false";'.
inherited_apt_options() {
	apt-config dump | grep -i '^Acquire::https\?::Proxy' || true
	echo "${SAVIN_APT_OPTIONS:-}"
}

make_build_root() {
	say "making the Debian 13 build root in $root (once; about five minutes)"
	local packages mirror
	packages=$(sed 's/#.*//' "$project/tools/packages.txt" | xargs)
	mirror=$(host_mirror)
	rm -rf "$root.partial"
	# shellcheck disable=SC2016
	mmdebstrap --mode=unshare --variant=apt --include="$packages" \
		--keyring=/usr/share/keyrings/debian-archive-keyring.gpg \
		--aptopt=<(inherited_apt_options) \
		--dpkgopt='path-exclude=/usr/share/doc/*' \
		--dpkgopt='path-exclude=/usr/share/man/*' \
		--dpkgopt='force-unsafe-io' \
		--setup-hook='sed -i "p; s/^deb /deb-src /" "$1/etc/apt/sources.list"' \
		--customize-hook="chroot \"\$1\" sh -s <'$project/tools/frr-headers.sh'" \
		--customize-hook='rm -f "$1"/etc/ssh/ssh_host_*' \
		trixie "$root.partial" ${mirror:+"$mirror"} >&2 </dev/null
	mv "$root.partial" "$root"
}

need_build_root() {
	[ -d "$root" ] && return
	mkdir -p "$cache"
	(
		flock 9
		[ -d "$root" ] || make_build_root
	) 9>"$cache/root.lock"
}

# Runs a command with the build root's /usr, /etc and /var. The host's other
# folders (/home, /tmp and so on) stay where they are, so paths mean the same
# inside and outside.
in_build_root() {
	local mounts=() path
	for path in /*; do
		case $path in
		/bin | /boot | /dev | /etc | /lib* | /proc | /run | /sbin | /sys | /usr | /var) ;;
		*) [ -d "$path" ] && mounts+=(--bind-try "$path" "$path") ;;
		esac
	done
	for path in /bin /sbin /lib /lib64; do
		mounts+=(--symlink "usr$path" "$path")
	done
	[ "$SAVIN_ACCEL" = kvm ] && mounts+=(--dev-bind /dev/kvm /dev/kvm)

	bwrap --cap-add ALL --die-with-parent \
		--ro-bind "$root/usr" /usr --ro-bind "$root/etc" /etc --ro-bind "$root/var" /var \
		--ro-bind-try /etc/resolv.conf /etc/resolv.conf --ro-bind-try /etc/hosts /etc/hosts \
		--proc /proc --bind /sys /sys --dev /dev --dev-bind-try /dev/net/tun /dev/net/tun \
		--tmpfs /run --bind /var/tmp /var/tmp "${mounts[@]}" \
		--bind "$cache" "$cache" --bind "$project" "$project" \
		--setenv PATH "$project/build/release/bin:/usr/sbin:/usr/bin" \
		--setenv LC_ALL C.UTF-8 --setenv SAVIN_CACHE "$cache" \
		--setenv CCACHE_DIR "$cache/ccache" --setenv CCACHE_BASEDIR "$project" \
		--setenv CCACHE_NOHASHDIR 1 --setenv PYTHONDONTWRITEBYTECODE 1 \
		--unsetenv PYTHONPATH --unsetenv PYTHONHOME --unsetenv LD_LIBRARY_PATH \
		--unsetenv CC --unsetenv CFLAGS --unsetenv LDFLAGS --unsetenv PKG_CONFIG_PATH \
		-- "$@"
}
