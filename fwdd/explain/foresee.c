#include "fwdd/explain/foresee.h"

#include "fwdd/flow/review.h"

enum close_reason foresee_close(struct worker *worker, const struct session_report *report,
                                const struct snapshot *candidate)
{
	const struct session *session =
		session_at(&worker->sessions, (report->id - 1) / worker->options.workers + 1);
	struct decision decision;

	return session_verdict(worker, candidate, session, &decision);
}
