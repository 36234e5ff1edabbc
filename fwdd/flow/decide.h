/* What becomes of the first packet of a flow, in Junos's order: static and
 * destination NAT, route, zones, policy, host-inbound-traffic, source NAT.
 *
 * The decision is pure: it counts nothing and keeps nothing. So a commit can put
 * a live session through it again, and `explain` can run it on any thread and
 * for any snapshot, and get the very answer that a packet would. */
#pragma once

#include "fwdd/forward/route.h"
#include "fwdd/packet/packet.h"
#include "fwdd/policy/lookup.h"

struct arrival {
	struct flow_key key;
	ingress_t ingress; /* NO_UNIT if the router itself sends it */
	enum unit_id tap;  /* then, the unit that it leaves by, if Linux has chosen one */
	uint32_t hash;     /* picks among equal paths */
};

/* What a step did not get to is zero. */
struct decision {
	const struct nat_rule *destination_nat; /* also one that says `off` */
	struct flow_key key;                    /* after it, in the instance that routes it */
	struct route route;
	/* What the policies see. For the router's own address, `to` is the unit that has it. */
	struct flow_query query;
	bool to_host, from_host;
	struct policy_verdict zones; /* between the ingress zone and the egress unit's */
	struct policy_verdict host;  /* to or from junos-host */
	const struct nat_rule *source_nat;
};

/* Returns why the flow is refused, or DROP_NONE. */
enum drop_reason flow_decide(const struct snapshot *snapshot, const struct fib *fib,
                             const struct arrival *arrival, struct decision *decision);

/* The steps before the policies, and the one after them. */
enum drop_reason decide_path(const struct snapshot *snapshot, const struct fib *fib,
                             const struct arrival *arrival, struct decision *decision);
void decide_source_nat(const struct snapshot *snapshot, struct decision *decision);

/* The verdict that settled it. Its policy is NULL if none was needed. */
static inline const struct policy_verdict *decision_verdict(const struct decision *decision)
{
	return decision->host.policy ? &decision->host : &decision->zones;
}

/* The gateway that is to follow a permitted flow. The router's own flows have none. */
static inline enum alg decision_alg(const struct decision *decision)
{
	return decision->to_host ? ALG_NONE : decision->zones.alg;
}

/* A query with no sides yet. */
struct flow_query flow_query_of(const struct flow_key *key);

/* Where packets come from, and where a route leads. A packet that enters or leaves
 * a VRF by label is in that VRF, and in the zone that names it if there is one. */
struct flow_side side_of_ingress(const struct snapshot *snapshot, ingress_t ingress,
                                 enum instance_id instance);
struct flow_side side_of_route(const struct route *route);

/* How the replies to what takes this route are expected to come in. */
ingress_t ingress_of_route(const struct route *route);
