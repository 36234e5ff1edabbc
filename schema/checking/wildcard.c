#include "schema/checking/wildcard.h"

#include "schema/model/words.h"

#include <fnmatch.h>

bool has_wildcard(const struct node *node)
{
	for (unsigned i = 0; statement_repeats(node->statement) && i < MAX_KEYS; i++)
		if (node->keys[i] && is_wildcard(node->keys[i]))
			return true;
	return false;
}

bool word_matches(const char *pattern, const char *word)
{
	if (!is_wildcard(pattern))
		return g_str_equal(pattern, word);

	g_autofree char *glob = g_strndup(pattern + 1, strlen(pattern) - 2);
	return !fnmatch(glob, word, 0);
}

bool keys_match(const struct node *pattern, const struct node *node)
{
	for (unsigned i = 0;
	     statement_repeats(node->statement) && i < node->statement->argument_count; i++)
		if (!word_matches(pattern->keys[i], node->keys[i]))
			return false;
	return true;
}
