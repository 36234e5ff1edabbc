#include "schema/syntax/curly.h"

#include "common/array.h"
#include "schema/editing/command.h"
#include "schema/model/subtree.h"
#include "schema/syntax/clutter.h"
#include "schema/syntax/layout.h"

static const struct {
	const char *name;
	struct tags tags;
} known_tags[] = {
	{"inactive", {.added = MARK_INACTIVE}}, {"active", {.removed = MARK_INACTIVE}},
	{"protect", {.added = MARK_PROTECTED}}, {"unprotect", {.removed = MARK_PROTECTED}},
	{"replace", {.replace = true}},         {"delete", {.delete = true}},
};

bool tags_add(struct tags *tags, const char *name)
{
	for (size_t i = 0; i < G_N_ELEMENTS(known_tags); i++)
		if (g_str_equal(known_tags[i].name, name)) {
			tags->added |= known_tags[i].tags.added;
			tags->removed |= known_tags[i].tags.removed;
			tags->replace |= known_tags[i].tags.replace;
			tags->delete |= known_tags[i].tags.delete;
			return true;
		}
	return false;
}

void tags_apply(const struct tags *tags, struct node *node)
{
	node->marks = (node->marks | tags->added) & ~tags->removed;
	if (tags->comment) {
		g_autofree char *comment = comment_text(tags->comment);
		node_set_comment(node, comment);
	}
}

static bool take_tag(struct reader *reader, struct tags *tags)
{
	const struct token *token = &reader->token;
	const char *colon =
		token->kind == TOKEN_WORD && !token->quoted ? strchr(token->text, ':') : NULL;
	g_autofree char *name = colon ? g_strndup(token->text, colon - token->text) : NULL;

	if (!name || colon[1] || !tags_add(tags, name))
		return false;
	reader_advance(reader);
	return true;
}

static bool skip_role_banner(struct reader *reader)
{
	const char *start = reader->token.start;

	if (reader->token.column || !is_role_banner(start))
		return false;
	reader_resume(reader, strchr(start, '}') + 1);
	return true;
}

struct tags curly_read_tags(struct reader *reader)
{
	struct tags tags = {0};

	for (;;) {
		const char *text = reader->token.text;
		if (reader_take(reader, TOKEN_COMMENT))
			tags.comment = text;
		else if (!reader_take(reader, TOKEN_NEWLINE) &&
		         !reader_take(reader, TOKEN_SEMICOLON) && !take_tag(reader, &tags) &&
		         !skip_pager_prompt(reader) && !skip_role_banner(reader))
			return tags;
	}
}

/* A comment that ends a line annotates nothing. */
static void skip_trailing_comment(struct reader *reader)
{
	struct reader ahead = *reader;

	if (reader_take(&ahead, TOKEN_COMMENT) && reader_at_line_end(&ahead))
		*reader = ahead;
}

/* The brace may stand on a later line. */
static bool at_block(struct reader *reader)
{
	struct reader ahead = *reader;

	while (reader_take(&ahead, TOKEN_NEWLINE))
		;
	if (!reader_at(&ahead, TOKEN_OPEN) || is_role_banner(ahead.token.start))
		return false;
	*reader = ahead;
	return true;
}

void curly_skip_statement(struct reader *reader)
{
	for (size_t depth = 0; !reader_at(reader, TOKEN_END); reader_advance(reader)) {
		if (!depth && reader_at(reader, TOKEN_NEWLINE) && !at_block(reader))
			return;
		if (!depth &&
		    (reader_at(reader, TOKEN_CLOSE) || reader_take(reader, TOKEN_SEMICOLON)))
			return;
		depth += reader_at(reader, TOKEN_OPEN);
		if (reader_at(reader, TOKEN_CLOSE) && !--depth) {
			reader_advance(reader);
			return;
		}
	}
}

/* A value may be on the line after its keyword, as where a terminal wrapped it. */
static bool read_words(struct reader *reader, struct cursor *cursor)
{
	if (!reader_at(reader, TOKEN_WORD))
		return reader_expected(reader, cursor->node, "a statement");
	while (cursor_read(cursor, reader, NULL))
		if (!cursor->pending || !reader_take(reader, TOKEN_NEWLINE))
			return true;
	return false;
}

static void cut_to_subject(struct cursor *cursor)
{
	struct node *subject = cursor->after_list && cursor->node->statement->general
	                               ? cursor->node->parent
	                               : cursor->node;

	for (struct node *node = cursor->node; node != cursor->floor; node = node->parent)
		if (node_owns_line(node))
			subject = node;
	if (subject->statement->hidden && subject->statement->kind == STATEMENT_LEAF &&
	    subject->parent != cursor->floor && !subject->parent->statement->joined)
		subject = subject->parent;
	if (subject != cursor->node)
		*cursor = (struct cursor){.node = subject, .floor = cursor->floor};
	node_clear(subject);
}

bool curly_read_subject(struct reader *reader, struct place *place)
{
	if (!read_words(reader, &place->cursor))
		return false;
	if (!at_block(reader))
		cut_to_subject(&place->cursor);
	return true;
}

/* Junos puts a mark before the first statement of a line, whatever else it fits on that line. */
static void widen_to_marked(struct cursor *cursor)
{
	struct node *subject = cursor->node;

	for (struct node *node = cursor->node; node != cursor->floor; node = node->parent) {
		const struct node *above = node->parent;
		bool first = above == cursor->floor;

		if (first ? node->statement->kind == STATEMENT_LIST && !node->statement->hidden
		          : above->statement->general && (above->parent == cursor->floor ||
		                                          !above->parent->statement->general))
			subject = node;
	}
	if (subject != cursor->node)
		*cursor = (struct cursor){.node = subject, .floor = cursor->floor};
	node_clear(subject);
}

static void read_block(struct reader *reader, struct cursor *cursor)
{
	const struct cursor level = cursor_inside(*cursor);
	struct reader opening = *reader;

	reader_advance(reader);
	for (skip_trailing_comment(reader); !reader_gave_up(reader);) {
		struct tags tags = curly_read_tags(reader);
		if (reader_take(reader, TOKEN_CLOSE))
			return;
		if (reader_at(reader, TOKEN_END)) {
			reader_fail(&opening, level.node,
			            "syntax error; this is never closed with }");
			return;
		}
		curly_read_statement(reader, &level, &tags);
	}
}

static bool read_end(struct reader *reader, struct cursor *cursor)
{
	if (!cursor_finish(cursor, reader))
		return false;
	if (reader_at_line_end(reader))
		reader_warn(reader, cursor->node->parent, "the statement lacks its ';'");
	return reader_take(reader, TOKEN_SEMICOLON) || reader_at(reader, TOKEN_CLOSE) ||
	       reader_at_line_end(reader) || reader_expected(reader, cursor->node, "; or {");
}

/* `system { }` says nothing, unlike `system;`, which is how an empty level is written. */
static void drop_empty_levels(const struct cursor *cursor)
{
	struct node *node = cursor->node;

	while (node != cursor->floor && !node->children && !node->statement->presence &&
	       node->statement->kind == STATEMENT_CONTAINER) {
		struct node *parent = node->parent;
		node_free(node);
		node = parent;
	}
}

static void read_untagged(struct reader *reader, const struct cursor *level)
{
	struct cursor cursor = cursor_inside(*level);

	if (!read_words(reader, &cursor) || (!at_block(reader) && !read_end(reader, &cursor))) {
		curly_skip_statement(reader);
	} else if (reader_at(reader, TOKEN_OPEN)) {
		read_block(reader, &cursor);
		drop_empty_levels(&cursor);
	}
	skip_trailing_comment(reader);
}

static void empty_for_replacement(const struct place *subject, struct node *root)
{
	struct place whole = *subject;
	const struct statement *statement = subject->cursor.node->statement;

	if (statement->kind == STATEMENT_LEAF_LIST && !statement->block && !whole.cursor.pending)
		whole.cursor =
			(struct cursor){.node = subject->cursor.node->parent, .pending = statement};

	g_autoptr(GPtrArray) nodes = place_select(&whole, root);
	array_foreach(struct node, node, nodes)
		if (whole.cursor.pending) {
			node_free(node);
		} else {
			node_clear(node);
			node->marks = 0;
		}
}

void curly_read_statement(struct reader *reader, const struct cursor *level,
                          const struct tags *tags)
{
	if (!tags_any(tags)) {
		read_untagged(reader, level);
		return;
	}

	g_auto(place_t) subject = place_at(level);
	struct node *root = node_root(level->node);
	struct reader start = *reader;
	if (!curly_read_subject(reader, &subject)) {
		curly_skip_statement(reader);
		return;
	}
	if ((tags->added || tags->removed) && !tags->delete && !tags->replace &&
	    !reader_at(reader, TOKEN_OPEN) && !subject.cursor.after_list)
		widen_to_marked(&subject.cursor);
	if (tags->delete) {
		place_remove(&subject, root, reader);
		curly_skip_statement(reader);
		return;
	}
	if (tags->replace && reader->replacing)
		empty_for_replacement(&subject, root);
	*reader = start;
	read_untagged(reader, level);

	g_autoptr(GPtrArray) nodes = place_select(&subject, root);
	array_foreach(struct node, node, nodes)
		tags_apply(tags, node);
}
