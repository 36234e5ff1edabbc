#include "schema/reading/place.h"

#include "common/array.h"
#include "schema/model/subtree.h"
#include "schema/model/words.h"

struct place place_top(void)
{
	struct node *root = node_new_root();

	return (struct place){root, {.node = root, .floor = root}};
}

struct place place_at(const struct cursor *cursor)
{
	struct place place = {node_new_root(), *cursor};

	place.cursor.node = node_copy_path(place.root, cursor->node);
	place.cursor = cursor_inside(place.cursor);
	return place;
}

void place_clear(struct place *place)
{
	node_free(place->root);
}

bool cursor_descend(struct cursor *cursor, const char *level, const struct reader *reader)
{
	if (!level || !*level)
		return true;

	struct reader words = {.rest = level,
	                       .line_start = level,
	                       .strings = reader->strings,
	                       .report = reader->report};
	if (first_unreadable(level, strlen(level)))
		return reader_fail(&words, NULL, "the edit level is not text");
	reader_advance(&words);
	if (!cursor_read(cursor, &words, NULL))
		return false;
	*cursor = cursor_inside(*cursor);
	return reader_at(&words, TOKEN_END) || reader_expected(&words, cursor->node, "a word");
}

char *cursor_text(const struct cursor *cursor)
{
	GString *text = g_string_new_take(node_path(cursor->node));

	if (cursor->pending)
		append_word(text, cursor->pending->name);
	return g_string_free_and_steal(text);
}

static void select_entries(const struct cursor *cursor, const struct node *parent, GPtrArray *found)
{
	const struct series *series = node_series(parent, cursor->pending);

	for (struct node *entry = series ? series->first : NULL; entry; entry = entry->next) {
		unsigned same = 0;
		while (same < cursor->key_count &&
		       g_str_equal(entry->keys[same], cursor->keys[same]))
			same++;
		if (same == cursor->key_count)
			g_ptr_array_add(found, entry);
	}
}

static void select_below(const struct cursor *cursor, const struct node *named, struct node *real,
                         GPtrArray *found)
{
	if (!real || !node_same_keys(named, real))
		return;
	if (named == cursor->node && cursor->pending) {
		select_entries(cursor, real, found);
		return;
	}
	if (!named->children)
		g_ptr_array_add(found, real);
	child_foreach(child, named)
		select_below(cursor, child, node_find_like(real, child), found);
}

GPtrArray *place_select(const struct place *place, const struct node *root)
{
	GPtrArray *found = g_ptr_array_new();

	select_below(&place->cursor, place->root, (struct node *)root, found);
	return found;
}

static void report_not_found(const struct place *place, struct reader *reader,
                             enum finding_kind kind)
{
	g_autofree char *path = cursor_text(&place->cursor);

	report_word(reader->report, kind, NULL, path, "statement not found")->line =
		reader->token.line;
}

static bool is_only_child(const struct node *node)
{
	return node == node_first_child(node->parent) && !node_next_sibling(node);
}

struct node *place_select_one(const struct place *place, const struct node *root,
                              struct reader *reader)
{
	const struct cursor *cursor = &place->cursor;
	g_autoptr(GPtrArray) found = place_select(place, root);

	if (found->len > 1 || (cursor->node == cursor->floor && !cursor->pending))
		reader_expected(reader, cursor->node, "the name of one statement");
	else if (!found->len)
		report_not_found(place, reader, FINDING_ERROR);
	else
		return found->pdata[0];
	return NULL;
}

void place_warn_not_found(const struct place *place, struct reader *reader)
{
	report_not_found(place, reader, FINDING_WARNING);
}

void place_remove(const struct place *place, struct node *root, struct reader *reader)
{
	g_autoptr(GPtrArray) nodes = place_select(place, root);

	array_foreach(struct node, node, nodes) {
		struct node *spent = node;
		while (spent->parent->depth > place->cursor.floor->depth && is_only_child(spent) &&
		       (spent->parent->statement->general || spent->parent->statement->joined))
			spent = spent->parent;
		node_free(spent);
	}
	if (!nodes->len)
		place_warn_not_found(place, reader);
}
