/* A configuration that has passed every check, with each backend's input.
 *
 * Making a plan touches nothing, so `savin check` and `commit check` stop there.
 * A plan is immutable, and its references are counted atomically. */
#pragma once

#include "mgmtd/commit/backends.h"
#include "schema/tree.h"

struct commit_plan {
	char *text; /* the configuration as it is stored */
	struct tree *effective;
	const struct node *config; /* the root of `effective` */
	struct network *network;
	unsigned rollbacks; /* how many earlier configurations to keep */
	const struct backend *backends;
	GPtrArray *inputs; /* of GBytes, one for each backend */
};

/* NULL if the configuration has errors, all of which are reported. `previous` is
 * the plan in force, or NULL. */
struct commit_plan *commit_plan_new(const struct tree *tree, const struct commit_plan *previous,
                                    struct report *report);
struct commit_plan *commit_plan_new_for(const struct backend *backends, const struct tree *tree,
                                        const struct commit_plan *previous, struct report *report);

struct commit_plan *commit_plan_ref(struct commit_plan *plan);
void commit_plan_unref(struct commit_plan *plan);
typedef struct commit_plan commit_plan_t;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(commit_plan_t, commit_plan_unref)

/* Applies the inputs that differ from those of `in_force`, up to the first failure. */
bool commit_plan_apply_changes(const struct commit_plan *plan, const struct commit_plan *in_force,
                               GError **error);

/* Applies every input. One backend's failure does not keep the rest from theirs,
 * so a dead daemon leaves no other on the wrong configuration. */
bool commit_plan_apply_all(const struct commit_plan *plan, GError **error);
