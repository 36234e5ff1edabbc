#include "schema/language/spelling.h"

#include "common/array.h"

#define MAX_WORD 64
#define MAX_LISTED 12

struct spelling spelling_new(const char *typed)
{
	return (struct spelling){.typed = typed, .names = g_ptr_array_new()};
}

void spelling_clear(struct spelling *spelling)
{
	g_ptr_array_unref(spelling->names);
}

void spelling_offer(struct spelling *spelling, const char *name, const void *meaning)
{
	g_ptr_array_add(spelling->names, (char *)name);
	if (spelling->exact || !*spelling->typed || !g_str_has_prefix(name, spelling->typed))
		return;
	spelling->exact = g_str_equal(name, spelling->typed);
	spelling->matches = spelling->exact ? 1 : spelling->matches + 1;
	spelling->match = meaning;
}

const void *spelling_match(const struct spelling *spelling)
{
	return spelling->matches == 1 ? spelling->match : NULL;
}

/* How many letters must be added, dropped, changed or swapped. Case is free. */
static size_t distance(const char *a, const char *b)
{
	size_t rows = strlen(a), columns = strlen(b);
	unsigned char cost[MAX_WORD + 1][MAX_WORD + 1];

	if (rows > MAX_WORD || columns > MAX_WORD)
		return SIZE_MAX;
	for (size_t i = 0; i <= rows; i++)
		for (size_t j = 0; j <= columns; j++) {
			if (!i || !j) {
				cost[i][j] = i + j;
				continue;
			}
			bool same = g_ascii_tolower(a[i - 1]) == g_ascii_tolower(b[j - 1]);
			int best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
			best = MIN(best, cost[i - 1][j - 1] + !same);
			if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
				best = MIN(best, cost[i - 2][j - 2] + 1);
			cost[i][j] = best;
		}
	return cost[rows][columns];
}

const char *spelling_suggestion(const struct spelling *spelling)
{
	size_t too_far = strlen(spelling->typed) <= 5 ? 2 : 3;
	const char *nearest = NULL;

	array_foreach(char, name, spelling->names) {
		size_t slips = distance(spelling->typed, name);
		if (slips < too_far) {
			too_far = slips;
			nearest = name;
		}
	}
	return nearest;
}

static char *list_names(const struct spelling *spelling, const char *lead, const char *prefix)
{
	GString *text = g_string_new(lead);
	unsigned listed = 0;

	array_foreach(char, name, spelling->names)
		if (g_str_has_prefix(name, prefix) && listed++ <= MAX_LISTED)
			g_string_append_printf(text, "%s %s", listed > 1 ? "," : "",
			                       listed > MAX_LISTED ? "..." : name);
	return g_string_free_and_steal(text);
}

char *spelling_advice(const struct spelling *spelling)
{
	const char *suggestion = spelling_suggestion(spelling);

	if (spelling->matches > 1)
		return list_names(spelling, "the word is ambiguous; it could be", spelling->typed);
	if (suggestion)
		return g_strdup_printf("did you mean '%s'?", suggestion);
	return spelling->names->len ? list_names(spelling, "expected one of", "")
	                            : g_strdup("expected nothing more");
}
