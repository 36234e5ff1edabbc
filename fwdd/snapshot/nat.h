/* The NAT rules and pools of a snapshot. fwdd/policy/nat_lookup.h searches them. */
#pragma once

#include "fwdd/snapshot/ids.h"
#include "fwdd/snapshot/match.h"
#include "fwdd/snapshot/tally.h"

struct nat_pool {
	const char *name;
	const char *path; /* its statement, below [edit security nat] */
	enum nat_pool_id id;
	uint32_t born;
	bool source;
	LIST(struct address_range) addresses; /* of one family; a destination pool has one range */
	uint32_t address_count;
	/* A source pool's ports to give, or a destination pool's one port. With
	 * `keep_port`, the packet's own stays. */
	struct port_range ports;
	bool keep_port;
	bool paired; /* all sessions of one host get the same address */
	const struct instance
		*instance; /* where the new destination is routed; NULL for no change */
};

enum nat_action : uint8_t {
	NAT_OFF,
	NAT_INTERFACE, /* to the egress unit's address, with port translation */
	NAT_POOL,
	NAT_STATIC,
};

/* One to one: the Nth address and port outside are the Nth inside. */
struct nat_mapping {
	struct address_range outside, inside;
	struct port_range outside_ports, inside_ports; /* 0 to 65535 if ports are left alone */
	const struct instance *instance; /* where `inside` is routed; NULL for no change */
};

enum nat_counter {
	NAT_HITS,
	NAT_FAILURES,
	NAT_COUNTERS,
};

struct nat_rule {
	struct match match;
	enum nat_action action;
	const struct nat_pool *pool;       /* for NAT_POOL */
	const struct nat_mapping *mapping; /* for NAT_STATIC */
	const struct nat_rule_set *set;
	enum nat_rule_id id;
	uint32_t born;
	struct tally *tally; /* by enum nat_counter */
	const char *name;
	const char *path; /* its statement, below [edit security nat] */
};

/* What a static rule matches in flows that start on the inside. */
struct nat_reverse {
	struct match match;
	const struct nat_rule *rule;
};

/* From the most specific to the least. */
enum nat_scope_kind : uint8_t {
	SCOPE_INTERFACE,
	SCOPE_ZONE,
	SCOPE_ROUTING_GROUP,
	SCOPE_ROUTING_INSTANCE,
	SCOPE_ANY,
};

/* A rule set's `from` or `to`. */
struct nat_scope {
	enum nat_scope_kind kind;
	member_list members; /* units, zones, VRF groups or instances */
};

struct nat_rule_set {
	const char *name;
	struct nat_scope from, to;
	uint32_t first, count; /* its run of the rules */
};

enum nat_kind {
	NAT_KIND_STATIC,
	NAT_KIND_DESTINATION,
	NAT_KIND_SOURCE,
	NAT_KINDS,
};

struct nat {
	LIST(struct nat_rule_set) sets[NAT_KINDS]; /* the most specific first */
	LIST(struct nat_rule) rules;
	LIST(struct nat_reverse)
	reverses; /* one for each static rule; those come first in `rules` */
	LIST(struct nat_pool) pools;

	/* What snapshot_build adds to the plan. */
	const struct nat_rule **rules_by_id;
	const struct nat_pool **pools_by_id;
	struct classifier *classifier, *reverse_classifier;
};
