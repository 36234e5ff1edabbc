/* The static routes of a configuration, for a forecast: see fwdd/explain/forecast.h.
 *
 * FRR installs them, so they are no part of a plan. */
#pragma once

#include "network/network.h"

#include <jansson.h>

/* An array of {instance, prefix, choices}. A choice has a `preference`, and an `action`
 * ("discard" or "reject") or else a `gateway`, a `unit` or both. Routes that are
 * resolved through other routes are left out. */
json_t *forwarding_statics(const struct network *network);
