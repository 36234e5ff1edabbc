#include "fwdd/forward/route.h"

#define MAX_TABLES 8

/* During a commit, the FIB may still have a unit that is gone, or in its old instance. */
static bool is_units_hop(const struct next_hop *hop, const struct unit *unit)
{
	return unit && unit->instance->id == hop->instance;
}

enum drop_reason hop_check(const struct next_hop *hop, const struct unit *unit, int family)
{
	if (!is_units_hop(hop, unit) || unit->port == PORT_ABSENT || unit->disabled)
		return DROP_NO_ROUTE;
	if (hop->label_count || family == AF_MPLS)
		return unit->mpls ? DROP_NONE : DROP_FAMILY_OFF;
	return (family == AF_INET ? unit->inet : unit->inet6) ? DROP_NONE : DROP_FAMILY_OFF;
}

static enum drop_reason settle(const struct snapshot *snapshot, int family, struct route *route)
{
	switch (route->hop->kind) {
	case HOP_FORWARD:
		route->unit = snapshot_unit(snapshot, route->hop->unit);
		return hop_check(route->hop, route->unit, family);
	case HOP_LOCAL:
		route->unit = snapshot_unit(snapshot, route->hop->unit);
		return is_units_hop(route->hop, route->unit) ? DROP_NONE : DROP_NO_ROUTE;
	case HOP_BROADCAST:
		return DROP_MARTIAN;
	default:
		return DROP_DISCARD_ROUTE;
	}
}

enum drop_reason route_find(const struct snapshot *snapshot, const struct fib *fib,
                            enum instance_id instance, int family, const uint8_t *address,
                            uint32_t hash, struct route *route)
{
	*route = (struct route){0};
	for (unsigned tables = 0; tables < MAX_TABLES; tables++) {
		route->table = snapshot_instance(snapshot, instance);
		route->hop = route->table ? fib_route(fib, instance, family, address, hash) : NULL;
		if (!route->hop)
			break;
		if (route->hop->kind != HOP_TABLE)
			return settle(snapshot, family, route);
		instance = route->hop->instance;
	}
	return DROP_NO_ROUTE;
}
