/* Time zones, as Junos names them. */
#pragma once

#include <glib.h>

#define ZONEINFO_DIR "/usr/share/zoneinfo"

/* The name in ZONEINFO_DIR. As in POSIX, GMT+5 is west of Greenwich. */
static inline char *time_zone_name(const char *configured)
{
	if (g_str_equal(configured, "UTC") || g_str_has_prefix(configured, "GMT"))
		return g_strconcat("Etc/", configured, NULL);
	return g_strdup(configured);
}
