/* A configuration that is being edited.
 *
 * Its tree is copied only when it is about to change while someone else holds
 * it, so a run of edits costs one copy, and a reader needs no lock. */
#pragma once

#include "mgmtd/commit/committer.h"

struct candidate {
	struct change change;
	bool lent;                /* someone else may hold change.tree */
	struct tree *latest_head; /* the last one that it followed, or tried to */
};

/* Starts again from `head`. */
void candidate_reset(struct candidate *candidate, struct tree *head);
void candidate_clear(struct candidate *candidate);

bool candidate_has_changes(const struct candidate *candidate);

/* Carries the edits over to a new head. If they conflict with it, they stay as they are. */
bool candidate_rebase(struct candidate *candidate, struct tree *head, struct report *report);

/* The same, once for each head, leaving a conflict for the commit to report. */
void candidate_follow(struct candidate *candidate, struct tree *head);

/* The tree, to change in place. */
struct tree *candidate_edit(struct candidate *candidate);

/* Takes over `tree`. */
void candidate_replace(struct candidate *candidate, struct tree *tree);

/* New references, to trees that will not change. */
struct change candidate_lend(struct candidate *candidate);
