/* Putting a plan in force, and keeping it for the next start. */
#pragma once

#include "fwdd/control/forwarder.h"

/* Applies the plan that was last in force, if there is one. On the control thread. */
void plan_restore(struct forwarder *forwarder);

/* The snapshot that a plan would be on this machine. Any thread may ask. */
struct snapshot *plan_build(const struct forwarder *forwarder, GBytes *plan,
                            const struct snapshot *previous, GError **error);
