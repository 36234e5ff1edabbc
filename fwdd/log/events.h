/* Where the pipeline logs. Callers test the policy's or the session's flag first,
 * so what is not logged costs one branch. */
#pragma once

#include "fwdd/flow/decide.h"
#include "fwdd/worker.h"

/* Also marks the session SESSION_LOGGED, if its close is to be logged. */
__rte_cold void log_session_open(struct worker *worker, struct session *session,
                                 const struct decision *decision);
__rte_cold void log_session_close(struct worker *worker, const struct session *session,
                                  enum close_reason reason);
__rte_cold void log_denial(struct worker *worker, const struct packet *packet,
                           const struct decision *decision);
__rte_cold void log_screen_alarm(struct worker *worker, const struct packet *packet,
                                 const struct zone *zone, enum screen_check check);
