#include "schema/model/words.h"

#include "schema/model/keyword.h"

bool is_wildcard(const char *word)
{
	return *word == '<' && g_str_has_suffix(word, ">");
}

static bool needs_quotes(const char *word)
{
	return !*word || strpbrk(word, " \t\n\"'`\\;{}[]()#|&@!$?=") ||
	       g_str_has_prefix(word, "/*") || strstr(word, NO_BREAK_SPACE) ||
	       g_str_equal(word, "...") || g_str_has_prefix(word, "---") ||
	       (g_str_has_suffix(word, ":") && !g_str_has_suffix(word, "::"));
}

/* A backslash is doubled only where it would read as an escape, so "\." stays as it is. */
static void append_quoted(GString *text, const char *word)
{
	g_string_append_c(text, '"');
	for (; *word; word++) {
		if (strchr("\"\n\t", *word) || (*word == '\\' && strchr("\\\"nt\n\t", word[1])))
			g_string_append_c(text, '\\');
		g_string_append_c(text, *word == '\n' ? 'n' : *word == '\t' ? 't' : *word);
	}
	g_string_append_c(text, '"');
}

static void append(GString *text, const char *word, bool quoted)
{
	if (text->len)
		g_string_append_c(text, ' ');
	if (quoted)
		append_quoted(text, word);
	else
		g_string_append(text, word);
}

void append_word(GString *text, const char *word)
{
	append(text, word, needs_quotes(word));
}

void append_value(GString *text, const struct node *node, unsigned key)
{
	const struct statement *statement = node->statement;
	const char *word = node->keys[key];
	bool bare = !key && (statement->hidden || statement->kind == STATEMENT_WORD);

	/* A quoted word is never taken for a keyword. */
	append(text, word,
	       needs_quotes(word) || (bare && keyword_find(node->parent, NULL, word).statement));
}

void append_keys(GString *text, const struct node *entry)
{
	for (unsigned i = 0; i < entry->statement->argument_count; i++) {
		if (entry->statement->arguments[i].name)
			append(text, entry->statement->arguments[i].name, false);
		append_value(text, entry, i);
	}
}

void append_node(GString *text, const struct node *node)
{
	if (!node->statement->hidden && node->statement->kind != STATEMENT_WORD)
		append(text, node->statement->name, false);
	append_keys(text, node);
}

static GString *path_to(const struct node *node)
{
	if (!node->parent)
		return g_string_new(NULL);

	GString *path = path_to(node->parent);
	append_node(path, node);
	return path;
}

char *node_path(const struct node *node)
{
	return g_string_free_and_steal(path_to(node));
}

char *node_address(const struct node *node)
{
	if (node->statement->kind != STATEMENT_LEAF || node->statement->hidden)
		return node_path(node);

	GString *path = path_to(node->parent);
	append(path, node->statement->name, false);
	return g_string_free_and_steal(path);
}
