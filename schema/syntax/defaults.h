/* The group junos-defaults, where operators look up what a predefined application matches.
 *
 * It is made from the schema when a path names it, and is no part of any configuration. */
#pragma once

#include "schema/tree.h"

#define DEFAULTS_GROUP "junos-defaults"

struct tree *tree_with_defaults(const struct tree *tree);
