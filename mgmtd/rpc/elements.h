/* Elements that many replies hold. */
#pragma once

#include "common/reply.h"
#include "schema/report.h"

/* An <rpc-error> for each error and warning. Returns true, since the call has
 * then said all that it has to. */
bool reply_findings(struct reply *reply, const struct report *report);

/* In local time, with the seconds since 1970 as an attribute. */
void reply_time(struct reply *reply, const char *element, gint64 seconds);
