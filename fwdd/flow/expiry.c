#include "fwdd/flow/expiry.h"

#include "fwdd/flow/lifetime.h"
#include "fwdd/flow/review.h"

/* More than a turn's bursts usually open, so that expiry keeps up. */
#define STEPS_IN_TURN (2 * PORT_BURST)

void start_sweep(struct worker *worker)
{
	worker->sweep_cursor = worker->sessions.used;
	worker->swept_at = worker->now;
}

static bool turn_wheel(struct worker *worker)
{
	for (unsigned step = 0; step < STEPS_IN_TURN; step++) {
		struct session *session = wheel_due(&worker->wheel, &worker->sessions, worker->now);

		if (!session)
			return false;
		if (session_idle(session, worker->now) > session_timeout(worker, session))
			session_close(worker, session, session_natural_end(session));
		else
			session_reschedule(worker, session);
	}
	return true;
}

static bool ages_early(struct worker *worker)
{
	const struct flow_options *options = &worker->snapshot->flow;
	uint64_t percent = worker->ageing_early ? options->low_watermark : options->high_watermark;

	worker->ageing_early =
		options->early_ageout && options->high_watermark &&
		worker->sessions.count * 100UL >= sessions_open_to_all(&worker->sessions) * percent;
	return worker->ageing_early;
}

static bool sweep(struct worker *worker)
{
	for (unsigned step = 0; step < STEPS_IN_TURN && worker->sweep_cursor; step++) {
		struct session *session = session_at(&worker->sessions, worker->sweep_cursor--);

		if (session_is_open(session) && session_outlives_commits(worker, session) &&
		    !session_involves_host(session) && ages_early(worker) &&
		    session_idle(session, worker->now) > worker->snapshot->flow.early_ageout)
			session_close(worker, session, CLOSE_AGED_EARLY);
	}
	return worker->sweep_cursor;
}

bool expire_sessions(struct worker *worker)
{
	bool behind = turn_wheel(worker);

	if (!worker->sweep_cursor && worker->swept_at != worker->now && ages_early(worker))
		start_sweep(worker);
	return sweep(worker) || behind;
}
