/* `show security flow session` and `clear security flow session`. */
#include "fwdd/show/session_filter.h"
#include "fwdd/show/session_row.h"
#include "fwdd/show/session_walk.h"
#include "fwdd/show/show.h"

struct listing {
	struct answer *answer;
	struct session_filter filter;
	bool extensive;
};

static bool is_listed(const struct session_report *session, void *context)
{
	const struct listing *listing = context;
	return filter_passes(&listing->filter, session);
}

static void write_session(const struct session_report *session, void *context)
{
	const struct listing *listing = context;

	answer_write(listing->answer, "flow-session",
	             session_row(listing->answer->snapshot, session, listing->extensive));
}

static void count_by_fate(const struct session_report *session, void *counts)
{
	((uint64_t *)counts)[session->denied]++;
}

static void write_summary(struct answer *answer)
{
	struct worker_counters counters = sum_counters(answer);
	uint64_t counts[2] = {0};
	json_t *row = json_object();

	walk_sessions(answer, &(struct session_walk){.take = count_by_fate, .context = counts});
	put_number(row, "active-unicast-sessions", counts[false]);
	put_number(row, "failed-sessions", counters.drops[DROP_SESSIONS_FULL]);
	put_number(row, "active-drop-flow-sessions", counts[true]);
	put_number(row, "active-sessions", counts[false] + counts[true]);
	put_number(row, "active-session-valid", counts[false]);
	put_number(row, "max-sessions", counters.max_sessions);
	answer_write(answer, "flow-session-summary-information", row);
}

ANSWER(show_sessions)
{
	struct listing listing = {.answer = answer};
	bool summary = answer_argument(answer, "summary");

	if (!read_session_filter(answer, &listing.filter, error))
		return false;
	if (summary && !listing.filter.any && !answer->candidate) {
		write_summary(answer);
		return true;
	}
	listing.extensive = answer_argument(answer, "extensive") || listing.filter.id;
	answer_open(answer, "flow-session-information");
	uint64_t count = walk_sessions(
		answer, &(struct session_walk){is_listed, summary ? NULL : write_session, &listing,
	                                       answer->candidate});
	answer_write(answer, "displayed-session-count", json_integer(count));
	return true;
}

ANSWER(clear_sessions)
{
	struct listing listing = {.answer = answer};

	if (!read_session_filter(answer, &listing.filter, error))
		return false;
	struct session_walk walk = {
		.chooses = listing.filter.any ? is_listed : NULL,
		.context = &listing,
		.close = true,
	};
	answer_open(answer, "flow-session-information");
	answer_write(answer, "cleared-session-count", json_integer(walk_sessions(answer, &walk)));
	return true;
}
