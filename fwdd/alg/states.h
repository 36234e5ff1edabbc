/* What the gateways keep beside a session. Only this folder includes it.
 *
 * A session has no room for a pointer, so its state is found by its number. */
#pragma once

#include "fwdd/alg/control.h"

union alg_state {
	struct control control;
	struct pinhole related; /* by which it came */
	uint32_t next_free;
};

/* There must be room. The caller fills it in. */
union alg_state *alg_state_add(struct worker *worker, const struct session *session);
union alg_state *alg_state(const struct worker *worker, const struct session *session);
void alg_state_remove(struct worker *worker, const struct session *session);
