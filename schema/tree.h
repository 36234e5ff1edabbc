/* A whole configuration.
 *
 * Only edit_run changes a tree, so any number of threads may read one that
 * nobody is editing. References are counted atomically. */
#pragma once

#include "schema/read.h"

#include <glib.h>

#define MAX_CONFIGURATION_SIZE (32U << 20)
#define MAX_DEPTH 64

struct tree;

struct tree *tree_new(void);
struct tree *tree_copy(const struct tree *tree);
struct tree *tree_ref(const struct tree *tree);
void tree_unref(struct tree *tree);
typedef struct tree tree_t;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(tree_t, tree_unref)

/* What a backend calls `config`. It lives as long as the tree. */
const struct node *tree_root(const struct tree *tree);

/* Whether both would print the same. */
bool tree_equal(const struct tree *a, const struct tree *b);
