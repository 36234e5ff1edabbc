/* Policies that can never match, because an earlier one takes all their flows. */
#pragma once

#include "fwdd/snapshot/policy.h"
#include "schema/report.h"

/* `nodes` has the statement of each policy. */
void warn_of_shadows(const struct policies *policies, const GPtrArray *nodes,
                     struct report *report);
