/* syntax/patch.h says how the lines that are written here are read. */
#include "schema/diff.h"

#include "common/array.h"
#include "schema/editing/moves.h"
#include "schema/model/subtree.h"
#include "schema/model/words.h"
#include "schema/syntax/layout.h"
#include "schema/syntax/text_writer.h"
#include "schema/syntax/view.h"

/* The lines below one [edit ...] header. */
struct hunk {
	GString *out;
	GString *last_header;
	const struct node *level;
	const struct statement *list; /* the header ends with this keyword, or NULL */
};

static void compare_children(const struct hunk *hunk, const struct node *old,
                             const struct node *new);

static void write_header(const struct hunk *hunk)
{
	g_autofree char *path = node_path(hunk->level);
	g_autoptr(GString) header = g_string_new(path);

	if (hunk->list)
		append_word(header, hunk->list->name);
	g_string_prepend(header, header->len ? "[edit " : "[edit");
	g_string_append(header, "]\n");
	if (!g_string_equal(header, hunk->last_header))
		g_string_append(hunk->out, g_string_assign(hunk->last_header, header->str)->str);
}

/* `node` may be of either tree. `margin` holds the sign. */
static struct text_writer writer_for(const struct hunk *hunk, const char *margin,
                                     const struct node *node)
{
	while (node->depth > hunk->level->depth)
		node = node->parent;
	write_header(hunk);
	return (struct text_writer){hunk->out, margin, .level = node, .in_list = hunk->list};
}

static const char *margin_of(const struct hunk *hunk, char sign)
{
	static const char *const margins[] = {"+  ",  "-  ",  "!  ",  "   ",
	                                      "+   ", "-   ", "!   ", "    "};
	const char *signs = "+-! ";

	return margins[(strchr(signs, sign) - signs) + (hunk->level->depth > 1 ? 4 : 0)];
}

static void write_node(const struct hunk *hunk, char sign, const struct node *node)
{
	struct text_writer writer = writer_for(hunk, margin_of(hunk, sign), node);

	text_write_node(&writer, node);
}

static void write_series(const struct hunk *hunk, char sign, const struct series *series)
{
	if (!series)
		return;

	struct text_writer writer = writer_for(hunk, margin_of(hunk, sign), series->first);
	text_write_series(&writer, series);
}

static void write_mention(const struct hunk *hunk, char sign, const char *tags,
                          const struct node *node)
{
	struct text_writer writer = writer_for(hunk, margin_of(hunk, sign), node);

	text_write_mention(&writer, tags, node);
}

static void write_comment(const struct hunk *hunk, char sign, const struct node *node)
{
	struct text_writer writer = writer_for(hunk, margin_of(hunk, sign), node);

	text_write_comment(&writer, node->comment);
}

static bool fits_one_line(const struct node *node)
{
	return node_layout(node) == LAYOUT_ALONE || node_layout(node) == LAYOUT_INLINE;
}

/* Whether the node is changed inside, rather than deleted and added again. */
static bool is_kept(const struct node *old, const struct node *new)
{
	return old && new && node_same_keys(old, new) &&
	       (!fits_one_line(old) || !fits_one_line(new) || node_same_children(old, new));
}

static void compare_tags(const struct hunk *hunk, const struct node *old, const struct node *new)
{
	unsigned changed = old->marks ^ new->marks;
	g_autofree char *tags = g_strconcat(!(changed & MARK_PROTECTED)  ? ""
	                                    : new->marks &MARK_PROTECTED ? "protect: "
	                                                                 : "unprotect: ",
	                                    !(changed & MARK_INACTIVE)  ? ""
	                                    : new->marks &MARK_INACTIVE ? "inactive: "
	                                                                : "active: ",
	                                    NULL);

	if (g_strcmp0(old->comment, new->comment)) {
		write_comment(hunk, '-', old);
		write_comment(hunk, '+', new);
	}
	write_mention(hunk, changed ? '!' : ' ', tags, new);
}

static void write_arrivals(const struct hunk *hunk, const struct series *before,
                           const struct series *after)
{
	g_autoptr(GHashTable) in_place = entries_in_place(before, after, is_kept);
	bool adrift = false;

	for (const struct node *entry = after->first; entry; entry = entry->next) {
		if (g_hash_table_contains(in_place, entry)) {
			if (after->entered &&
			    (adrift ||
			     (entry->next && !g_hash_table_contains(in_place, entry->next))))
				write_mention(hunk, ' ', "", entry);
			adrift = false;
			continue;
		}
		if (is_kept(node_find_like(before->first->parent, entry), entry))
			write_mention(hunk, '!', "", entry);
		else
			write_node(hunk, '+', entry);
		adrift |= !entry->previous;
	}
}

/* A header would be noise for a word like `family`, which the lines can hold instead. */
static void compare_inside(const struct hunk *hunk, const struct node *old, const struct node *new)
{
	struct hunk inner = *hunk;

	if (node_layout(old) != LAYOUT_JOINED || node_layout(new) != LAYOUT_JOINED ||
	    new->series->entered) {
		inner.level = new;
		inner.list = NULL;
	}
	compare_children(&inner, old, new);
}

static void compare_entries(const struct hunk *hunk, const struct series *before,
                            const struct series *after)
{
	for (const struct node *old = before->first; old; old = old->next)
		if (!is_kept(old, node_find_like(after->first->parent, old)))
			write_node(hunk, '-', old);
	write_arrivals(hunk, before, after);
	for (const struct node *new = after->first; new; new = new->next) {
		const struct node *old = node_find_like(before->first->parent, new);
		if (is_kept(old, new) && !node_same_tags(old, new))
			compare_tags(hunk, old, new);
		if (is_kept(old, new) && !node_same_children(old, new))
			compare_inside(hunk, old, new);
	}
}

static void compare_series(const struct hunk *hunk, const struct series *before,
                           const struct series *after)
{
	if (series_equal(before, after))
		return;

	const struct statement *statement = (before ?: after)->statement;
	if (!before || !after ||
	    (statement->kind == STATEMENT_LEAF_LIST && !statement->block && !statement->hidden)) {
		write_series(hunk, '-', before);
		write_series(hunk, '+', after);
		return;
	}

	struct hunk own = *hunk;
	if (statement->block) {
		own.level = after->first->parent;
		own.list = statement;
	}
	compare_entries(&own, before, after);
}

/* An alternative must be deleted before the one that replaces it is added. */
static void compare_children(const struct hunk *hunk, const struct node *old,
                             const struct node *new)
{
	const struct series *before = old ? old->children : NULL,
			    *after = new ? new->children : NULL;

	for (const struct series *series = before; series; series = series->next)
		if (series->statement->choice && !node_series(new, series->statement))
			write_series(hunk, '-', series);
	while (before || after) {
		bool has_old =
			before && (!after || before->statement->rank <= after->statement->rank);
		bool has_new =
			after && (!before || after->statement->rank <= before->statement->rank);

		if (has_new || !before->statement->choice)
			compare_series(hunk, has_old ? before : NULL, has_new ? after : NULL);
		before = has_old ? before->next : before;
		after = has_new ? after->next : after;
	}
}

/* Just the part that the view names, with the levels above it. */
static struct node *part_of(const struct tree *tree, const struct view *view)
{
	g_autoptr(GPtrArray) nodes = place_select(&view->place, tree->root);
	struct node *root = node_new_root();

	if (view->place.cursor.node->parent)
		node_copy_path(root, view->place.cursor.node->parent);
	array_foreach(struct node, node, nodes)
		node_copy_children(node_add_like(node_copy_path(root, node->parent), node), node,
		                   0);
	return root;
}

char *tree_diff(const struct tree *from, const struct tree *to, const struct print_options *options,
                struct report *report)
{
	const struct print_options whole = {0};
	g_auto(view_t) view = {0};

	if (!view_open(&view, to, options = options ?: &whole, report))
		return NULL;

	g_autoptr(tree_t) old = tree_as_shown(from, options, report);
	g_autoptr(tree_t) new = old ? tree_as_shown(to, options, report) : NULL;
	if (!new)
		return NULL;

	bool partial = view.place.cursor.node->parent || view.place.cursor.pending;
	g_autoptr(node_t) old_part = partial ? part_of(old, &view) : NULL;
	g_autoptr(node_t) new_part = partial ? part_of(new, &view) : NULL;
	g_autoptr(GString) last_header = g_string_new(NULL);
	struct hunk top = {g_string_new(NULL), last_header, .level = new_part ?: new->root};

	compare_children(&top, old_part ?: old->root, top.level);
	return g_string_free_and_steal(top.out);
}
