/* Opening and closing a session, with all that it holds elsewhere: its places in
 * the index and the wheel, its claim, and its NAT port. */
#pragma once

#include "fwdd/flow/decide.h"
#include "fwdd/worker.h"

/* For a first packet that `decision` permits. */
enum drop_reason session_open(struct worker *worker, const struct packet *packet,
                              const struct decision *decision, struct session **opened);

/* Remembers a refusal for a few seconds, if `drop-flow` leaves room for it. */
void session_open_denied(struct worker *worker, const struct packet *packet,
                         const struct decision *decision);

void session_close(struct worker *worker, struct session *session, enum close_reason reason);

/* Takes zones, policy and route from a decision that permits the session, and
 * makes both wings stale. */
void session_adopt(const struct worker *worker, struct session *session,
                   const struct decision *decision);

/* For how many seconds it may now be idle. */
uint32_t session_timeout(const struct worker *worker, const struct session *session);

/* Moves it in the wheel to when it would expire. */
void session_reschedule(struct worker *worker, struct session *session);

/* Why it is over, if it expires or is replaced now. */
enum close_reason session_natural_end(const struct session *session);

/* Only translation can part a session's wings. */
static inline bool may_be_claimed(const struct worker *worker)
{
	return worker->options.workers > 1 && worker->snapshot->nat.rules.count;
}
