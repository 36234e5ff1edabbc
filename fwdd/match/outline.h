/* What one struct match asks of an IPv4 flow, as four ranges in one cache line.
 *
 * A match is a web of lists, and following it misses the cache a dozen times. An
 * outline refuses no flow that the match would take. For the usual rule, with one
 * network at each end and one port range, it is the whole truth. */
#pragma once

#include "fwdd/match/query.h"

#include <emmintrin.h>
#include <stdalign.h>

enum axis_name {
	AXIS_SOURCE,
	AXIS_DESTINATION,
	AXIS_SERVICE,
	AXES
};

/* By enum axis_name, and then the source port. */
typedef uint32_t flow_point __attribute__((vector_size(16)));

struct outline {
	alignas(64) flow_point first;
	flow_point last;
	bool exact;
	struct application_term term; /* the only one, if it is exact */
};

struct outline outline_of(const struct match *match);

static inline uint32_t service_point(uint8_t protocol, uint16_t port)
{
	return (uint32_t)protocol << 16 | port;
}

static inline flow_point flow_point_of(const struct flow_query *query)
{
	return (flow_point){query->source, query->destination,
	                    service_point(query->protocol, query->destination_port),
	                    query->source_port};
}

static inline bool outline_holds(const struct outline *outline, flow_point point)
{
	return !_mm_movemask_epi8((__m128i)((point < outline->first) | (point > outline->last)));
}
