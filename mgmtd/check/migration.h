/* What must be deactivated for the rest of a configuration to commit.
 *
 * Deactivating one statement can break another that needs it, so the lines are
 * found by trying them, round after round, with the checks of a real commit. */
#pragma once

#include "schema/report.h"
#include "schema/tree.h"

typedef struct migration {
	GPtrArray *unsupported; /* paths */
	GPtrArray *broken;      /* paths that are wrong, or cannot stand without the others */
	struct tree *rest;      /* the configuration with all of those deactivated */
	bool commits;           /* whether `rest` does */
} migration_t;

/* `report` holds what committing the tree found. */
struct migration migration_find(const struct tree *tree, const struct report *report);
void migration_clear(struct migration *migration);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(migration_t, migration_clear)

/* How many set lines of each top-level stanza take effect, as "interfaces 24, security 40". */
char *migration_summary(const struct migration *migration, const struct report *report);
