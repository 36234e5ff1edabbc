/* The first packet of a flow, as policies, NAT rules and host-inbound-traffic see it. */
#pragma once

#include "fwdd/snapshot/snapshot.h"

/* Where a flow enters or leaves. */
struct flow_side {
	const struct unit *unit;
	const struct zone *zone;
	const struct instance *instance; /* for a labelled flow the VRF, not the core unit's */
};

/* The VRF group of a side, which only labelled flows have. */
static inline const struct vrf_group *flow_side_group(const struct flow_side *side)
{
	bool labelled = side->unit && side->unit->instance != side->instance;
	return labelled ? side->instance->group : NULL;
}

struct flow_query {
	ip_number source, destination;
	uint8_t family;
	uint8_t protocol;
	/* In host order. For ICMP, the code and the type. 0 for other portless protocols. */
	uint16_t source_port, destination_port;
	struct flow_side from;
	struct flow_side to; /* unused until the route is known */
};
