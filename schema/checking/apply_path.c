#include "schema/checking/apply_path.h"

#include "common/array.h"
#include "common/ip.h"
#include "schema/checking/wildcard.h"
#include "schema/language/declare.h"
#include "schema/model/keyword.h"
#include "schema/model/subtree.h"
#include "schema/model/words.h"

/* The words that are left once the node's own have matched, or NULL. */
static char **after_node(const struct node *node, char **words)
{
	const struct statement *statement = node->statement;

	if (!statement->hidden && statement->kind != STATEMENT_WORD &&
	    g_strcmp0(*words++, statement->name))
		return NULL;
	for (unsigned i = 0; i < statement->argument_count; i++) {
		if (statement->arguments[i].name &&
		    g_strcmp0(*words++, statement->arguments[i].name))
			return NULL;
		if (!*words || !word_matches(*words, node->keys[i]))
			return NULL;
		words++;
	}
	return words;
}

static void find_prefixes(const struct node *parent, char **words, GPtrArray *prefixes)
{
	child_foreach(child, parent) {
		char **rest = after_node(child, words);
		struct ip_prefix prefix;

		if (rest && *rest)
			find_prefixes(child, rest, prefixes);
		if (rest && !*rest && ip_parse(node_word(child), &prefix)) {
			prefix = ip_network(&prefix);
			g_ptr_array_add(prefixes, g_strdup(ip_prefix_text(&prefix).text));
		}
	}
}

static void apply_path(struct node *path, struct allowance *allowance, struct report *report)
{
	g_auto(GStrv) words = split_words(path->keys[0]);
	g_autoptr(GPtrArray) prefixes = g_ptr_array_new_with_free_func(g_free);

	if (!*words || !statement_child(schema_root(), *words))
		report_error(report, path, "the path must start with a stanza, like interfaces");
	else
		find_prefixes(node_root(path), words, prefixes);
	array_foreach(char, prefix, prefixes) {
		const char *keys[MAX_KEYS] = {prefix};
		const struct statement *list = hidden_child_taking(path->parent->statement, prefix);
		if (list)
			node_add(path->parent, list, keys)->line = path->line;
	}
	allowance->used += prefixes->len;
	node_free(path);
}

static void find_paths(const struct node *parent, GPtrArray *paths)
{
	child_foreach(child, parent) {
		if (child->statement->kind == STATEMENT_LEAF &&
		    g_str_equal(child->statement->name, "apply-path"))
			g_ptr_array_add(paths, child);
		else
			find_paths(child, paths);
	}
}

void apply_paths(struct node *root, struct allowance *allowance, struct report *report)
{
	g_autoptr(GPtrArray) paths = g_ptr_array_new();

	find_paths(node_named(root, "policy-options"), paths);
	array_foreach(struct node, path, paths)
		if (!allowance_is_exceeded(allowance))
			apply_path(path, allowance, report);
}
