/* The wings that live on another worker than the one they steer to.
 *
 * Source NAT can usually pick a port whose replies steer home. Other translations
 * cannot, so the session's owner claims the reverse wing's hash here, and a
 * worker that finds no session for a packet looks for a claim on it. This table
 * is shared, and takes no lock. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

struct claims {
	_Atomic uint64_t *slots; /* most of a hash, and its owner in the low byte; or 0 */
	uint32_t group_count;
};

void claims_init(struct claims *claims, uint32_t max_sessions);
void claims_release(struct claims *claims);

/* Returns false if there is no room. */
bool claim_add(struct claims *claims, uint64_t hash, unsigned owner);
void claim_remove(struct claims *claims, uint64_t hash, unsigned owner);

/* Returns false if nobody claims it. */
bool claim_find(const struct claims *claims, uint64_t hash, unsigned *owner);
