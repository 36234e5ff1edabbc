#include "schema/syntax/defaults.h"

#include "common/array.h"
#include "schema/language/declare.h"
#include "schema/load.h"
#include "schema/statement.h"

static const char *keyword_of_number(const char *protocol, bool is_code)
{
	if (g_str_equal(protocol, "icmp"))
		return is_code ? "icmp-code" : "icmp-type";
	if (g_str_equal(protocol, "icmp6"))
		return is_code ? "icmp6-code" : "icmp6-type";
	return "destination-port";
}

/* fwdd/compile/predefined.h gives the form of a term. */
static void append_term(GString *lines, const char *name, unsigned number, const char *term)
{
	g_auto(GStrv) words = split_words(term);
	char **word = words + g_str_equal(*words, "protocol");
	const char *protocol = *word++;

	g_string_append_printf(lines,
	                       "set groups " DEFAULTS_GROUP
	                       " applications application %s term t%u protocol %s",
	                       name, number, protocol);
	for (; *word; word++) {
		bool is_code = g_str_equal(*word, "code");
		bool is_alg = g_str_equal(*word, "alg");

		word += is_code || is_alg;
		g_string_append_printf(lines, " %s %s",
		                       is_alg ? "alg" : keyword_of_number(protocol, is_code),
		                       *word);
	}
	g_string_append_c(lines, '\n');
}

struct tree *tree_with_defaults(const struct tree *tree)
{
	const struct statement *applications = statement_child(schema_root(), "applications");
	const struct statement *member =
		statement_child(statement_child(applications, "application-set"), "application");
	g_autoptr(GString) lines = g_string_new(NULL);
	g_autoptr(report_t) unheard = report_new();

	array_foreach(const struct fixed_word, application, member->arguments[0].words) {
		if (application->fate != FATE_IMPLEMENTED || g_str_equal(application->name, "any"))
			continue;

		g_auto(GStrv) terms = g_strsplit(application->help, ", ", -1);
		for (unsigned i = 0; terms[i]; i++)
			append_term(lines, application->name, i + 1, terms[i]);
	}
	/* It fails if the operator has a protected group of that name. */
	return tree_load(tree, lines->str, lines->len, NULL, unheard) ?: tree_ref(tree);
}
