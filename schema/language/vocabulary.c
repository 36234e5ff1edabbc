#include "schema/language/vocabulary.h"

#include "schema/language/declare.h"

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

unsigned vocabulary_pair_usage(const char *before, const char *word)
{
	char pair[MAX_VOCABULARY_KEY];

	g_snprintf(pair, sizeof pair, "%s/%s", before, word);
	return usage_listed(pair);
}

unsigned vocabulary_usage(const char *before, const char *word)
{
	unsigned listed = vocabulary_pair_usage(before, word) ?: usage_listed(word);

	if (listed || !looks_like_keyword(word))
		return listed;
	if (g_str_has_suffix(word, "-import") || g_str_has_suffix(word, "-export") ||
	    g_str_has_suffix(word, "-order"))
		return USAGE_VALUES | USAGE_ORDERED;
	return g_str_has_prefix(word, "no-") ? USAGE_FLAG : 0;
}

bool looks_like_keyword(const char *word)
{
	return g_ascii_islower(*word) &&
	       !word[strspn(word, "abcdefghijklmnopqrstuvwxyz0123456789-")];
}
