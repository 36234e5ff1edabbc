/* Which worker a packet belongs to, and handing it over.
 *
 * A NIC's hash sees labels and not what is under them, so any worker may receive
 * any packet. Its owner follows from a symmetric hash of the inner 5-tuple, which
 * brings both wings of an untranslated session together. For the rest, see
 * fwdd/flow/claims.h. */
#pragma once

#include "fwdd/worker.h"

struct rte_ring *handoffs_new(void);
void handoffs_free(struct rte_ring *ring);

static inline unsigned owner_of(const struct worker *worker, const struct flow_key *key)
{
	if (worker->options.workers == 1)
		return 0;
	return (symmetric_hash(&worker->secret, key) >> 32) * worker->options.workers >> 32;
}

/* Leaves only this worker's own packets in the batch. */
void steer_to_owners(struct worker *worker, struct batch *batch);

/* `owner` may be this worker, which then meets the packets again in a later batch. */
void hand_off(struct worker *worker, unsigned owner, const struct packet *packets, unsigned count);

/* Returns false if there were none. */
bool take_handoffs(struct worker *worker, struct batch *batch);
