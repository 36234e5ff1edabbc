/* Which files a user's CLI will open.
 *
 * Linux's own rights are not enough: a router that runs natively sees its host's
 * files, and any user could fill the disk. So a class with neither `maintenance`
 * nor `shell` is kept within its home. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* True too for a caller from outside the router, who has a shell anyway. */
bool user_is_trusted(void);

bool may_read_file(const char *path, GError **error);
bool may_write_file(const char *path, GError **error);
