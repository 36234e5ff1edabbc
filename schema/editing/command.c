#include "schema/editing/command.h"

#include "common/array.h"
#include "schema/model/subtree.h"
#include "schema/syntax/words.h"

#define WHITE_SPACE " \t\r\n"

bool edit_expect_end(const struct edit *edit)
{
	if (reader_take(edit->reader, TOKEN_SEMICOLON) && edit->reader->rigour != RIGOUR_TYPED)
		return true;
	while (reader_take(edit->reader, TOKEN_COMMENT))
		;
	return reader_at(edit->reader, TOKEN_END) ||
	       (reader_at(edit->reader, TOKEN_NEWLINE) &&
	        (edit->reader->rigour != RIGOUR_TYPED || !*edit->reader->rest)) ||
	       reader_expected(edit->reader, NULL, "the end of the line");
}

bool edit_read_place(const struct edit *edit, struct place *place, const char *const *stops)
{
	return cursor_descend(&place->cursor, edit->level, edit->reader) &&
	       cursor_read(&place->cursor, edit->reader, stops) && (stops || edit_expect_end(edit));
}

char *edit_read_pattern(const struct edit *edit, const char *what)
{
	struct reader *reader = edit->reader;
	const char *start = reader->token.start;

	if (reader_at_line_end(reader) || reader_at(reader, TOKEN_UNCLOSED)) {
		reader_expected(reader, NULL, what);
		return NULL;
	}
	if (reader->token.quoted) {
		char *word = g_strdup(reader->token.text);
		reader_advance(reader);
		return word;
	}

	size_t length = strcspn(start, WHITE_SPACE);
	reader_resume(reader, start + length);
	return g_strndup(start, length);
}

static const char *start_of_last_word(struct reader ahead)
{
	const char *last = ahead.token.start;

	for (; !reader_at_line_end(&ahead); reader_advance(&ahead))
		if (strchr(WHITE_SPACE, ahead.token.start[-1]))
			last = ahead.token.start;
	return last;
}

char *edit_read_place_and_word(const struct edit *edit, struct place *place, const char *what)
{
	struct reader *reader = edit->reader;

	reader->limit = start_of_last_word(*reader);
	reader_resume(reader, reader->token.start);

	bool read = edit_read_place(edit, place, NULL);
	reader->limit = NULL;
	reader_resume(reader, reader->token.start);

	g_autofree char *word = read ? edit_read_pattern(edit, what) : NULL;
	return word && edit_expect_end(edit) ? g_steal_pointer(&word) : NULL;
}

bool edit_refuse(const struct edit *edit, const struct node *node, const char *message)
{
	g_autofree char *address = node_address(node);

	report_word(edit->reader->report, FINDING_ERROR, NULL, address, message)->line =
		edit->reader->token.line;
	return false;
}

static bool refuse_protected(const struct edit *edit, const struct node *node)
{
	return edit_refuse(edit, node, "this is protected; unprotect it first");
}

/* A file is checked as a whole, against what was protected before it was loaded. */
static bool is_guarded(const struct edit *edit, const struct node *node)
{
	return edit->reader->rigour == RIGOUR_TYPED && node->marks & MARK_PROTECTED;
}

bool edit_may_change(const struct edit *edit, const struct node *node)
{
	for (; node; node = node->parent)
		if (is_guarded(edit, node))
			return refuse_protected(edit, node);
	return true;
}

static bool may_empty(const struct edit *edit, const struct node *node)
{
	child_foreach(child, node)
		if (is_guarded(edit, child) ? !refuse_protected(edit, child)
		                            : !may_empty(edit, child))
			return false;
	return true;
}

bool edit_delete_all(const struct edit *edit, const struct place *place, GPtrArray *nodes)
{
	array_foreach(struct node, node, nodes)
		if (!edit_may_change(edit, node) || !may_empty(edit, node))
			return false;
	array_foreach(struct node, node, nodes)
		node_delete(node);
	if (!nodes->len)
		place_warn_not_found(place, edit->reader);
	return true;
}

static bool names_only_the_level(const struct place *place)
{
	return place->cursor.node == place->cursor.floor && !place->cursor.pending;
}

static bool edit_delete(const struct edit *edit)
{
	g_auto(place_t) place = place_top();

	if (!edit_read_place(edit, &place, NULL))
		return false;

	g_autoptr(GPtrArray) nodes = place_select(&place, edit->root);
	if (names_only_the_level(&place) && nodes->len) {
		const struct node *level = g_ptr_array_remove_index(nodes, 0);
		child_foreach(child, level)
			g_ptr_array_add(nodes, child);
		if (!nodes->len)
			return true;
	}
	return edit_delete_all(edit, &place, nodes);
}

/* Whether all that is below `wanted` may be set below `real`, where it also ousts alternatives. */
static bool may_set(const struct edit *edit, const struct node *wanted, const struct node *real)
{
	if (!real)
		return true;
	if (is_guarded(edit, real))
		return refuse_protected(edit, real);
	child_foreach(child, wanted) {
		const struct statement *statement = child->statement;
		for (const struct series *other = real->children; other; other = other->next)
			if (statement->choice && other->statement != statement &&
			    other->statement->choice == statement->choice &&
			    !(edit_may_change(edit, other->first) && may_empty(edit, other->first)))
				return false;
		if (!may_set(edit, child, node_find_like(real, child)))
			return false;
	}
	return true;
}

static bool set_below(const struct edit *edit, struct node *root)
{
	struct cursor cursor = {.node = root, .floor = root};

	if (!cursor_descend(&cursor, edit->level, edit->reader))
		return false;
	if (!reader_at(edit->reader, TOKEN_WORD) && !reader_at(edit->reader, TOKEN_LIST_OPEN))
		return reader_expected(edit->reader, cursor.node, "a statement");
	return cursor_read(&cursor, edit->reader, NULL) && cursor_finish(&cursor, edit->reader) &&
	       edit_expect_end(edit);
}

/* Only the first line of a pasted stanza draws the warning. */
static void warn_of_unsupported(const struct edit *edit, const struct node *wanted,
                                const struct node *real)
{
	child_foreach(child, wanted) {
		const struct statement *statement = child->statement;
		const struct node *existing = node_find_like(real, child);
		bool unknown = statement->kind == STATEMENT_WORD;

		if (!unknown && statement->fate != FATE_UNSUPPORTED)
			warn_of_unsupported(edit, child, existing);
		else if (!existing && !(unknown && wanted->statement->fate == FATE_INERT))
			report_warning(edit->reader->report, NULL,
			               "Savin does not %s '%s'; commit refuses it until it is "
			               "deactivated or deleted",
			               unknown ? "know" : "support",
			               unknown ? node_word(child) : statement->name);
	}
}

/* A file is loaded into a copy, so only a typed line needs a trial first. */
static bool edit_set(const struct edit *edit)
{
	if (edit->reader->rigour == RIGOUR_TYPED) {
		g_autoptr(node_t) trial = node_new_root();
		struct reader start = *edit->reader;
		if (!set_below(edit, trial) || !may_set(edit, trial, edit->root))
			return false;
		warn_of_unsupported(edit, trial, edit->root);
		*edit->reader = start;
	}
	return set_below(edit, edit->root);
}

static bool change_marks(const struct edit *edit, unsigned added, unsigned removed)
{
	g_auto(place_t) place = place_top();

	if (!edit_read_place(edit, &place, NULL))
		return false;
	if (place.cursor.node == place.root && !place.cursor.pending)
		return reader_expected(edit->reader, NULL, "a statement");

	g_autoptr(GPtrArray) nodes = place_select(&place, edit->root);
	array_foreach(struct node, node, nodes)
		if (!edit_may_change(edit,
		                     (added | removed) & MARK_PROTECTED ? node->parent : node))
			return false;
	array_foreach(struct node, node, nodes)
		node->marks = (node->marks | added) & ~removed;
	if (!nodes->len)
		place_warn_not_found(&place, edit->reader);
	return true;
}

static bool edit_activate(const struct edit *edit)
{
	return change_marks(edit, 0, MARK_INACTIVE);
}

static bool edit_deactivate(const struct edit *edit)
{
	return change_marks(edit, MARK_INACTIVE, 0);
}

static bool edit_protect(const struct edit *edit)
{
	return change_marks(edit, MARK_PROTECTED, 0);
}

static bool edit_unprotect(const struct edit *edit)
{
	return change_marks(edit, 0, MARK_PROTECTED);
}

static const struct edit_command commands[] = {
	{"activate", edit_activate},   {"annotate", edit_annotate},
	{"copy", edit_copy},           {"deactivate", edit_deactivate},
	{"delete", edit_delete},       {"insert", edit_insert},
	{"protect", edit_protect},     {"rename", edit_rename},
	{"replace", edit_replace},     {"set", edit_set},
	{"unprotect", edit_unprotect}, {"wildcard", edit_wildcard},
};

const struct edit_command *edit_command_named(const char *word)
{
	const struct edit_command *found = NULL;

	for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
		if (g_str_has_prefix(commands[i].name, word)) {
			if (found)
				return NULL;
			found = &commands[i];
		}
	return found;
}
