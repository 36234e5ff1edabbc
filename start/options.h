/* The command line of `savin start`, checked before anything is touched. */
#pragma once

#include <glib.h>
#include <stdbool.h>

struct port_option {
	char *name;            /* ge-0/0/0 or fxp0 */
	char *device;          /* eth1, xdp:eth1, or a DPDK device such as pci:0000:00:04.0 */
	const char *interface; /* the Linux interface in `device`, or NULL */
};

struct options {
	char *dir; /* absolute */
	char *config;
	char *program_dir;
	GPtrArray *ports; /* of struct port_option */
	char **consoles;
	gboolean consoles_are_open;
	gboolean sets_clock;
	char **fwdd_arguments;
};

bool options_parse(struct options *options, char ***argv, GError **error);

bool port_is_management(const struct port_option *port);
