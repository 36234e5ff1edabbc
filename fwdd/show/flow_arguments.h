/* The flow that `show security match-policies` and `show security explain` ask about. */
#pragma once

#include "fwdd/policy/query.h"
#include "fwdd/show/answer.h"

/* Fills in the addresses, protocol and ports. ICMP is an echo request unless a
 * type is given. */
bool read_flow_arguments(const struct answer *answer, struct flow_query *query, GError **error);

/* A number that has passed its type in mgmtd. A range gives its start. */
unsigned number_argument(const struct answer *answer, const char *name, unsigned absent);
