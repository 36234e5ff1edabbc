/* Address ranges on their way into a plan, as a GArray of struct address_range. */
#pragma once

#include "fwdd/compile/compiler.h"

GArray *ranges_new(void);
/* Padding stays zero, as a plan needs. */
void ranges_add(GArray *ranges, struct address_range range);
/* Sorts them, and joins those that overlap or touch. */
void ranges_merge(GArray *ranges);

struct address_range range_of_prefix(const char *text);

/* The prefix `first`, or with `last` all from the one address to the other.
 * Reports a range that is backwards or of two families. */
struct address_range range_between(struct compiler *compiler, const struct node *first,
                                   const struct node *last);

/* `wildcards` may be NULL. */
const struct address *new_address(struct compiler *compiler, const char *name, GArray *ranges,
                                  const GArray *wildcards);
const struct address *address_of_range(struct compiler *compiler, const char *name,
                                       struct address_range range);

static inline void range_store(struct address_range *to, struct address_range range)
{
	to->first = range.first;
	to->last = range.last;
	to->family = range.family;
}
