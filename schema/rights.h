/* Confining a user to a part of the configuration.
 *
 * Rights are judged on trees, never on commands, so they hold for every way to
 * make a change: a typed line, a file, a rollback or a group. */
#pragma once

#include "schema/report.h"
#include "schema/tree.h"

struct rights {
	/* `path` is all the words of a statement that has nothing below it, without
	 * the "groups NAME" of one in a group. */
	bool (*cover)(const char *path, bool secret, const void *context);
	const void *context;
};

/* Removes from a tree, which nobody else may hold, what the rights do not cover. */
void tree_keep_covered(struct tree *tree, const struct rights *rights);

/* Whether they cover all that differs, both as written and with groups expanded.
 * If not, reports the first statement that they do not. */
bool rights_cover_change(const struct rights *rights, const struct tree *from,
                         const struct tree *to, struct report *report);
