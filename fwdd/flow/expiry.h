/* The work that time brings: expiring idle sessions, and sweeping the table.
 *
 * A sweep follows each commit, and runs each second while the table is so full
 * that sessions age early. Each turn does a bounded share, however much is due. */
#pragma once

#include "fwdd/worker.h"

void start_sweep(struct worker *worker);

/* Returns true if there is more to do. */
bool expire_sessions(struct worker *worker);
