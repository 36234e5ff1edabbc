#include "fwdd/explain/foresee.h"

#include "fwdd/flow/review.h"

static bool is_routed_both_ways(const struct snapshot *snapshot, const struct fib *fib,
                                const struct session *session)
{
	for (enum direction direction = FORWARD; direction <= REVERSE; direction++) {
		const struct flow_key *back = &session->wings[!direction].key;
		struct route route;

		if (route_find(snapshot, fib,
		               direction == FORWARD ? session->routed : back->instance,
		               back->family, key_address(back, SOURCE), 0, &route) != DROP_NONE)
			return false;
	}
	return true;
}

enum close_reason foresee_close(struct worker *worker, const struct session_report *report,
                                const struct snapshot *candidate, const struct fib *fib)
{
	const struct session *session =
		session_at(&worker->sessions, (report->id - 1) / worker->options.workers + 1);
	struct decision decision;
	enum close_reason reason = session_verdict(worker, candidate, fib, session, &decision);

	/* Without a route it would stay in the table, but to its users it is cut all the same. */
	if (reason != CLOSE_POLICY &&
	    is_routed_both_ways(worker->snapshot, worker->options.fib, session) &&
	    !is_routed_both_ways(candidate, fib, session))
		return CLOSE_ROUTE;
	return reason;
}
