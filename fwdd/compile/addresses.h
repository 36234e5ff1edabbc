/* Address books, and the statements that name what is in them. */
#pragma once

#include "fwdd/compile/compiler.h"

/* What the statement `name` names, in the book of `zone` or else the global one.
 * `zone` may be NULL. Reports a name that is in neither, and gives NULL. */
const struct address *find_address(struct compiler *compiler, const struct zone *zone,
                                   const struct node *name);
