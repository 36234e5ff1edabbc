/* Which NAT rule translates a flow. Nothing here counts, allocates or locks.
 *
 * Rule sets are tried from the most specific to the least, and the first rule
 * that matches wins, even one that says `off`. Each function gives NULL for none. */
#pragma once

#include "fwdd/match/query.h"
#include "fwdd/snapshot/snapshot.h"

/* Before routing: static NAT, or else destination NAT. */
const struct nat_rule *nat_lookup_destination(const struct snapshot *snapshot,
                                              const struct flow_query *query);

/* After the policy, with the destination already translated: static NAT in
 * reverse, or else source NAT. */
const struct nat_rule *nat_lookup_source(const struct snapshot *snapshot,
                                         const struct flow_query *query);

/* The pool's Nth address, for N below its `address_count`. */
ip_number nat_pool_address(const struct nat_pool *pool, uint32_t index);
bool nat_pool_holds(const struct nat_pool *pool, int family, ip_number address);
