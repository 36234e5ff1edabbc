/* What the files of the committer share. */
#pragma once

#include "mgmtd/commit/committer.h"

struct committer {
	struct store *store;
	const struct backend *backends;

	/* Held through each commit and each tick. */
	GMutex commit_lock;
	bool applied;        /* every backend has the status's plan */
	gint64 retry_uptime; /* when to apply it again, if not */
	char *invalid_head;  /* why the plan is a stand-in for the head, or NULL */
	gint64 scheduled_time;
	commit_listener_fn *listener; /* or NULL */
	void *listener_context;
	/* The last head and its plan. The next tick frees them, which a commit need not wait for.
	 */
	struct commit_status retired;

	/* Changing the status takes both locks, so either is enough to read it. */
	GMutex status_lock;
	struct commit_status status;
};

/* Each of these needs the commit lock. */

void state_set_head(struct committer *committer, struct tree *head, struct commit_plan *plan);
void state_set_deadline(struct committer *committer, struct deadline deadline);
/* NULL says that the plan is applied. */
void state_set_applied(struct committer *committer, const GError *failure);
/* Logs it and tells every session. */
void state_announce(struct committer *committer, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Checks, stages, applies and promotes. The revision's text is that of `tree`. */
bool commit_tree(struct committer *committer, struct tree *tree, struct revision revision,
                 bool full, struct report *report);

/* Plans and applies the head afresh if a DHCP lease has come, gone or changed. */
void follow_leases(struct committer *committer);

/* Applies the status's plan to every backend. */
void apply_head(struct committer *committer);
