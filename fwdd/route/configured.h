/* The routes that follow from the configuration alone, without FRR. */
#pragma once

#include "fwdd/route/fib.h"
#include "fwdd/snapshot/snapshot.h"

struct configured_route {
	const struct instance *instance; /* NULL for a label */
	struct ip_prefix prefix;
	uint8_t preference;
	struct next_hop hop;
};

typedef void configured_route_fn(const struct configured_route *route, void *context);

/* Of two routes for one prefix at one preference, the better comes first.
 * `unit_up` is indexed by unit id. */
void configured_routes(const struct snapshot *snapshot, const bool *unit_up,
                       configured_route_fn *add, void *context);
