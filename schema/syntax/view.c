#include "schema/syntax/view.h"

#include "schema/checking/groups.h"
#include "schema/editing/command.h"
#include "schema/language/secret.h"
#include "schema/model/general.h"
#include "schema/model/subtree.h"
#include "schema/syntax/defaults.h"
#include "schema/syntax/filter.h"

bool view_open(struct view *view, const struct tree *tree, const struct print_options *options,
               struct report *report)
{
	const char *path = options->path ?: "";
	bool readable = !first_unreadable(path, strlen(path));

	view->reader = reader_new(readable ? path : "", RIGOUR_TYPED, report);
	view->reader.known = tree->root;
	view->place = place_top();
	if (!readable)
		return reader_fail(&view->reader, NULL, "the path is not text");
	if (!edit_read_place(&(struct edit){.level = options->level, .reader = &view->reader},
	                     &view->place, NULL))
		return false;
	view->level_depth = view->place.cursor.floor->depth;
	return true;
}

void view_clear(struct view *view)
{
	if (view->place.root) {
		place_clear(&view->place);
		reader_clear(&view->reader);
	}
}

static void hide_secrets(struct node *parent)
{
	const char *const hidden[MAX_KEYS] = {HIDDEN_SECRET, HIDDEN_SECRET, HIDDEN_SECRET};

	child_foreach(child, parent) {
		hide_secrets(child);
		if (!node_is_secret(child))
			continue;

		struct node *mask = node_add(parent, child->statement, hidden);
		if (mask != child) {
			mask->marks = child->marks;
			node_copy_children(mask, child, 0);
			node_free(child);
		}
	}
}

struct tree *tree_as_shown(const struct tree *tree, const struct print_options *options,
                           struct report *report)
{
	g_autoptr(report_t) unheard = report_new();
	g_autoptr(tree_t) with_defaults =
		strstr(options->path ?: "", DEFAULTS_GROUP) ? tree_with_defaults(tree) : NULL;

	tree = with_defaults ?: tree;

	struct tree *shown = options->inheritance ? tree_inherit(tree, unheard)
	                     : options->hide_secrets || options->filter || options->rights
	                             ? tree_copy(tree)
	                             : tree_ref(tree);

	if (!shown) {
		report_error(report, NULL, "the groups add too many statements to show");
		return NULL;
	}
	if (options->rights)
		tree_keep_covered(shown, options->rights);
	if (options->hide_secrets)
		hide_secrets(shown->root);
	/* A filter that ran first could test guesses at a secret. */
	if (options->filter)
		filter_apply(shown->root, options->filter);
	return shown;
}
