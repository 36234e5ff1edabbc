#include "schema/model/node.h"

#include "schema/model/general.h"
#include "schema/model/order.h"

#define LONGEST_WITHOUT_INDEX 8

static int compare_keys(const void *left, const void *right, void *statement)
{
	return order_of_keys(statement, left, right);
}

/* The index of a list that keeps its order only finds entries, so the cheapest order will do. */
static int compare_bytes(const void *left, const void *right, void *statement)
{
	const char *const *a = left, *const *b = right;
	int order = 0;

	for (unsigned i = 0; !order && i < ((struct statement *)statement)->argument_count; i++)
		order = g_strcmp0(a[i], b[i]);
	return order;
}

static bool keys_equal(const struct statement *statement, const char *const *a,
                       const char *const *b)
{
	for (unsigned i = 0; i < statement->argument_count; i++)
		if (g_strcmp0(a[i], b[i]))
			return false;
	return true;
}

bool node_same_keys(const struct node *a, const struct node *b)
{
	return keys_equal(a->statement, node_keys(a), node_keys(b));
}

struct node *node_new_root(void)
{
	struct node *root = g_new0(struct node, 1);

	root->statement = schema_root();
	return root;
}

static void replace_string(char **string, const char *text)
{
	char *old = *string;

	*string = text ? g_ref_string_new(text) : NULL;
	if (old)
		g_ref_string_release(old);
}

void node_set_comment(struct node *node, const char *comment)
{
	replace_string(&node->comment, comment);
}

static void destroy(struct node *node)
{
	node_clear(node);
	for (unsigned i = 0; i < MAX_KEYS; i++)
		replace_string(&node->keys[i], NULL);
	replace_string(&node->comment, NULL);
	g_free(node);
}

static void remove_series(struct node *parent, struct series *series)
{
	struct series **link = &parent->children;

	while (*link != series)
		link = &(*link)->next;
	*link = series->next;
	for (struct node *entry = series->first, *next; entry; entry = next) {
		next = entry->next;
		destroy(entry);
	}
	g_clear_pointer(&series->index, g_tree_unref);
	g_free(series);
}

void node_clear(struct node *node)
{
	while (node->children)
		remove_series(node, node->children);
}

static void unlink_entry(struct node *entry)
{
	*(entry->previous ? &entry->previous->next : &entry->series->first) = entry->next;
	*(entry->next ? &entry->next->previous : &entry->series->last) = entry->previous;
}

static void link_after(struct node *entry, struct node *previous)
{
	entry->previous = previous;
	entry->next = previous ? previous->next : entry->series->first;
	*(entry->previous ? &entry->previous->next : &entry->series->first) = entry;
	*(entry->next ? &entry->next->previous : &entry->series->last) = entry;
}

void node_move_after(struct node *entry, struct node *previous)
{
	if (entry == previous)
		return;
	unlink_entry(entry);
	link_after(entry, previous);
}

void node_free(struct node *node)
{
	struct series *series = node->series;

	if (series) {
		unlink_entry(node);
		if (series->index)
			g_tree_remove(series->index, node->keys);
		if (!--series->length)
			remove_series(node->parent, series);
	}
	destroy(node);
}

struct series *node_series(const struct node *parent, const struct statement *statement)
{
	struct series *series = parent ? parent->children : NULL;

	while (series && series->statement != statement)
		series = series->next;
	return series;
}

struct node *node_find(const struct node *parent, const struct statement *statement,
                       const char *const *keys)
{
	const struct series *series = node_series(parent, statement);

	if (!series)
		return NULL;
	if (!statement_repeats(statement) || keys_equal(statement, node_keys(series->last), keys))
		return series->last;
	if (series->index)
		return g_tree_lookup(series->index, keys);

	struct node *entry = series->first;
	while (entry && !keys_equal(statement, node_keys(entry), keys))
		entry = entry->next;
	return entry;
}

struct node *node_find_like(const struct node *parent, const struct node *model)
{
	return node_find(parent, model->statement, node_keys(model));
}

struct node *node_named(const struct node *parent, const char *name)
{
	const struct series *series =
		parent ? node_series(parent, statement_child(parent->statement, name)) : NULL;

	return series ? series->first : NULL;
}

struct node *node_rival(const struct node *parent, const struct statement *statement)
{
	for (const struct series *series = parent->children; series && statement->choice;
	     series = series->next)
		if (series->statement != statement &&
		    series->statement->choice == statement->choice)
			return series->first;
	return NULL;
}

static struct series *add_series(struct node *parent, const struct statement *statement)
{
	const struct node *rival = node_rival(parent, statement);

	if (rival)
		remove_series(parent, rival->series);

	struct series **link = &parent->children;
	while (*link && (*link)->statement->rank < statement->rank)
		link = &(*link)->next;

	struct series *series = g_new(struct series, 1);
	*series = (struct series){.statement = statement};
	series->entered = statement->kind == STATEMENT_WORD ? general_keeps_order(parent)
	                                                    : statement->entered;
	series->next = *link;
	return *link = series;
}

static void build_index(struct series *series)
{
	series->index = g_tree_new_with_data(series->entered ? compare_bytes : compare_keys,
	                                     (void *)series->statement);
	for (struct node *entry = series->first; entry; entry = entry->next)
		g_tree_insert(series->index, entry->keys, entry);
}

static void insert_entry(struct series *series, struct node *entry)
{
	struct node *previous = series->last;

	if (++series->length > LONGEST_WITHOUT_INDEX && !series->index)
		build_index(series);
	if (series->index) {
		GTreeNode *place = g_tree_insert_node(series->index, entry->keys, entry);
		if (!series->entered) {
			place = g_tree_node_previous(place);
			previous = place ? g_tree_node_value(place) : NULL;
		}
	} else if (!series->entered) {
		while (previous &&
		       order_of_keys(series->statement, node_keys(previous), node_keys(entry)) > 0)
			previous = previous->previous;
	}
	entry->series = series;
	link_after(entry, previous);
}

static struct node *node_new(struct node *parent, const struct statement *statement)
{
	struct node *node = g_new(struct node, 1);

	*node = (struct node){.statement = statement, .parent = parent, .depth = parent->depth + 1};
	return node;
}

static struct node *attach(struct node *node)
{
	struct series *series = node_series(node->parent, node->statement);

	insert_entry(series ?: add_series(node->parent, node->statement), node);
	return node;
}

struct node *node_add(struct node *parent, const struct statement *statement,
                      const char *const *keys)
{
	struct node *node = node_find(parent, statement, keys);

	if (node) {
		if (statement->kind == STATEMENT_LEAF)
			replace_string(&node->keys[0], keys[0]);
		return node;
	}
	node = node_new(parent, statement);
	for (unsigned i = 0; i < statement->argument_count; i++)
		node->keys[i] = g_ref_string_new(keys[i]);
	return attach(node);
}

struct node *node_add_twin(struct node *parent, const struct node *model)
{
	struct node *node = node_new(parent, model->statement);

	for (unsigned i = 0; i < model->statement->argument_count; i++)
		node->keys[i] = g_ref_string_acquire(model->keys[i]);
	node->comment = model->comment ? g_ref_string_acquire(model->comment) : NULL;
	node->marks = model->marks;
	node->line = model->line;
	return attach(node);
}
