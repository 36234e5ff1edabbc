/* A typed line, from its verb to its command; and moving between levels. */
#include "schema/edit.h"

#include "schema/editing/command.h"
#include "schema/model/general.h"

static bool is_readable(const char *typed, struct report *report)
{
	const char *bad = first_unreadable(typed, strlen(typed));

	if (bad)
		report_word(report, FINDING_ERROR, NULL, NULL,
		            "this is a control character or is not UTF-8")
			->column = bad - typed;
	return !bad;
}

bool edit_run(struct tree *tree, const char *level, const char *command, struct report *report)
{
	if (!is_readable(command, report))
		return false;

	g_auto(reader_t) reader = reader_new(command, RIGOUR_TYPED, report);
	const struct edit_command *verb = edit_command_named(reader.token.text);
	if (!verb)
		return reader_expected(&reader, NULL, "a command");
	reader.known = tree->root;
	reader_advance(&reader);
	return verb->run(&(struct edit){tree->root, level, &reader});
}

char *level_read(const char *level, struct reader *reader)
{
	g_auto(place_t) place = place_top();
	struct cursor *cursor = &place.cursor;
	const struct edit edit = {.level = level, .reader = reader};

	if (!edit_read_place(&edit, &place, NULL))
		return NULL;
	if (statement_is_terminal(cursor->pending ?: cursor->node->statement) &&
	    !(cursor->pending && cursor->pending->block)) {
		edit_refuse(&edit, cursor->node,
		            "only a level that holds statements can be edited");
		return NULL;
	}
	if (cursor->pending && cursor->pending->block && !cursor->key_count)
		return cursor_text(cursor);
	return cursor_finish(cursor, reader) ? cursor_text(cursor) : NULL;
}

char *level_enter(const char *level, const char *path, struct report *report)
{
	if (!is_readable(path, report))
		return NULL;

	g_auto(reader_t) reader = reader_new(path, RIGOUR_TYPED, report);
	return level_read(level, &reader);
}

/* `up` passes the words that never stand alone in braces, like `family` and `term`. */
static void step_up(struct cursor *cursor)
{
	const struct statement *left = cursor->node->statement;

	if (cursor->pending) {
		cursor->pending = NULL;
	} else if (cursor->node->parent) {
		cursor->node = cursor->node->parent;
		cursor->pending = left->block ? left : NULL;
		if (cursor->node->statement->joined || general_usage(cursor->node) & USAGE_NAMED)
			cursor->node = cursor->node->parent;
	}
}

char *level_up(const char *level, unsigned count)
{
	g_autoptr(report_t) unheard = report_new();
	g_auto(reader_t) reader = reader_new("", RIGOUR_TYPED, unheard);
	g_auto(place_t) place = place_top();

	cursor_descend(&place.cursor, level, &reader);
	for (unsigned i = 0; i < MIN(count, 2 * MAX_DEPTH); i++)
		step_up(&place.cursor);
	return cursor_text(&place.cursor);
}
