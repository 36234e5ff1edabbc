#include "schema/model/keyword.h"

#include "common/array.h"
#include "schema/model/general.h"
#include "schema/model/words.h"
#include "schema/type.h"

const char *unit_shorthand(const struct statement *list, const char *word)
{
	const struct type *type = list->arguments[0].type;
	const char *dot = strchr(word, '.');

	return dot && type && g_str_equal(type->name, "port-name") && !is_wildcard(word) &&
	                       statement_child(list, "unit")
	               ? dot + 1
	               : NULL;
}

const struct statement *hidden_child_taking(const struct statement *parent, const char *word)
{
	array_foreach(struct statement, child, parent->children) {
		g_autofree char *value =
			child->hidden ? argument_check(&child->arguments[0], word, NULL) : NULL;
		if (value)
			return child;
	}
	return NULL;
}

/* apply-groups would make `app` ambiguous at every level, so it needs its hyphen. */
struct spelling keyword_spelling(const struct statement *parent, const char *word)
{
	struct spelling spelling = spelling_new(word);

	/* Advice lists only the first few, which should be those that work. */
	for (enum fate fate = FATE_IMPLEMENTED; fate <= FATE_UNSUPPORTED; fate++)
		array_foreach(struct statement, child, parent->children)
			if (child->fate == fate && !child->hidden && !child->everywhere)
				spelling_offer(&spelling, child->name, child);
	if (g_str_has_prefix(word, "apply-") && !parent->general && !statement_is_terminal(parent))
		array_foreach(struct statement, child, schema_root()->children)
			if (child->everywhere)
				spelling_offer(&spelling, child->name, child);
	return spelling;
}

static const struct statement *keyword_at(const struct statement *parent, const char *word)
{
	const struct statement *exact = statement_child(parent, word);

	if (exact && !exact->hidden)
		return exact;
	if (!parent->children->len || hidden_child_taking(parent, word))
		return NULL;

	g_auto(spelling_t) spelling = keyword_spelling(parent, word);
	return spelling_match(&spelling);
}

/* What is only named would swallow the rest of its line, so the vocabulary says where it ends. */
static struct node *level_after_general(const struct node *node)
{
	if (node->statement->kind != STATEMENT_WORD)
		return general_usage(node) & USAGE_FLAG ? node->parent : NULL;

	const struct node *keyword = node->parent;
	bool takes_value = keyword->statement->kind != STATEMENT_WORD &&
	                   general_usage(keyword) & (USAGE_VALUE | USAGE_VALUES);
	return takes_value ? keyword->parent : NULL;
}

struct node *keyword_outer_level(const struct node *node, const struct node *start)
{
	const struct statement *statement = node->statement;

	if (statement->general)
		return node == start ? level_after_general(node) : NULL;
	if (statement_is_terminal(statement))
		return node->parent;
	if (node != start)
		return statement->oneline || statement->complete ? node->parent : NULL;
	return statement->presence && statement->complete ? node->parent : NULL;
}

struct keyword keyword_find(const struct node *node, const struct node *floor, const char *word)
{
	for (const struct node *level = node; level && (!floor || level->depth >= floor->depth);
	     level = keyword_outer_level(level, node)) {
		const struct statement *statement = keyword_at(level->statement, word);
		/* The second word of `host-name a b` is a slip, and not `backup-router`. */
		if (statement &&
		    (level == node || !statement->general || g_str_equal(statement->name, word)))
			return (struct keyword){(struct node *)level, statement};
		if (hidden_child_taking(level->statement, word))
			break;
	}
	return (struct keyword){0};
}
