#include "schema/syntax/text_writer.h"

#include "schema/model/general.h"
#include "schema/model/subtree.h"
#include "schema/model/words.h"
#include "schema/syntax/layout.h"

#define INDENT "    "

G_GNUC_NULL_TERMINATED
static void write_line(const struct text_writer *writer, const char *piece, ...)
{
	va_list pieces;

	g_string_append(writer->out, writer->margin);
	for (unsigned i = 0; i < writer->depth; i++)
		g_string_append(writer->out, INDENT);
	for (va_start(pieces, piece); piece; piece = va_arg(pieces, const char *))
		g_string_append(writer->out, piece);
	va_end(pieces);
	g_string_append_c(writer->out, '\n');
}

void text_write_comment(const struct text_writer *writer, const char *comment)
{
	if (!comment)
		return;

	g_auto(GStrv) lines = g_strsplit(comment, "\n", -1);
	for (char **line = lines; *line; line++)
		write_line(writer, line == lines ? "/* " : "   ", *line, line[1] ? "" : " */",
		           NULL);
}

static void write_origin(const struct text_writer *writer, const struct node *node)
{
	if (!writer->origins || !node->origin)
		return;

	const struct node *group = node_group(node->origin), *giver = node->origin;
	while (giver->depth > (group ? 1 : 2))
		giver = giver->parent;

	g_autoptr(GString) word = g_string_new(NULL);
	append_word(word, node_is_secret(node) ? node->statement->name : node_word(node));
	write_line(writer, "##", NULL);
	write_line(writer, "## '", word->str,
	           group ? "' was inherited from group '" : "' was expanded from interface-range '",
	           giver->keys[0], "'", NULL);
	write_line(writer, "##", NULL);
}

static const char *tags_of(const struct node *node)
{
	static const char *const tags[] = {
		[0] = "",
		[MARK_INACTIVE] = "inactive: ",
		[MARK_PROTECTED] = "protect: ",
		[MARK_INACTIVE | MARK_PROTECTED] = "protect: inactive: ",
	};

	return tags[node->marks];
}

/* The words from the writer's level down to the node. */
static GString *words_to(const struct text_writer *writer, const struct node *node)
{
	if (node == writer->level)
		return g_string_new(NULL);

	GString *words = words_to(writer, node->parent);
	if (writer->in_list && node->parent == writer->level)
		append_keys(words, node);
	else
		append_node(words, node);
	return words;
}

static void append_series(GString *words, const struct series *series)
{
	if (series->length == 1) {
		append_node(words, series->first);
		return;
	}
	if (series->statement->kind != STATEMENT_WORD)
		append_word(words, series->statement->name);
	g_string_append(words, words->len ? " [" : "[");
	for (const struct node *entry = series->first; entry; entry = entry->next)
		append_keys(words, entry);
	g_string_append(words, " ]");
}

/* Ends a line with all that is below `last`, its last node so far. */
static void write_flat(const struct text_writer *writer, const struct node *subject, GString *words)
{
	bool secret = node_is_secret(subject);

	for (const struct series *below = subject->children; below;
	     below = below->first->children) {
		append_series(words, below);
		secret |= node_is_secret(below->first);
	}
	write_line(writer, tags_of(subject), words->str, secret ? "; ## SECRET-DATA" : ";", NULL);
}

static struct text_writer inside(const struct text_writer *writer, const struct node *level,
                                 bool in_list)
{
	struct text_writer inner = *writer;

	inner.depth++;
	inner.level = level;
	inner.in_list = in_list;
	return inner;
}

void text_write_node(const struct text_writer *writer, const struct node *node)
{
	enum layout layout = node_layout(node);

	if (layout == LAYOUT_JOINED) {
		text_write_children(writer, node);
		return;
	}

	g_autoptr(GString) words = words_to(writer, node);
	write_origin(writer, node);
	text_write_comment(writer, node->comment);
	if (layout != LAYOUT_BLOCK) {
		write_flat(writer, node, words);
		return;
	}

	struct text_writer inner = inside(writer, node, false);
	write_line(writer, tags_of(node), words->str, " {", NULL);
	text_write_children(&inner, node);
	write_line(writer, "}", NULL);
}

static void write_entries(const struct text_writer *writer, const struct series *series)
{
	for (const struct node *entry = series->first; entry; entry = entry->next)
		text_write_node(writer, entry);
}

static void write_list_block(const struct text_writer *writer, const struct series *series)
{
	struct text_writer inner = inside(writer, series->first->parent, true);
	g_autoptr(GString) words = words_to(writer, series->first->parent);

	append_word(words, series->statement->name);
	write_line(writer, words->str, " {", NULL);
	write_entries(&inner, series);
	write_line(writer, "}", NULL);
}

static void write_bracketed(const struct text_writer *writer, const struct series *series)
{
	g_autoptr(GString) words = words_to(writer, series->first->parent);

	for (const struct node *entry = series->first; entry; entry = entry->next)
		write_origin(writer, entry);
	append_series(words, series);
	write_flat(writer, series->first, words);
}

void text_write_series(const struct text_writer *writer, const struct series *series)
{
	const struct statement *statement = series->statement;

	if (statement->block && !(writer->in_list && series->first->parent == writer->level))
		write_list_block(writer, series);
	else if (statement->kind == STATEMENT_LEAF_LIST && series_is_bracketed(series))
		write_bracketed(writer, series);
	else
		write_entries(writer, series);
}

void text_write_children(const struct text_writer *writer, const struct node *parent)
{
	for (const struct series *series = parent->children; series; series = series->next)
		text_write_series(writer, series);
}

void text_write_mention(const struct text_writer *writer, const char *tags, const struct node *node)
{
	g_autoptr(GString) words = words_to(writer, node);
	bool whole = statement_is_terminal(node->statement) && !node->children;

	write_line(writer, tags, words->str, whole ? ";" : " { ... }", NULL);
}
