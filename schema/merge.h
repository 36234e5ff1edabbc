/* The three-way merge by which one commit never undoes another. */
#pragma once

#include "schema/report.h"
#include "schema/tree.h"

/* A new tree: `theirs`, with what `mine` has changed since `base`. NULL after
 * reporting each statement that the two have changed in different ways. */
struct tree *tree_merge(const struct tree *base, const struct tree *mine, const struct tree *theirs,
                        struct report *report);
