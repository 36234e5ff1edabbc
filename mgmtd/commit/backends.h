/* The parts of a router that a configuration drives. */
#pragma once

#include "network/network.h"

struct backend {
	const char *name;
	/* Pure: it checks the configuration and returns the backend's whole input. */
	GBytes *(*prepare)(const struct node *config, const struct network *network,
	                   struct report *report);
	/* Puts an input in force, whatever was in force before. */
	bool (*apply)(GBytes *input, GError **error);
	/* Removes what the other backends still used while it applied. May be NULL. */
	bool (*sweep)(GBytes *input, GError **error);
};

/* In the order in which they apply. It ends with an empty row. */
extern const struct backend router_backends[];
