/* Gathering fragments, so that a firewall decides on whole datagrams.
 *
 * Nothing is copied: once a datagram is complete and no two fragments overlap,
 * they go on as a train, in their original sizes. Until then none passes. The
 * number of fragments that wait is bounded, and the oldest make way. */
#pragma once

#include "fwdd/worker.h"

struct reassembly *reassembly_new(void);
void reassembly_free(struct reassembly *reassembly);

/* Keys a fragment by its datagram's id, so that all of them steer to one worker. */
void key_by_datagram(struct packet *fragment);

/* Takes a fragment. A finished train is handed to the owner of its flow. */
void reassemble(struct worker *worker, struct packet *fragment);

void expire_fragments(struct worker *worker);
