#include "schema/syntax/layout.h"

#include "schema/model/general.h"

#define TAKES_VALUES (USAGE_VALUE | USAGE_VALUES)

bool node_owns_line(const struct node *node)
{
	const struct statement *statement = node->statement;

	if (statement->general)
		return general_usage(node) & TAKES_VALUES ||
		       general_usage(node->parent) & USAGE_ONELINE;
	return !statement->joined && (statement->oneline || statement_is_terminal(statement));
}

static bool all_bare(const struct series *series)
{
	for (const struct node *entry = series->first; entry; entry = entry->next)
		if (entry->children || entry->comment || entry->marks != series->first->marks)
			return false;
	return true;
}

static bool any_keyword(const struct series *words)
{
	for (const struct node *word = words->first; word; word = word->next)
		if (looks_like_keyword(word->keys[0]))
			return true;
	return false;
}

bool series_is_bracketed(const struct series *series)
{
	const struct statement *statement = series->statement;

	if (statement->kind == STATEMENT_LEAF_LIST)
		return !statement->block && !statement->hidden && all_bare(series);
	if (statement->kind != STATEMENT_WORD || !series->first->parent->statement->general)
		return false;

	unsigned usage = general_usage(series->first->parent);
	return all_bare(series) && !series->first->marks &&
	       series->first->parent->children == series &&
	       !(usage & (USAGE_NAMED | USAGE_BLOCK | USAGE_SINGLE)) &&
	       (usage & USAGE_VALUES || !any_keyword(series));
}

/* Whether all that is below the node can follow it on one line. */
static bool is_flat(const struct node *node)
{
	const struct series *only = node->children;

	if (!only)
		return true;
	if (only->next || node_has_tags(only->first) || only->statement->block)
		return false;
	if (series_is_bracketed(only))
		return true;

	const struct node *child = only->first;
	bool has_braces = child->statement->general
	                          ? general_usage(child) & USAGE_BLOCK
	                          : !node_owns_line(child) && !child->statement->joined &&
	                                    !child->statement->hidden;
	return only->length == 1 && !(has_braces && child->children) && is_flat(child);
}

/* In `filter { input f; }` the word that usually comes before a name does not. */
static bool followed_by_names(const struct node *node)
{
	if (node->children->statement->kind != STATEMENT_WORD)
		return false;
	child_foreach(child, node)
		if (general_usage(node) & USAGE_NAMED && general_usage(child))
			return false;
	return true;
}

static enum layout general_layout(const struct node *node)
{
	unsigned usage = general_usage(node), above = general_usage(node->parent);
	const struct series *words = node->children;

	if (node_owns_line(node))
		return is_flat(node) ? LAYOUT_INLINE : LAYOUT_BLOCK;
	if (node_has_tags(node) || usage & USAGE_BLOCK || above & USAGE_NAMED ||
	    !followed_by_names(node))
		return LAYOUT_BLOCK;
	if (usage & USAGE_NAMED)
		return LAYOUT_JOINED;
	if (!looks_like_keyword(node_word(node)))
		return LAYOUT_BLOCK;
	if (is_flat(node) && !words->first->children)
		return LAYOUT_INLINE;
	return any_keyword(words) ? LAYOUT_BLOCK : LAYOUT_JOINED;
}

enum layout node_layout(const struct node *node)
{
	if (!node->children)
		return LAYOUT_ALONE;
	if (node->statement->general)
		return general_layout(node);
	if (node->statement->joined && !node_has_tags(node))
		return LAYOUT_JOINED;
	return node_owns_line(node) && is_flat(node) ? LAYOUT_INLINE : LAYOUT_BLOCK;
}
