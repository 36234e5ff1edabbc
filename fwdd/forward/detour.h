/* What a burst passes between its port and the router, on the ports that need it.
 *
 * The test for a detour is one bit for each burst, so what is not configured on a
 * port costs its packets nothing. */
#pragma once

#include "fwdd/worker.h"

/* After each commit. */
void choose_detours(struct worker *worker);

/* Keeps the frames that the router is to receive, and returns how many. `slot` may
 * become that of a virtual port. */
unsigned detour_input(struct worker *worker, unsigned *slot, struct rte_mbuf **frames,
                      unsigned count);

/* Sends the frames that were queued for a port. */
void detour_output(struct worker *worker, unsigned slot, struct rte_mbuf *const *queued,
                   unsigned count);
