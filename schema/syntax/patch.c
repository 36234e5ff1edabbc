#include "schema/syntax/patch.h"

#include "common/array.h"
#include "schema/model/subtree.h"
#include "schema/syntax/clutter.h"
#include "schema/syntax/curly.h"

#define SIGNS "+-!"

struct patch {
	struct reader *reader;
	struct node *root;
	const char *top;      /* the level that the headers are relative to */
	const GString *signs; /* the first character of each line, from 1 */
	struct cursor level;  /* of the last header */
	/* Any line may remove a node, so these two are copies below `memory`. */
	struct node *memory;
	const struct node *previous; /* the entry of an ordered list that was last named */
	const struct node *adrift;   /* the first of the entries up to it that have no place yet */
};

static bool is_signed(const char *line)
{
	return *line && strchr(SIGNS, *line) && strchr(" \t", line[1]);
}

/* A header, and then a signed line after any that are only indented. */
bool looks_like_patch(const char *text)
{
	const char *line = after_clutter(text);

	if (!g_strstr_len(text, line - text, "[edit"))
		return false;
	for (line -= line[-1] == ' '; *line == ' '; line += *line == '\n')
		line = strchrnul(line, '\n');
	return is_signed(line);
}

/* Moves the signs out of the text, which leaves curly-brace syntax between the headers. */
static GString *take_signs(char *text)
{
	GString *signs = g_string_new(" ");

	for (char *line = text; line; line = strchr(line, '\n') ? strchr(line, '\n') + 1 : NULL) {
		bool has_sign = *line && strchr(SIGNS, *line) && !starts_with(line, "---");
		g_string_append_c(signs, has_sign ? *line : ' ');
		if (has_sign)
			*line = ' ';
	}
	return signs;
}

static char current_sign(const struct patch *patch)
{
	return patch->signs->str[patch->reader->token.line];
}

static bool read_header(struct patch *patch)
{
	struct reader *reader = patch->reader;

	patch->level = (struct cursor){.node = patch->root, .floor = patch->root};
	patch->previous = patch->adrift = NULL;
	reader_resume(reader, reader->token.start + strlen("[edit"));
	return cursor_descend(&patch->level, patch->top, reader) &&
	       cursor_read(&patch->level, reader, NULL) &&
	       (reader_take(reader, TOKEN_LIST_CLOSE) || reader_expected(reader, NULL, "]"));
}

/* The first node of the line whose list keeps its order, or NULL. */
static struct node *ordered_entry(const struct patch *patch, const struct place *subject)
{
	struct node *entry = NULL;
	unsigned floor = patch->level.node->depth;

	for (struct node *node = node_counterpart(patch->root, subject->cursor.node);
	     node && node->depth > floor; node = node->parent)
		if (node->series->entered && (node->statement->kind != STATEMENT_LEAF_LIST ||
		                              node->statement->block || node->statement->hidden))
			entry = node;
	return entry;
}

/* The entry that `copy` stands for, if it is still in the same list as `entry`. */
static struct node *recall(const struct patch *patch, const struct node *copy,
                           const struct node *entry)
{
	struct node *found = copy ? node_counterpart(patch->root, copy) : NULL;

	return found && found->series == entry->series ? found : NULL;
}

static void place_entry(struct patch *patch, struct node *entry, bool stays)
{
	struct node *previous = recall(patch, patch->previous, entry);

	for (struct node *run = recall(patch, patch->adrift, entry), *next;
	     stays && run && run != entry; run = next) {
		next = run->next;
		node_move_after(run, entry->previous);
	}
	if (!stays)
		node_move_after(entry, previous ?: entry->series->last);
	patch->previous = node_copy_path(patch->memory, entry);
	if (stays || !previous)
		patch->adrift = stays ? NULL : patch->previous;
}

static void change_tags(struct patch *patch, const struct place *subject, const struct tags *tags)
{
	g_autoptr(GPtrArray) nodes = place_select(subject, patch->root);

	array_foreach(struct node, node, nodes)
		tags_apply(tags, node);
	if (!nodes->len)
		reader_fail(patch->reader, subject->cursor.node,
		            "the patch does not fit: this is not in the configuration");
}

/* A comment that is deleted reads as an empty one, which a later one may replace. */
static struct tags read_tags(struct patch *patch)
{
	struct reader *reader = patch->reader;
	const char *comment = NULL;

	for (; reader_at(reader, TOKEN_COMMENT) || reader_at(reader, TOKEN_NEWLINE);
	     reader_advance(reader))
		if (reader_at(reader, TOKEN_COMMENT) && current_sign(patch) != ' ')
			comment = current_sign(patch) == '-' ? "" : reader->token.text;

	struct tags tags = curly_read_tags(reader);
	tags.comment = comment;
	return tags;
}

static void read_change(struct patch *patch, const struct tags *tags)
{
	struct reader *reader = patch->reader, start = *reader;
	g_auto(place_t) subject = place_at(&patch->level);
	char sign = current_sign(patch);

	if (!curly_read_subject(reader, &subject)) {
		curly_skip_statement(reader);
		return;
	}
	if (sign == '+') {
		*reader = start;
		curly_read_statement(reader, &patch->level, tags);
	} else if (sign == '-') {
		place_remove(&subject, patch->root, reader);
	} else {
		change_tags(patch, &subject, tags);
	}
	if (sign != '+')
		curly_skip_statement(reader);

	struct node *entry = ordered_entry(patch, &subject);
	if (entry && (sign == '+' || (sign != '-' && !tags_any(tags))))
		place_entry(patch, entry, sign == ' ');
}

static bool read_next(struct patch *patch)
{
	struct reader *reader = patch->reader;
	struct tags tags = read_tags(patch);
	const char *start = reader->token.start;

	if (is_edit_banner(start))
		return read_header(patch);
	if (current_sign(patch) == ' ' && !reader->token.column &&
	    (prompt_length(start) || is_role_banner(start) || is_chatter(start)))
		reader_skip_line(reader);
	else if (reader_at(reader, TOKEN_CLOSE))
		return reader_fail(reader, NULL, "syntax error; this closes nothing");
	else if (!reader_at(reader, TOKEN_END))
		read_change(patch, &tags);
	return true;
}

void patch_read(struct reader *reader, const char *text, struct node *root, const char *level)
{
	g_autofree char *unsigned_text = g_strdup(text);
	g_autoptr(GString) signs = take_signs(unsigned_text);
	g_autoptr(node_t) memory = node_new_root();
	g_auto(reader_t) lines = reader_new(unsigned_text, reader->rigour, reader->report);
	struct patch patch = {&lines, root, level, signs, {.node = root, .floor = root}, memory};
	bool going = cursor_descend(&patch.level, level, &lines);

	while (going && !reader_at(&lines, TOKEN_END) && !reader_gave_up(&lines))
		going = read_next(&patch);
}
