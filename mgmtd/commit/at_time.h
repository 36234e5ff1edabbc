/* The time of a `commit at`. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Reads "hh:mm[:ss]", which means its next occurrence, or "yyyy-mm-dd hh:mm[:ss]",
 * which must be ahead. Both are in the time zone of `now`. */
bool at_time_parse(const char *text, GDateTime *now, gint64 *seconds, GError **error);
