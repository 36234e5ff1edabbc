/* One session, as <flow-session>. */
#pragma once

#include "fwdd/inspect.h"
#include "fwdd/show/answer.h"

json_t *session_row(const struct snapshot *snapshot, const struct session_report *session,
                    bool extensive);
