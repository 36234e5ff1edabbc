/* What the commands about BGP share. */
#pragma once

#include "mgmtd/op/routing.h"

struct bgp_family {
	const char *member; /* in bgpd's answers */
	const char *words;  /* in its commands */
	const char *table;
	const char *junos;
};

/* Ends with an empty row. */
extern const struct bgp_family bgp_families[];

/* The group of the instance that has this neighbour, or NULL. */
const struct node *bgp_group_of(const struct network_instance *instance, const char *address);

/* How many of a neighbour's routes are "active" and "accepted". */
json_t *bgp_count_routes(vty_t *bgpd, const struct network_instance *instance,
                         const struct bgp_family *family, const char *address, GError **error);
