/* First-match search in a long list of rules, without trying them all.
 *
 * A rule has three axes: source, destination and service. It is filed on just
 * the one where it has the least company, under each value that it names there.
 * A search looks its point up on all three, and so meets every rule that could
 * match and few that cannot. The caller's test has the last word on each, so an
 * axis may be rough: it stores a wildcard as its extent, and an exclusion as all.
 *
 * Memory and building take O(n log n). Searching allocates nothing. */
#pragma once

#include "fwdd/policy/query.h"

enum {
	AXIS_SOURCE,
	AXIS_DESTINATION,
	AXIS_SERVICE,
	AXES
};

struct classifier;

/* Each rule is `size` bytes, starts with its struct match, and must outlast the classifier. */
struct classifier *classifier_new(const void *rules, size_t size, uint32_t count);
void classifier_free(struct classifier *classifier);

#define CLASSIFIER_OF(list) classifier_new((list).items, sizeof(*(list).items), (list).count)

struct search {
	uint32_t first, count; /* the run of rules to look in */
	ip_number point[AXES];
	bool (*accepts)(const void *rule, const void *context);
	const void *context;
};

/* The first rule of the run that covers the point and is accepted, or NULL. */
const void *classifier_find(const struct classifier *classifier, const struct search *search);

/* IPv4 shares an axis with IPv6, at the IPv4-mapped addresses. */
static inline ip_number address_point(int family, ip_number address)
{
	return family == AF_INET ? (ip_number)0xffff << 32 | address : address;
}

static inline ip_number service_point(uint8_t protocol, uint16_t port)
{
	return (uint32_t)protocol << 16 | port;
}

/* The search for a flow. `accepts` gets the query as its context. */
static inline const void *classifier_find_flow(const struct classifier *classifier, uint32_t first,
                                               uint32_t count, const struct flow_query *query,
                                               bool (*accepts)(const void *, const void *))
{
	struct search search = {
		.first = first,
		.count = count,
		.point = {address_point(query->family, query->source),
	                  address_point(query->family, query->destination),
	                  service_point(query->protocol, query->destination_port)},
		.accepts = accepts,
		.context = query,
	};
	return classifier_find(classifier, &search);
}
