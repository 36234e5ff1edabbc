#include "schema/tree.h"

#include "schema/model/subtree.h"

struct tree *tree_new(void)
{
	struct tree *tree = g_new0(struct tree, 1);

	g_atomic_ref_count_init(&tree->references);
	tree->root = node_new_root();
	return tree;
}

struct tree *tree_copy(const struct tree *tree)
{
	struct tree *copy = tree_new();

	node_copy_children(copy->root, tree->root, 0);
	return copy;
}

struct tree *tree_ref(const struct tree *tree)
{
	struct tree *shared = (struct tree *)tree;

	g_atomic_ref_count_inc(&shared->references);
	return shared;
}

void tree_unref(struct tree *tree)
{
	if (!tree || !g_atomic_ref_count_dec(&tree->references))
		return;
	node_free(tree->root);
	g_clear_pointer(&tree->origins, node_free);
	g_free(tree);
}

const struct node *tree_root(const struct tree *tree)
{
	return tree->root;
}

bool tree_equal(const struct tree *a, const struct tree *b)
{
	return a == b || node_same_children(a->root, b->root);
}
