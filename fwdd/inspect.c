#include "fwdd/inspect.h"

#include "fwdd/flow/lifetime.h"
#include "fwdd/flow/report.h"
#include "fwdd/flow/review.h"
#include "fwdd/worker.h"

const struct worker_counters *worker_counters(struct worker *worker)
{
	worker->counters.sessions = worker->sessions.count;
	worker->counters.max_sessions = worker->sessions.capacity;
	return &worker->counters;
}

void worker_clear_counters(struct worker *worker)
{
	worker->counters = (struct worker_counters){0};
}

struct unit_traffic worker_unit_traffic(const struct worker *worker, enum unit_id unit)
{
	return worker->unit_traffic[unit];
}

bool worker_visit_sessions(struct worker *worker, uint32_t *cursor, unsigned steps,
                           session_visit_fn *visit, void *context)
{
	for (; steps && *cursor < worker->sessions.used; steps--) {
		struct session *session = session_at(&worker->sessions, ++*cursor);

		/* A listing just after a commit must not show what the commit closed. */
		if (!session_is_open(session) || !session_outlives_commits(worker, session))
			continue;

		struct session_report report = session_report(worker, session);
		if (visit(&report, context))
			session_close(worker, session, CLOSE_CLEARED);
	}
	return *cursor < worker->sessions.used;
}

void worker_count_drops(struct worker *worker, enum drop_reason reason, uint64_t count)
{
	worker->counters.drops[reason] += count;
}

void worker_drop_frames(struct worker *worker, enum drop_reason reason,
                        struct rte_mbuf *const *frames, unsigned count)
{
	for (unsigned i = 0; i < count; i++)
		drop_frame(worker, frames[i], NO_UNIT, reason);
}
