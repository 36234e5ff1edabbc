/* What a commit would do to a live session. */
#pragma once

#include "fwdd/inspect.h"

struct fib;
struct snapshot;

/* Why `candidate`, with the routes of `fib`, would cut the session that the worker has just
 * reported, or CLOSE_NONE. It runs on that worker's thread, and changes nothing. */
enum close_reason foresee_close(struct worker *worker, const struct session_report *report,
                                const struct snapshot *candidate, const struct fib *fib);
