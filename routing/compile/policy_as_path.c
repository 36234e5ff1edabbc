/* Junos's AS path expressions, whose atoms are whole AS numbers, as FRR's, whose
 * atoms are the characters of a path written out. */
#include "routing/compile/policy_parts.h"

#include <regex.h>

#define DIGITS "0123456789"

/* In FRR's expressions, an underscore is a space or an end of the path. */
static bool translate(const char *text, GString *expression)
{
	for (size_t size; *text; text += size) {
		size = 1;
		if (g_ascii_isdigit(*text)) {
			size = strspn(text, DIGITS);
			g_string_append_printf(expression, "(%.*s_)", (int)size, text);
		} else if (*text == '.' && !g_ascii_isdigit(text[1])) {
			g_string_append(expression, "([0-9]+_)");
		} else if (*text == '{') {
			size += strspn(text + 1, DIGITS ",");
			g_string_append_len(expression, text, size);
		} else if (strchr("*+?|()}", *text)) {
			g_string_append_c(expression, *text);
		} else if (!strchr(" ^$", *text)) {
			return false;
		}
	}
	return true;
}

static bool is_well_formed(const char *expression)
{
	regex_t compiled;

	if (regcomp(&compiled, expression, REG_EXTENDED | REG_NOSUB) != 0)
		return false;
	regfree(&compiled);
	return true;
}

char *as_path_condition(const struct policy_use *use, const struct node *reference)
{
	const struct node *path = node_get(policy_lookup(use->scope, "as-path", reference), "path");
	g_autoptr(GString) expression = g_string_new("^(");

	if (path && !(translate(node_value(path), expression) &&
	              is_well_formed(g_string_append(expression, ")$")->str)))
		report_unsupported(
			use->scope->report, path,
			"Savin takes AS numbers, '.', brackets, '|', '*', '+', '?' and {m,n} here");

	g_autofree char *list =
		g_strdup_printf("bgp as-path access-list @ seq 1 permit %s\n", expression->str);
	return g_strdup_printf(" match as-path %s\n", policy_define(use, list).text);
}
