#include "mgmtd/commit/merge.h"

#include "schema/diff.h"
#include "schema/load.h"

struct tree *merge_changes(const struct tree *base, const struct tree *mine,
                           const struct tree *theirs, struct report *report)
{
	g_autofree char *patch = tree_diff(base, mine, &(struct print_options){0}, report);

	return tree_load(theirs, patch, strlen(patch), &(struct load_options){LOAD_PATCH}, report);
}
