/* The commands that act on one statement: insert, rename, copy and annotate. */
#include "schema/editing/command.h"
#include "schema/model/subtree.h"

const char *const placing_words[] = {"after", "before", NULL};
const char *const naming_words[] = {"to", NULL};

static struct node *read_entry(const struct edit *edit, const char *const *stops)
{
	g_auto(place_t) place = place_top();

	if (!edit_read_place(edit, &place, stops))
		return NULL;

	struct node *entry = place_select_one(&place, edit->root, edit->reader);
	if (entry && !statement_repeats(entry->statement)) {
		edit_refuse(edit, entry, "this is not an entry of a list");
		return NULL;
	}
	return entry;
}

/* In `before policy web`, the keyword may be left out. */
static void skip_repeated_keyword(struct reader *reader, const struct node *entry)
{
	const char *keyword = entry->statement->kind == STATEMENT_WORD ? node_word(entry->parent)
	                                                               : entry->statement->name;
	struct reader ahead = *reader;

	if (reader_take(&ahead, TOKEN_WORD) && reader_at(&ahead, TOKEN_WORD) &&
	    g_str_has_prefix(keyword, reader->token.text))
		*reader = ahead;
}

/* Reads the name of another entry of the same list into a place at the top. */
static bool read_sibling(const struct edit *edit, const struct node *entry, struct place *place)
{
	struct cursor *cursor = &place->cursor;

	cursor->floor = cursor->node = node_copy_path(place->root, entry->parent);
	cursor->pending = entry->statement;
	skip_repeated_keyword(edit->reader, entry);
	if (!cursor_read(cursor, edit->reader, NULL) || !cursor_finish(cursor, edit->reader) ||
	    !edit_expect_end(edit))
		return false;
	return (cursor->node->parent == cursor->floor && cursor->node->series->length == 1) ||
	       edit_refuse(edit, cursor->node, "this is not an entry of the same list");
}

bool edit_insert(const struct edit *edit)
{
	struct node *entry = read_entry(edit, placing_words);
	g_auto(place_t) place = place_top();

	if (!entry)
		return false;

	bool before = reader_take_keyword(edit->reader, "before");
	if (!before && !reader_take_keyword(edit->reader, "after"))
		return reader_expected(edit->reader, NULL, "before or after");
	if (!entry->series->entered)
		return edit_refuse(edit, entry, "this list is always sorted");
	if (!read_sibling(edit, entry, &place) || !edit_may_change(edit, entry))
		return false;

	struct node *anchor = place_select_one(&place, edit->root, edit->reader);
	if (anchor)
		node_move_after(entry, before ? anchor->previous : anchor);
	return anchor;
}

/* Reads `to NAME`, and makes that a copy of the entry. */
static struct node *copy_as_told(const struct edit *edit, struct node *entry)
{
	g_auto(place_t) place = place_top();

	if (!reader_take_keyword(edit->reader, "to")) {
		reader_expected(edit->reader, NULL, "to");
		return NULL;
	}
	if (!read_sibling(edit, entry, &place) || !edit_may_change(edit, entry->parent))
		return NULL;
	if (node_find_like(entry->parent, place.cursor.node)) {
		edit_refuse(edit, place.cursor.node, "this exists already; choose another name");
		return NULL;
	}

	struct node *copy = node_add_like(entry->parent, place.cursor.node);
	copy->marks = entry->marks;
	node_set_comment(copy, entry->comment);
	node_copy_children(copy, entry, 0);
	return copy;
}

bool edit_copy(const struct edit *edit)
{
	struct node *entry = read_entry(edit, naming_words);

	return entry && copy_as_told(edit, entry);
}

bool edit_rename(const struct edit *edit)
{
	struct node *entry = read_entry(edit, naming_words);
	struct node *copy =
		entry && edit_may_change(edit, entry) ? copy_as_told(edit, entry) : NULL;

	if (!copy)
		return false;
	if (entry->series->entered)
		node_move_after(copy, entry);
	node_free(entry);
	return true;
}

char *comment_text(const char *comment)
{
	g_autofree char *text = g_strstrip(g_strdup(comment));
	const char *inside = text;

	if (g_str_has_prefix(text, "/*") && g_str_has_suffix(text + 2, "*/")) {
		text[strlen(text) - 2] = '\0';
		inside += 2;
	}

	g_auto(GStrv) lines = g_strsplit(inside, "\n", -1);
	for (char **line = lines; *line; line++)
		g_strstrip(g_strdelimit(*line, "\r", ' '));

	g_autoptr(GString) joined = g_string_new_take(g_strstrip(g_strjoinv("\n", lines)));
	g_string_replace(joined, "*/", "* /", 0);
	return joined->len ? g_strdup(joined->str) : NULL;
}

bool edit_annotate(const struct edit *edit)
{
	g_auto(place_t) place = place_top();
	g_autofree char *typed =
		edit_read_place_and_word(edit, &place, "a statement and a comment");
	struct node *node = typed ? place_select_one(&place, edit->root, edit->reader) : NULL;

	if (!node || !edit_may_change(edit, node))
		return false;

	g_autofree char *comment = comment_text(typed);
	node_set_comment(node, comment);
	return true;
}
