/* FRR's processes. They live and die together: what one daemon learned from
 * another is not handed back reliably when only one restarts. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Their names, in the order in which they start and are configured. Ends with NULL. */
extern const char *const frr_daemons[];

/* Starts them all, waits until they answer, and becomes their user. From then on,
 * the death of one or a SIGTERM ends them all, and this program too. */
bool daemons_start(GError **error);

/* Ends them all and this program, which runit then starts again. */
G_NORETURN void daemons_end(int status);
