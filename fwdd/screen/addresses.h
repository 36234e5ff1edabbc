/* The checks that need only a flow's addresses and protocol.
 *
 * They count nothing, so `explain` can ask them about a packet that it imagines. */
#pragma once

#include "fwdd/flow/decide.h"

#define FIRST_UNKNOWN_PROTOCOL 143

static inline bool is_to_itself(const struct flow_key *key)
{
	return memcmp(key_address(key, SOURCE), key_address(key, DESTINATION),
	              ip_size(key->family)) == 0;
}

/* Whether the route back to the source leads elsewhere than into `zone`. */
bool is_spoofed(const struct snapshot *snapshot, const struct fib *fib, const struct zone *zone,
                const struct flow_key *key, uint32_t hash);

/* Which check of the zone's screen catches a first packet with this key, or SCREEN_CHECKS. */
enum screen_check screen_check_catching(const struct snapshot *snapshot, const struct fib *fib,
                                        const struct zone *zone, const struct arrival *arrival);
