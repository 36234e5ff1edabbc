/* Sending the router's own records to savin-logd. Any thread may call in.
 *
 * A record waits a moment for a busy logd, and not at all for one that is stuck. */
#pragma once

#include "logging/protocol.h"

struct log_event {
	const char *process;
	const char *tag;      /* or NULL */
	const char *facility; /* one of log_facilities */
	int severity;
	const char *text; /* {name} stands for a field */
};

/* The fields are pairs of a name and a value of any bytes, and end with NULL.
 * Returns false if the record was lost. */
bool log_send(const struct log_event *event, const char *const *fields);
