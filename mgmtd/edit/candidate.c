#include "mgmtd/edit/candidate.h"

#include "schema/merge.h"

static void set_tree(struct tree **slot, const struct tree *tree)
{
	struct tree *next = tree_ref(tree);

	g_clear_pointer(slot, tree_unref);
	*slot = next;
}

void candidate_reset(struct candidate *candidate, struct tree *head)
{
	set_tree(&candidate->change.base, head);
	set_tree(&candidate->change.tree, head);
	set_tree(&candidate->latest_head, head);
	candidate->lent = true;
}

void candidate_clear(struct candidate *candidate)
{
	g_clear_pointer(&candidate->change.base, tree_unref);
	g_clear_pointer(&candidate->change.tree, tree_unref);
	g_clear_pointer(&candidate->latest_head, tree_unref);
}

bool candidate_has_changes(const struct candidate *candidate)
{
	const struct change *change = &candidate->change;

	return change->tree != change->base && !tree_equal(change->tree, change->base);
}

bool candidate_rebase(struct candidate *candidate, struct tree *head, struct report *report)
{
	struct change *change = &candidate->change;

	if (!candidate_has_changes(candidate)) {
		candidate_reset(candidate, head);
		return true;
	}

	struct tree *merged = tree_merge(change->base, change->tree, head, report);
	set_tree(&candidate->latest_head, head);
	if (merged) {
		set_tree(&change->base, head);
		candidate_replace(candidate, merged);
	}
	return merged;
}

void candidate_follow(struct candidate *candidate, struct tree *head)
{
	g_autoptr(report_t) conflicts = candidate->latest_head != head ? report_new() : NULL;

	if (conflicts)
		candidate_rebase(candidate, head, conflicts);
}

struct tree *candidate_edit(struct candidate *candidate)
{
	if (candidate->lent) {
		candidate_replace(candidate, tree_copy(candidate->change.tree));
		candidate->lent = false;
	}
	return candidate->change.tree;
}

void candidate_replace(struct candidate *candidate, struct tree *tree)
{
	tree_unref(candidate->change.tree);
	candidate->change.tree = tree;
	candidate->lent = true;
}

struct change candidate_lend(struct candidate *candidate)
{
	candidate->lent = true;
	return (struct change){tree_ref(candidate->change.base), tree_ref(candidate->change.tree)};
}
