#include "schema/rights.h"

#include "schema/checking/groups.h"
#include "schema/model/general.h"
#include "schema/model/subtree.h"
#include "schema/model/words.h"

static void append_path(GString *path, const struct node *node)
{
	if (!node->parent || node == node_group(node))
		return;
	append_path(path, node->parent);
	append_node(path, node);
}

static bool covers(const struct rights *rights, const struct node *node)
{
	g_autoptr(GString) path = g_string_new(NULL);

	append_path(path, node);
	return rights->cover(path->str, node_is_secret(node), rights->context);
}

static void keep_covered(struct node *parent, const struct rights *rights)
{
	child_foreach(child, parent) {
		bool was_level = child->children;

		keep_covered(child, rights);
		if (!child->children && (was_level || !covers(rights, child)))
			node_free(child);
	}
}

void tree_keep_covered(struct tree *tree, const struct rights *rights)
{
	keep_covered(tree->root, rights);
}

/* These return the first statement that is not covered, or NULL. */

static const struct node *uncovered_in(const struct node *node, const struct rights *rights)
{
	const struct node *found = NULL;

	if (!node->children)
		return covers(rights, node) ? NULL : node;
	child_foreach(child, node)
		found = found ?: uncovered_in(child, rights);
	return found;
}

static const struct node *uncovered_in_either(const struct node *a, const struct node *b,
                                              const struct rights *rights)
{
	return uncovered_in(a, rights) ?: uncovered_in(b, rights);
}

static const struct node *next_in_both(const struct node *entry, const struct node *other_parent)
{
	while (entry && !node_find_like(other_parent, entry))
		entry = entry->next;
	return entry;
}

/* Moving one policy past another changes what both do. */
static const struct node *uncovered_move(const struct series *series, const struct node *new,
                                         const struct rights *rights)
{
	const struct series *after = node_series(new, series->statement);
	const struct node *old = series->first->parent, *found = NULL;
	const struct node *a = series->first, *b = after ? after->first : NULL;

	for (; !found && (a = next_in_both(a, new)) && (b = next_in_both(b, old));
	     a = a->next, b = b->next)
		if (!node_same_keys(a, b))
			found = uncovered_in_either(a, b, rights);
	return found;
}

static const struct node *uncovered_change(const struct node *old, const struct node *new,
                                           const struct rights *rights)
{
	const struct node *found = NULL;

	child_foreach(before, old) {
		const struct node *after = node_find_like(new, before);

		if (!after)
			found = uncovered_in(before, rights);
		else if (!node_same_keys(before, after) || !node_same_tags(before, after))
			found = uncovered_in_either(before, after, rights);
		else
			found = uncovered_change(before, after, rights);
		if (!found && !before->previous && before->series->entered)
			found = uncovered_move(before->series, new, rights);
		if (found)
			return found;
	}
	child_foreach(after, new)
		if (!found && !node_find_like(old, after))
			found = uncovered_in(after, rights);
	return found;
}

static bool check(const struct rights *rights, const struct tree *from, const struct tree *to,
                  struct report *report)
{
	const struct node *found = uncovered_change(from->root, to->root, rights);
	if (!found)
		return true;

	/* The user may not be one who may see the value. */
	g_autofree char *path = node_path(found->parent);
	report_error(report, NULL,
	             "permission denied: your login class may not change this in %s%s]",
	             *path ? "[edit " : "[edit", path);
	return false;
}

bool rights_cover_change(const struct rights *rights, const struct tree *from,
                         const struct tree *to, struct report *report)
{
	if (!check(rights, from, to, report))
		return false;

	g_autoptr(report_t) unheard = report_new();
	g_autoptr(tree_t) old = tree_inherit(from, unheard), new = tree_inherit(to, unheard);
	if (!old || !new) {
		report_error(report, NULL,
		             "permission denied: the groups add too many statements "
		             "to see what this would change");
		return false;
	}
	return check(rights, old, new, report);
}
