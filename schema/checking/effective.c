/* The first pass reports what is wrong and takes it out. That can leave other
 * statements without something that they need, so further passes take those out
 * as well, and say nothing: the operator has one thing to mend, not several. */
#include "schema/effective.h"

#include "common/array.h"
#include "schema/checking/groups.h"
#include "schema/language/secret.h"
#include "schema/model/findings.h"
#include "schema/model/keyword.h"
#include "schema/model/subtree.h"
#include "schema/type.h"

struct check {
	struct node *root;
	struct report *report;
	GHashTable *names; /* from a `ref` to the set of names that it allows */
	GPtrArray *faulty; /* of struct node, each after those below it */
};

static GHashTable *names_at(const struct check *check, const char *ref)
{
	GHashTable *names = g_hash_table_lookup(check->names, ref);

	if (!names) {
		g_autoptr(GPtrArray) entries = node_collect(check->root, ref);
		names = g_hash_table_new(g_str_hash, g_str_equal);
		array_foreach(struct node, entry, entries)
			g_hash_table_add(names, (char *)node_word(entry));
		g_hash_table_insert(check->names, (char *)ref, names);
	}
	return names;
}

static void report_undefined(const struct check *check, const struct node *node, unsigned key)
{
	const char *ref = node->statement->arguments[key].ref;
	g_autofree char *list = g_strndup(ref, strcspn(ref, "|"));
	char *last_word = strrchr(g_strstrip(list), ' ');

	if (last_word)
		*last_word = '\0';
	report_error(check->report, node, "'%s' is not defined; add it under [edit %s]",
	             node->keys[key], list);
}

static void report_inert(const struct check *check, const struct node *node)
{
	report_statement(check->report, FINDING_INERT, node, "Savin accepts this and does nothing");
}

static bool refuse_unsupported(const struct check *check, const struct node *node)
{
	const struct node *level = node->parent;

	if (statement_is_terminal(level->statement))
		level = level->parent;

	g_auto(spelling_t) spelling = keyword_spelling(level->statement, node_word(node));
	const char *meant =
		node->statement->kind == STATEMENT_WORD ? spelling_suggestion(&spelling) : NULL;
	if (meant)
		report_unsupported(check->report, node,
		                   "Savin does not support this; did you mean '%s'?", meant);
	else
		report_unsupported(check->report, node,
		                   "Savin does not support this; deactivate or delete it");
	return false;
}

static bool key_is_sound(const struct check *check, const struct node *node, unsigned key)
{
	const struct argument *argument = &node->statement->arguments[key];
	const struct fixed_word *fixed = argument_word(argument, node->keys[key]);
	g_autoptr(GError) error = NULL;

	if (fixed && fixed->fate == FATE_INERT)
		report_inert(check, node);
	if (fixed)
		return fixed->fate != FATE_UNSUPPORTED || refuse_unsupported(check, node);

	if (node->statement->secret && g_str_equal(node->keys[key], HIDDEN_SECRET)) {
		report_error(check->report, node,
		             "this secret was hidden from whoever saved the file; set it again");
		return false;
	}

	g_autofree char *stored = argument_check(argument, node->keys[key], &error);
	if (!stored) {
		report_error(check->report, node, "%s", error->message);
		return false;
	}
	if (argument->ref && !g_hash_table_contains(names_at(check, argument->ref), stored)) {
		report_undefined(check, node, key);
		return false;
	}
	return true;
}

static void report_missing_choice(const struct check *check, const struct node *node,
                                  const void *choice)
{
	g_autoptr(GString) names = g_string_new(NULL);

	array_foreach(struct statement, child, node->statement->children)
		if (child->choice == choice && child->fate == FATE_IMPLEMENTED)
			g_string_append_printf(names, "%s'%s'", names->len ? " or " : "",
			                       child->name);
	report_error(check->report, node, "missing mandatory statement: %s", names->str);
}

static bool is_whole(const struct check *check, const struct node *node)
{
	const void *reported_choice = NULL;
	bool whole = true;

	array_foreach(struct statement, child, node->statement->children) {
		if (child->mandatory && !node_series(node, child)) {
			report_error(check->report, node, "missing mandatory statement: '%s'",
			             child->name);
			whole = false;
		}
		if (child->choice_mandatory && child->choice != reported_choice &&
		    !node_series(node, child) && !node_rival(node, child)) {
			report_missing_choice(check, node, reported_choice = child->choice);
			whole = false;
		}
	}
	return whole;
}

static enum fate fate_of(const struct node *node, enum fate above)
{
	if (node->statement->kind == STATEMENT_WORD)
		return above == FATE_INERT ? FATE_INERT : FATE_UNSUPPORTED;
	return MAX(above, node->statement->fate);
}

static void check_node(const struct check *check, struct node *node, enum fate above)
{
	enum fate fate = fate_of(node, above);
	bool sound = fate != FATE_UNSUPPORTED || refuse_unsupported(check, node);

	if (fate == FATE_INERT && above != FATE_INERT)
		report_inert(check, node);
	for (unsigned i = 0; fate == FATE_IMPLEMENTED && i < node->statement->argument_count; i++)
		sound &= key_is_sound(check, node, i);
	if (sound) {
		child_foreach(child, node)
			check_node(check, child, fate);
		sound = fate != FATE_IMPLEMENTED || is_whole(check, node);
	}
	if (!sound && node->parent)
		g_ptr_array_add(check->faulty, node);
}

static bool remove_faults(struct node *root, struct report *report)
{
	g_autoptr(GHashTable) names =
		g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
	g_autoptr(GPtrArray) faulty = g_ptr_array_new();

	check_node(&(struct check){root, report, names, faulty}, root, FATE_IMPLEMENTED);
	array_foreach(struct node, node, faulty)
		node_free(node);
	return faulty->len;
}

/* Turns `http` into 80. If the list has 80 already, the two become one. */
static void reduce_values(struct node *node)
{
	const struct statement *statement = node->statement;
	const struct type *type = statement->arguments[0].type;
	g_autofree char *reduced = type && type->reduce ? type->reduce(node->keys[0]) : NULL;

	child_foreach(child, node)
		reduce_values(child);
	if (!reduced || g_str_equal(reduced, node->keys[0]))
		return;

	struct node model = *node;
	model.keys[0] = reduced;

	struct node *successor = node_add(node->parent, statement, node_keys(&model));
	if (successor == node)
		return;
	successor->line = node->line;
	successor->origin = node->origin;
	node_copy_children(successor, node, 0);
	if (node->series->entered && !successor->next)
		node_move_after(successor, node->previous);
	node_free(node);
}

struct tree *tree_effective(const struct tree *tree, struct report *report)
{
	struct tree *effective = tree_inherit(tree, report) ?: tree_new();
	g_autoptr(report_t) consequences = report_new();

	for (struct report *heard = report; remove_faults(effective->root, heard);)
		heard = consequences;
	reduce_values(effective->root);
	return effective;
}
