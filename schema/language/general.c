#include "schema/language/general.h"

#include "schema/language/declare.h"
#include "schema/model/node.h"

#define MAX_VOCABULARY_KEY 128

static const char *const usage_names[] = {
	"value", "single",  "values", "named",  "oneline", "block",
	"flag",  "ordered", "path",   "secret", "untyped",
};

static unsigned usage_bits(const char *usages)
{
	g_auto(GStrv) names = split_words(usages);
	unsigned bits = 0;

	for (size_t i = 0; i < G_N_ELEMENTS(usage_names); i++)
		if (g_strv_contains((const char *const *)names, usage_names[i]))
			bits |= 1U << i;
	return bits;
}

void vocabulary_add(GHashTable *vocabulary, const char *usages, const char *names)
{
	g_auto(GStrv) words = split_words(names);
	unsigned bits = usage_bits(usages);

	for (char **word = words; *word; word++) {
		unsigned earlier = GPOINTER_TO_UINT(g_hash_table_lookup(vocabulary, *word));
		g_hash_table_insert(vocabulary, (char *)g_intern_string(*word),
		                    GUINT_TO_POINTER(earlier | bits));
	}
}

static unsigned usage_listed(const char *key)
{
	return GPOINTER_TO_UINT(g_hash_table_lookup(schema_get()->vocabulary, key));
}

static unsigned usage_of_pair(const char *before, const char *word)
{
	char pair[MAX_VOCABULARY_KEY];

	g_snprintf(pair, sizeof pair, "%s/%s", before, word);
	return usage_listed(pair);
}

unsigned vocabulary_usage(const char *before, const char *word)
{
	unsigned listed = usage_of_pair(before, word) ?: usage_listed(word);

	if (listed || !looks_like_keyword(word))
		return listed;
	if (g_str_has_suffix(word, "-import") || g_str_has_suffix(word, "-export") ||
	    g_str_has_suffix(word, "-order"))
		return USAGE_VALUES | USAGE_ORDERED;
	return g_str_has_prefix(word, "no-") ? USAGE_FLAG : 0;
}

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
	    !(usage_of_pair(*keyword, word) & USAGE_VALUE))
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

bool looks_like_keyword(const char *word)
{
	return g_ascii_islower(*word) &&
	       !word[strspn(word, "abcdefghijklmnopqrstuvwxyz0123456789-")];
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
