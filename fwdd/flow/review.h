/* Keeping live sessions true to the configuration and the routes.
 *
 * A commit or a route change only moves a generation on. Each wing catches up when
 * its next packet comes, before that packet passes; a sweep sees to idle ones. */
#pragma once

#include "fwdd/flow/decide.h"
#include "fwdd/worker.h"

/* How the session's first packet would arrive now. */
struct arrival session_arrival(const struct worker *worker, const struct session *session);

/* Why `snapshot` would close the session, or CLOSE_NONE. It changes nothing, so
 * it can answer for a candidate. With CLOSE_NONE and no decision->route.unit, the
 * session has no route, and waits for one. */
enum close_reason session_verdict(const struct worker *worker, const struct snapshot *snapshot,
                                  const struct fib *fib, const struct session *session,
                                  struct decision *decision);

/* These return false if they have closed the session. */
bool session_outlives_commits(struct worker *worker, struct session *session);
bool wing_refresh(struct worker *worker, struct wing *wing);

/* Makes a wing current, with the rewrite for this route. */
void wing_set_route(struct worker *worker, struct wing *wing, const struct route *route);

enum ingress_verdict {
	INGRESS_ALLOWED,
	INGRESS_REFUSED,
	INGRESS_CLOSED_SESSION,
};

/* For a packet that has a current wing's key, but came another way than the last. */
enum ingress_verdict wing_review_ingress(struct worker *worker, struct wing *wing,
                                         ingress_t ingress);
