/* How statements are spread over the lines of curly-brace syntax.
 *
 * One line may hold several nodes, and its tags and its comment belong to just
 * one of them, its subject: the first that owns its line, or else the last. A
 * layout is chosen only if that rule gives every tag back to its own node. */
#pragma once

#include "schema/model/node.h"

enum layout {
	LAYOUT_ALONE,  /* disable; */
	LAYOUT_INLINE, /* route 10.0.0.0/8 next-hop 192.0.2.1; */
	LAYOUT_JOINED, /* its words start the line of each child, as `family` does */
	LAYOUT_BLOCK,  /* unit 0 { ... } */
};

enum layout node_layout(const struct node *node);

/* Whether tags before a line that holds this node and more are this node's. */
bool node_owns_line(const struct node *node);

/* Whether the series is written as `[ a b ]`, or as its one value. */
bool series_is_bracketed(const struct series *series);

static inline bool node_has_tags(const struct node *node)
{
	return node->marks || node->comment;
}
