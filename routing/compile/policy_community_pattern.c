/* Junos's expressions, which match one community, as FRR's, which match all those of a
 * route written out with spaces between. */
#include "routing/compile/policy_parts.h"

#include <regex.h>

#define LONGEST_PATTERN 200

static bool is_like(const char *shape, const char *text)
{
	return g_regex_match_simple(shape, text, G_REGEX_DOLLAR_ENDONLY, 0);
}

/* In "65000:*" and "65000:1..", a star is any number and a dot is any digit. */
static void translate_simple(GString *pattern)
{
	g_string_replace(pattern, ".", "[0-9]", 0);
	g_string_replace(pattern, "*", "[0-9]+", 0);
	g_string_append_c(g_string_prepend_c(pattern, '_'), '_');
}

/* In FRR's expressions, an underscore is a space or an end of the text. */
static void translate_full(GString *pattern)
{
	g_string_replace(pattern, ".", "[0-9:]", 0);
	g_string_replace(pattern, "^", "_", 0);
	g_string_replace(pattern, "$", "_", 0);
}

bool is_regular_expression(const char *text)
{
	regex_t compiled;

	if (regcomp(&compiled, text, REG_EXTENDED | REG_NOSUB) != 0)
		return false;
	regfree(&compiled);
	return true;
}

char *community_pattern(const char *text)
{
	g_autoptr(GString) pattern = g_string_new(text);

	/* FRR writes the well-known communities as names. */
	if (is_like("^\\^?\\.?\\*:\\.?\\*\\$?$", text))
		return g_strdup(".");
	if (pattern->len > LONGEST_PATTERN || is_like("^[0-9:]*$", text))
		return NULL;
	if (is_like("^(\\*|[0-9.]+):(\\*|[0-9.]+)$", text))
		translate_simple(pattern);
	else if (is_like("^([0-9:.*+?|(){},^$]|\\[[0-9-]+\\])+$", text) &&
	         is_regular_expression(text))
		translate_full(pattern);
	else
		return NULL;
	return g_string_free_and_steal(g_steal_pointer(&pattern));
}
