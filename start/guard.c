#include "start/guard.h"

#include "common/array.h"
#include "common/channel.h"
#include "common/error.h"
#include "common/file.h"
#include "common/process.h"

#include <glib/gstdio.h>
#include <net/if.h>
#include <sys/ioctl.h>

/* An interface as it was found. */
struct guard {
	const struct port_option *port;
	struct ifreq flags, mtu;
	char *ipv6_switch, *ipv6_setting;
};

static bool interface_ioctl(unsigned long command, struct ifreq *request)
{
	g_autofd int fd = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);

	return ioctl(fd, command, request) == 0;
}

/* Takes the reference to `commands`. JSON, because an interface's name may hold anything. */
static bool run_nft(json_t *commands, GError **error)
{
	g_autoptr(json_t) script = json_pack("{so}", "nftables", commands);
	g_autofree char *text = json_dumps(script, JSON_COMPACT);

	return process_run(ARGV("nft", "--json", text), error);
}

static json_t *table_command(const char *verb, const char *device)
{
	return json_pack("{s{s{ssss+}}}", verb, "table", "family", "netdev", "name", "savin-",
	                 device);
}

static bool drop_arrivals(const char *device, GError **error)
{
	json_t *chain =
		json_pack("{s{s{ss ss+ ss ss ss ss si ss}}}", "add", "chain", "family", "netdev",
	                  "table", "savin-", device, "name", "guard", "type", "filter", "hook",
	                  "ingress", "dev", device, "prio", -500, "policy", "drop");

	/* One transaction replaces what a killed router left, with no gap. */
	return run_nft(json_pack("[oooo]", table_command("add", device),
	                         table_command("delete", device), table_command("add", device),
	                         chain),
	               error);
}

static bool raise_guard(GArray *guards, const struct port_option *port, GError **error)
{
	struct guard guard = {.port = port};

	g_strlcpy(guard.flags.ifr_name, port->interface, IFNAMSIZ);
	guard.mtu = guard.flags;
	if (!interface_ioctl(SIOCGIFFLAGS, &guard.flags) ||
	    !interface_ioctl(SIOCGIFMTU, &guard.mtu))
		return fail_errno(error, "cannot read the interface %s", port->interface);

	guard.ipv6_switch = g_strdup_printf("ipv6/conf/%s/disable_ipv6", port->interface);
	g_autofree char *path = g_build_filename("/proc/sys/net", guard.ipv6_switch, NULL);
	bool has_ipv6 = g_file_get_contents(path, &guard.ipv6_setting, NULL, NULL);
	g_array_append_val(guards, guard);

	/* fxp0 is a macvlan on its interface, and takes its frames after this hook. */
	return (!has_ipv6 || network_sysctl_set(guard.ipv6_switch, "1", error)) &&
	       (port_is_management(port) || drop_arrivals(port->interface, error));
}

GArray *guards_raise(const GPtrArray *ports, GError **error)
{
	GArray *guards = g_array_new(false, false, sizeof(struct guard));

	array_foreach(struct port_option, port, ports)
		if (port->interface && !raise_guard(guards, port, error))
			break;
	return guards;
}

/* Failures are ignored, since the interface may be gone. */
static void lift_guard(struct guard *guard)
{
	interface_ioctl(SIOCSIFFLAGS, &guard->flags);
	interface_ioctl(SIOCSIFMTU, &guard->mtu);
	if (guard->ipv6_setting)
		network_sysctl_set(guard->ipv6_switch, guard->ipv6_setting, NULL);
	run_nft(json_pack("[o]", table_command("delete", guard->port->interface)), NULL);
	g_free(guard->ipv6_switch);
	g_free(guard->ipv6_setting);
}

void guards_lift(GArray *guards)
{
	for (unsigned i = 0; i < guards->len; i++)
		lift_guard(&g_array_index(guards, struct guard, i));
	g_array_unref(guards);
}
