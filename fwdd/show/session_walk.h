/* Going through every worker's sessions from the control thread, a few at a time,
 * so that forwarding goes on and memory stays flat. */
#pragma once

#include "fwdd/inspect.h"
#include "fwdd/show/answer.h"

struct session_walk {
	/* Runs on the worker's thread, so it must be brief. NULL chooses all. */
	bool (*chooses)(const struct session_report *session, void *context);
	/* Runs on the caller's thread for each one chosen, and may block. */
	void (*take)(const struct session_report *session, void *context);
	void *context;
	const struct snapshot *cut_by; /* if set, only sessions that it would close are chosen */
	bool close;                    /* those chosen */
};

/* Gives how many were chosen. Stops early if the reader of `answer` goes away. */
uint64_t walk_sessions(struct answer *answer, const struct session_walk *walk);

/* The sum of all workers' counters. */
struct worker_counters sum_counters(const struct answer *answer);
