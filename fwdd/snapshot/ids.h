/* How things keep their identity from one snapshot to the next.
 *
 * A thing keeps its id for as long as it keeps its name, so sessions and routes
 * may hold ids across commits. No id is 0. A freed id stays unused for at least
 * one snapshot, and may then go to something else. So whoever holds an id also
 * holds the generation in which it was good: the id still means the same thing
 * if that thing was `born` no later. */
#pragma once

#include <stdint.h>

enum unit_id : uint16_t {
	NO_UNIT
};
enum instance_id : uint16_t {
	NO_INSTANCE
};
enum zone_id : uint16_t {
	NO_ZONE
};
enum policy_id : uint32_t {
	NO_POLICY
};
enum nat_rule_id : uint32_t {
	NO_NAT_RULE
};
enum nat_pool_id : uint16_t {
	NO_NAT_POOL
};

#define MAX_UNITS 8192
#define MAX_ZONES 2048
#define MAX_POLICIES 50000
#define MAX_NAT_RULES 50000
#define MAX_NAT_POOLS 4096

/* Every id is below its limit, which leaves room for two snapshots with no name in common. */
#define ID_LIMIT(most) (2 * (most) + 8)
#define UNIT_ID_LIMIT ID_LIMIT(MAX_UNITS)
#define INSTANCE_ID_LIMIT ID_LIMIT(256)
#define ZONE_ID_LIMIT ID_LIMIT(MAX_ZONES)
#define POLICY_ID_LIMIT ID_LIMIT(MAX_POLICIES)
#define NAT_RULE_ID_LIMIT ID_LIMIT(MAX_NAT_RULES)
#define NAT_POOL_ID_LIMIT ID_LIMIT(MAX_NAT_POOLS)
