#include "schema/model/subtree.h"

#include "schema/language/declare.h"
#include "schema/model/general.h"

struct node *node_add_like(struct node *parent, const struct node *model)
{
	struct node *node = node_add(parent, model->statement, node_keys(model));

	node->marks = model->marks;
	node->line = model->line;
	node_set_comment(node, model->comment);
	return node;
}

void node_copy_children(struct node *to, const struct node *from, unsigned skipped)
{
	struct node *(*add)(struct node *, const struct node *) =
		to->children ? node_add_like : node_add_twin;

	child_foreach(child, from)
		if (!(child->marks & skipped))
			node_copy_children(add(to, child), child, skipped);
}

struct node *node_copy_path(struct node *root, const struct node *node)
{
	if (!node->parent)
		return root;
	return node_add(node_copy_path(root, node->parent), node->statement, node_keys(node));
}

struct node *node_counterpart(const struct node *root, const struct node *node)
{
	if (!node->parent)
		return (struct node *)root;
	return node_find_like(node_counterpart(root, node->parent), node);
}

struct node *node_root(const struct node *node)
{
	while (node->parent)
		node = node->parent;
	return (struct node *)node;
}

const struct node *node_group(const struct node *node)
{
	while (node->depth > 1)
		node = node->parent;
	return node->statement == statement_child(schema_root(), "groups") ? node : NULL;
}

bool node_same_tags(const struct node *a, const struct node *b)
{
	return a->marks == b->marks && !g_strcmp0(a->comment, b->comment);
}

bool series_equal(const struct series *a, const struct series *b)
{
	if (!a || !b || a->length != b->length)
		return a == b;
	for (const struct node *x = a->first, *y = b->first; x; x = x->next, y = y->next)
		if (!node_equal(x, y))
			return false;
	return true;
}

bool node_same_children(const struct node *a, const struct node *b)
{
	const struct series *x = a->children, *y = b->children;

	for (; x && y && series_equal(x, y); x = x->next)
		y = y->next;
	return !x && !y;
}

bool node_equal(const struct node *a, const struct node *b)
{
	if (!a || !b)
		return a == b;
	return a->statement == b->statement && node_same_keys(a, b) && node_same_tags(a, b) &&
	       node_same_children(a, b);
}

static bool stands_alone(const struct node *node)
{
	if (node->statement->general)
		return general_usage(node->parent) & USAGE_NAMED;
	return node->statement->kind != STATEMENT_CONTAINER || node->statement->presence;
}

/* Removes the node if it is empty and means nothing so, and then its ancestors likewise. */
static void node_prune(struct node *node)
{
	if (node->parent && !node->children && !stands_alone(node))
		node_delete(node);
}

void node_delete(struct node *node)
{
	struct node *parent = node->parent;

	node_free(node);
	node_prune(parent);
}

static void collect(const struct node *node, char **names, GPtrArray *found)
{
	if (!*names) {
		g_ptr_array_add(found, (void *)node);
		return;
	}
	for (const struct node *entry = node_named(node, *names); entry; entry = entry->next)
		collect(entry, names + 1, found);
}

GPtrArray *node_collect(const struct node *root, const char *paths)
{
	g_auto(GStrv) alternatives = g_strsplit(paths, "|", -1);
	GPtrArray *found = g_ptr_array_new();

	for (char **path = alternatives; *path; path++) {
		g_auto(GStrv) names = split_words(*path);
		collect(root, names, found);
	}
	return found;
}
