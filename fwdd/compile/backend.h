/* The forwarding backend: from a configuration to fwdd.
 *
 * This folder runs in mgmtd and in `savin check`, and knows nothing of DPDK. It
 * makes every check, so fwdd never sees a name that is not defined. */
#pragma once

#include "network/network.h"

/* The plan from which fwdd builds its snapshot. Equal configurations give equal
 * bytes. The result is of no use if `report` has failed. */
GBytes *forwarding_prepare(const struct node *config, const struct network *network,
                           struct report *report);

/* Whether any family goes through zones and policies. If not, this is a plain router. */
bool forwarding_is_firewall(const struct node *config);

/* Sends {"request": "apply"} with the plan as its body, and returns once it is in force. */
bool forwarding_apply(GBytes *plan, GError **error);
