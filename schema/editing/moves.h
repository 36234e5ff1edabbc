/* Which entries of an ordered list have moved. */
#pragma once

#include "schema/model/node.h"

/* The largest set of the entries of `after` that `before` has too, in the same order.
 * Only those for which `kept` holds of the pair can be in it; NULL allows all. */
GHashTable *entries_in_place(const struct series *before, const struct series *after,
                             bool (*kept)(const struct node *old, const struct node *new));
