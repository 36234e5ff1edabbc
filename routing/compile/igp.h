/* What OSPF and IS-IS share. */
#pragma once

#include "routing/compile/policy.h"

/* How a protocol is told to advertise the routes of others. */
struct igp_export {
	enum policy_place place;
	int family;
	const char *before, *after; /* FRR's words around the name of the other protocol */
};

void igp_export(const struct scope *scope, struct stanza *router, const struct igp_export *how,
                const struct node *chain);

/* The cost that a protocol's `reference-bandwidth` gives a data unit, or else `absent`. */
unsigned igp_cost(const struct scope *scope, const struct node *protocol,
                  const struct network_unit *unit, unsigned absent);

/* The `ldp-synchronization` of an entry of a protocol's `interface` list, if it can work there. */
const struct node *igp_ldp_synchronization(const struct scope *scope, const struct node *entry,
                                           const struct network_unit *unit, bool point_to_point);
