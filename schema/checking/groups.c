#include "schema/checking/groups.h"

#include "common/array.h"
#include "schema/checking/apply_path.h"
#include "schema/checking/interface_ranges.h"
#include "schema/checking/wildcard.h"
#include "schema/model/general.h"
#include "schema/model/subtree.h"

/* Savin is one box with one routing engine, so it is the first of every pair. */
#define THIS_NODE "node0"
static const char *const for_other_hardware[] = {"re1", "member1", NULL};

struct inheritance {
	const struct node *origins;
	const struct statement *groups, *apply, *except;
	struct allowance *allowance;
	struct report *report;
};

/* Adds the children of a level in a group that stand for `node`. */
static void add_matching_children(GPtrArray *found, const struct node *level,
                                  const struct node *node)
{
	const struct series *series = node_series(level, node->statement);

	for (struct node *entry = series ? series->first : NULL; entry; entry = entry->next)
		if (keys_match(entry, node))
			g_ptr_array_add(found, entry);
}

/* The nodes of a group that stand for `node`. */
static GPtrArray *counterparts_in(const struct node *group, const struct node *node)
{
	GPtrArray *found = g_ptr_array_new();

	if (!node->parent) {
		g_ptr_array_add(found, (void *)group);
		return found;
	}

	g_autoptr(GPtrArray) levels = counterparts_in(group, node->parent);
	array_foreach(struct node, level, levels)
		add_matching_children(found, level, node);
	return found;
}

/* A level that only leads to wildcards must not come into being. */
static bool has_substance(const struct node *source)
{
	if (has_wildcard(source))
		return false;
	child_foreach(child, source)
		if (has_substance(child))
			return true;
	return !source->children;
}

static bool is_overridden(const struct node *node, const struct statement *statement)
{
	if (statement->kind == STATEMENT_WORD && general_usage(node) & USAGE_SINGLE)
		return node->children;
	return node_rival(node, statement);
}

static void inherit_series(const struct inheritance *inheritance, struct node *node,
                           const struct series *series)
{
	if (!series || is_overridden(node, series->statement))
		return;
	for (const struct node *source = series->first; source; source = source->next)
		if (!node_find_like(node, source) && has_substance(source)) {
			node_add_like(node, source)->origin = source;
			inheritance->allowance->used++;
		}
}

static const struct node *group_named_by(const struct inheritance *inheritance,
                                         const struct node *use)
{
	const char *keys[MAX_KEYS] = {g_str_equal(use->keys[0], "${node}") ? THIS_NODE
	                                                                   : use->keys[0]};

	if (g_strv_contains(for_other_hardware, keys[0]))
		return NULL;
	return node_find(inheritance->origins, inheritance->groups, keys);
}

static void add_unless_excepted(const struct inheritance *inheritance, GPtrArray *sources,
                                const struct node *node, const GPtrArray *candidates)
{
	array_foreach(struct node, source, candidates)
		if (!node_find(node, inheritance->except, node_keys(node_group(source))))
			g_ptr_array_add(sources, source);
}

/* The nodes in groups from which `node` inherits, the strongest first. A group may apply others. */
static GPtrArray *sources_of(const struct inheritance *inheritance, struct node *node,
                             const GPtrArray *outer)
{
	GPtrArray *sources = g_ptr_array_new();
	g_autoptr(GPtrArray) kept = g_ptr_array_new();

	if (outer)
		add_unless_excepted(inheritance, kept, node, outer);
	array_foreach(struct node, source, kept)
		inherit_series(inheritance, node, node_series(source, inheritance->apply));

	const struct series *uses = node_series(node, inheritance->apply);
	for (const struct node *use = uses ? uses->first : NULL; use; use = use->next) {
		const struct node *group = group_named_by(inheritance, use);
		g_autoptr(GPtrArray) found =
			group ? counterparts_in(group, node) : g_ptr_array_new();
		add_unless_excepted(inheritance, sources, node, found);
		array_foreach(struct node, source, found)
			inherit_series(inheritance, node, node_series(source, inheritance->apply));
	}
	g_ptr_array_extend(sources, kept, NULL, NULL);
	return sources;
}

static void assign_source(GHashTable *by_child, struct node *child, struct node *source)
{
	GPtrArray *sources = g_hash_table_lookup(by_child, child);

	if (!sources)
		g_hash_table_insert(by_child, child, sources = g_ptr_array_new());
	g_ptr_array_add(sources, source);
}

static void match_children(GHashTable *by_child, const struct node *node, const struct node *source)
{
	child_foreach(pattern, source) {
		const struct series *own = node_series(node, pattern->statement);
		struct node *same = has_wildcard(pattern) ? NULL : node_find_like(node, pattern);

		if (same)
			assign_source(by_child, same, pattern);
		if (own && has_wildcard(pattern))
			for (struct node *entry = own->first; entry; entry = entry->next)
				if (keys_match(pattern, entry))
					assign_source(by_child, entry, pattern);
	}
}

static void expand(const struct inheritance *inheritance, struct node *node, const GPtrArray *outer)
{
	g_autoptr(GHashTable) by_child = NULL;

	if (allowance_is_exceeded(inheritance->allowance))
		return;
	if (outer || node_series(node, inheritance->apply)) {
		g_autoptr(GPtrArray) sources = sources_of(inheritance, node, outer);
		by_child =
			g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
		array_foreach(struct node, source, sources)
			for (const struct series *series = source->children; series;
			     series = series->next)
				inherit_series(inheritance, node, series);
		array_foreach(struct node, source, sources)
			match_children(by_child, node, source);
	}
	child_foreach(child, node) {
		if (child->statement == inheritance->apply ||
		    child->statement == inheritance->except)
			node_free(child);
		else
			expand(inheritance, child,
			       by_child ? g_hash_table_lookup(by_child, child) : NULL);
	}
}

/* A group that is deactivated is still defined. */
static void check_names(const struct inheritance *inheritance, const struct node *node,
                        const struct node *written)
{
	child_foreach(child, node) {
		if (child->statement == inheritance->apply && !group_named_by(inheritance, child) &&
		    !node_find(written, inheritance->groups, node_keys(child)))
			report_error(inheritance->report, child,
			             "the group is not defined; add it under [edit groups]");
		check_names(inheritance, child, written);
	}
}

/* A keyword like `interface-range` only introduces its entries, and is inactive with the last. */
static bool only_introduces(const struct node *keyword)
{
	bool before_keywords = false;

	if (!keyword->statement->general || !keyword->children)
		return false;
	child_foreach(word, keyword) {
		if (!(word->marks & MARK_INACTIVE))
			return false;
		before_keywords |= looks_like_keyword(node_word(word));
	}

	unsigned usage = general_usage(keyword);
	return usage & (USAGE_NAMED | USAGE_VALUE | USAGE_VALUES) ||
	       (!before_keywords && !(usage & USAGE_BLOCK) && !keyword->parent->statement->joined);
}

static void copy_active(struct node *to, const struct node *from)
{
	if (!(from->marks & MARK_INACTIVE) && !only_introduces(from)) {
		struct node *copy = node_add_twin(to, from);
		child_foreach(child, from)
			copy_active(copy, child);
	}
}

struct tree *tree_inherit(const struct tree *tree, struct report *report)
{
	g_autoptr(tree_t) result = tree_new();
	struct allowance allowance = {0};
	const struct inheritance inheritance = {
		.origins = result->origins = node_new_root(),
		.groups = statement_child(schema_root(), "groups"),
		.apply = statement_child(schema_root(), "apply-groups"),
		.except = statement_child(schema_root(), "apply-groups-except"),
		.allowance = &allowance,
		.report = report,
	};

	child_foreach(stanza, tree->root) {
		struct node *root =
			stanza->statement == inheritance.groups ? result->origins : result->root;
		copy_active(root, stanza);
	}
	check_names(&inheritance, result->root, tree->root);
	expand(&inheritance, result->root, NULL);
	expand_interface_ranges(result->root, result->origins, &allowance, report);
	apply_paths(result->root, &allowance, report);
	if (!allowance_is_exceeded(&allowance))
		return g_steal_pointer(&result);
	report_error(
		report, NULL,
		"groups, interface ranges and apply-path add more than the limit of %u statements; "
		"apply them to less",
		MAX_INHERITED);
	return NULL;
}
