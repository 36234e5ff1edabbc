/* What a burst passes between its port and the router, on the ports that need it.
 *
 * The test for a detour is one bit for each burst, so what is not configured on a
 * port costs its packets nothing. Each function keeps the frames that are to go on,
 * and returns how many. */
#pragma once

#include "fwdd/worker.h"

/* After each commit. */
void choose_detours(struct worker *worker);

/* `slot` may become that of a virtual port. */
unsigned detour_input(struct worker *worker, unsigned *slot, struct rte_mbuf **frames,
                      unsigned count);

/* None is kept of a virtual port's frames. */
unsigned detour_output(struct worker *worker, unsigned slot, struct rte_mbuf **frames,
                       unsigned count);
