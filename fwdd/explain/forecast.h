/* The routes as they would be once a candidate is committed.
 *
 * Direct, local, next-table and static routes follow the candidate. What the
 * protocols have learned is taken to stay as it is. */
#pragma once

#include "fwdd/route/rib.h"

#include <jansson.h>

struct forecast_side {
	const struct snapshot *snapshot;
	const json_t *statics; /* as fwdd/compile/statics.h gives them */
};

/* On the thread that writes `rib`. Returns tables of the caller's own, or NULL if the
 * candidate changes no route and those in force will do. */
struct rib *forecast_routes(const struct rib *rib, const struct forecast_side *now,
                            const struct forecast_side *candidate);
