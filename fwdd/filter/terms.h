/* Finding the terms of a filter that a packet meets. It is pure, and counts nothing. */
#pragma once

#include "fwdd/match/query.h"
#include "fwdd/packet/packet.h"

#define FIELD_ABSENT (-1)

struct filter_query {
	struct flow_query flow; /* for the classifier */
	int32_t fields[FILTER_FIELDS];
	enum unit_id unit; /* that it came in on */
};

/* Of a parsed packet. Returns false for a first fragment that is too short to judge. */
bool filter_query_of(const struct packet *packet, struct filter_query *query);

/* Of the plainest first packet of a flow: a SYN if it is TCP, with no options and no code point. */
struct filter_query filter_query_of_flow(const struct flow_query *flow);

/* What the chain's terms say of a packet. Both are NULL if no term has a verdict, which drops it.
 */
struct filter_verdict {
	const struct filter *filter;
	const struct filter_term *term;
};
struct filter_verdict filter_judge(const struct filter_chain *chain,
                                   const struct filter_query *query);

/* The first term that the packet meets after `previous`, which may be NULL. */
const struct filter_term *filter_next_term(const struct filter *filter,
                                           const struct filter_term *previous,
                                           const struct filter_query *query);

/* The instance to which the unit's input filter sends the flow, or else `usual`. */
enum instance_id filter_instance(const struct unit *unit, const struct flow_query *flow,
                                 enum instance_id usual);
