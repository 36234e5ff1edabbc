#include "start/options.h"

#include "common/array.h"
#include "common/error.h"
#include "common/forwarder_limits.h"
#include "common/port_name.h"

#include <net/if.h>

bool port_is_management(const struct port_option *port)
{
	return g_str_equal(port->name, MANAGEMENT_PORT);
}

static const char *linux_interface(const char *device)
{
	if (g_str_has_prefix(device, "xdp:"))
		return device + strlen("xdp:");
	return strchr(device, ':') ? NULL : device;
}

static bool add_port(GPtrArray *ports, const char *argument, GError **error)
{
	const char *equals = strchr(argument, '=');
	if (!equals || !equals[1])
		return fail(error, "--port=%s: expected NAME=IFNAME, such as ge-0/0/0=eth1",
		            argument);

	struct port_option *port = g_new(struct port_option, 1);
	*port = (struct port_option){g_strndup(argument, equals - argument), g_strdup(equals + 1)};
	port->interface = port_is_management(port) ? port->device : linux_interface(port->device);
	g_ptr_array_add(ports, port);

	if (!port_is_management(port) && !is_data_port_name(port->name))
		return fail(error, "--port=%s: '%s' is not a port name such as ge-0/0/0 or fxp0",
		            argument, port->name);
	if (port->interface && !if_nametoindex(port->interface))
		return fail(error, "--port=%s: this network namespace has no interface '%s'",
		            argument, port->interface);
	array_foreach(struct port_option, other, ports)
		if (other != port && (g_str_equal(other->name, port->name) ||
		                      g_str_equal(other->device, port->device)))
			return fail(error, "--port=%s repeats part of --port=%s=%s", argument,
			            other->name, other->device);
	return true;
}

static char **fwdd_arguments(const GPtrArray *ports, int workers, int sessions)
{
	g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();

	array_foreach(struct port_option, port, ports)
		if (!port_is_management(port))
			g_strv_builder_take(arguments, g_strdup_printf("--port=%s=%s", port->name,
			                                               port->device));
	g_strv_builder_take(arguments, g_strdup_printf("--workers=%d", workers));
	g_strv_builder_take(arguments, g_strdup_printf("--sessions=%d", sessions));
	return g_strv_builder_end(arguments);
}

bool options_parse(struct options *options, char ***argv, GError **error)
{
	g_autofree char *dir = NULL;
	g_auto(GStrv) ports = NULL;
	int workers = 1, sessions = 0;
	const GOptionEntry entries[] = {
		{"dir", 0, 0, G_OPTION_ARG_FILENAME, &dir, "Keep all state and sockets here",
	         "DIR"},
		{"config", 0, 0, G_OPTION_ARG_FILENAME, &options->config,
	         "Load this, if DIR holds no committed configuration", "FILE"},
		{"port", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &ports,
	         "Give a Linux interface a port name, such as ge-0/0/0 or fxp0", "NAME=IFNAME"},
		{"workers", 0, 0, G_OPTION_ARG_INT, &workers, "Forwarding threads (default 1)",
	         "N"},
		{"sessions", 0, 0, G_OPTION_ARG_INT, &sessions,
	         "Room for sessions (default: what a quarter of the memory holds)", "N"},
		{"console", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->consoles,
	         "Offer a login on this terminal", "TTY"},
		{"no-console-password", 0, 0, G_OPTION_ARG_NONE, &options->consoles_are_open,
	         "Log root in on those terminals, to recover its password"},
		{"set-clock", 0, 0, G_OPTION_ARG_NONE, &options->sets_clock,
	         "Let NTP set this machine's clock", NULL},
		{0},
	};
	g_autoptr(GOptionContext) context =
		g_option_context_new("- run one router in the foreground");

	g_option_context_add_main_entries(context, entries, NULL);
	if (!g_option_context_parse_strv(context, argv, error))
		return false;
	if ((*argv)[1])
		return fail(error, "unexpected argument '%s'", (*argv)[1]);
	if (!dir)
		return fail(error, "--dir is required");
	if (workers < 1 || workers > MAX_WORKERS)
		return fail(error, "--workers takes 1 to %d", MAX_WORKERS);
	if (sessions < 0 || sessions > MAX_FLOW_SESSIONS)
		return fail(error, "--sessions takes up to %d", MAX_FLOW_SESSIONS);

	g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
	options->program_dir = g_path_get_dirname(self);
	options->dir = g_canonicalize_filename(dir, NULL);
	options->ports = g_ptr_array_new();
	for (char **port = ports; port && *port; port++)
		if (!add_port(options->ports, *port, error))
			return false;
	options->fwdd_arguments = fwdd_arguments(options->ports, workers, sessions);
	return true;
}
