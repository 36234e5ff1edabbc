/* A route lookup carried through `next-table`, to a hop that the snapshot knows. */
#pragma once

#include "fwdd/packet/drop.h"
#include "fwdd/route/fib.h"
#include "fwdd/snapshot/snapshot.h"

struct route {
	const struct next_hop *hop;   /* NULL if there is no route */
	const struct instance *table; /* where it was found */
	const struct unit *unit;      /* by which it leaves, or which has the local address */
};

/* Succeeds for HOP_FORWARD and HOP_LOCAL only. `hash` picks among equal paths. */
enum drop_reason route_find(const struct snapshot *snapshot, const struct fib *fib,
                            enum instance_id instance, int family, const uint8_t *address,
                            uint32_t hash, struct route *route);

/* Whether the unit can carry what the hop would send. */
enum drop_reason hop_check(const struct next_hop *hop, const struct unit *unit, int family);
