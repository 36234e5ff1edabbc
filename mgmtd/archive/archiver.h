/* Sends a copy of each commit to an archive site.
 *
 * A commit only puts its text in a folder. A thread sends what is there, oldest
 * first, so a site that is down delays no commit, and a restart loses no copy. */
#pragma once

#include "mgmtd/commit/committer.h"

struct archiver;

/* It lasts as long as the process. */
struct archiver *archiver_start(struct committer *committer);

/* The names of the copies that wait, oldest first. */
GPtrArray *archiver_queue(void);

/* Why the last try failed, or NULL. The caller frees it. */
char *archiver_failure(struct archiver *archiver);
