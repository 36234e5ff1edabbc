/* Each user's run of wrong passwords. savin-gate counts them, and mgmtd shows and clears them.
 *
 * They are kept in memory, and on a clock that NTP does not step. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The "login" of the plan in mgmtd/system/backend.h. */
#define LOGIN_POLICY "/etc/login.json"

/* Times are failures_now(). */
struct failures {
	gint64 count;
	gint64 first, last;
	gint64 locked_until;
};

gint64 failures_now(void);

/* All zeros for a user who has none. */
struct failures failures_of(const char *user);
void failures_store(const char *user, const struct failures *failures);
void failures_clear(const char *user);
