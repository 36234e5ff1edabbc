/* The first stage: from a port's frames to parsed IP packets that need a session.
 *
 * All else leaves the batch here: ARP, traffic for the link itself, switched
 * labels, plainly routed packets, and whatever is malformed.
 *
 * A worker that is alone owns every packet, so it hashes each as it goes. */
#pragma once

#include "fwdd/worker.h"

void receive_frames(struct worker *worker, unsigned port, struct rte_mbuf **frames, unsigned count,
                    struct batch *batch);
