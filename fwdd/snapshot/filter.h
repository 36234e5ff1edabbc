/* Firewall filters and policers, as a snapshot holds them. */
#pragma once

#include "fwdd/snapshot/match.h"
#include "fwdd/snapshot/slots.h"
#include "fwdd/snapshot/tally.h"

#define MAX_FILTER_COUNTERS 16384

/* The numbers of a packet that a term can test. Those of a flow come first. */
enum filter_field : uint8_t {
	FILTER_PROTOCOL,
	FILTER_SOURCE_PORT,
	FILTER_DESTINATION_PORT,
	FILTER_ICMP_TYPE,
	FILTER_ICMP_CODE,
	FILTER_FLOW_FIELDS,
	FILTER_FIRST_HEADER = FILTER_FLOW_FIELDS,
	FILTER_DSCP,
	FILTER_PRECEDENCE,
	FILTER_OPTIONS,
	FILTER_TTL,
	FILTER_LENGTH,
	FILTER_TCP_FLAGS,
	FILTER_FRAGMENT_OFFSET,
	FILTER_FIRST_FRAGMENT,
	FILTER_FIELDS,
};

/* It holds if either field has one of the values, or with `excepted` if neither has. It
 * never holds for a packet that lacks the fields, as a later fragment lacks ports. */
struct filter_condition {
	enum filter_field fields[2];
	bool excepted;
	LIST(struct port_range) values;
};

enum filter_count {
	COUNT_PACKETS,
	COUNT_BYTES,
	FILTER_COUNTS,
};

struct filter_counter {
	const char *name;
	const char *path; /* unique in the snapshot */
	bool of_policer;  /* which counts what it drops */
	struct tally *tally;
};

struct policer {
	uint64_t bits_per_second;
	uint64_t burst_ns; /* the time that a burst takes at that rate */
	const struct filter_counter *counter;
	/* When the bucket will be full again, in nanoseconds. All workers write it. */
	_Atomic uint64_t full_at;
};

enum filter_action : uint8_t {
	FILTER_ACCEPT,
	FILTER_NEXT_TERM,
	FILTER_DISCARD,
	FILTER_REJECT,
	FILTER_REJECT_PORT,
	FILTER_REJECT_RESET,
};

struct filter_term {
	/* The addresses are exact. The applications only guide the classifier. */
	struct match match;
	const char *name;
	const struct address *either_address; /* or NULL */
	LIST(struct filter_condition) conditions;
	bool by_unit;
	LIST(const struct unit *) units; /* one of which it must then have come in on */
	enum filter_action action;
	bool log, syslog;
	/* Each of these may be NULL. */
	const struct filter_counter *counter;
	struct policer *policer;
	const struct instance *instance;
};

struct filter {
	const char *name;
	LIST(struct filter_term) terms;
	LIST(struct filter_counter) counters;
	struct classifier *classifier; /* added by snapshot_build */
};

/* What one family passes one way on one unit. */
struct filter_chain {
	LIST(const struct filter *) filters;
	struct policer *policer; /* or NULL */
};

enum filter_way {
	FILTER_INPUT,
	FILTER_OUTPUT,
	FILTER_WAYS,
};

struct unit_filters {
	struct filter_chain inet[FILTER_WAYS], inet6[FILTER_WAYS];
};

struct filters {
	LIST(struct filter *) all;
	bool on_host[FILTER_WAYS]; /* some unit of lo0 has one */
	bool steering;             /* some term names a routing instance */
};

/* NULL if there is nothing to pass. `filters` may be NULL too. */
static inline const struct filter_chain *filter_chain_of(const struct unit_filters *filters,
                                                         int family, enum filter_way way)
{
	if (!filters || family == AF_UNSPEC)
		return NULL;

	const struct filter_chain *chain =
		family == AF_INET ? &filters->inet[way] : &filters->inet6[way];
	return chain->filters.count || chain->policer ? chain : NULL;
}
