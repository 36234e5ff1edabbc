/* A session as the operator sees it, for listings and logs. */
#pragma once

#include "fwdd/worker.h"

struct session_report session_report(const struct worker *worker, const struct session *session);
