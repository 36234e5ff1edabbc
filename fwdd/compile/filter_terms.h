/* Filters and policers, each made anew for whoever is to have its counters. */
#pragma once

#include "fwdd/compile/compiler.h"

/* `suffix` follows the names of the filter and its counters. */
struct filter *new_filter(struct compiler *compiler, const struct node *node, int family,
                          const char *suffix);

/* A filter with no terms, which only holds the counter of a unit's policer. */
struct filter *new_unit_policer(struct compiler *compiler, const struct node *name,
                                const char *suffix, struct policer **policer);

/* Checks a policer, and fills in `policer` unless it is NULL. */
void read_policer(struct compiler *compiler, const struct node *node, struct policer *policer);
