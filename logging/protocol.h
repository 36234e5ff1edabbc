/* What savin-logd is told.
 *
 * Each datagram on LOGD_SOCKET is a JSON object. An empty one says that
 * LOGGING_PLAN has changed. Any other is a record:
 *
 *   process, tag   RT_FLOW and RT_FLOW_SESSION_CREATE, say
 *   category       "flow" or "screen"
 *   severity       as in <syslog.h>
 *   fields         the names and values of the structured form, in order
 *   text           the plain form, where {name} stands for a field
 *
 * The plan is an array of sinks, each a file or a server:
 *
 *   severity, flow, screen, match   which records it takes
 *   structured, brief               their form
 *   file, size, files               or
 *   address, port, source, instance */
#pragma once

#include "common/paths.h"

#include <glib.h>
#include <stdbool.h>

#define LOGGING_PLAN RUN_DIR "/logging.json"
#define LARGEST_RECORD 8192

/* A name that stays within SYSLOG_DIR. */
static inline bool is_log_file_name(const char *name)
{
	return g_regex_match_simple("^\\w[\\w.+-]{0,99}$", name, G_REGEX_DOLLAR_ENDONLY, 0);
}
