/* Putting an imagined first packet through the forwarder's own decision.
 *
 * Nothing is counted and no session is made. Routes last only for a burst, so
 * the trial runs on a worker's thread and keeps copies of what it found. */
#pragma once

#include "fwdd/flow/decide.h"

struct worker;

struct trial {
	/* The question. */
	const struct snapshot *snapshot;
	const struct fib *fib;
	const struct unit *unit;
	const struct instance *vrf; /* whose label the packet has, or NULL */
	struct flow_query flow;     /* with no sides */

	/* The answer. */
	enum drop_reason reason;
	bool admitted;               /* by the unit */
	enum screen_check caught_by; /* or SCREEN_CHECKS */
	struct flow_key key;
	struct decision decision; /* its route's hop, if any, is `hop` */
	struct next_hop hop;
	struct ip_prefix prefix; /* of the route */
	bool resolved;
	struct rte_ether_addr neighbour;
};

void trial_run(const struct worker *worker, struct trial *trial);
