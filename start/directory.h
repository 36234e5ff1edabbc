/* DIR, which holds all of one router's state.
 *
 *   run/    sockets; emptied at each start
 *   state/  the configuration's database, host keys and leases
 *   log/    a folder for each daemon
 *   home/   a folder for each user */
#pragma once

#include "start/options.h"

/* Locks DIR for the life of this process and its children, lays it out, and
 * leaves --config where mgmtd looks for a first configuration. */
bool directory_prepare(const struct options *options, GError **error);

bool directory_clear_sockets(const struct options *options, GError **error);
