/* The part of a configuration that `show` or `compare` was asked for. */
#pragma once

#include "schema/print.h"
#include "schema/reading/place.h"

typedef struct view {
	struct reader reader;
	struct place place;
	unsigned level_depth;
} view_t;

/* Reads the level and the path. The view must be cleared even if that fails. */
bool view_open(struct view *view, const struct tree *tree, const struct print_options *options,
               struct report *report);
void view_clear(struct view *view);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(view_t, view_clear)

/* The tree as the options show it: with groups expanded, and secrets hidden. NULL if
 * they expand too far. */
struct tree *tree_as_shown(const struct tree *tree, const struct print_options *options,
                           struct report *report);
