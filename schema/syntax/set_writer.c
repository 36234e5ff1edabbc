#include "schema/model/words.h"
#include "schema/syntax/layout.h"
#include "schema/syntax/text_writer.h"

static void write_command(GString *out, const char *verb, const GString *path)
{
	g_string_append(out, verb);
	g_string_append_len(out, path->str, path->len);
	g_string_append_c(out, '\n');
}

/* Junos names a leaf without its value, and a list of values as a whole. */
static void write_marks(GString *out, GString *path, const struct node *node)
{
	const struct statement *statement = node->statement;
	bool as_a_whole = statement->kind == STATEMENT_LEAF_LIST && !node->next &&
	                  series_is_bracketed(node->series);

	if (as_a_whole || (statement->kind == STATEMENT_LEAF && !statement->hidden))
		append_word(path, statement->name);
	else
		append_node(path, node);
	if (node->marks & MARK_INACTIVE)
		write_command(out, "deactivate ", path);
	if (node->marks & MARK_PROTECTED)
		write_command(out, "protect ", path);
}

static void write_below(GString *out, GString *path, const struct node *node, bool marks_wait);

static void write_children(GString *out, GString *path, const struct node *parent)
{
	for (const struct series *series = parent->children; series; series = series->next) {
		bool together = series->statement->kind == STATEMENT_LEAF_LIST &&
		                series_is_bracketed(series);
		for (const struct node *entry = series->first; entry; entry = entry->next)
			write_below(out, path, entry, together && entry->next);
	}
}

static void write_below(GString *out, GString *path, const struct node *node, bool marks_wait)
{
	size_t above = path->len;

	append_node(path, node);
	if (!node->children)
		write_command(out, "set ", path);
	write_children(out, path, node);
	g_string_truncate(path, above);
	if (node->marks && !marks_wait)
		write_marks(out, path, node);
	g_string_truncate(path, above);
}

static GString *path_between(const struct node *level, const struct node *node)
{
	if (node == level)
		return g_string_new(NULL);

	GString *path = path_between(level, node->parent);
	append_node(path, node);
	return path;
}

void set_write_node(GString *out, const struct node *level, const struct node *node)
{
	g_autoptr(GString) path = path_between(level, node == level ? node : node->parent);

	if (node == level)
		write_children(out, path, node);
	else
		write_below(out, path, node, false);
}
