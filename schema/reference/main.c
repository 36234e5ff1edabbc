/* Prints docs/statements.md. */
#include "common/array.h"
#include "schema/type.h"

#include <inttypes.h>
#include <stdio.h>

#define HELP_COLUMN 56
#define WIDTH 120
#define MOST_WORDS_INLINE 4

static const char introduction[] =
	"# Statement reference\n\n"
	"Generated from `schema/config` by `./dev shell tools/build.sh release statements`.\n\n"
	"`[ ]` marks a list of values, `|` an alternative to its neighbours, and `!` a mandatory\n"
	"statement. An *inert* statement is accepted and does nothing. One that is not listed is\n"
	"*unsupported*: it is kept and shown, and commit refuses it until it is deactivated.\n";

static void print_wrapped(unsigned depth, const char *label, const GPtrArray *words)
{
	int column = WIDTH;

	array_foreach(char, word, words) {
		if (column + 1 + (int)strlen(word) > WIDTH)
			column = printf("%s%*s%s", word == words->pdata[0] ? "" : "\n",
			                2 * (int)depth, "", label);
		column += printf(" %s", word);
	}
	if (words->len)
		printf("\n");
}

static GPtrArray *words_with_fate(const struct argument *argument, enum fate fate)
{
	GPtrArray *names = g_ptr_array_new_null_terminated(1, NULL, true);

	array_foreach(struct fixed_word, word, argument->words)
		if (word->fate == fate)
			g_ptr_array_add(names, (char *)word->name);
	return names;
}

static char *argument_synopsis(const struct argument *argument)
{
	g_autoptr(GPtrArray) words = words_with_fate(argument, FATE_IMPLEMENTED);
	g_autofree char *type = NULL;

	if (argument->type == type_named("uint"))
		type = g_strdup_printf("<%" PRIu64 "..%" PRIu64 ">", argument->min, argument->max);
	else if (argument->type)
		type = g_strdup_printf("<%s>", argument->type->name);
	if (words->len > MOST_WORDS_INLINE)
		return g_strdup(type ?: "<value>");
	if (type)
		g_ptr_array_add(words, type);
	return g_strjoinv("|", (char **)words->pdata);
}

static void print_line(const struct statement *statement, unsigned depth)
{
	g_autoptr(GString) line = g_string_new(statement->hidden ? "" : statement->name);

	for (unsigned i = 0; i < statement->argument_count; i++) {
		g_autofree char *argument = argument_synopsis(&statement->arguments[i]);
		if (statement->arguments[i].name)
			g_string_append_printf(line, " %s", statement->arguments[i].name);
		g_string_append_printf(line,
		                       statement->kind == STATEMENT_LEAF_LIST ? "%s[ %s ]" : "%s%s",
		                       line->len ? " " : "", argument);
	}
	g_string_prepend(line, statement->choice ? "| " : statement->mandatory ? "! " : "");
	printf("%*s%-*s  %s%s\n", 2 * (int)depth, "", HELP_COLUMN - 2 * (int)depth, line->str,
	       statement->help, statement->fate == FATE_INERT ? " (inert)" : "");
}

static void print_values(const struct statement *statement, unsigned depth)
{
	for (unsigned i = 0; i < statement->argument_count; i++) {
		g_autoptr(GPtrArray) working =
			words_with_fate(&statement->arguments[i], FATE_IMPLEMENTED);
		g_autoptr(GPtrArray) inert = words_with_fate(&statement->arguments[i], FATE_INERT);
		if (working->len > MOST_WORDS_INLINE)
			print_wrapped(depth, "values:", working);
		print_wrapped(depth, "inert values:", inert);
	}
}

static void print_statement(const struct statement *statement, unsigned depth, GHashTable *printed);

/* `printed` holds the declarations so far, so that a fragment is spelled out only once. */
static void print_children(const struct statement *parent, unsigned depth, GHashTable *printed)
{
	g_autoptr(GPtrArray) repeated = g_ptr_array_new(), inert = g_ptr_array_new();

	array_foreach(struct statement, child, parent->children) {
		if (child->fate == FATE_UNSUPPORTED || child->parent != parent)
			continue;
		if (child->general)
			g_ptr_array_add(inert, (char *)child->name);
		else if (g_hash_table_add(printed, (void *)child->declaration))
			print_statement(child, depth, printed);
		else
			g_ptr_array_add(repeated, (char *)child->name);
	}
	print_wrapped(depth, "as above:", repeated);
	print_wrapped(depth, "inert:", inert);
}

static void print_statement(const struct statement *statement, unsigned depth, GHashTable *printed)
{
	print_line(statement, depth);
	print_values(statement, depth + 1);
	print_children(statement, depth + 1, printed);
}

int main(void)
{
	g_autoptr(GHashTable) printed = g_hash_table_new(NULL, NULL);

	printf("%s\n```\n", introduction);
	print_children(schema_root(), 0, printed);
	printf("```\n");
	return 0;
}
