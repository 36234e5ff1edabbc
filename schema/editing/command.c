#include "schema/editing/command.h"

#include "common/array.h"
#include "schema/model/subtree.h"
#include "schema/model/words.h"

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
		if (!set_below(edit, trial) || !edit_may_set(edit, trial, edit->root))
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
	{"activate", edit_activate, NULL},   {"annotate", edit_annotate, NULL},
	{"copy", edit_copy, naming_words},   {"deactivate", edit_deactivate, NULL},
	{"delete", edit_delete, NULL},       {"insert", edit_insert, placing_words},
	{"protect", edit_protect, NULL},     {"rename", edit_rename, naming_words},
	{"replace", edit_replace, NULL},     {"set", edit_set, NULL},
	{"unprotect", edit_unprotect, NULL}, {"wildcard", edit_wildcard, NULL},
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

const char *const *edit_joiners(const char *word)
{
	const struct edit_command *command = edit_command_named(word);

	return command ? command->joiners : NULL;
}
