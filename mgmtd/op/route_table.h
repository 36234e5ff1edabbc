/* Junos's routing tables, each read from the daemons that know it.
 *
 * Whatever its source, a table yields destinations in the form that the zebra plugin
 * lists them: {"prefix", "routes": [{"protocol", "selected", "distance", "age",
 * "metric", "hops": [{"vrf", "interface", "gateway", "labels"}]}]}. */
#pragma once

#include "mgmtd/op/routing.h"

struct route_query {
	const struct network *network;
	vty_t *zebra, *bgpd;
};

struct table_kind {
	const char *name;
	int family; /* of its destinations; 0 for labels */
	bool in_every_instance;
	/* All its destinations at once. NULL for a unicast table, which zebra lists in pages. */
	json_t *(*read_whole)(const struct route_query *query, GError **error);
};

/* Ends with an empty row. */
extern const struct table_kind table_kinds[];

json_t *read_ldp_paths(const struct route_query *query, GError **error);
json_t *read_labels(const struct route_query *query, GError **error);
json_t *read_vpn_routes(const struct route_query *query, GError **error);

/* One answer of the plugin's listing. `after` is NULL, or the page before. */
json_t *read_zebra_page(const struct route_query *query, const struct network_instance *instance,
                        const char *mode, const struct ip_prefix *prefix, const json_t *after,
                        GError **error);

/* Adds to a route of zebra's what only bgpd knows, as "bgp": one of its paths. */
bool add_bgp_path(const struct route_query *query, const struct network_instance *instance,
                  const char *prefix, json_t *route, GError **error);

/* <rt>, with the routes that the request asks for. */
void write_destination(struct call *call, const json_t *destination);

/* Whether the request's `protocol` and `active-path` let this route through. */
bool route_is_wanted(const xmlNode *request, const json_t *route);
