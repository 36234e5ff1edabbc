#include "schema/merge.h"

#include "schema/editing/moves.h"
#include "schema/model/findings.h"
#include "schema/model/subtree.h"

/* In each function, `base` is what both started from, and may be NULL.
 * `result` starts as theirs. */
static void merge_children(const struct node *base, const struct node *mine, struct node *result,
                           struct report *report);

static void report_conflict(struct report *report, const struct node *node)
{
	report_error(
		report, node,
		"another user has changed this as well; look at it again and redo your change");
}

static void merge_tags(const struct node *base, const struct node *mine, struct node *result,
                       struct report *report)
{
	const char *comment = base ? base->comment : NULL;
	unsigned changed = (base ? base->marks : 0) ^ mine->marks;

	result->marks = (result->marks & ~changed) | (mine->marks & changed);
	if (!g_strcmp0(comment, mine->comment))
		return;
	if (g_strcmp0(comment, result->comment) && g_strcmp0(mine->comment, result->comment))
		report_conflict(report, mine);
	node_set_comment(result, mine->comment);
}

static void merge_node(const struct node *base, const struct node *mine, struct node *parent,
                       struct report *report)
{
	struct node *result = node_find_like(parent, mine);
	bool value_changed = !base || !node_same_keys(base, mine);

	if (node_equal(base, mine))
		return;
	if (result ? value_changed && !node_same_keys(result, mine) &&
	                     !(base && node_same_keys(base, result))
	           : base || node_rival(parent, mine->statement)) {
		report_conflict(report, mine);
		return;
	}
	if (value_changed) {
		result = node_add(parent, mine->statement, node_keys(mine));
		result->line = mine->line;
	}
	merge_tags(base, mine, result, report);
	merge_children(base, mine, result, report);
}

/* What I added or moved follows the entry that it follows in mine. What I only
 * appended stays last, behind what they appended. */
static void merge_order(const struct series *base, const struct series *mine, struct node *result)
{
	const struct node *old_parent = base->first->parent, *last_old = mine->last;
	g_autoptr(GHashTable) in_place = entries_in_place(base, mine, NULL);
	struct node *previous = NULL;

	while (last_old && !node_find_like(old_parent, last_old))
		last_old = last_old->previous;
	for (const struct node *entry = mine->first; last_old && entry != last_old->next;
	     entry = entry->next) {
		struct node *merged = node_find_like(result, entry);
		if (merged && !g_hash_table_contains(in_place, entry))
			node_move_after(merged, previous);
		previous = merged ?: previous;
	}
}

static void merge_deletion(const struct node *base, struct node *parent, struct report *report)
{
	struct node *result = node_find_like(parent, base);
	const struct statement *statement = base->statement;

	if (!result)
		return;
	if (node_equal(base, result)) {
		node_free(result);
	} else if (statement->kind == STATEMENT_CONTAINER && !statement->presence) {
		/* A level goes with its last statement, which is no reason to lose theirs. */
		child_foreach(child, base)
			merge_deletion(child, result, report);
		if (!result->children)
			node_free(result);
	} else {
		report_conflict(report, result);
	}
}

static void merge_children(const struct node *base, const struct node *mine, struct node *result,
                           struct report *report)
{
	child_foreach(old, base)
		if (!node_find_like(mine, old))
			merge_deletion(old, result, report);
	child_foreach(child, mine) {
		const struct node *old = node_find_like(base, child);
		if (old && !node_equal(old, child) && old->statement->kind == STATEMENT_CONTAINER &&
		    !old->statement->presence && !node_rival(result, old->statement))
			node_add(result, old->statement, node_keys(old));
		merge_node(old, child, result, report);
	}
	for (const struct series *series = mine->children; series; series = series->next)
		if (series->entered && node_series(base, series->statement))
			merge_order(node_series(base, series->statement), series, result);
}

struct tree *tree_merge(const struct tree *base, const struct tree *mine, const struct tree *theirs,
                        struct report *report)
{
	unsigned earlier_errors = report_error_count(report);
	g_autoptr(tree_t) result = tree_copy(theirs);

	merge_children(base->root, mine->root, result->root, report);
	return report_error_count(report) == earlier_errors ? g_steal_pointer(&result) : NULL;
}
