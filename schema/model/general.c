#include "schema/model/general.h"

#include "schema/model/node.h"

/* Reads the words from the last declared statement down, since a word's place
 * says whether it is a keyword. `keyword` becomes the last one so far. */
static unsigned usage_in_context(const struct node *node, const char **keyword)
{
	if (!node->statement->general) {
		*keyword = node->statement->name;
		return 0;
	}

	const char *word = node_word(node);
	unsigned above = usage_in_context(node->parent, keyword);
	unsigned usage = vocabulary_usage(*keyword, word);

	/* Where a name or a value is due, a keyword needs a pair of its own, like filter/input. */
	if (above & (USAGE_NAMED | USAGE_VALUE | USAGE_VALUES) &&
	    !(above & USAGE_VALUE && usage & USAGE_SECRET) &&
	    !(vocabulary_pair_usage(*keyword, word) & USAGE_VALUE))
		return 0;
	if (usage || node->statement->kind != STATEMENT_WORD ||
	    (looks_like_keyword(word) && !(above & USAGE_BLOCK)))
		*keyword = word;
	return usage;
}

unsigned general_usage(const struct node *node)
{
	const char *keyword;

	return usage_in_context(node, &keyword);
}

const char *general_keyword(const struct node *node)
{
	const char *keyword;

	usage_in_context(node, &keyword);
	return keyword;
}

bool general_keeps_order(const struct node *parent)
{
	return general_usage(parent) & USAGE_ORDERED ||
	       (parent->parent && general_usage(parent->parent) & USAGE_PATH);
}

static bool looks_encrypted(const char *word)
{
	return word[0] == '$' &&
	       (g_str_has_prefix(word, "$sha1$") || (g_ascii_isdigit(word[1]) && word[2] == '$'));
}

bool node_is_secret(const struct node *node)
{
	if (node->statement->kind != STATEMENT_WORD)
		return node->statement->secret && node->keys[0];
	if (looks_encrypted(node->keys[0]))
		return true;
	return general_usage(node->parent) & USAGE_SECRET && !general_usage(node);
}
