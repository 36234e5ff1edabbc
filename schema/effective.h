/* From what the operator wrote to what the backends read. */
#pragma once

#include "schema/report.h"
#include "schema/tree.h"

/* Expands groups, drops what is inactive, and checks types, references,
 * mandatory statements and fates. Inert statements are reported as
 * FINDING_INERT. Always returns a tree that a backend can read: what was
 * reported as wrong is left out, with all that cannot stand without it. So the
 * backends can add their own errors to the same report. */
struct tree *tree_effective(const struct tree *tree, struct report *report);

/* The paths of the implemented statements that no backend has read in any of
 * these effective trees. A fragment counts as read if one of its uses is. */
GStrv statements_never_read(const GPtrArray *trees);
