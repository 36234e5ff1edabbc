/* From a plan to a snapshot. For the control thread only. */
#pragma once

#include "fwdd/snapshot/snapshot.h"

#include <glib.h>

/* Takes ids and tallies from `previous`, which may be NULL, and which workers
 * may go on reading meanwhile. Either snapshot may be freed first. Fails only
 * for bytes that are not a whole plan of this build. */
struct snapshot *snapshot_build(GBytes *plan, const struct chassis *chassis,
                                const struct snapshot *previous, GError **error);
void snapshot_free(struct snapshot *snapshot);
