/* Keeping Linux off the interfaces that a router was given.
 *
 * A packet socket only copies frames, so the host's own stack would still answer
 * them. A guard makes it drop all that arrives on a data port and send nothing.
 * It is kernel state, so it holds while fwdd is dead, and after SIGKILL. */
#pragma once

#include "start/options.h"

/* Returns what guards_lift needs, even on failure, when it also sets *error. */
GArray *guards_raise(const GPtrArray *ports, GError **error);

/* Leaves each interface as guards_raise found it. */
void guards_lift(GArray *guards);
