/* Putting a plan in force, and keeping it for the next start. */
#pragma once

#include "fwdd/control/forwarder.h"

/* Applies the plan that was last in force, if there is one. On the control thread. */
void plan_restore(struct forwarder *forwarder);
