/* One policy, as <policy-information>. */
#pragma once

#include "fwdd/show/answer.h"

/* `sequence` is its place in its zone pair, from 1. `detail` spells out addresses
 * and applications, and adds the counters. */
json_t *policy_row(const struct policy *policy, unsigned sequence, bool detail);

/* Its zone pair, or that it is global, as <context-information>. */
json_t *context_row(const struct policy *policy);

/* The name of a zone-pair policy's one zone on a side; NULL for a global policy. */
static inline const char *pair_zone_name(const struct policy *policy, member_list zones)
{
	return policy->global ? NULL : ((const struct zone *)zones.items[0])->name;
}
