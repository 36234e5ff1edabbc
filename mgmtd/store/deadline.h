/* When an unconfirmed commit rolls back.
 *
 * The wall clock can be stepped and the uptime restarts at each boot, so a
 * deadline is kept by both. The uptime decides within one boot, and the wall
 * clock carries the deadline to the next. */
#pragma once

#include <glib.h>

struct instant {
	gint64 time;   /* seconds since 1970 */
	gint64 uptime; /* seconds */
	char boot_id[37];
};

struct deadline {
	gint64 seconds; /* the whole wait; 0 if there is no deadline */
	struct instant end;
};

struct instant instant_now(void);

struct deadline deadline_after(gint64 seconds, struct instant now);

/* Seconds to go; 0 once it has passed. */
gint64 deadline_left(const struct deadline *deadline, struct instant now);

/* The same deadline, by the uptime of the present boot. */
struct deadline deadline_resume(const struct deadline *deadline, struct instant now);
