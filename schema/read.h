/* How a backend reads a configuration.
 *
 * A backend sees the effective configuration: groups are expanded, inactive
 * statements are gone, and every value has passed its type and is in canonical
 * form. Each accessor marks the statement that it finds as read, and a test
 * fails for an implemented statement that no backend reads.
 *
 * Every accessor accepts a NULL node, which has no children. A `path` is one
 * statement name or several with spaces between, through containers only. A
 * name that the schema does not have there is a bug, and aborts. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A container, a leaf, a flag, or one entry of a list or leaf-list. */
struct node;

/* The statement at `path`, or the first entry if it is a list; NULL if absent. */
const struct node *node_get(const struct node *parent, const char *path);

/* The entry of the list at `path` with this key, found by an index. */
const struct node *node_entry(const struct node *parent, const char *path, const char *key);

/* The entry after this one in its list. */
const struct node *node_next(const struct node *entry);

// NOLINTBEGIN(bugprone-macro-parentheses)
#define node_foreach(entry, parent, path)                                                          \
	for (const struct node *entry = node_get(parent, path); entry; entry = node_next(entry))
// NOLINTEND(bugprone-macro-parentheses)

/* A leaf's value, or an entry's first key. */
const char *node_value(const struct node *node);

/* One of the keys of an entry that has several, like `from-zone A to-zone B`. */
const char *node_key(const struct node *entry, unsigned index);

bool node_has(const struct node *parent, const char *path);
const char *node_string(const struct node *parent, const char *path, const char *absent);
uint32_t node_uint(const struct node *parent, const char *path, uint32_t absent);
