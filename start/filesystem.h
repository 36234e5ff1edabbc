/* The router's own view of the filesystem, as common/paths.h describes it.
 *
 * /etc, /run and /var are private and start all but empty, so the host's users,
 * keys and services are neither seen nor changed. */
#pragma once

#include "start/options.h"

/* Call as pid 1 of a new pid namespace, in a new mount namespace. */
bool filesystem_build(const struct options *options, GError **error);

bool bind_file(const char *source, const char *target, GError **error);
