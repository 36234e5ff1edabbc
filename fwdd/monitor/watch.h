/* Where a worker shows packets to its probes.
 *
 * Callers test `probe_count` first, so with no monitor a burst costs one branch. */
#pragma once

#include "fwdd/monitor/probe.h"
#include "fwdd/worker.h"

/* On the worker's thread. Adding fails if it has MAX_PROBES, and removing never does. */
bool worker_add_probe(struct worker *worker, struct probe *probe);
void worker_remove_probe(struct worker *worker, const struct probe *probe);

/* Frames as they are on the wire. */
__rte_cold void watch_frames(struct worker *worker, unsigned port, struct rte_mbuf *const *frames,
                             unsigned count, bool outgoing);

__rte_cold void watch_dropped_packet(struct worker *worker, const struct packet *packet,
                                     enum drop_reason reason);
__rte_cold void watch_dropped_frame(struct worker *worker, const struct rte_mbuf *frame,
                                    enum unit_id unit, enum drop_reason reason);
