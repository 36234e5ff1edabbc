#include "schema/read.h"

#include "schema/model/node.h"

#include <stdatomic.h>
#include <stdlib.h>

#define MAX_KEYWORD 80

static const struct node *mark_read(const struct node *node)
{
	if (node)
		atomic_store_explicit(&((struct node *)node)->read, true, memory_order_relaxed);
	return node;
}

/* The whole path is checked against the schema, however little of it is configured. */
static const struct node *first_at(const struct node *parent, const char *path)
{
	const struct statement *statement = parent ? parent->statement : NULL;

	for (const char *rest = path; statement && *rest; rest += strspn(rest, " ")) {
		char name[MAX_KEYWORD];
		size_t length = strcspn(rest, " ");

		g_strlcpy(name, rest, MIN(length + 1, sizeof name));
		rest += length;
		if (!(statement = statement_child(statement, name)))
			g_error("the schema has no '%s' in the path '%s'", name, path);

		const struct series *series = node_series(mark_read(parent), statement);
		parent = series ? series->first : NULL;
	}
	return parent;
}

const struct node *node_get(const struct node *parent, const char *path)
{
	return mark_read(first_at(parent, path));
}

const struct node *node_entry(const struct node *parent, const char *path, const char *key)
{
	const struct node *first = first_at(parent, path);
	const char *keys[MAX_KEYS] = {key};

	return first && key ? mark_read(node_find(first->parent, first->statement, keys)) : NULL;
}

const struct node *node_next(const struct node *entry)
{
	return entry ? mark_read(entry->next) : NULL;
}

const char *node_value(const struct node *node)
{
	return node_key(node, 0);
}

const char *node_key(const struct node *entry, unsigned index)
{
	return entry ? entry->keys[index] : NULL;
}

bool node_has(const struct node *parent, const char *path)
{
	return node_get(parent, path);
}

const char *node_string(const struct node *parent, const char *path, const char *absent)
{
	return node_value(node_get(parent, path)) ?: absent;
}

uint32_t node_uint(const struct node *parent, const char *path, uint32_t absent)
{
	const char *value = node_string(parent, path, NULL);

	return value ? strtoul(value, NULL, 10) : absent;
}
