/* All that the machine keeps on its data filesystem, taken as a whole. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Copies it to a new installation's data partition now, and again in state_settle(),
 * so that commits between the install and the reboot go along. */
bool state_move_to(const char *partition, GError **error);

/* Has state_settle() erase it, even if the power fails first. */
bool state_condemn(GError **error);

/* Runs while the router does not: before it starts, and after it stops. */
bool state_settle(GError **error);
