/* Source NAT: choosing the address and port to which a new session's replies come.
 *
 * A unit's own address gives the same port to sessions with different peers. A
 * pool gives each port to one session. Either way, a port whose replies steer to
 * this worker is preferred. */
#pragma once

#include "fwdd/flow/decide.h"
#include "fwdd/worker.h"

/* The reverse wing's key, and what has been taken to make it. */
struct reply_key {
	struct flow_key key;
	uint8_t holdings; /* SESSION_HOLDS_PORT or SESSION_HOLDS_ADDRESS */
};

/* The key is one that no other session has. */
enum drop_reason choose_reply_key(struct worker *worker, const struct decision *decision,
                                  struct reply_key *reply);

void release_reply_key(struct worker *worker, const struct flow_key *key, uint8_t holdings);

/* Whether choose_reply_key() could still come to this key. */
bool reply_key_stands(const struct decision *decision, const struct flow_key *key);
