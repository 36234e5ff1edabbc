/* Rate limits for traffic to the router, and for the errors that it sends.
 *
 * Each class has meters of its own, so that a flood of one kind cannot starve
 * another. Units are spread over several, so that one unit cannot starve all. */
#pragma once

#include "fwdd/snapshot/ids.h"

#include <stdbool.h>

enum meter_class {
	METER_NEIGHBOURS, /* ARP and ND */
	METER_IGP,        /* OSPF and IS-IS */
	METER_LDP,
	METER_BGP,
	METER_LIVENESS, /* BFD and VRRP */
	METER_ICMP,
	METER_CONNECTIONS, /* TCP SYNs, but for the routing protocols' */
	METER_PEERINGS,    /* the routing protocols' SYNs */
	METER_SESSIONS,    /* other traffic that belongs to a session */
	METER_OTHER,
	METER_ANSWERS, /* ICMP errors and TCP resets that the forwarder makes */
	METER_CLASSES,
};

#define METERS_IN_CLASS 16

struct meters {
	/* When each would be full again, in microseconds. */
	uint64_t full_at[METER_CLASSES][METERS_IN_CLASS];
};

/* Returns false if the class is over its rate. */
bool meter_take(struct meters *meters, enum meter_class class, enum unit_id unit, uint64_t now_ms);
