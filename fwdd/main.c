/* savin-fwdd: the forwarder. It keeps nothing that a kill would lose but its sessions.
 *
 * It is root only until its ports are open, and takes no configuration before then. */
#include "common/error.h"
#include "common/file.h"
#include "common/ip.h"
#include "common/mac_file.h"
#include "common/paths.h"
#include "common/privilege.h"
#include "common/unix_socket.h"
#include "fwdd/control/plan.h"
#include "fwdd/port/virtual.h"
#include "fwdd/route/feed.h"
#include "fwdd/server/server.h"

#include <sys/resource.h>

static bool split_ports(char **ports, struct forwarder_options *options, GError **error)
{
	unsigned count = ports ? g_strv_length(ports) : 0;

	options->port_names = g_new0(char *, count + 1);
	options->devices = g_new0(char *, count + 1);
	for (unsigned i = 0; i < count; i++) {
		char *equals = strchr(ports[i], '=');
		if (!equals)
			return fail(error, "--port=%s must have the form NAME=DEVICE", ports[i]);
		options->port_names[i] = g_strndup(ports[i], equals - ports[i]);
		options->devices[i] = g_strdup(equals + 1);
	}
	return true;
}

static bool read_options(char **arguments, struct forwarder_options *options, GError **error)
{
	g_autoptr(GOptionContext) context = g_option_context_new("- forward and filter packets");
	g_auto(GStrv) words = g_strdupv(arguments);
	g_auto(GStrv) ports = NULL;
	int workers = 1;
	const GOptionEntry entries[] = {
		{"port", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &ports, "A data port", "NAME=DEVICE"},
		{"workers", 0, 0, G_OPTION_ARG_INT, &workers, "Forwarding threads (1)", "N"},
		{"sessions", 0, 0, G_OPTION_ARG_INT, &options->sessions, "Room for sessions", "N"},
		{"probe", 0, 0, G_OPTION_ARG_NONE, &options->only_probe,
	         "Only see whether the ports open"},
		G_OPTION_ENTRY_NULL,
	};

	g_option_context_add_main_entries(context, entries, NULL);
	if (!g_option_context_parse_strv(context, &words, error))
		return false;
	if (words[1])
		return fail(error, "unexpected argument '%s'; see --help", words[1]);
	if (workers < 1 || workers > MAX_WORKERS)
		return fail(error, "--workers must be from 1 to %d", MAX_WORKERS);
	options->workers = workers;
	return split_ports(ports, options, error);
}

/* Each unit takes a descriptor. */
static void raise_file_limit(void)
{
	struct rlimit files;

	getrlimit(RLIMIT_NOFILE, &files);
	files.rlim_cur = files.rlim_max;
	setrlimit(RLIMIT_NOFILE, &files);
}

static bool publish_macs(const struct ports *ports, GError **error)
{
	g_autoptr(GKeyFile) file = g_key_file_new();

	g_key_file_set_string(file, MAC_GROUP, CHASSIS_MAC_KEY,
	                      mac_text(chassis_mac(ports)->addr_bytes).text);
	for (unsigned i = 0; i < ports->count; i++)
		g_key_file_set_string(file, MAC_GROUP, ports->port[i]->name,
		                      mac_text(ports->port[i]->mac.addr_bytes).text);

	g_autofree char *text = g_key_file_to_data(file, NULL, NULL);
	return file_write(MAC_FILE, text, 0644, error);
}

static bool start_listening(struct forwarder *forwarder, GError **error)
{
	int routes = unix_listen(ROUTE_FEED_SOCKET, SOCK_STREAM, FRR_GID, 0660, error);
	int requests =
		routes < 0 ? -1 : unix_listen(FWDD_SOCKET, SOCK_STREAM, MGMTD_GID, 0660, error);
	if (requests < 0 || !publish_macs(&forwarder->ports, error))
		return false;
	/* The workers keep nothing. This thread sets up links, and asks Linux for neighbours. */
	if (!become(FWDD_USER, CAP_TO_MASK(CAP_NET_ADMIN), error))
		return false;
	feed_start(forwarder->rib, routes);
	server_start(forwarder, requests);
	return true;
}

int main(int argc G_GNUC_UNUSED, char **argv)
{
	g_autoptr(GError) error = NULL;
	struct forwarder_options options = {0};
	struct forwarder *forwarder;

	raise_file_limit();
	if (!read_options(argv, &options, &error) ||
	    !(forwarder = forwarder_start(&options, &error)) ||
	    (!options.only_probe && !start_listening(forwarder, &error))) {
		g_printerr("savin-fwdd: %s\n", error->message);
		return EXIT_FAILURE;
	}
	if (options.only_probe)
		return EXIT_SUCCESS;
	plan_restore(forwarder);
	g_main_loop_run(g_main_loop_new(NULL, false));
}
