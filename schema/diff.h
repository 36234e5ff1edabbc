/* The difference between two configurations, as `show | compare` prints it. */
#pragma once

#include "schema/print.h"

/* "" if they are equal. Loading the result into `from` as a patch gives `to`.
 * Of the options, the level, the path, hide_secrets and rights count. NULL, with an
 * error reported, only if the level or the path is wrong. */
char *tree_diff(const struct tree *from, const struct tree *to, const struct print_options *options,
                struct report *report);
