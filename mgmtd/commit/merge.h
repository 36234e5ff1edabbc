/* Carrying one editor's changes over to a newer configuration. */
#pragma once

#include "schema/report.h"
#include "schema/tree.h"

/* `theirs` with the changes from `base` to `mine`; NULL after reporting a conflict. */
struct tree *merge_changes(const struct tree *base, const struct tree *mine,
                           const struct tree *theirs, struct report *report);
