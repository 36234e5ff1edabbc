/* Process 1 of a router. When it ends, the kernel ends every daemon with it. */
#pragma once

#include "start/options.h"

#include <signal.h>

/* Builds the router's namespaces, starts runit, and reaps until SIGTERM. The
 * caller has blocked `signals`. */
bool init_run(const struct options *options, const sigset_t *signals, GError **error);
